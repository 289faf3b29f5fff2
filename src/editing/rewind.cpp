#include "editing/rewind.hpp"

#include <creator/project.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <tuple>
#include <utility>

namespace creator::studio {

class Rewind::Watch final : public System {
public:
    explicit Watch(Rewind& rewind) : rewind_(&rewind) {}

    /// Reloads have had their say by now, which is heard in any frame. What follows is the game's.
    void run(World& /*world*/, float /*dt*/) override
    {
        rewind_->log_->enter_frame(rewind_->moment_, rewind_->is_quiet_);
    }
    void after_restore(World& /*world*/) override { ++rewind_->restores_; }

private:
    Rewind* rewind_;
};

Rewind::Rewind(World& world, GameLog& log, std::size_t budget, ScriptGeneration script_generation)
    : world_(&world),
      log_(&log),
      script_generation_(script_generation),
      tape_(budget),
      seen_generation_(script_generation(world))
{
    world.add_system("rewind", Slot::BeforeFrame, 0, std::make_unique<Watch>(*this));
    on_assets_changed(world, [this](World&, std::span<const AssetFile>) { have_assets_changed_ = true; });
    // A restore makes no resource, so the first key needs this one.
    std::ignore = Input::of(world);
    take_key(true, 0);
}

void Rewind::play_frame(double seconds)
{
    settle();
    const bool is_recorded = is_rewound();
    if (!is_recorded) {
        record_slots();
        tape_.append({Input::of(*world_).fed(), seconds});
    }
    ++target_;
    is_quiet_ = false;
    advance(is_recorded);
}

void Rewind::change(GameChange change)
{
    if (moment_ > tape_.last()) {
        // The world still shows a frame that has been cut.
        return;
    }
    target_ = moment_;
    needs_key_ = false;
    settle();
    tape_.forget_states_after(moment_);
    change(*world_);
    tape_.add_change(moment_, std::move(change));
}

void Rewind::go_live()
{
    tape_.cut_after(target_);
    are_slots_recorded_ = false;
}

void Rewind::seek(FrameNumber moment)
{
    // So that coming back to the present plays nothing again.
    if (!is_seeking() && is_past_keys() && moment != moment_) {
        take_key(false, tape_.changes_at(moment_).size());
    }
    if (!tape_.keys().empty()) {
        target_ = std::clamp(moment, tape_.first(), tape_.last());
    }
}

void Rewind::seek_on()
{
    is_sought_ = is_quiet_ = true;
    const auto key = key_for(target_);
    if (std::exchange(needs_key_, false) || moment_ < key->first || moment_ > target_) {
        restore(key->first, key->second);
    } else {
        advance(true);
    }
}

void Rewind::advance(bool is_recorded)
{
    const Tape::Step& step = tape_.step_after(moment_);
    if (is_recorded) {
        Input::of(*world_).feed(step.input);
        SaveSlots(*world_).pretend(tape_.slots_at(moment_));
        are_slots_recorded_ = false;
    }
    const std::uint64_t restores = restores_;
    const std::uint32_t scene = world_->scene_id();
    world_->step(step.seconds);
    ++moment_;
    note_frame(restores_ != restores, world_->scene_id() != scene);
    tape_.trim(std::min(moment_, target_));
}

void Rewind::note_frame(bool has_loaded, bool has_switched)
{
    const bool has_error = log_->resume();
    const bool has_reloaded = notice_reload();
    // Looking at the past does not rewrite it.
    const bool is_history = is_quiet_ && !is_past_keys();
    if (is_history && has_reloaded) {
        needs_key_ = true;
        return;
    }
    if (has_reloaded) {
        tape_.forget_states_after(moment_ - 1);
    }
    // The slot may hold a later save by now.
    if (const auto key = tape_.keys().find(moment_);
        key != tape_.keys().end() && tape_.marks().contains({moment_, Tape::Mark::Load})) {
        return restore(moment_, key->second);
    }
    if (is_history) {
        is_exact_ = is_exact_ && state_version_ == version_ && !has_loaded;
    } else {
        is_exact_ = true;
        state_version_ = version_;
        for (const auto& [happened, mark] :
             {std::pair(has_error, Tape::Mark::Error), std::pair(has_reloaded, Tape::Mark::Reload),
              std::pair(has_loaded, Tape::Mark::Load), std::pair(has_switched && !has_loaded, Tape::Mark::Scene)}) {
            if (happened) {
                tape_.mark(moment_, mark);
            }
        }
    }
    if (is_exact_ && (has_reloaded || has_loaded || is_key_due())) {
        take_key(has_reloaded || has_loaded, 0);
    }
    repeat_changes(0);
}

void Rewind::repeat_changes(std::size_t from)
{
    if (is_quiet_) {
        log_->hush();
    }
    for (const GameChange& change : tape_.changes_at(moment_).subspan(from)) {
        change(*world_);
    }
    log_->resume();
}

void Rewind::settle()
{
    if (!std::exchange(is_sought_, false)) {
        return;
    }
    const bool departs = !is_exact_ || state_version_ != version_;
    if (departs) {
        tape_.forget_states_after(moment_);
    }
    is_exact_ = true;
    state_version_ = version_;
    // The user is likely to come back here, and perhaps with other scripts.
    take_key(departs, tape_.changes_at(moment_).size());
}

void Rewind::record_slots()
{
    SaveSlots slots(*world_);
    if (tape_.budget() != 0 && (!are_slots_recorded_ || slots.changes() != slot_changes_)) {
        slots.pretend(std::nullopt);
        tape_.set_slots(slots.list());
        slot_changes_ = slots.changes();
        are_slots_recorded_ = true;
    }
}

bool Rewind::notice_reload()
{
    const std::uint32_t generation = script_generation_(*world_);
    const bool has_reloaded = have_assets_changed_ || generation != seen_generation_;
    have_assets_changed_ = false;
    seen_generation_ = generation;
    version_ += has_reloaded ? 1 : 0;
    return has_reloaded;
}

bool Rewind::is_past_keys() const
{
    return tape_.keys().empty() || moment_ > tape_.keys().rbegin()->first;
}

bool Rewind::is_key_due() const
{
    constexpr double share_of_time = 0.04;
    constexpr FrameNumber longest_spacing = 300;
    constexpr FrameNumber spacing_after_refusal = 60;
    constexpr FrameNumber near_target = 120;
    // The first snapshots are slow, as their code is still being compiled.
    const double cost = std::ranges::min(key_costs_) / share_of_time / tape_.step_after(moment_ - 1).seconds;
    FrameNumber spacing = spacing_.value_or(static_cast<FrameNumber>(std::clamp<double>(cost, 1, longest_spacing)));
    if (is_quiet_ && moment_ + near_target < target_) {
        spacing = longest_spacing;
    }
    if (refused_at_ && moment_ >= *refused_at_ && moment_ < *refused_at_ + std::max(spacing, spacing_after_refusal)) {
        return false;
    }
    const auto after = tape_.keys().upper_bound(moment_);
    return after == tape_.keys().begin() || moment_ - std::prev(after)->first >= spacing;
}

void Rewind::take_key(bool is_pinned, std::size_t changes)
{
    if (tape_.budget() == 0) {
        return;
    }
    const auto start = std::chrono::steady_clock::now();
    Diagnostics diagnostics;
    const std::optional<Snapshot> snapshot = Snapshot::take(*world_, diagnostics);
    std::shift_left(key_costs_.begin(), key_costs_.end(), 1);
    key_costs_.back() = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (snapshot && snapshot->size() <= tape_.largest_key()) {
        tape_.add_key(moment_, {*snapshot, state_version_, changes, is_pinned});
        refused_at_.reset();
        problem_.clear();
        return;
    }
    if (snapshot) {
        diagnostics.error({},
                          fmt::format("a snapshot needs {:.1f} MB, which is over a quarter of the memory for rewinding",
                                      static_cast<double>(snapshot->size()) / (1 << 20)),
                          "allow more, with --rewind-memory");
    }
    refuse_key(diagnostics);
}

void Rewind::refuse_key(const Diagnostics& reasons)
{
    refused_at_ = moment_;
    const auto reason = std::ranges::find(reasons, Severity::Error, &Diagnostic::severity);
    if (reason == reasons.end()) {
        return;
    }
    problem_ = reason->message();
    if (!std::exchange(has_told_problem_, true)) {
        log_->report_once({Severity::Warning, reason->where,
                           "the timeline keeps no snapshots while this lasts: " + reason->cause, reason->remedy});
    }
}

Tape::Keys::const_iterator Rewind::key_for(FrameNumber moment) const
{
    const Tape::Keys& keys = tape_.keys();
    auto key = std::prev(keys.upper_bound(moment));
    while (moment - key->first < lead_in_ && !key->second.is_pinned && key != keys.begin() &&
           std::prev(key)->second.version == version_) {
        --key;
    }
    return key;
}

void Rewind::restore(FrameNumber moment, const Tape::Key& key)
{
    Diagnostics diagnostics;
    Input::of(*world_).restore_whole_next();
    log_->hush();
    const bool is_restored = key.snapshot.restore(*world_, diagnostics);
    log_->resume();
    for (const Diagnostic& diagnostic : diagnostics) {
        log_->report_once(diagnostic);
    }
    if (!is_restored) {
        // Frames that have been cut cannot be stayed in.
        target_ = moment_ = std::min(moment_, tape_.last());
        return;
    }
    moment_ = moment;
    state_version_ = key.version;
    is_exact_ = true;
    repeat_changes(key.changes);
}

} // namespace creator::studio
