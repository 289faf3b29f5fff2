#pragma once

#include <creator/diagnostics.hpp>
#include <creator/module.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace creator {

namespace scripting {
class Context;
}

/// Give at most one of `project`, `assembly` and `library`.
struct ScriptOptions {
    /// A folder whose .cs files are compiled. If it has none, .NET is not started until the first appears.
    std::filesystem::path project;
    /// A script assembly that is already built.
    std::filesystem::path assembly;
    /// A folder that `creator publish` wrote, or the libgame.so in it. Its scripts play in whichever form they were
    /// published, need no installed .NET and never reload.
    std::filesystem::path library;

    /// Reloads scripts when they are saved.
    bool watch = false;
    /// Under `watch`, keeps scripts optimised, so that every edit swaps the assembly.
    bool keep_optimised = false;
    /// Compiles a project's scripts unoptimised, so that a debugger can step through them and show every variable.
    bool debuggable = false;

    /// The host's own assemblies. Scripts can use them, and they outlive reloads.
    std::vector<std::filesystem::path> host_assemblies;
    /// The host's functions that scripts may call: see <creator/bindings.hpp>.
    std::shared_ptr<const HostBindings> bindings;

    /// The folder of CreatorEngine.dll. Empty: see `default_managed_folder`.
    std::filesystem::path managed_folder;

    /// `Application.DataFolder`. Empty: Data in the world's project, else in `project`, in the assets of `library`, or
    /// beside the program.
    std::filesystem::path data_folder;
    /// `Application.SaveFolder`. Empty: one in the user's data folder that is named after the game.
    std::filesystem::path save_folder;

    /// A script that has not returned after this many seconds is reported. 0 turns the check off.
    double stuck_seconds = 3;
    /// Receives that report, on another thread. Empty: standard error.
    std::function<void(const Diagnostic&)> on_stuck;
};

/// What one frame cost in managed code.
struct ScriptFrameCost {
    /// Calls from native into managed code.
    std::uint64_t managed_entries = 0;
    /// Bytes that the game thread allocated on the managed heap.
    std::uint64_t managed_bytes = 0;
};

struct ReloadCounters {
    /// 0 until scripts are loaded, then 1, and one more for each patch or swap.
    std::uint32_t generation = 0;
    std::uint32_t patched = 0;
    std::uint32_t swapped = 0;
    std::uint32_t failed = 0;
};

/// Runs C# scripts in one world, which owns it. Any number of worlds can have one.
class ScriptHost {
public:
    /// Loads the scripts, compiling them first if need be, and registers their types. Problems go to the world's log.
    /// Call it once, between frames, after attaching the project and adding the host's component types.
    /// Scripts see the world's modules. A world with neither modules nor a project is given `modules`.
    static ScriptHost& attach(World& world, ScriptOptions options, const Modules& modules = default_modules());
    /// Null if none is attached.
    [[nodiscard]] static ScriptHost* of(const World& world);

    ScriptHost(const ScriptHost&) = delete;
    ScriptHost& operator=(const ScriptHost&) = delete;

    /// Whether this world has started to use managed code.
    [[nodiscard]] bool is_running() const;
    /// Whether a managed debugger is attached. While one is, every reload is a swap and no script counts as stuck.
    [[nodiscard]] bool has_debugger();
    /// Builds or reads the scripts again. They take effect at the start of a later frame.
    void request_reload();
    /// The generation of the code that is running: see `ReloadCounters`.
    [[nodiscard]] std::uint32_t generation() const;
    [[nodiscard]] ReloadCounters reloads() const;
    /// Forces a collection, then counts the replaced assemblies that are still loaded.
    [[nodiscard]] std::uint32_t count_old_contexts();
    /// The errors of the latest build, if it failed.
    [[nodiscard]] const Diagnostics& build_errors() const;
    [[nodiscard]] ScriptFrameCost last_frame() const;

private:
    friend class scripting::Context;

    explicit ScriptHost(scripting::Context& context) : context_(&context) {}
    ~ScriptHost() = default;

    scripting::Context* context_;
};

/// lib/creator of the tree that holds the executable, else of the tree that this library was built for.
[[nodiscard]] std::filesystem::path default_managed_folder();

/// The folder of a .NET 10 installation, from DOTNET_ROOT, PATH or the usual places. Empty, with an error that says
/// how to get one, if there is none. Compiling scripts needs an SDK; a prebuilt assembly needs only the runtime.
[[nodiscard]] std::filesystem::path find_dotnet(bool needs_sdk, Diagnostics& diagnostics);

} // namespace creator
