#pragma once

// Turns a project's scripts into running code, and keeps that code current.

#include <creator/diagnostics.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace creator::scripting {

struct CodeOptions {
    /// The folder whose .cs files are the scripts.
    std::filesystem::path project;
    /// If set, this assembly is loaded instead, and nothing is compiled.
    std::filesystem::path prebuilt;
    /// The folder that holds the `dotnet` command and the SDK. Asked for only when something must be compiled, on
    /// any thread. Empty if there is none.
    std::function<std::filesystem::path()> find_dotnet;
    /// The folder of CreatorEngine.dll, CreatorEngine.Generator.dll and CreatorEngine.Compiler.dll.
    std::filesystem::path managed_folder;
    std::vector<std::filesystem::path> module_assemblies;
    /// Assemblies that scripts may use and that the host loads itself.
    std::vector<std::filesystem::path> host_assemblies;
    /// Reloads when a file is saved.
    bool watch = false;
    /// With `watch`: keeps the scripts optimised, so that every reload is a swap.
    bool always_swap = false;
    /// Never optimises.
    bool debuggable = false;
    /// Leaves the [GameTest] methods out.
    bool without_tests = false;
};

struct CompiledScripts {
    /// The bytes of GameScripts.dll and of its portable PDB.
    std::string assembly;
    std::string symbols;
    /// The assemblies and native libraries that they need when they run, but for the host's.
    std::vector<std::filesystem::path> libraries;
};

/// The project's .cs files, in order, but for those in skipped folders.
[[nodiscard]] std::vector<std::filesystem::path> find_script_files(const std::filesystem::path& project);

[[nodiscard]] Diagnostic missing_sdk_error();

/// Compiles the code of a release, or takes it from the cache, without loading it. Nothing after an error.
[[nodiscard]] std::optional<CompiledScripts> compile_scripts(const CodeOptions& options, Diagnostics& diagnostics);

/// Passes a request to the world's managed `ReloadModule`, starting .NET first if need be, and gives
/// what that returned. Null if .NET cannot start, which the callee reports.
using ReloaderCall = std::function<const std::byte*(std::span<const std::byte> request)>;

struct ReloadCounts {
    /// 0 until code is loaded; then 1, and one more after each patch or swap.
    std::uint32_t generation = 0;
    std::uint32_t patched = 0;
    std::uint32_t swapped = 0;
    std::uint32_t failed = 0;
};

/// The script code of one world. Use it on the thread that steps the world.
class ScriptCode {
public:
    ScriptCode(CodeOptions options, ReloaderCall reloader);
    ~ScriptCode();
    ScriptCode(const ScriptCode&) = delete;
    ScriptCode& operator=(const ScriptCode&) = delete;

    /// Builds and loads the first code, and waits for that. False after an error; a later reload may still succeed.
    /// With no scripts it succeeds without calling the reloader.
    bool load(Diagnostics& diagnostics);
    /// Applies a finished build and reports what happened. Call it between frames. It never waits for the compiler,
    /// and neither allocates nor calls the reloader when there is nothing to do.
    void update(Diagnostics& diagnostics);
    /// Builds whatever has changed in the background, for a later `update`. It works without `watch` too, but the
    /// first code of such a world stays in memory.
    void request_reload();

    [[nodiscard]] const ReloadCounts& counts() const;
    /// Why the saved scripts are not the running ones. Empty when they are.
    [[nodiscard]] const Diagnostics& errors() const;
    /// Forces a collection, and counts the replaced generations that survive it.
    [[nodiscard]] std::uint32_t count_old_contexts();

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace creator::scripting
