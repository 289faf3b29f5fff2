#pragma once

#include <creator/animator_program.hpp>
#include <creator/project.hpp>

#include <map>
#include <set>
#include <span>

namespace creator::animation {

/// A world's programs for "Animator" records. Records of one file that say the same share one, as the expanded
/// instances of a prefab in a scene do.
class RecordPrograms {
public:
    /// Null after an error.
    std::shared_ptr<const AnimatorProgram> load(World& world, const ComponentTemplate& record, const Prefab& prefab,
                                                Diagnostics& diagnostics);
    /// Has records compiled again, and the warnings about `changed` given again.
    void forget(std::span<const AssetFile> changed = {});
    /// Passes on errors, and the warnings that the world has not had yet.
    void pass_on_new(const Diagnostics& found, Diagnostics& diagnostics);

private:
    std::map<std::uint64_t, std::weak_ptr<const AnimatorProgram>> programs_;
    /// By file.
    std::map<std::string, std::set<std::string>> warnings_given_;
};

/// Warns of each state behaviour that the world has no class for.
void check_state_behaviours(World& world, const AnimatorController& controller, Diagnostics& diagnostics);

} // namespace creator::animation
