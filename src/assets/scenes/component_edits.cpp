#include "assets/scenes/field_data.hpp"
#include "assets/scenes/scene_editor.hpp"
#include "assets/scenes/spelling.hpp"

#include <creator/scene_document.hpp>

#include <functional>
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

/// A name with dots is a key of an inner map, unless the record has it whole.
DataNode& key_of_field(DataNode& record, std::string_view name)
{
    const std::size_t dot = name.find('.');
    if (dot == std::string_view::npos || record.find(name) != nullptr) {
        return record.entry(name);
    }
    return key_of_field(record.entry(name.substr(0, dot)), name.substr(dot + 1));
}

void store_record_field(DataNode& record, const FieldInfo& field, const std::function<void(DataNode&)>& store)
{
    DataNode* entries = record.find("m_fieldData");
    DataNode* entry = nullptr;
    DataNode value{.key = field.name};
    for (std::size_t i = 0; entries != nullptr && i < entries->children.size(); ++i) {
        if (auto saved = assets::parse_field_entry(entries->children[i].text); saved && saved->key == field.name) {
            entry = &entries->children[i];
            if (saved->saved_type == field.type) {
                value = std::move(*saved);
            }
        }
    }
    store(value);
    value.saved_type = field.type;
    const std::optional<std::string> text = assets::write_field_entry(value);
    if (text && entry != nullptr) {
        entry->set(*text);
    } else if (text && assets::record_type(record) == "ScriptComponent" && record.find(field.name) == nullptr) {
        record.entry("m_fieldData").append(DataNode::of(*text));
    } else {
        // An entry of the field's former type would hide the key.
        if (entry != nullptr) {
            entries->children.erase(entries->children.begin() + assets::position_in(*entries, *entry));
        }
        store(key_of_field(record, field.name));
    }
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

void set_record_field(Document& document, const DataPath& component, const FieldInfo& field, const Value& value)
{
    if (field.type == FieldType::Entity || value.index() != default_value(field.type).index()) {
        throw std::invalid_argument("the value does not fit the field '" + field.name + "'");
    }
    store_record_field(component_at(document, component), field, [&](DataNode& node) {
        if (field.type == FieldType::Color) {
            node.set_color(std::get<Vec4>(value));
            return;
        }
        std::visit(
            [&]<class T>(const T& held) {
                if constexpr (!std::is_same_v<T, std::monostate> && !std::is_same_v<T, EntityRef>) {
                    node.set(held);
                }
            },
            value);
    });
}

void set_record_reference(Document& document, const DataPath& component, std::string_view field, std::uint64_t id)
{
    store_record_field(component_at(document, component), {std::string(field), FieldType::Entity},
                       [&](DataNode& node) { node.set(id); });
}

} // namespace creator
