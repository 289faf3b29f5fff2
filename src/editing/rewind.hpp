#pragma once

#include "editing/game_log.hpp"
#include "editing/tape.hpp"

#include <creator/world.hpp>

#include <array>

namespace creator::studio {

/// Steps a playing world and keeps its past, so that it can go back to any moment and play on from there.
class Rewind {
public:
    /// Gives a number that grows with each reload of the world's scripts.
    using ScriptGeneration = std::uint32_t (*)(const World&);

    /// The world has its scene, has not been stepped and writes to `log`. End it before this goes.
    /// With a budget of 0 bytes nothing is kept.
    Rewind(World& world, GameLog& log, std::size_t budget, ScriptGeneration script_generation);
    Rewind(const Rewind&) = delete;
    Rewind& operator=(const Rewind&) = delete;

    [[nodiscard]] const Tape& tape() const { return tape_; }
    /// What the world shows, and where it is going.
    [[nodiscard]] FrameNumber moment() const { return moment_; }
    [[nodiscard]] FrameNumber target() const { return target_; }
    [[nodiscard]] bool is_seeking() const { return moment_ != target_ || needs_key_; }
    /// Whether the next frame takes its input from the tape.
    [[nodiscard]] bool is_rewound() const { return target_ < tape_.last(); }
    /// False if the frames since the nearest key had to be played with other scripts or assets than at the time.
    [[nodiscard]] bool is_exact() const { return is_exact_; }
    /// Why the latest snapshot could not be kept. Empty if it was.
    [[nodiscard]] const std::string& problem() const { return problem_; }
    /// How often the world was restored, also by the game itself.
    [[nodiscard]] std::uint64_t restores() const { return restores_; }

    /// Plays the next frame: the recorded one if it is rewound, else one of `seconds`. It must not be seeking.
    void play_frame(double seconds);
    /// Does it now, and whenever this moment comes again. A seek ends where it is.
    void change(GameChange change);
    /// Forgets the frames after the target.
    void go_live();

    /// Sets the target, within the tape.
    void seek(FrameNumber moment);
    /// Comes nearer to the target, quietly, by one restore or one frame.
    void seek_on();
    /// Has a seek play at least so many frames where it can, for what only frames produce: traces, and screen text.
    void set_lead_in(FrameNumber frames) { lead_in_ = frames; }
    /// For tests: a key every so many frames, in place of as often as play stays smooth.
    void set_spacing(FrameNumber frames) { spacing_ = frames; }

private:
    class Watch;

    void advance(bool is_recorded);
    void note_frame(bool has_loaded, bool has_switched);
    void repeat_changes(std::size_t from);
    /// Makes the present state the one that later frames follow from.
    void settle();
    void record_slots();
    [[nodiscard]] bool notice_reload();
    [[nodiscard]] bool is_past_keys() const;
    [[nodiscard]] bool is_key_due() const;
    void take_key(bool is_pinned, std::size_t changes);
    void refuse_key(const Diagnostics& reasons);
    [[nodiscard]] Tape::Keys::const_iterator key_for(FrameNumber moment) const;
    void restore(FrameNumber moment, const Tape::Key& key);

    World* world_;
    GameLog* log_;
    ScriptGeneration script_generation_;
    Tape tape_;
    FrameNumber moment_ = 0;
    FrameNumber target_ = 0;
    FrameNumber lead_in_ = 1;
    std::optional<FrameNumber> spacing_;
    /// The seconds that the last few snapshots took, and the moment of the last that failed.
    std::array<double, 3> key_costs_{};
    std::optional<FrameNumber> refused_at_;
    std::string problem_;
    std::uint64_t restores_ = 0;
    std::uint64_t slot_changes_ = 0;
    std::uint32_t seen_generation_;
    /// Of the scripts and assets now, and of those that led to the present state.
    std::uint32_t version_ = 0;
    std::uint32_t state_version_ = 0;
    bool have_assets_changed_ = false;
    bool is_quiet_ = false;
    bool is_exact_ = true;
    /// Whether the present state was sought, and not played to.
    bool is_sought_ = false;
    /// Whether the seek must start from a key, wherever the world is.
    bool needs_key_ = false;
    bool are_slots_recorded_ = false;
    bool has_told_problem_ = false;
};

} // namespace creator::studio
