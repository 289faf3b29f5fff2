#include "session/replay_check.hpp"

#include "session/state_listing.hpp"
#include "session/terminal.hpp"

#include <creator/input.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace creator::session {
namespace {

std::string first_different_line(std::string_view found, std::string_view expected)
{
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(found, expected).in1 - found.begin());
    const std::size_t start = found.substr(0, same).rfind('\n') + 1;
    const auto line = [&](std::string_view output) {
        return start == output.size() ? "nothing"
                                      : fmt::format("'{}'", output.substr(start, output.find('\n', start) - start));
    };
    return fmt::format("it prints {} in place of {}", line(found), line(expected));
}

} // namespace

ReplayCheck::ReplayCheck(World& world, TerminalLog& log) : world_(&world), log_(&log), slots_(SaveSlots(world).list())
{
    SaveSlots(world).pretend(slots_);
    start_ = Snapshot::take(world, problems_);
    log.keep_output(true);
    note_frame();
}

ReplayCheck::Frame ReplayCheck::last_frame() const
{
    return {world_->hash(), log_->take_output()};
}

void ReplayCheck::note_frame()
{
    frames_.push_back(last_frame());
}

/// In the game that wrote it, even a loss is a fault.
bool ReplayCheck::go_back_to(const Snapshot& snapshot)
{
    world_->resource<Input>().restore_whole_next();
    const bool restored = snapshot.restore(*world_, problems_);
    // What OnRestored prints has no part in an unbroken run.
    static_cast<void>(log_->take_output());
    return restored && problems_.empty();
}

bool ReplayCheck::restart()
{
    SaveSlots(*world_).pretend(slots_);
    return start_ && go_back_to(*start_);
}

bool ReplayCheck::cut()
{
    std::optional<Snapshot> snapshot = Snapshot::take(*world_, problems_);
    snapshot = snapshot ? Snapshot::from_bytes(snapshot->to_bytes(), "", problems_) : std::nullopt;
    return snapshot && go_back_to(*snapshot);
}

std::optional<std::size_t> ReplayCheck::replay(double dt, Frame& found)
{
    for (std::size_t played = 0; !was_interrupted() && cut(); ++played) {
        if (found = {world_->hash(), frames_[played].output}; found.hash != frames_[played].hash) {
            return played;
        }
        if (played + 1 == frames_.size()) {
            break;
        }
        log_->show_status(fmt::format("Verifying frame {} of {}", played + 1, frames_.size() - 1));
        world_->step(dt);
        if (found = last_frame();
            found.hash != frames_[played + 1].hash || found.output != frames_[played + 1].output) {
            return played + 1;
        }
    }
    return std::nullopt;
}

// The unbroken run has left only hashes, so it is played once more, up to that frame.
void ReplayCheck::explain(std::size_t played, const Frame& found, double dt)
{
    const std::uint64_t frame = world_->time().frame;
    const StateListing listing(*world_);
    Frame again{restart() ? world_->hash() : 0};
    for (std::size_t done = 0; done < played; ++done) {
        world_->step(dt);
        again = last_frame();
    }
    const Frame& expected = frames_[played];
    std::string what = found.hash != expected.hash ? listing.first_difference_from(StateListing(*world_)) : "";
    if (what.empty()) {
        what =
            found.output != expected.output ? first_different_line(found.output, expected.output) : "its hash differs";
    }
    problems_.error({}, fmt::format("saved and loaded, the game first differs in frame {}: {}", frame, what),
                    again.hash == expected.hash && again.output == expected.output
                        ? "look for state that is marked as not saved, and that OnRestored does not bring back"
                        : "it differs without any save on the way too, so look for the clock, a file, a thread or a "
                          "static that is not saved");
}

void ReplayCheck::verify(double dt)
{
    log_->mute(true);
    Frame found;
    if (const std::optional<std::size_t> played = restart() ? replay(dt, found) : std::nullopt) {
        explain(*played, found, dt);
    } else if (!problems_.empty()) {
        problems_.error({},
                        fmt::format("the game cannot be saved and loaded whole after frame {}", world_->time().frame),
                        "see above");
    } else if (was_interrupted()) {
        problems_.error({}, "the run was ended before its replay was verified", "give it an end with --frames");
    }
    log_->mute(false);
    log_->keep_output(false);
    world_->report(problems_);
    if (problems_.empty()) {
        log_->say(fmt::format("Verified: saved and loaded at each of its {} frames, the game plays the same.",
                              frames_.size() - 1));
    }
}

} // namespace creator::session
