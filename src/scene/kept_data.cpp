#include "scene/kept_data.hpp"

#include "core/data_trivia.hpp"

#include <creator/claimed_keys.hpp>
#include <creator/spelling.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace creator::detail {
namespace {

struct ClaimedKeys {
    std::set<std::string> keys;
};

std::string listed(const std::set<std::string>& names, std::size_t most)
{
    std::string text;
    std::size_t shown = 0;
    for (const std::string& name : names) {
        if (shown++ == most) {
            return fmt::format("{} and {} more", text, names.size() - most);
        }
        text += (text.empty() ? "" : ", ") + name;
    }
    return text;
}

std::optional<std::string> nearest_type(const ComponentTemplate& source, std::span<ComponentType* const> types)
{
    std::vector<std::string> names;
    for (const ComponentType* type : types) {
        if (type->info().kind == source.kind && type->info().name != source.type) {
            names.push_back(type->info().name);
        }
    }
    // Scripts know many components by their names without this ending.
    const std::string in_full = source.type + "Component";
    return std::ranges::count(names, in_full) != 0 ? in_full : nearest_name(source.type, names, 2);
}

} // namespace

void KeptData::note_unclaimed(const ComponentTemplate& source, const Prefab& prefab,
                              std::span<ComponentType* const> types, Diagnostics& diagnostics)
{
    const bool is_script = source.kind != TypeKind::Component;
    if (!(is_script ? missing_scripts_ : known_types_).insert(source.type).second) {
        return;
    }
    const SourceLocation where = source.data.place(prefab.file);
    const std::optional<std::string> meant = nearest_type(source, types);
    const std::string guess = meant ? fmt::format("did you mean '{}'?", *meant) : "";
    if (is_script) {
        diagnostics.warning(where,
                            fmt::format("there is no script class '{}', so a placeholder keeps its data", source.type),
                            meant ? guess : "write a Behaviour of that name, or remove the component");
    } else if (meant) {
        diagnostics.warning(where, fmt::format("nothing runs the component '{}'", source.type), guess);
    } else {
        new_types_.insert(source.type);
    }
}

void KeptData::note_unread_keys(const ComponentTemplate& source, const ComponentRecipe& recipe,
                                Diagnostics& diagnostics)
{
    for (const std::string& key : recipe.unread_keys) {
        const DataNode* value = source.data.find(key);
        if (const DataOrigin* origin = value != nullptr ? origin_of(*value) : nullptr;
            origin != nullptr && origin->wants_field) {
            diagnostics.warning(value->place({}),
                                fmt::format("the override does nothing: {} has no field '{}'", source.type, key),
                                "correct its field, or remove it");
        } else {
            note_key(source.type + '.' + key);
        }
    }
}

void KeptData::note_unread_keys(const Prefab& prefab)
{
    for (const DataNode& entry : prefab.data.children) {
        note_key(entry.key);
    }
    for (const EntityTemplate& entity : prefab.entities) {
        for (const DataNode& entry : entity.data.children) {
            // An instance's layer is there only for its place.
            if (entry.key != "m_layer") {
                note_key(entry.key);
            }
        }
    }
}

void KeptData::note_key(const std::string& key)
{
    if (known_keys_.insert(key).second) {
        new_keys_.insert(key);
    }
}

void KeptData::summarise(World& world)
{
    std::erase_if(new_keys_, [&](const std::string& key) { return world.resource<ClaimedKeys>().keys.contains(key); });
    if (new_types_.empty() && new_keys_.empty()) {
        return;
    }
    std::string cause = "kept as data, since nothing here runs them: ";
    if (!new_types_.empty()) {
        cause += "components " + listed(new_types_, 40) + (new_keys_.empty() ? "" : "; ");
    }
    if (!new_keys_.empty()) {
        cause += "keys " + listed(new_keys_, 40);
    }
    new_types_.clear();
    new_keys_.clear();
    world.report({Severity::Warning, {}, cause, "a host can claim a component, and a field reads the key of its name"});
}

} // namespace creator::detail

void creator::claim_key(World& world, std::string key)
{
    world.resource<detail::ClaimedKeys>().keys.insert(std::move(key));
}
