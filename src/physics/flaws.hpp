#pragma once

#include <creator/diagnostics.hpp>
#include <creator/physics_components.hpp>

#include <string_view>
#include <vector>

namespace creator::physics {

/// Metres. No shape is thinner, and nothing is larger or farther out.
inline constexpr float least_size = 1e-3F;
inline constexpr float greatest_size = 1e7F;

/// A setting that cannot be.
struct Flaw {
    /// What CreatorEngine plays is only a warning.
    Severity severity = Severity::Warning;
    std::string_view key;
    std::string cause;
    std::string remedy;
};

using Flaws = std::vector<Flaw>;

// Each replaces what cannot be with the nearest that can, and lists that.
void mend(BodySettings& settings, Flaws& flaws);
void mend(BoxSettings& settings, Flaws& flaws);
void mend(SphereSettings& settings, Flaws& flaws);
void mend(CapsuleSettings& settings, Flaws& flaws);
void mend(CylinderSettings& settings, Flaws& flaws);
void mend(ColliderSettings& settings, Flaws& flaws);
void mend(CharacterSettings& settings, Flaws& flaws);
void mend(JointSettings& settings, Flaws& flaws);
void mend(HingeSettings& settings, Flaws& flaws);

/// False for NaN too.
[[nodiscard]] inline bool is_within(Vec3 vector, float limit)
{
    return glm::all(glm::lessThanEqual(glm::abs(vector), Vec3(limit)));
}

} // namespace creator::physics
