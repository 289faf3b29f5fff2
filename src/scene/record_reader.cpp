#include "scene/record_reader.hpp"

#include "core/data_trivia.hpp"
#include "core/described_data.hpp"
#include "scene/world_state.hpp"

#include <creator/described_file.hpp>
#include <creator/spelling.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace creator::detail {
namespace {

/// What CreatorEngine writes in place of a value that it cannot save.
constexpr std::string_view unsaved_value = "[not suport type]";

bool is_bookkeeping(std::string_view key)
{
    constexpr std::array<std::string_view, 12> keys{
        "m_name",       "m_instanceID", "m_isEnabled", "m_selfEnabled",   "m_FileID",       "m_typeUUID",
        "m_scriptGuid", "m_scriptType", "m_fieldData", "ScriptComponent", "ModuleBehavior", "InvalidScriptComponent"};
    return std::ranges::find(keys, key) != keys.end();
}

bool was_saved_as_another_type(const DataNode& node, const DataType& type)
{
    const bool is_widened = node.saved_type == FieldType::Int && type.kind == FieldType::Long;
    return node.saved_type && *node.saved_type != saved_type_of(type) && !is_widened;
}

std::string subject_of(const DataNode& node)
{
    return node.key.empty() ? "an item" : fmt::format("'{}'", node.key);
}

bool has_component(const World& world, const EntityTemplate& entity, const DataType& type)
{
    return std::ranges::any_of(entity.components, [&](const ComponentTemplate& record) {
        const ComponentType* known = world.find_type(record.type, record.kind);
        return std::ranges::count(type.choices, known != nullptr ? known->info().name : record.type, &Choice::name) !=
               0;
    });
}

/// Whether an earlier record of the type has the same text under the same key.
bool is_said_earlier(const Prefab& prefab, std::string_view type, const DataNode& node)
{
    for (const EntityTemplate& entity : prefab.entities) {
        for (const ComponentTemplate& record : entity.components) {
            const DataNode* other = record.type == type ? record.data.find(node.key) : nullptr;
            if (other != nullptr && other->text == node.text) {
                return other != &node;
            }
        }
    }
    return false;
}

/// An override still counts after the field was renamed and its source was saved with the new name.
const DataNode* find_overridden_node(const DataNode& record, const FieldInfo& field)
{
    const auto depth_of = [](const DataNode* node) {
        const DataOrigin* origin = node != nullptr ? origin_of(*node) : nullptr;
        return origin != nullptr && origin->wants_field ? origin->scope : std::numeric_limits<std::uint32_t>::max();
    };
    const DataNode* node = find_field_node(record, field);
    for (const std::string& former : field.former_names) {
        node = depth_of(record.find(former)) < depth_of(node) ? record.find(former) : node;
    }
    return node;
}

} // namespace

RecordReader::RecordReader(const ComponentType& type, const Prefab& prefab, Diagnostics& diagnostics)
    : RecordReader(type.world(), type.info(), prefab.file, diagnostics)
{
    prefab_ = &prefab;
}

RecordReader::RecordReader(World& world, const TypeInfo& type, const std::string& file, Diagnostics& diagnostics)
    : world_(&world), type_(&type), diagnostics_(&diagnostics), reader_(file, found_), path_(type.name)
{
}

Parts RecordReader::read_file(const DataNode& map)
{
    DataType whole = FieldType::Struct;
    whole.members = &type_->fields;
    Parts members = read_struct(map, whole);
    report();
    return members;
}

void RecordReader::read(const ComponentTemplate& source, ComponentRecipe& recipe)
{
    const TypeInfo& info = *type_;
    for (std::uint32_t i = 0; i < info.fields.size(); ++i) {
        if (const DataNode* node = find_overridden_node(source.data, info.fields[i])) {
            has_entities_ = false;
            if (Value value = read_value(*node, info.fields[i].type, '.' + info.fields[i].name); value != Value()) {
                recipe.settings.push_back({i, std::move(value), has_entities_});
            }
        }
    }
    for (const DataNode* entry : stray_entries(source.data, info.fields)) {
        recipe.unread_keys.push_back(entry->key);
    }
    report();
}

Value RecordReader::read_value(const DataNode& node, const DataType& type, std::string_view step)
{
    if (node.kind == DataNode::Kind::Null || node.text == unsaved_value) {
        return {};
    }
    if (was_saved_as_another_type(node, type)) {
        found_.warning(reader_.locate(node), subject_of(node) + " was saved with another type",
                       "it keeps its default until you set it again");
        return {};
    }
    if (type.kind == FieldType::Entity || type.kind == FieldType::Component) {
        return read_entity(node, type);
    }
    if (type.kind == FieldType::Asset && !node.text.empty()) {
        check_asset(node, type);
    }
    if (!type.has_parts()) {
        Value value = read_plain_value(reader_, node, type);
        check_slider(node, type, value);
        return value;
    }
    const bool is_list = type.kind == FieldType::List;
    if (node.kind != (is_list ? DataNode::Kind::List : DataNode::Kind::Map)) {
        reader_.refuse(node, is_list ? "a list such as [a, b]" : "a map such as {key: value}");
        return {};
    }
    report();
    path_ += step;
    Parts parts = is_list                       ? read_list(node, type)
                  : type.kind == FieldType::Map ? read_map(node, type)
                                                : read_struct(node, type);
    report();
    path_.resize(path_.size() - step.size());
    return parts;
}

/// An item that does not fit keeps its place, so that the others keep their numbers.
Value RecordReader::read_item(const DataNode& node, const DataType& type, std::string_view key)
{
    if (node.kind == DataNode::Kind::Null && type.kind == FieldType::Struct) {
        return Parts{};
    }
    Value item = read_value(node, type, fmt::format("[{}]", key));
    return item == Value() ? default_value(type) : std::move(item);
}

Parts RecordReader::read_struct(const DataNode& map, const DataType& type)
{
    Parts members;
    for (const FieldInfo& field : *type.members) {
        const DataNode* node = find_field_node(map, field);
        members.items.push_back(node == nullptr ? Value() : read_value(*node, field.type, '.' + field.name));
    }
    // A host may describe only a part of what CreatorEngine saves.
    for (const DataNode* entry : stray_entries(map, *type.members)) {
        if (type_->kind == TypeKind::Script) {
            found_.warning(reader_.locate(*entry), fmt::format("nothing reads the key '{}'", entry->key),
                           "remove it, or make its field public or [SerializeField]");
        }
    }
    return members;
}

Parts RecordReader::read_list(const DataNode& list, const DataType& type)
{
    Parts items;
    for (const DataNode& item : list.children) {
        items.items.push_back(read_item(item, type.parts[0], std::to_string(items.items.size())));
    }
    return items;
}

Parts RecordReader::read_map(const DataNode& map, const DataType& type)
{
    Parts entries;
    std::set<std::string> keys;
    for (const DataNode& item : map.children) {
        const DataNode written{.kind = DataNode::Kind::Scalar,
                               .line = item.line,
                               .column = item.column,
                               .text = item.key,
                               .trivia = item.trivia};
        Value key = read_plain_value(reader_, written, type.parts[0]);
        if (key == Value()) {
            continue;
        }
        if (keys.insert(to_text(type.parts[0], key)).second) {
            entries.items.emplace_back(Parts{{std::move(key), read_item(item, type.parts[1], item.key)}});
        } else {
            found_.warning(reader_.locate(item), fmt::format("the key '{}' repeats an earlier one", item.key),
                           "remove one of them; the first counts");
        }
    }
    return entries;
}

Value RecordReader::read_entity(const DataNode& node, const DataType& type)
{
    std::uint64_t id = 0;
    if (!reader_.read(node, id)) {
        return {};
    }
    if (id == 0) {
        return EntityRef{};
    }
    const auto warn = [&](const std::string& problem, std::string remedy) {
        found_.warning(reader_.locate(node), fmt::format("{} refers to entity {}, {}", subject_of(node), id, problem),
                       std::move(remedy));
    };
    if (prefab_ == nullptr) {
        warn("but this file has no entities", "remove the key, or refer to a prefab instead");
        return EntityRef{};
    }
    const std::span<const ScopedId> linked = prefab_->find_id(node, id);
    std::array<std::uint32_t, 2> first_linked{};
    std::span<const std::uint32_t> matches(first_linked.data(), std::min(linked.size(), first_linked.size()));
    std::ranges::transform(linked.first(matches.size()), first_linked.begin(), &ScopedId::entity);
    if (!prefab_->is_linked()) {
        matches = WorldState::of(*world_).spawner.entities_with_id(*prefab_, id);
    }
    if (matches.empty()) {
        warn("which is not in this file", "give it the m_instanceID of an entity here, or 0");
        return EntityRef{};
    }
    if (matches[0] == ScopedId::removed) {
        return EntityRef{};
    }
    const EntityTemplate& entity = prefab_->entities[matches[0]];
    if (matches.size() > 1 && matches[1] != ScopedId::removed) {
        warn(fmt::format("an id that '{}' and '{}' share", entity.name, prefab_->entities[matches[1]].name),
             linked.empty() || linked[0].is_own
                 ? "give each its own m_instanceID; the first counts"
                 : "give the one you mean a new id, with an override of the field m_instanceID; the first counts");
    } else if (type.kind == FieldType::Component && !has_component(*world_, entity, type)) {
        warn(fmt::format("'{}', which has no {}", entity.name, type.name), "add one to it, or refer to another entity");
    }
    has_entities_ = true;
    return ComponentRecipe::entity_at(matches[0]);
}

void RecordReader::check_slider(const DataNode& node, const DataType& type, const Value& value)
{
    // As floats, since a bound may have been written as one.
    const auto is_outside = [&]<class T>(const T& held) {
        if constexpr (std::is_arithmetic_v<T>) {
            return static_cast<float>(held) < static_cast<float>(type.slider->least) ||
                   static_cast<float>(held) > static_cast<float>(type.slider->greatest);
        }
        return false;
    };
    if (type.slider && std::visit(is_outside, value)) {
        found_.warning(reader_.locate(node), fmt::format("{} is {}, outside its range", subject_of(node), node.text),
                       fmt::format("write a number from {:g} to {:g}", type.slider->least, type.slider->greatest));
    }
}

void RecordReader::check_asset(const DataNode& node, const DataType& type)
{
    Diagnostics problems;
    if (const std::shared_ptr<PrefabSource>& assets = WorldState::of(*world_).prefabs) {
        assets->check_reference(type.name, node.text, reader_.locate(node), problems);
        const std::string held = type.choices.empty() ? std::string() : assets->class_of(type.name, node.text);
        const auto fits = [&](const Choice& choice) {
            return held == choice.name || held.ends_with('.' + choice.name);
        };
        if (!held.empty() && std::ranges::none_of(type.choices, fits)) {
            std::string names;
            for (const Choice& choice : type.choices) {
                names += (names.empty() ? "" : " or ") + choice.name;
            }
            problems.error(reader_.locate(node), fmt::format("'{}' is of the class {}", node.text, held),
                           "name an asset of the class " + names);
        }
    }
    // A texture that a hundred walls lack is one warning.
    if (!problems.empty() && !problems.has_errors() && prefab_ != nullptr &&
        is_said_earlier(*prefab_, type_->name, node)) {
        return;
    }
    for (Diagnostic problem : problems) {
        // CreatorEngine opens whatever m_fieldData names.
        problem.severity = node.saved_type ? Severity::Warning : problem.severity;
        problem.cause = fmt::format("in {}, {} cannot be loaded: {}", path_, subject_of(node), problem.cause);
        diagnostics_->add(std::move(problem));
    }
}

std::vector<const DataNode*> RecordReader::stray_entries(const DataNode& map, std::span<const FieldInfo> fields,
                                                         const std::string& prefix)
{
    const bool is_record = fields.data() == type_->fields.data() && prefix.empty();
    std::vector<std::string> unset;
    for (const FieldInfo& field : fields) {
        if (field.name.starts_with(prefix)) {
            std::string key = field.name.substr(prefix.size(), field.name.find('.', prefix.size()) - prefix.size());
            if (map.find(key) == nullptr) {
                unset.push_back(std::move(key));
            }
        }
    }
    if (is_record && map.find("m_isEnabled") == nullptr) {
        unset.emplace_back("m_isEnabled");
    }
    if (is_record && type_->kind == TypeKind::Script && map.find("m_fieldData") == nullptr) {
        unset.emplace_back("m_fieldData");
    }
    std::vector<const DataNode*> strays;
    for (const DataNode& entry : map.children) {
        const std::string path = prefix + entry.key;
        const auto reads = [&](const FieldInfo& field) {
            return field.name == path || std::ranges::count(field.former_names, path) != 0;
        };
        const auto lies_below = [&](const FieldInfo& field) {
            return field.name.starts_with(path) && field.name[path.size()] == '.';
        };
        if (std::ranges::any_of(fields, reads)) {
            continue;
        }
        if (std::ranges::any_of(fields, lies_below)) {
            stray_entries(entry, fields, path + '.');
        } else if (is_record && (path == type_->name || path == "m_formatVersion" || is_bookkeeping(path))) {
            continue;
        } else if (is_record && std::ranges::count(type_->unserialized, path) != 0) {
            found_.warning(reader_.locate(entry), fmt::format("the key '{}' does not set the field of its name", path),
                           "mark the field [SerializeField]");
        } else if (!warn_if_misspelt(reader_, entry, unset)) {
            strays.push_back(&entry);
        }
    }
    return strays;
}

void RecordReader::report()
{
    // Saved values go stale whenever a script's field changes its type, and CreatorEngine plays on.
    for (Diagnostic problem : std::exchange(found_, {})) {
        problem.severity = type_->kind == TypeKind::Script && prefab_ != nullptr ? Severity::Warning : problem.severity;
        problem.cause = fmt::format("in {}, {}", path_, problem.cause);
        diagnostics_->add(std::move(problem));
    }
}

} // namespace creator::detail

creator::Parts creator::read_file_record(World& world, const TypeInfo& type, const DataNode& map,
                                         const std::string& file, Diagnostics& diagnostics)
{
    return detail::RecordReader(world, type, file, diagnostics).read_file(map);
}
