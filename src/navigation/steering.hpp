#pragma once

#include "navigation/pathfinder.hpp"

namespace creator::navigation {

/// For `Progress::stop_within`: the agent's stopping distance, as it is at the time.
inline constexpr float own_stopping_distance = -1;

/// How far before the end of its path the agent stops.
[[nodiscard]] inline float stopping_slack(const NavAgent& agent, const Walk& walk)
{
    const float slack = walk.stop_within < 0 ? agent.stopping_distance : walk.stop_within;
    return walk.status == PathStatus::Complete ? slack : 0;
}

/// An agent on the mesh, in one step.
struct Member {
    NavAgent* agent = nullptr;
    Walk* walk = nullptr;
    CharacterController* character = nullptr;
    /// From its feet up to its entity.
    float lift = 0;
    /// Otherwise it is only avoided.
    bool has_turn = false;
};

/// Moves agents along their paths and around each other. Each sees the others as they were before the step, so the
/// result does not depend on threads.
class Crowd {
public:
    /// Sets the velocity of each member that has its turn and, unless it is a character, its position.
    void step(std::span<const Member> members, float dt, JobSystem& jobs);

    /// What the others see of a member.
    struct Sight {
        Vec2 position{0.0F};
        Vec2 velocity{0.0F};
        Vec2 end{0.0F};
        Vec2 heading{0.0F};
        float squeeze = 0;
        float height = 0;
        float radius = 0;
        std::uint32_t member = 0;
        bool is_moving = false;
        bool has_arrived = false;
    };

private:
    static constexpr std::size_t most_neighbours = 12;
    /// Keeps a heap of agents from costing its square.
    static constexpr std::uint32_t most_seen_in_cell = 64;
    using Neighbours = std::array<const Sight*, std::size_t{9} * most_seen_in_cell>;

    void sort_into_cells(std::span<const Member> members);
    [[nodiscard]] glm::uvec2 cell_at(Vec2 position) const;
    [[nodiscard]] std::uint32_t index_of(glm::uvec2 cell) const;
    [[nodiscard]] std::span<const Sight* const> neighbours_of(const Sight& own, float height, Neighbours& room) const;

    // A square grid that wraps around.
    float cell_size_ = 1;
    unsigned side_bits_ = 2;
    std::vector<std::uint32_t> cell_starts_;
    std::vector<Sight> sights_;
};

} // namespace creator::navigation
