#include "scene/kept_data.hpp"

#include <creator/world.hpp>

#include <fmt/core.h>

namespace creator::detail {
namespace {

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

} // namespace

void KeptData::note_unclaimed(const ComponentTemplate& source, const Prefab& prefab, Diagnostics& diagnostics)
{
    if (source.kind == TypeKind::Component) {
        if (known_types_.insert(source.type).second) {
            new_types_.insert(source.type);
        }
    } else if (missing_scripts_.insert(source.type).second) {
        diagnostics.warning({prefab.file, source.data.line, source.data.column},
                            fmt::format("there is no script class '{}', so a placeholder keeps its data", source.type),
                            "write a Behaviour of that name, or remove the component");
    }
}

void KeptData::note_unread_keys(const ComponentTemplate& source, const ComponentRecipe& recipe)
{
    for (const std::string& key : recipe.unread_keys) {
        note_key(source.type + '.' + key);
    }
}

void KeptData::note_unread_keys(const Prefab& prefab)
{
    for (const DataNode& entry : prefab.data.children) {
        note_key(entry.key);
    }
    for (const EntityTemplate& entity : prefab.entities) {
        for (const DataNode& entry : entity.data.children) {
            note_key(entry.key);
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
