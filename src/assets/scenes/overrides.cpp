#include "assets/scenes/overrides.hpp"

#include "assets/scenes/field_path.hpp"
#include "assets/scenes/spelling.hpp"

#include <creator/spelling.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace creator::assets {
namespace {

/// "Wheel[1]" is the second of those named Wheel.
std::pair<std::string_view, std::optional<std::size_t>> split_numbered(std::string_view step)
{
    const std::size_t open = step.rfind('[');
    const auto number = open != std::string_view::npos && step.ends_with(']')
                            ? read_position(step.substr(open + 1, step.size() - open - 2))
                            : std::nullopt;
    return {number ? step.substr(0, open) : step, number};
}

/// An entity or component among its siblings, with its number if the name repeats.
template <class Items, class NameOf>
std::string numbered_name(const Items& siblings, std::size_t position, NameOf name_of)
{
    const std::string& name = std::invoke(name_of, siblings[position]);
    const auto before = std::ranges::count(siblings.begin(), siblings.begin() + position, name, name_of);
    return std::ranges::count(siblings, name, name_of) > 1 || name.empty() ? fmt::format("{}[{}]", name, before) : name;
}

void move_into_transform(WrittenOverride& change)
{
    const bool is_part = lies_in_field(change.field, "position") || lies_in_field(change.field, "rotation") ||
                         lies_in_field(change.field, "eulerAngles") || lies_in_field(change.field, "scale");
    if (change.value != nullptr &&
        (change.target.component == "Transform" || (change.target.component.empty() && is_part))) {
        change.target.component.clear();
        change.field = "m_transform." + change.field;
    }
}

} // namespace

WrittenTarget read_target(const DataNode& node, const DataReader& reader)
{
    WrittenTarget target{&node};
    if (node.kind != DataNode::Kind::Map) {
        reader.read(node, target.entity);
    }
    target.entity = reader.get(node, "entity", target.entity);
    target.entity_id = reader.get(node, "entityId", target.entity_id);
    target.component = reader.get(node, "component", target.component);
    target.component_id = reader.get(node, "componentId", target.component_id);
    return target;
}

std::vector<WrittenOverride> read_overrides(const DataNode& instance, const DataReader& reader)
{
    std::vector<WrittenOverride> overrides;
    const std::vector<DataNode>& entries = reader.list(instance, overrides_key);
    for (std::uint32_t number = 0; number < entries.size(); ++number) {
        const DataNode& entry = entries[number];
        if (entry.kind != DataNode::Kind::Map) {
            reader.diagnostics().error(reader.locate(entry), "an override is not a map of keys",
                                       "write it as {entity: Mount/Barrel, component: Gun, field: damage, value: 9}");
            continue;
        }
        warn_of_misspelt_keys(
            reader, entry,
            {"entity", "entityId", "component", "componentId", "field", "value", "removed", "m_components"});
        WrittenOverride change{number, read_target(entry, reader), reader.get(entry, "field", std::string()),
                               entry.find("value"), reader.get(entry, "removed", false)};
        const bool sets = !change.field.empty() || change.value != nullptr;
        const int kinds =
            int{sets} + int{entry.find("removed") != nullptr} + int{entry.find("m_components") != nullptr};
        if (kinds != 1 || (sets && (change.field.empty() || change.value == nullptr))) {
            reader.diagnostics().error(reader.locate(entry),
                                       kinds > 1              ? "an override does several things"
                                       : change.field.empty() ? "an override has no 'field'"
                                                              : "an override has no 'value'",
                                       "give it either 'field' and 'value', or 'removed: true', or 'm_components'");
            continue;
        }
        move_into_transform(change);
        overrides.push_back(std::move(change));
    }
    return overrides;
}

std::span<const DataNode> overrides_in(const DataNode& entity)
{
    const DataNode* list = entity.find(overrides_key);
    return list != nullptr ? std::span(list->children) : std::span<const DataNode>();
}

std::span<DataNode> overrides_in(DataNode& entity)
{
    DataNode* list = entity.find(overrides_key);
    return list != nullptr ? std::span(list->children) : std::span<DataNode>();
}

std::uint64_t given_id(const DataNode& change)
{
    const DataNode* field = change.find("field");
    const bool gives_id = field != nullptr && field->text == "m_instanceID" && change.find("component") == nullptr;
    return gives_id ? id_under(change, "value") : 0;
}

void forget_origin(DataNode& node)
{
    node.trivia = nullptr;
    node.saved_type.reset();
    node.line = node.column = 0;
    std::ranges::for_each(node.children, forget_origin);
}

SourceIndex::SourceIndex(const Prefab& source) : source_(&source), children_(source.entities.size())
{
    for (std::uint32_t i = 0; i < source.entities.size(); ++i) {
        if (i != 0) {
            children_[std::max(source.entities[i].parent, 0)].push_back(i);
        }
        if (source.entities[i].id != 0) {
            by_id_.emplace(source.entities[i].id, i);
        }
    }
}

std::optional<Target> SourceIndex::find(const WrittenTarget& written, std::string_view effect,
                                        const DataReader& reader) const
{
    const auto refuse = [&](std::size_t count, const std::string& owner, const std::string& what, std::string_view name,
                            const std::vector<std::string>& known) {
        const std::optional<std::string> meant = count == 0 ? nearest_name(name, known, 2) : std::nullopt;
        reader.diagnostics().warning(
            reader.locate(*written.node),
            fmt::format("{}: {} has {} {}", effect, owner, count == 0 ? "no" : "more than one", what),
            count != 0                ? fmt::format("number the name that repeats, such as '{}[0]' for the first", name)
            : meant && *meant != name ? fmt::format("did you mean '{}'?", *meant)
                                      : "correct it, or remove it");
        return std::nullopt;
    };
    const auto with_id = [](std::uint64_t id) { return id != 0 ? fmt::format(" with id {}", id) : ""; };
    const std::vector<std::uint32_t> entities = find_entities(written);
    std::vector<std::string> known;
    if (entities.size() != 1) {
        for (std::uint32_t i = 1; i < std::min<std::size_t>(children_.size(), 200); ++i) {
            known.push_back(path_of(i));
        }
        return refuse(entities.size(), fmt::format("the prefab '{}'", source_->name),
                      fmt::format("entity '{}'{}", written.entity, with_id(written.entity_id)), written.entity, known);
    }
    if (written.component.empty()) {
        return Target{entities[0]};
    }
    const std::vector<std::uint32_t> components = find_components(written, entities[0]);
    if (components.size() == 1) {
        return Target{entities[0], components[0]};
    }
    const EntityTemplate& entity = source_->entities[entities[0]];
    for (const ComponentTemplate& component : entity.components) {
        known.push_back(component.type);
    }
    return refuse(components.size(), fmt::format("'{}' in the prefab '{}'", entity.name, source_->name),
                  fmt::format("component '{}'{}", written.component, with_id(written.component_id)), written.component,
                  known);
}

void SourceIndex::follow_names(std::uint32_t from, std::string_view path, std::vector<std::uint32_t>& found) const
{
    const std::string_view step = path.substr(0, path.find('/'));
    const auto [stem, number] = split_numbered(step);
    std::size_t namesakes = 0;
    for (const std::uint32_t child : children_[from]) {
        // A name may hold slashes and brackets itself.
        const std::string& name = source_->entities[child].name;
        const bool is_named = path.starts_with(name) && (path.size() == name.size() || path[name.size()] == '/');
        if (is_named || (number && name == stem && namesakes++ == *number)) {
            const std::size_t length = is_named ? name.size() : step.size();
            length == path.size() ? found.push_back(child) : follow_names(child, path.substr(length + 1), found);
        }
    }
}

std::vector<std::uint32_t> SourceIndex::find_entities(const WrittenTarget& written) const
{
    std::vector<std::uint32_t> with_id;
    for (auto [each, end] = by_id_.equal_range(written.entity_id); each != end; ++each) {
        with_id.push_back(each->second);
    }
    if (with_id.size() == 1) {
        return with_id;
    }
    std::vector<std::uint32_t> named;
    written.entity.empty() ? named.push_back(0) : follow_names(0, written.entity, named);
    // One with another id only has the name of the one that is gone.
    std::erase_if(named, [&](std::uint32_t entity) {
        const std::uint64_t id = source_->entities[entity].id;
        return written.entity_id != 0 && id != 0 && id != written.entity_id;
    });
    return named.empty() ? with_id : named;
}

std::vector<std::uint32_t> SourceIndex::find_components(const WrittenTarget& written, std::uint32_t entity) const
{
    const auto [type, number] = split_numbered(written.component);
    const std::vector<ComponentTemplate>& components = source_->entities[entity].components;
    std::vector<std::uint32_t> with_id;
    std::vector<std::uint32_t> named;
    std::size_t namesakes = 0;
    for (std::uint32_t i = 0; i < components.size(); ++i) {
        const std::uint64_t id = written.component_id != 0 ? id_under(components[i].data, "m_instanceID") : 0;
        if (id != 0 && id == written.component_id) {
            with_id.push_back(i);
        }
        if (components[i].type == type && (!number || namesakes++ == *number) &&
            (id == 0 || id == written.component_id)) {
            named.push_back(i);
        }
    }
    return with_id.size() == 1 ? with_id : named;
}

std::string SourceIndex::path_of(std::uint32_t entity) const
{
    std::string path;
    for (std::uint32_t parent = 0; entity != 0; entity = parent) {
        parent = std::max(source_->entities[entity].parent, 0);
        const std::vector<std::uint32_t>& siblings = children_[parent];
        const auto name_of = [&](std::uint32_t each) -> const std::string& { return source_->entities[each].name; };
        const std::string step =
            numbered_name(siblings, std::ranges::find(siblings, entity) - siblings.begin(), name_of);
        path.insert(0, path.empty() ? step : step + '/');
    }
    return path;
}

void SourceIndex::name(const Target& target, DataNode& map) const
{
    const EntityTemplate& entity = source_->entities[target.entity];
    if (target.entity != 0) {
        map.entry("entity").set(path_of(target.entity));
        if (entity.id != 0) {
            map.entry("entityId").set(entity.id);
        }
    }
    if (target.component) {
        map.entry("component").set(numbered_name(entity.components, *target.component, &ComponentTemplate::type));
        if (const std::uint64_t id = id_under(entity.components[*target.component].data, "m_instanceID"); id != 0) {
            map.entry("componentId").set(id);
        }
    }
}

} // namespace creator::assets
