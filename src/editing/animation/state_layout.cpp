#include "editing/animation/state_layout.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <set>
#include <utility>

namespace creator::studio::graphs {
namespace {

constexpr Vec2 cell_size{190.0F, 84.0F};

/// Moves states between the cells of a grid by simulated annealing.
class StateArranger {
public:
    StateArranger(const AnimatorLayer& layer, std::span<const std::optional<Vec2>> fixed)
        : centers_(layer.states.size())
    {
        std::set<std::pair<int, int>> links;
        for (int from = 0; from < std::ssize(layer.states); ++from) {
            for (const AnimatorTransition& transition : layer.states[from].transitions) {
                if (const int to = find_state(layer, transition.destination); to >= 0 && to != from) {
                    links.insert(std::minmax(from, to));
                }
            }
            if (from < std::ssize(fixed) && fixed[from]) {
                centers_[from] = *fixed[from];
                taken_.push_back(Box::around(*fixed[from], state_size * 2.0F));
            } else {
                free_.push_back(from);
            }
        }
        links_.assign(links.begin(), links.end());
        fill_cells();
    }

    std::vector<Vec2> arrange()
    {
        // A step looks at every link and state for each link of the states that move: bound the work.
        const std::size_t size = links_.size() + centers_.size();
        const std::size_t steps = std::min(free_.size() * 400, 400'000 / (size + 1));
        std::mt19937 random(1);
        for (std::size_t step = 0; step < steps; ++step) {
            const float left = 1 - static_cast<float>(step) / static_cast<float>(steps);
            const float chance = static_cast<float>(random() % 1000 + 1) / 1000;
            const int state = free_[random() % free_.size()];
            try_cell(state, random() % cells_.size(), -300 * left * left * std::log(chance));
        }
        return centers_;
    }

private:
    struct Cell {
        Vec2 center{0.0F};
        int state = -1;
    };

    void fill_cells()
    {
        const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(centers_.size()) * 1.5)));
        const Vec2 origin = taken_.empty() ? Vec2(0.0F) : bounds_of(taken_).low + state_size;
        for (std::size_t i = 0; !free_.empty() && (cells_.size() < free_.size() * 2 || i % columns != 0); ++i) {
            const std::size_t row = i / columns;
            const Vec2 center = origin + Vec2(i % columns, row) * cell_size;
            if (std::ranges::none_of(taken_, [&](const Box& box) { return box.contains(center); })) {
                cells_.push_back({center});
            }
        }
        cell_of_.resize(centers_.size());
        for (std::size_t i = 0; i < free_.size(); ++i) {
            put(free_[i], i);
        }
    }

    void put(int state, std::size_t cell)
    {
        cells_[cell].state = state;
        if (state >= 0) {
            cell_of_[state] = cell;
            centers_[state] = cells_[cell].center;
        }
    }

    /// Keeps the move if it costs less than `allowance`.
    void try_cell(int state, std::size_t cell, float allowance)
    {
        const int other = cells_[cell].state;
        const std::size_t home = cell_of_[state];
        const float before = cost_around(state, other);
        put(other, home);
        put(state, cell);
        if (cost_around(state, other) - before >= allowance) {
            put(other, cell);
            put(state, home);
        }
    }

    /// The part of the whole cost that depends on where two states are. The second may be -1.
    [[nodiscard]] float cost_around(int first, int second) const
    {
        float cost = 0;
        for (const auto& [from, to] : links_) {
            const Segment line{centers_[from], centers_[to]};
            if (from == first || to == first || from == second || to == second) {
                cost += cost_of_link(from, to);
            } else {
                cost += cost_of_passing(line, first) + (second >= 0 ? cost_of_passing(line, second) : 0);
            }
        }
        // Without this, states that nothing links would scatter.
        const Vec2 middle = (cells_.front().center + cells_.back().center) / 2.0F;
        for (const int state : {first, second}) {
            cost += state >= 0 ? 0.2F * glm::distance(centers_[state], middle) : 0;
        }
        return cost;
    }

    [[nodiscard]] float cost_of_link(int from, int to) const
    {
        const Segment line{centers_[from], centers_[to]};
        float cost = std::hypot(line.to.x - line.from.x, (line.to.y - line.from.y) * 1.5F);
        for (int state = 0; state < std::ssize(centers_); ++state) {
            cost += state != from && state != to ? cost_of_passing(line, state) : 0;
        }
        for (const auto& [a, b] : links_) {
            cost += crosses(line, Segment{centers_[a], centers_[b]}) ? 120.0F : 0.0F;
        }
        return cost;
    }

    [[nodiscard]] float cost_of_passing(const Segment& line, int state) const
    {
        const Vec2 at = centers_[state];
        const float x = state_size.x / 2 + 8;
        const float y = state_size.y / 2 + 8;
        return crosses(line, Box{{at.x - x, at.y - y}, {at.x + x, at.y + y}}) ? 1500.0F : 0.0F;
    }

    std::vector<Vec2> centers_;
    std::vector<std::pair<int, int>> links_;
    std::vector<int> free_;
    std::vector<Box> taken_;
    std::vector<Cell> cells_;
    std::vector<std::size_t> cell_of_;
};

} // namespace

int find_state(const AnimatorLayer& layer, std::string_view name)
{
    const auto found = std::ranges::find(layer.states, name, &AnimatorState::name);
    return found != layer.states.end() ? static_cast<int>(found - layer.states.begin()) : -1;
}

std::vector<Vec2> lay_out_states(const AnimatorLayer& layer, std::span<const std::optional<Vec2>> fixed)
{
    return StateArranger(layer, fixed).arrange();
}

} // namespace creator::studio::graphs
