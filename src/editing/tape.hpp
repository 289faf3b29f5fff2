#pragma once

#include "editing/scene_edits.hpp"

#include <creator/input.hpp>
#include <creator/snapshot.hpp>

#include <map>
#include <set>
#include <span>
#include <vector>

namespace creator::studio {

/// Names a moment by how many frames have been played. Unlike `Time::frame`, it goes on when the game loads a save.
using FrameNumber = std::uint64_t;

/// What is kept of one play, within a budget: all that came from outside, and snapshots to play it from.
class Tape {
public:
    struct Step {
        InputFrame input;
        double seconds = 0;

        friend bool operator==(const Step&, const Step&) = default;
    };

    struct Key {
        Snapshot snapshot;
        /// Counts the reloads of scripts and assets. The frames after the key were played with this version.
        std::uint32_t version = 0;
        /// How many of its moment's changes it holds.
        std::size_t changes = 0;
        /// Playing from the key before would not lead here.
        bool is_pinned = false;
    };
    using Keys = std::map<FrameNumber, Key>;

    /// What happened in the frame that led to a moment or, for a change, at that moment. The most important is first.
    enum class Mark : std::uint8_t { Error, Reload, Load, Scene, Change };

    static constexpr std::size_t most_keys = 1000;

    explicit Tape(std::size_t budget) : budget_(budget) {}

    /// The moments that can be reached, if there is a key.
    [[nodiscard]] FrameNumber first() const { return keys_.empty() ? last_ : keys_.begin()->first; }
    [[nodiscard]] FrameNumber last() const { return last_; }
    [[nodiscard]] std::size_t bytes() const { return key_bytes_ + outside_bytes_; }
    [[nodiscard]] std::size_t budget() const { return budget_; }
    /// With larger keys, two of them might not fit beside the input.
    [[nodiscard]] std::size_t largest_key() const { return budget_ / 4; }

    void append(const Step& step);
    [[nodiscard]] const Step& step_after(FrameNumber moment) const;
    void add_change(FrameNumber moment, GameChange change);
    [[nodiscard]] std::span<const GameChange> changes_at(FrameNumber moment) const;
    /// The game's save slots, from the last moment on.
    void set_slots(std::vector<SaveSlot> slots);
    [[nodiscard]] const std::vector<SaveSlot>& slots_at(FrameNumber moment) const;

    /// Replaces any at that moment.
    void add_key(FrameNumber moment, Key key);
    [[nodiscard]] const Keys& keys() const { return keys_; }
    void mark(FrameNumber moment, Mark mark) { marks_.emplace(moment, mark); }
    [[nodiscard]] const std::set<std::pair<FrameNumber, Mark>>& marks() const { return marks_; }

    /// For a game that takes another course from here: what comes from outside stays.
    void forget_states_after(FrameNumber moment);
    /// Makes it the last.
    void cut_after(FrameNumber moment);
    /// Keeps to the budget. Keys grow sparser with their distance from `present`, and the start goes only when the
    /// input alone needs half of the budget.
    void trim(FrameNumber present);

private:
    void erase_keys(Keys::iterator from, Keys::iterator to);
    void thin(FrameNumber present);
    void cut_before(FrameNumber moment);
    void count_outside_bytes();

    std::size_t budget_;
    FrameNumber last_ = 0;
    /// In these two, an entry holds until the next.
    std::map<FrameNumber, Step> steps_;
    std::map<FrameNumber, std::vector<SaveSlot>> slots_{{0, {}}};
    std::map<FrameNumber, std::vector<GameChange>> changes_;
    Keys keys_;
    std::set<std::pair<FrameNumber, Mark>> marks_;
    std::size_t key_bytes_ = 0;
    std::size_t outside_bytes_ = 0;
};

} // namespace creator::studio
