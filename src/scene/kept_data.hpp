#pragma once

#include <creator/component_type.hpp>

#include <set>
#include <span>
#include <string>

namespace creator::detail {

/// Tells the user, once, about the parts of files that nothing runs.
class KeptData {
public:
    /// A missing script class, or a likely slip for one of `types`, gets its own warning at once.
    void note_unclaimed(const ComponentTemplate& source, const Prefab& prefab, std::span<ComponentType* const> types,
                        Diagnostics& diagnostics);
    void note_unread_keys(const ComponentTemplate& source, const ComponentRecipe& recipe, Diagnostics& diagnostics);
    /// Those of the file and of its entities.
    void note_unread_keys(const Prefab& prefab);
    /// One warning for all that was noted since the last.
    void summarise(World& world);

private:
    void note_key(const std::string& key);

    std::set<std::string> known_types_;
    std::set<std::string> known_keys_;
    std::set<std::string> missing_scripts_;
    std::set<std::string> new_types_;
    std::set<std::string> new_keys_;
};

} // namespace creator::detail
