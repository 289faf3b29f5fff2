#include "assets/scenes/field_data.hpp"
#include "assets/scenes/scene_editor.hpp"
#include "assets/scenes/spelling.hpp"
#include "core/described_data.hpp"

#include <creator/scene_document.hpp>

#include <stdexcept>

namespace creator {
namespace {

DataNode& component_at(Document& document, const DataPath& path)
{
    if (!assets::owner_of_component(document, path)) {
        throw std::invalid_argument("the path names no component of the document");
    }
    return *document.root.at(path);
}

/// False if the value does not fit.
bool store_record_field(DataNode& record, const FieldInfo& field, const Value& value, const Value& before)
{
    const auto store = [&](DataNode& node) {
        if (node.kind == DataNode::Kind::Null && field.type.kind != FieldType::Component &&
            !field.type.choices.empty()) {
            // CreatorEngine reads an enum's number, and a node that holds a number goes on doing so.
            node.set(0);
        }
        return write_value(node, field.type, value, before);
    };
    DataNode* entries = record.find("m_fieldData");
    DataNode* entry = nullptr;
    DataNode stored{.key = field.name};
    for (std::size_t i = 0; entries != nullptr && i < entries->children.size(); ++i) {
        if (auto saved = assets::parse_field_entry(entries->children[i].text); saved && saved->key == field.name) {
            entry = &entries->children[i];
            if (saved->saved_type == saved_type_of(field.type)) {
                stored = std::move(*saved);
            }
        }
    }
    if (!store(stored)) {
        return false;
    }
    stored.saved_type = saved_type_of(field.type);
    const std::optional<std::string> text = assets::write_field_entry(stored);
    if (text && entry != nullptr) {
        entry->set(*text);
    } else if (text && assets::record_type(record) == "ScriptComponent" && find_field_node(record, field) == nullptr) {
        record.entry("m_fieldData").append(DataNode::of(*text));
    } else {
        // An entry of the field's former type would hide the key.
        if (entry != nullptr) {
            entries->children.erase(entries->children.begin() + assets::position_in(*entries, *entry));
        }
        return store(field_node(record, field));
    }
    return true;
}

} // namespace

DataPath add_component_record(Document& document, const DataPath& entity, std::string_view type, TypeKind kind)
{
    const assets::SceneEditor editor(document);
    const std::uint32_t owner = assets::entity_at(editor.outline(), entity);
    DataNode record = assets::RecordFactory(document, editor.outline()).component(type, kind);
    assets::store_own_flag(record, true, assets::is_active_in(editor.outline(), owner));

    DataNode& node = editor.node(owner);
    DataNode& list = node.entry("m_components");
    const DataNode& added = list.append(std::move(record));
    node.style = list.style = DataNode::Style::Plain;
    DataPath path = entity;
    path.insert(path.end(), {assets::position_in(node, list), assets::position_in(list, added)});
    return path;
}

void remove_component_record(Document& document, const DataPath& component)
{
    component_at(document, component);
    DataNode& list = *document.root.at({component.begin(), component.end() - 1});
    list.children.erase(list.children.begin() + component.back());
    if (list.children.empty()) {
        list.set(DataNode());
    }
}

void set_record_field(Document& document, const DataPath& component, const FieldInfo& field, const Value& value,
                      const Value& before)
{
    if (!store_record_field(component_at(document, component), field, value, before)) {
        throw std::invalid_argument("the value does not fit the field '" + field.name + "'");
    }
}

void set_record_reference(Document& document, const DataPath& component, std::string_view field, std::uint64_t id)
{
    set_record_field(document, component, {std::string(field), FieldType::Entity}, id);
}

} // namespace creator
