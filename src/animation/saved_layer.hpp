#pragma once

#include "animation/instance.hpp"

namespace creator::detail {

/// A layer between frames, as snapshots hold it. Events are left out: each step notes its own.
struct SavedLayer {
    struct Clock {
        double phase;
        double from;
        double rate;
        std::int32_t state;
        std::uint16_t lead;
        std::uint8_t fresh;
        std::uint8_t backward;
    };
    enum Flag : std::uint64_t { Changed = 1, Fading = 2, Frozen = 4, Ended = 8, InUse = 16, Settled = 32 };

    [[nodiscard]] static SavedLayer of(const LayerState& layer);
    /// Whether that layer of the program could have been left like this.
    [[nodiscard]] bool fits(const AnimatorProgram& program, std::size_t index) const;
    [[nodiscard]] LayerState state(const ProgramLayer& code) const;

    Clock current;
    Clock previous;
    double fade_elapsed;
    float fade_length;
    float weight;
    float frozen_share;
    std::int32_t requested_state;
    float requested_seconds;
    /// -1 is none.
    float requested_progress;
    std::int32_t transition_owner;
    std::int32_t transition;
    std::int32_t entered;
    std::int32_t untold_initial;
    std::uint64_t flags;
};
static_assert(sizeof(SavedLayer) == 120);

} // namespace creator::detail
