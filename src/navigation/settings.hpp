#pragma once

// The components' keys in files, and the values that they take.

#include <creator/navigation.hpp>

#include <set>

namespace creator {
struct CheckScope;
}

namespace creator::navigation {

/// No coordinate or length is greater.
inline constexpr float farthest_point = 1e6F;

/// False for NaN.
[[nodiscard]] inline bool is_in_reach(Vec3 point)
{
    return glm::all(glm::lessThanEqual(glm::abs(point), Vec3(farthest_point)));
}

/// Reports each problem once.
class Complaints {
public:
    void add(World& world, const Diagnostic& diagnostic);
    /// Located at the component's record.
    void add(const Behaviour& component, Severity severity, std::string_view cause, std::string remedy);

private:
    std::set<std::string> made_;
};

void register_components(World& world);
void check_navigation_records(const Prefab& prefab, const CheckScope& scope, Diagnostics& diagnostics);

/// Whether they are as `mend` leaves them.
[[nodiscard]] bool can_bake(const BakeSettings& settings);

// Each replaces the values that cannot be.
void mend(NavAgent& agent, Complaints& complaints);
void mend(NavMeshSurface& surface, Complaints& complaints);
void mend(NavObstacle& obstacle, Complaints& complaints);

} // namespace creator::navigation
