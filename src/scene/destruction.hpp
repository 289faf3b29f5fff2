#pragma once

#include <creator/detail/world_tables.hpp>

#include <cstdint>
#include <vector>

namespace creator::detail {

/// Marks entities and components, and takes them down at the end of the frame.
class Destruction {
public:
    explicit Destruction(WorldState& state) : state_(&state) {}

    void mark_subtree(std::uint32_t root);
    void mark_component(std::uint32_t component);
    /// Closes all that is marked, and all that its hooks mark, and only then frees any of it.
    void run();
    /// For a restore, which has dropped all that was marked.
    void forget_marks()
    {
        marked_entities_.clear();
        marked_components_.clear();
    }

private:
    void order_marked_entities();
    void close_entity(std::uint32_t entity);
    void close_component(std::uint32_t component);
    void stop_work(std::size_t first);
    void run_closing_hooks(std::size_t first);

    WorldState* state_;
    std::vector<std::uint32_t> marked_entities_;
    std::vector<std::uint32_t> marked_components_;
    /// In closing order.
    std::vector<std::uint32_t> closed_entities_;
    std::vector<std::uint32_t> closed_components_;
    /// By type index.
    std::vector<std::vector<std::uint32_t>> stopping_;
};

} // namespace creator::detail
