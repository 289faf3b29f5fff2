#pragma once

#include <algorithm>

namespace creator::player {

/// Keeps frames of a fixed length in step with the wall clock. All times are in seconds.
class Pacer {
public:
    struct Turn {
        /// How long to wait first.
        double wait = 0;
        /// How many frames to play before drawing again.
        int frames = 1;
    };

    explicit Pacer(double frame_time) : frame_time_(frame_time) {}

    /// `elapsed` is the wall time since the last call, its wait included.
    Turn next(double elapsed)
    {
        if (!(frame_time_ > 0)) {
            return {};
        }
        // After a stall the game slows down rather than racing to catch up.
        behind_ = std::min(behind_ + elapsed, std::max(longest_lag, frame_time_));
        // Anything from half a frame to two counts as one, so that a display of about the same rate never stutters.
        const Turn turn{behind_ < frame_time_ / 2 ? frame_time_ - behind_ : 0,
                        static_cast<int>(std::clamp(behind_ / frame_time_, 1.0, most_frames))};
        behind_ -= turn.frames * frame_time_;
        return turn;
    }

private:
    static constexpr double longest_lag = 0.25;
    static constexpr double most_frames = 1000;

    double frame_time_;
    double behind_ = 0;
};

} // namespace creator::player
