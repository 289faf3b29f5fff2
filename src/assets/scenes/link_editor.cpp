#include "assets/scenes/field_data.hpp"
#include "assets/scenes/field_path.hpp"
#include "assets/scenes/override_list.hpp"
#include "assets/scenes/scene_editor.hpp"
#include "assets/scenes/spelling.hpp"
#include "core/described_data.hpp"

#include <creator/component_type.hpp>
#include <creator/link_editor.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

namespace creator {
namespace {

using assets::lies_in_field;
using assets::OverrideList;
using assets::Target;
using assets::WrittenOverride;

Target target_of(std::span<const EntityNodes> nodes, const RecordIndex& record)
{
    const EntityNodes& own = nodes[record.entity];
    if (!own.source) {
        throw std::invalid_argument("the entity is no part of an instance");
    }
    return {own.source_entity,
            record.component ? std::optional(own.source_components.at(*record.component)) : std::nullopt};
}

/// The key stays, so that the paths of the record's other keys do.
void erase_overrides(DataNode& instance, std::vector<std::uint32_t> numbers)
{
    if (numbers.empty()) {
        return;
    }
    DataNode& list = *instance.find(assets::overrides_key);
    std::ranges::sort(numbers, std::greater());
    for (const std::uint32_t number : numbers) {
        list.children.erase(list.children.begin() + number);
    }
    if (list.children.empty()) {
        list.set(DataNode());
    }
}

/// All at once, as each removal changes the paths of the others.
void remove_records(Document& document, std::span<const EntityNodes> nodes, const std::vector<std::uint32_t>& entities)
{
    if (entities.empty()) {
        return;
    }
    assets::SceneEditor editor(document);
    for (const std::uint32_t entity : entities) {
        editor.detach(assets::entity_at(editor.outline(), nodes[entity].entity));
    }
    editor.commit(0);
}

bool have_same_parts(const DataType& type, const Value& value, const Value& before)
{
    const auto same_key = [&](const Value& a, const Value& b) {
        return type.kind != FieldType::Map ||
               (parts_of(a).size() == 2 && parts_of(b).size() == 2 && parts_of(a)[0] == parts_of(b)[0]);
    };
    return type.has_parts() && !parts_of(value).empty() &&
           std::ranges::equal(parts_of(value), parts_of(before), same_key);
}

} // namespace

const DataPath& LinkEditor::path_of(const RecordIndex& record) const
{
    return record.component ? nodes_[record.entity].components.at(*record.component) : nodes_[record.entity].entity;
}

const DataPath& LinkEditor::holder_of(std::uint32_t entity) const
{
    return nodes_[nodes_[entity].source ? nodes_[entity].instance : entity].entity;
}

void LinkEditor::set_override(const RecordIndex& record, const std::string& field, DataNode value)
{
    assets::forget_origin(value);
    const Target target = target_of(nodes_, record);
    DataNode& instance = *document_->root.at(holder_of(record.entity));
    const OverrideList list(instance, *nodes_[record.entity].source);
    const WrittenOverride* holder = nullptr;
    std::vector<std::uint32_t> outdated;
    for (const auto& [written, its_target] : list.entries) {
        if (its_target == target && written.value != nullptr && lies_in_field(field, written.field)) {
            holder = &written;
        } else if (its_target == target && written.value != nullptr && lies_in_field(written.field, field)) {
            outdated.push_back(written.number);
        }
    }
    DataNode* held = holder != nullptr ? assets::overrides_in(instance)[holder->number].find("value") : nullptr;
    if (held != nullptr && holder->field == field) {
        held->set(value);
    } else if (held == nullptr ||
               !assets::store_at_field(*held, std::string_view(field).substr(holder->field.size()), value)) {
        const bool is_short = value.children.empty() || value.style == DataNode::Style::Flow;
        DataNode& entry = list.append_to(instance, target, is_short ? DataNode::Style::Flow : DataNode::Style::Plain);
        entry.entry("field").set(field);
        entry.entry("value").set(value);
    }
    erase_overrides(instance, std::move(outdated));
}

void LinkEditor::set_value(const RecordIndex& record, const std::string& field, const DataNode& value)
{
    if (path_of(record).empty()) {
        set_override(record, field, value);
        return;
    }
    DataNode& node = *document_->root.at(path_of(record));
    const DataNode* entries = node.find("m_fieldData");
    const bool is_hidden =
        entries != nullptr && std::ranges::any_of(entries->children, [&](const DataNode& entry) {
            return lies_in_field(field, assets::parse_field_entry(entry.text).value_or(DataNode()).key);
        });
    if (is_hidden || !assets::store_at_field(node, field, value)) {
        throw std::invalid_argument("'" + field + "' cannot be set without the component's type");
    }
    if (!record.component) {
        drop_root_overrides(record.entity, field);
    }
}

Value LinkEditor::with_ids(const Value& value)
{
    return replace_entities(value, [this](EntityRef entity) {
        const std::optional<std::uint32_t> index = ComponentRecipe::index_of(entity);
        return index ? ensure_id(*index) : std::uint64_t{0};
    });
}

void LinkEditor::override_parts(const RecordIndex& component, const std::string& path, const DataType& type,
                                const Value& value, const Value& before)
{
    if (value == before || value == Value()) {
        return;
    }
    const std::span<const Value> parts = parts_of(value);
    const auto path_to = [&](std::size_t i) {
        return type.kind == FieldType::Struct ? fmt::format("{}.{}", path, (*type.members)[i].name)
               : type.kind == FieldType::List
                   ? fmt::format("{}[{}]", path, i)
                   : fmt::format("{}[{}]", path, to_text(type.parts[0], parts_of(parts[i])[0]));
    };
    // Items that come from an initializer are in no file, so no path leads to them.
    const DataNode& data = prefab_->entities[component.entity].components[*component.component].data;
    bool by_parts = have_same_parts(type, value, before);
    for (std::size_t i = 0; by_parts && i < parts.size(); ++i) {
        by_parts = type.kind == FieldType::Struct || assets::node_at_field(data, path_to(i)) != nullptr;
    }
    for (std::size_t i = 0; by_parts && i < parts.size(); ++i) {
        const Value& old = parts_of(before)[i];
        if (type.kind == FieldType::Map) {
            override_parts(component, path_to(i), type.parts[1], parts_of(parts[i])[1], parts_of(old)[1]);
        } else {
            override_parts(component, path_to(i),
                           type.kind == FieldType::List ? type.parts[0] : (*type.members)[i].type, parts[i], old);
        }
    }
    if (DataNode node; !by_parts) {
        if (!write_value(node, type, with_ids(value))) {
            throw std::invalid_argument("the value does not fit the field '" + path + "'");
        }
        set_override(component, path, node);
    }
}

void LinkEditor::set_field(const RecordIndex& component, const FieldInfo& field, const Value& value,
                           const Value& before)
{
    const DataPath& path = path_of(component);
    path.empty() ? override_parts(component, field.name, field.type, value, before)
                 : set_record_field(*document_, path, field, with_ids(value), with_ids(before));
}

/// An override of an instance's root would hide the key of its record.
void LinkEditor::drop_root_overrides(std::uint32_t entity, std::string_view field)
{
    if (!nodes_[entity].source) {
        return;
    }
    DataNode& instance = *document_->root.at(nodes_[entity].entity);
    std::vector<std::uint32_t> numbers;
    const OverrideList list(instance, *nodes_[entity].source);
    for (const auto& [written, target] : list.entries) {
        if (target == Target{} && lies_in_field(written.field, field)) {
            numbers.push_back(written.number);
        }
    }
    erase_overrides(instance, std::move(numbers));
}

void LinkEditor::set_text(std::uint32_t entity, std::string_view key, std::string_view text)
{
    if (nodes_[entity].entity.empty()) {
        set_override({entity}, std::string(key), DataNode::of(text));
        return;
    }
    document_->root.at(nodes_[entity].entity)->entry(key).set(text);
    drop_root_overrides(entity, key);
}

void LinkEditor::set_transform(std::uint32_t entity, const Transform& transform, const Transform& before)
{
    if (const EntityNodes& own = nodes_[entity]; !own.entity.empty()) {
        set_entity_transform(*document_, own.entity, transform,
                             own.source ? own.source->entities[0].transform : Transform());
        drop_root_overrides(entity, "m_transform");
        return;
    }
    if (transform.position != before.position) {
        set_override({entity}, "m_transform.position", DataNode::of(transform.position));
    }
    if (transform.rotation != before.rotation) {
        set_override({entity}, "m_transform.rotation", DataNode::of(transform.rotation));
    }
    if (transform.scale != before.scale) {
        set_override({entity}, "m_transform.scale", DataNode::of(transform.scale));
    }
}

void LinkEditor::set_enabled(const RecordIndex& record, bool enabled)
{
    if (path_of(record).empty()) {
        set_override(record, "m_isEnabled", DataNode::of(enabled));
        return;
    }
    set_record_enabled(*document_, path_of(record), enabled);
    if (!record.component) {
        drop_root_overrides(record.entity, "m_isEnabled");
    }
}

std::uint64_t LinkEditor::ensure_id(std::uint32_t entity)
{
    if (!nodes_[entity].entity.empty()) {
        return ensure_entity_id(*document_, nodes_[entity].entity);
    }
    const DataNode& instance = *document_->root.at(holder_of(entity));
    const OverrideList list(instance, *nodes_[entity].source);
    for (const auto& [written, target] : list.entries) {
        if (target == target_of(nodes_, {entity}) && assets::given_id(*written.target.node) != 0) {
            return assets::given_id(*written.target.node);
        }
    }
    // Files that link to this one may know the entity by the id that it has had so far.
    std::uint64_t id = prefab_->entities[entity].id;
    if (id == 0) {
        const assets::Outline outline = assets::require_outline(*document_);
        id = assets::RecordFactory(*document_, outline).unused_id();
    }
    set_override({entity}, "m_instanceID", DataNode::of(id));
    return id;
}

DataPath LinkEditor::add_component(std::uint32_t entity, std::string_view type, TypeKind kind)
{
    if (!nodes_[entity].entity.empty()) {
        return add_component_record(*document_, nodes_[entity].entity, type, kind);
    }
    const assets::Outline outline = assets::require_outline(*document_);
    DataNode record = assets::RecordFactory(*document_, outline).component(type, kind);
    DataPath path = holder_of(entity);
    DataNode& instance = *document_->root.at(path);
    DataNode& entry = OverrideList(instance, *nodes_[entity].source)
                          .append_to(instance, target_of(nodes_, {entity}), DataNode::Style::Plain);
    entry.entry("m_components").append(std::move(record));
    const DataNode& list = *instance.find(assets::overrides_key);
    path.insert(path.end(), {assets::position_in(instance, list), assets::position_in(list, entry),
                             assets::position_in(entry, entry.children.back()), 0});
    return path;
}

void LinkEditor::remove(const RecordIndex& record)
{
    const DataPath& path = path_of(record);
    if (!path.empty() && nodes_[record.entity].source && record.component) {
        const Difference added{.kind = Difference::Kind::AddedComponent, .at = record};
        revert(nodes_[record.entity].instance, {&added, 1});
        return;
    }
    if (!path.empty()) {
        record.component ? remove_component_record(*document_, path) : remove_entity(*document_, path);
        return;
    }
    DataNode& instance = *document_->root.at(holder_of(record.entity));
    OverrideList(instance, *nodes_[record.entity].source)
        .append_to(instance, target_of(nodes_, record), DataNode::Style::Flow)
        .entry("removed")
        .set(true);
    if (record.component) {
        return;
    }
    // Children that were added below it go too.
    const std::vector<EntityTemplate>& entities = prefab_->entities;
    std::vector<std::uint32_t> added;
    for (std::uint32_t i = record.entity + 1;
         i < entities.size() && std::cmp_greater_equal(entities[i].parent, record.entity); ++i) {
        if (!nodes_[i].entity.empty()) {
            added.push_back(i);
        }
    }
    remove_records(*document_, nodes_, added);
}

void LinkEditor::move(std::uint32_t entity, std::optional<std::uint32_t> parent, std::optional<std::uint32_t> before,
                      const Transform& transform)
{
    set_transform(entity, transform, {});
    const DataPath holder = parent ? holder_of(*parent) : DataPath();
    std::size_t position = std::numeric_limits<std::size_t>::max();
    if (before) {
        const assets::Outline outline = assets::require_outline(*document_);
        std::vector<std::uint32_t> siblings = outline.records[parent ? assets::entity_at(outline, holder) : 0].children;
        std::erase(siblings, assets::entity_at(outline, nodes_[entity].entity));
        const auto next = std::ranges::find(siblings, assets::entity_at(outline, nodes_[*before].entity));
        position = static_cast<std::size_t>(next - siblings.begin());
    }
    const auto moved = move_entity(*document_, nodes_[entity].entity, holder, position);
    if (moved && parent) {
        place_below(*moved, *parent);
    }
}

void LinkEditor::replace_by_instance(std::uint32_t entity, std::string_view source, Vec3 position)
{
    constexpr auto kept = std::to_array<std::string_view>({"m_name", "m_instanceID", "m_isEnabled", "m_selfEnabled",
                                                           "m_index", "m_parentIndex", "children", assets::below_key});
    assets::SceneEditor editor(*document_);
    const std::uint32_t record = assets::entity_at(editor.outline(), nodes_[entity].entity);
    while (!editor.outline().records[record].children.empty()) {
        editor.detach(editor.outline().records[record].children.back());
    }
    DataNode& node = editor.node(record);
    std::erase_if(node.children, [&](const DataNode& key) { return std::ranges::find(kept, key.key) == kept.end(); });
    node.entry(assets::source_key).set(source);
    node.entry("m_transform").entry("position").set(position);
    editor.commit(0);
}

void LinkEditor::place_below(const DataPath& child, std::uint32_t parent)
{
    DataNode& record = *document_->root.at(child);
    if (!nodes_[parent].entity.empty()) {
        record.erase(assets::below_key);
        return;
    }
    DataNode below = DataNode::map(DataNode::Style::Flow);
    assets::SourceIndex(*nodes_[parent].source).name(target_of(nodes_, {parent}), below);
    record.entry(assets::below_key).set(std::move(below));
}

void LinkEditor::revert(std::uint32_t instance, std::span<const Difference> differences)
{
    std::vector<DataPath> added;
    std::vector<std::uint32_t> children;
    std::vector<std::uint32_t> numbers;
    for (const Difference& difference : differences) {
        if (difference.kind == Difference::Kind::AddedComponent) {
            added.push_back(path_of(difference.at));
        } else if (difference.kind == Difference::Kind::AddedEntity) {
            children.push_back(difference.at.entity);
        } else {
            numbers.push_back(difference.number);
        }
    }
    std::ranges::sort(added, std::greater());
    const DataPath& root = nodes_[instance].entity;
    for (const DataPath& path : added) {
        remove_component_record(*document_, path);
        const bool is_in_override = path.size() > root.size() + 2;
        if (is_in_override && document_->root.at({path.begin(), path.end() - 1})->children.empty()) {
            numbers.push_back(path[root.size() + 1]);
        }
    }
    erase_overrides(*document_->root.at(root), std::move(numbers));
    remove_records(*document_, nodes_, children);
}

} // namespace creator
