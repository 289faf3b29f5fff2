#pragma once

#include <creator/scripting.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>
#include <vector>

namespace creator {

/// How a release holds its scripts.
enum class ScriptForm : std::uint8_t {
    /// Ahead of time if that compiler works and has no warning. Otherwise with the runtime, and a note says why.
    Automatic,
    /// As one native library. That needs a C linker, and NuGet the first time.
    AheadOfTime,
    /// As assemblies, with a copy of the installed .NET runtime.
    WithRuntime,
};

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
    ScriptForm form = ScriptForm::Automatic;
    /// One with the project attached, and your model importer. Its modules tell what is an asset, and which files each
    /// names, and are those that the scripts see. Null: the `modules` of `publish_game`, without an importer.
    World* world = nullptr;
    /// More files and folders to publish, by their way from the project's folder.
    std::vector<std::filesystem::path> included;
};

/// Writes a project's assets, the files that they name and its Data folder to `output`/assets, and its scripts beside
/// them, for `ScriptOptions::library`. Scripts need the .NET SDK. The assets are not checked.
/// Files that an earlier call wrote are replaced or removed once the new ones are complete; others are left alone.
/// False after an error.
bool publish_game(const PublishOptions& options, Diagnostics& diagnostics, const Modules& modules = default_modules());

} // namespace creator
