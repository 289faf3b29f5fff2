#include "scripting/runtime.hpp"

#include "core/platform/shared_library.hpp"
#include "scripting/locations.hpp"

#include <coreclr_delegates.h>
#include <fmt/format.h>
#include <hostfxr.h>

#include <map>
#include <mutex>
#include <utility>

namespace creator::scripting {

namespace {

/// Rises when `Handshake` changes, or the meaning of an exported function does.
constexpr std::uint32_t boundary_version = 2;

/// The one record that cannot be checked by name, since the look-ups cross in it.
struct Handshake {
    std::uint32_t version = boundary_version;
    std::uint32_t size = sizeof(Handshake);
    void (*fail)(std::string* problem, NativeText text) = [](std::string* to, NativeText text) { *to = text.str(); };
    std::string* problem = nullptr;
    decltype(&find_binding) find = find_binding;
    ManagedEntries entries;
};

using StartFunction = void (*)(Handshake*);

template <class Function>
Function hostfxr_symbol(void* library, const char* name)
{
    return reinterpret_cast<Function>(platform::find_symbol(library, name));
}

std::string& hostfxr_messages()
{
    static std::string text;
    return text;
}

/// Loads the script API into the default context, where every generation of scripts finds it.
StartFunction load_script_api(void* hostfxr, const std::filesystem::path& root, const std::filesystem::path& folder,
                              std::string& problem)
{
    const auto write_errors_to = hostfxr_symbol<hostfxr_set_error_writer_fn>(hostfxr, "hostfxr_set_error_writer");
    const auto initialize =
        hostfxr_symbol<hostfxr_initialize_for_runtime_config_fn>(hostfxr, "hostfxr_initialize_for_runtime_config");
    const auto get_delegate = hostfxr_symbol<hostfxr_get_runtime_delegate_fn>(hostfxr, "hostfxr_get_runtime_delegate");
    const auto close = hostfxr_symbol<hostfxr_close_fn>(hostfxr, "hostfxr_close");

    const hostfxr_initialize_parameters parameters{sizeof(parameters), nullptr, root.c_str()};
    hostfxr_handle handle = nullptr;
    load_assembly_fn load_assembly = nullptr;
    get_function_pointer_fn get_function = nullptr;
    StartFunction start = nullptr;
    int status = 0;
    const auto ok = [&](int result) { return (status = result) >= 0; };

    const auto previous =
        write_errors_to([](const char_t* message) { hostfxr_messages().append(" ").append(message); });
    const bool loaded =
        ok(initialize((folder / "CreatorEngine.runtimeconfig.json").c_str(), &parameters, &handle)) &&
        ok(get_delegate(handle, hdt_load_assembly, reinterpret_cast<void**>(&load_assembly))) &&
        ok(get_delegate(handle, hdt_get_function_pointer, reinterpret_cast<void**>(&get_function))) &&
        ok(load_assembly((folder / "CreatorEngine.dll").c_str(), nullptr, nullptr)) &&
        ok(get_function("CreatorEngine.Hosting.Entries, CreatorEngine", "StartHosted", UNMANAGEDCALLERSONLY_METHOD,
                        nullptr, nullptr, reinterpret_cast<void**>(&start)));
    write_errors_to(previous);
    if (handle != nullptr) {
        close(handle);
    }
    if (!loaded) {
        problem = fmt::format("status {:#x}{}", static_cast<unsigned>(status), std::exchange(hostfxr_messages(), {}));
    }
    return start;
}

StartFunction start_dotnet(const std::filesystem::path& managed_folder, Diagnostics& diagnostics)
{
    std::error_code missing;
    const std::filesystem::path folder = std::filesystem::absolute(managed_folder, missing);
    if (!std::filesystem::exists(folder / "CreatorEngine.dll", missing)) {
        diagnostics.error({}, fmt::format("CreatorEngine.dll is not in {}", folder.string()),
                          "keep lib/creator beside the program's bin folder, or set ScriptOptions::managed_folder");
        return nullptr;
    }
    // A release carries its runtime beside the script API.
    const std::filesystem::path root = exists(folder / "host/fxr", missing) ? folder : find_dotnet(false, diagnostics);
    if (root.empty()) {
        return nullptr;
    }
    // The runtime reads this once. It lets unoptimised assemblies be patched, and changes nothing for the others.
    platform::set_environment_variable("DOTNET_MODIFIABLE_ASSEMBLIES", "debug");
    std::string problem;
    const auto name = platform::library_file_name("hostfxr");
    const auto file = newest_version_in(root / "host/fxr", 0, name) / name;
    void* hostfxr = platform::load_library(file, problem);
    const StartFunction start = hostfxr != nullptr ? load_script_api(hostfxr, root, folder, problem) : nullptr;
    if (start == nullptr) {
        diagnostics.error({}, fmt::format(".NET in {} did not start: {}", root.string(), problem),
                          "repair that installation, or set DOTNET_ROOT to another of .NET 10");
    }
    return start;
}

StartFunction start_library(const std::filesystem::path& file, Diagnostics& diagnostics)
{
    std::string problem = "it holds no scripts";
    void* library = platform::load_library(file, problem);
    void* start = library != nullptr ? platform::find_symbol(library, "creator_scripts_start") : nullptr;
    if (start == nullptr) {
        diagnostics.error({file.string()}, "the script library cannot be loaded: " + problem,
                          "use the library that `creator publish` writes");
    }
    return reinterpret_cast<StartFunction>(start);
}

} // namespace

const ManagedEntries* start_runtime(const ScriptOptions& options, Diagnostics& diagnostics)
{
    static std::mutex mutex;
    static std::map<std::filesystem::path, ManagedEntries> started;

    const std::scoped_lock lock(mutex);
    std::error_code missing;
    const auto key = options.library.empty() ? options.library : weakly_canonical(options.library, missing);
    if (const auto found = started.find(key); found != started.end()) {
        return &found->second;
    }
    const StartFunction start = options.library.empty() ? start_dotnet(options.managed_folder, diagnostics)
                                                        : start_library(options.library, diagnostics);
    if (start == nullptr) {
        return nullptr;
    }
    std::string problem = "they are of different versions";
    Handshake handshake;
    handshake.problem = &problem;
    start(&handshake);
    if (handshake.entries.open == nullptr) {
        diagnostics.error({options.library.string()}, "the script API does not fit this program: " + problem,
                          "use files from one version of Creator Runtime");
        return nullptr;
    }
    return &(started[key] = handshake.entries);
}

} // namespace creator::scripting
