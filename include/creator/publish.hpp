#pragma once

#include <creator/scripting.hpp>

#include <filesystem>
#include <functional>
#include <string_view>

namespace creator {

struct PublishOptions {
    /// `project`, `host_assemblies` and `managed_folder` are used.
    ScriptOptions scripts;
    /// Made if need be. It must be empty, or have been published to before.
    std::filesystem::path output;
    /// Copied to `output`/game, with the libraries that it needs in lib/. May be empty.
    std::filesystem::path program;
    /// Scripts normally use AVX2 and fused multiply-add if this x86-64 machine has them, as they do when not
    /// published. With this they run on older processors too, but may round differently.
    bool old_processors = false;
    /// Told of each stage as it begins. May be empty.
    std::function<void(std::string_view stage)> progress;
};

/// Writes a project's files to `output`/assets, and its scripts, compiled ahead of time, to `output`/libgame.so, for
/// `ScriptOptions::library`. That needs the .NET SDK, a C linker, and NuGet the first time. The assets are not checked.
/// Files that an earlier call wrote are replaced or removed; others are left alone. False after an error.
bool publish_game(const PublishOptions& options, Diagnostics& diagnostics);

} // namespace creator
