#include "scene/world_state.hpp"

#include <creator/component_type.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace creator {
namespace {

/// What CreatorEngine writes in place of a value that it cannot save.
constexpr std::string_view unsaved_value = "[not suport type]";

bool is_bookkeeping(std::string_view key, const ComponentTemplate& source)
{
    constexpr std::array<std::string_view, 12> keys{
        "m_name",       "m_instanceID", "m_isEnabled", "m_selfEnabled",   "m_FileID",       "m_typeUUID",
        "m_scriptGuid", "m_scriptType", "m_fieldData", "ScriptComponent", "ModuleBehavior", "InvalidScriptComponent"};
    return key == source.type || std::ranges::find(keys, key) != keys.end();
}

bool reads_key(const FieldInfo& field, std::string_view key)
{
    return field.name.starts_with(key) && (field.name.size() == key.size() || field.name[key.size()] == '.');
}

const DataNode* find_by_path(const DataNode& map, std::string_view path)
{
    if (const DataNode* whole = map.find(path)) {
        return whole;
    }
    const std::size_t dot = path.find('.');
    const DataNode* inner = dot == std::string_view::npos ? nullptr : map.find(path.substr(0, dot));
    return inner == nullptr ? nullptr : find_by_path(*inner, path.substr(dot + 1));
}

bool read_plain_value(const DataReader& reader, const DataNode& node, Value& value)
{
    return std::visit(
        [&]<class T>(T& held) {
            if constexpr (std::is_same_v<T, std::monostate> || std::is_same_v<T, EntityRef>) {
                return false;
            } else {
                return reader.read(node, held);
            }
        },
        value);
}

/// A host's unsigned member holds ids above 2^31, which pass through the signed value bit for bit.
bool read_large_unsigned(const DataNode& node, Value& value)
{
    Diagnostics ignored;
    std::uint32_t number = 0;
    if (!DataReader({}, ignored).read(node, number)) {
        return false;
    }
    value = static_cast<std::int32_t>(number);
    return true;
}

bool read_choice(const DataReader& reader, const DataNode& node, const FieldInfo& field, Value& value)
{
    std::string names;
    for (std::int32_t i = 0; std::cmp_less(i, field.choices.size()); ++i) {
        if (node.text == field.choices[i] || node.text == std::to_string(i)) {
            value = i;
            return true;
        }
        names += (i == 0 ? "" : ", ") + field.choices[i];
    }
    reader.diagnostics().error(reader.locate(node), fmt::format("'{}' is '{}'", field.name, node.text),
                               "write one of " + names);
    return false;
}

/// Reads all but entity references.
bool read_value(const DataReader& reader, const DataNode& node, const FieldInfo& field, TypeKind kind, Value& value)
{
    if (!field.choices.empty()) {
        return read_choice(reader, node, field, value);
    }
    if (!(field.type == FieldType::Int && kind == TypeKind::Component && read_large_unsigned(node, value)) &&
        !read_plain_value(reader, node, value)) {
        return false;
    }
    if (!field.is_in_range(value)) {
        reader.diagnostics().error(reader.locate(node), fmt::format("'{}' is '{}'", field.name, node.text),
                                   fmt::format("write a whole number from {} to {}", field.least, field.greatest));
        return false;
    }
    return true;
}

} // namespace

Value NewComponent::value_of(const ComponentRecipe::Setting& setting) const
{
    const auto index = static_cast<std::size_t>(setting.entity);
    return index < entities.size() ? Value(entities[index]) : setting.value;
}

std::shared_ptr<const ComponentRecipe> ComponentType::prepare(const ComponentTemplate& source, const Prefab& prefab,
                                                              Diagnostics& diagnostics)
{
    auto recipe = std::make_shared<ComponentRecipe>();
    read_fields(source, prefab, *recipe, diagnostics);
    return recipe;
}

void ComponentType::read_fields(const ComponentTemplate& source, const Prefab& prefab, ComponentRecipe& recipe,
                                Diagnostics& diagnostics) const
{
    Diagnostics problems;
    const DataReader reader(prefab.file, problems);
    for (std::uint32_t i = 0; i < info_.fields.size(); ++i) {
        const FieldInfo& field = info_.fields[i];
        const DataNode* node = find_by_path(source.data, field.name);
        if (node == nullptr || node->kind == DataNode::Kind::Null || node->text == unsaved_value) {
            continue;
        }
        if (node->saved_type && *node->saved_type != field.type) {
            problems.warning(reader.locate(*node), fmt::format("'{}' was saved with another type", field.name),
                             "it keeps its default until you set it again");
            continue;
        }
        ComponentRecipe::Setting setting{i, default_value(field.type)};
        if (std::uint64_t id = 0; field.type == FieldType::Entity && reader.read(*node, id)) {
            const auto entity = id == 0 ? -1 : detail::WorldState::of(world()).spawner.entity_with_id(prefab, id);
            if (!entity) {
                problems.warning(reader.locate(*node),
                                 fmt::format("'{}' refers to entity {}, which is not in this file", field.name, id),
                                 "give it the m_instanceID of an entity here, or 0");
            }
            setting.entity = entity.value_or(-1);
            recipe.settings.push_back(std::move(setting));
        } else if (read_value(reader, *node, field, info_.kind, setting.value)) {
            recipe.settings.push_back(std::move(setting));
        }
    }
    for (const DataNode& entry : source.data.children) {
        const auto reads = [&](const FieldInfo& field) { return reads_key(field, entry.key); };
        if (!is_bookkeeping(entry.key, source) && std::ranges::none_of(info_.fields, reads)) {
            recipe.unread_keys.push_back(entry.key);
        }
    }
    // Saved values go stale whenever a script's field changes its type, and CreatorEngine plays on.
    for (Diagnostic problem : problems) {
        problem.severity = info_.kind == TypeKind::Script ? Severity::Warning : problem.severity;
        problem.cause = fmt::format("in {}, {}", info_.name, problem.cause);
        diagnostics.add(std::move(problem));
    }
}

void ComponentType::hash(std::uint32_t instance, Hasher& hasher) const
{
    for (std::size_t field = 0; field < info_.fields.size(); ++field) {
        std::visit(
            [&]<class T>(const T& value) {
                if constexpr (std::is_same_v<T, std::string>) {
                    hasher.add_text(value);
                } else if constexpr (!std::is_same_v<T, std::monostate>) {
                    hasher.add(value);
                }
            },
            get_field(instance, field));
    }
}

void ComponentType::redefine(TypeInfo info)
{
    info.name = std::move(info_.name);
    info.kind = info_.kind;
    info_ = std::move(info);
    if (world_ != nullptr) {
        detail::WorldState::of(*world_).types.reorder();
        world_->forget_recipes();
    }
}

} // namespace creator
