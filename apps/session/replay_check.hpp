#pragma once

#include <creator/snapshot.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace creator::session {

class TerminalLog;

/// Plays a run again with a save and a load before each frame, and compares it with the unbroken one. All plays use one
/// world, as a published game's statics are its process's. Meanwhile the game's own saves reach no file.
class ReplayCheck {
public:
    /// Before the first frame.
    ReplayCheck(World& world, TerminalLog& log);

    /// After each frame of the unbroken run.
    void note_frame();
    /// Reports the first difference as an error, or says that there is none.
    void verify(double dt);

private:
    struct Frame {
        std::uint64_t hash = 0;
        std::string output;
    };

    [[nodiscard]] Frame last_frame() const;
    bool go_back_to(const Snapshot& snapshot);
    bool restart();
    bool cut();
    /// Gives the number of frames after which the replay first differs, or nothing.
    [[nodiscard]] std::optional<std::size_t> replay(double dt, Frame& found);
    void explain(std::size_t played, const Frame& found, double dt);

    World* world_;
    TerminalLog* log_;
    std::vector<SaveSlot> slots_;
    std::optional<Snapshot> start_;
    /// The first is the moment before any.
    std::vector<Frame> frames_;
    Diagnostics problems_;
};

} // namespace creator::session
