#pragma once

#include <algorithm>

namespace creator {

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

    /// For a loop that never waits: how many frames to play now, which may be none. `elapsed` is the wall time since
    /// the last call, and `speed` multiplies it.
    int frames_due(double elapsed, double speed = 1)
    {
        note_turn(elapsed * speed);
        // After a stall the game slows down rather than racing to catch up.
        behind_ = std::min(behind_ + (elapsed * speed), std::max(longest_lag * speed, frame_time_));
        if (behind_ < frame_time_ / 2) {
            return 0;
        }
        // Anything from half a frame to two counts as one, so that a display of about the same rate never stutters.
        // A sped-up game rounds to the nearest for the same reason.
        const double slack = speed > 1 ? 0.5 : 1e-6;
        const int frames = static_cast<int>(std::clamp((behind_ / frame_time_) + slack, 1.0, most_frames));
        behind_ -= frames * frame_time_;
        return frames;
    }

    /// For a loop that plays a frame in each turn. `elapsed` includes the last turn's wait.
    Turn next(double elapsed)
    {
        if (!(frame_time_ > 0)) {
            return {};
        }
        if (const int frames = frames_due(elapsed); frames > 0) {
            return {0, frames};
        }
        behind_ -= frame_time_;
        return {-behind_, 1};
    }

    /// Where the clock stands after `frames_due`, from 0 at the frame before the last to 1 at the last. It stays 1
    /// unless turns are clearly shorter than frames, so that a display of the same rate shows no frame late.
    [[nodiscard]] float fraction() const
    {
        return has_short_turns_ ? static_cast<float>(std::clamp((behind_ / frame_time_) + 0.5, 0.0, 1.0)) : 1;
    }

private:
    void note_turn(double seconds)
    {
        usual_turn_ += (std::min(seconds, 2 * frame_time_) - usual_turn_) / 8;
        has_short_turns_ = usual_turn_ < frame_time_ * (has_short_turns_ ? 0.97 : 0.88);
    }

    static constexpr double longest_lag = 0.25;
    static constexpr double most_frames = 1000;

    double frame_time_;
    double behind_ = 0;
    double usual_turn_ = frame_time_;
    bool has_short_turns_ = false;
};

} // namespace creator
