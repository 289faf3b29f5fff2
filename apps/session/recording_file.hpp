#pragma once

#include <creator/files.hpp>
#include <creator/input.hpp>
#include <creator/system.hpp>

#include <optional>

namespace creator::session {

/// Writes each frame's input to a file before any script sees it, so that a recording holds the frame of a crash.
/// An older file stays until the first frame.
class RecordingFile final : public System {
public:
    /// Records what devices and a replay feed the world.
    static void attach(World& world, std::filesystem::path file);

    RecordingFile(const Input& input, std::filesystem::path file) : input_(&input), path_(std::move(file)) {}

    void run(World& world, float dt) override;

private:
    const Input* input_;
    std::filesystem::path path_;
    std::optional<OutputFile> file_;
    InputRecorder recorder_;
    std::size_t written_ = 0;
};

} // namespace creator::session
