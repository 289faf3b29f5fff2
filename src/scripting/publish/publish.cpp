#include <creator/publish.hpp>

#include "core/platform/folders.hpp"
#include "core/platform/program_libraries.hpp"
#include "core/platform/shared_library.hpp"
#include "scripting/compile/sources.hpp"
#include "scripting/game_folders.hpp"
#include "scripting/locations.hpp"
#include "scripting/publish/ahead_of_time.hpp"
#include "scripting/publish/contents.hpp"

#include <creator/project.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace creator::scripting {
namespace {

namespace fs = std::filesystem;

/// One line for all that the ahead-of-time compiler found: its error, else a warning, in a script if one is.
Diagnostic why_runtime_is_carried(const Diagnostics& found)
{
    const auto rank = [](const Diagnostic& each) { return std::pair(each.severity, each.where.line != 0); };
    const Diagnostic& first = *std::ranges::max_element(found, {}, rank);
    const std::string sentence = first.cause.substr(0, first.cause.find(". "));
    if (first.severity == Severity::Error) {
        return {Severity::Note,
                {},
                "the release carries the .NET runtime, as compiling ahead of time failed: " + sentence,
                first.remedy};
    }
    return {Severity::Note, first.where,
            "the release carries the .NET runtime, as this may not work when compiled ahead of time: " + sentence,
            found.size() > 1 ? fmt::format("--ahead-of-time lists all {} warnings", found.size()) : ""};
}

/// Only debuggers and tracers use these.
bool is_runtime_tool(const fs::path& file)
{
    constexpr std::array parts{"createdump", "mscordaccore", "mscordbi", "traceptprovider"};
    const std::string name = file.filename().string();
    return std::ranges::any_of(parts, [&](const char* part) { return name.find(part) != std::string::npos; });
}

class Publisher {
public:
    Publisher(const PublishOptions& options, Diagnostics& diagnostics) : options_(options), diagnostics_(diagnostics) {}

    bool publish(const Modules& modules)
    {
        const fs::path& project = options_.scripts.project;
        const std::size_t errors = diagnostics_.error_count();
        if (!may_publish_to(options_.output, project, diagnostics_)) {
            return false;
        }
        World plain({.dormant = true});
        World& world = options_.world != nullptr ? *options_.world : plain;
        if (!attached_project(world)) {
            const std::shared_ptr<Project> opened = Project::open(project, diagnostics_, modules);
            if (!opened) {
                return false;
            }
            attach_project(world, opened);
        }
        ship_contents(options_, world, shipment_, diagnostics_);
        ship_settings(*attached_project(world));
        if (!options_.program.empty()) {
            ship_binary("game", canonical(options_.program));
        }
        const bool has_scripts = !options_.scripts.host_assemblies.empty() || !find_script_files(project).empty();
        if (has_scripts && diagnostics_.error_count() == errors) {
            ship_scripts(installed_modules(world));
        }
        if (diagnostics_.error_count() != errors) {
            return false;
        }
        note_left_out(project, shipment_, diagnostics_);
        tell("writing the folder");
        return deliver(shipment_, options_.output, diagnostics_);
    }

private:
    void tell(std::string_view stage) const { options_.progress ? options_.progress(stage) : void(); }

    void ship_text(const fs::path& place, std::string_view bytes)
    {
        shipment_[place] = write_work_file(work_.path() / place.filename(), bytes);
    }

    /// With the game's name, which would otherwise be that of the release's folder.
    void ship_settings(const Project& project)
    {
        Document settings = settings_document(project.root(), diagnostics_);
        settings.root.entry("name").set(project.settings().name);
        ship_text(fs::path(release_assets) / settings_file_name, write_document(settings));
    }

    /// With the system's libraries that it needs, which only our program knows where to look for.
    void ship_binary(const fs::path& place, const fs::path& file)
    {
        shipment_[place] = file;
        if (!options_.program.empty() && (place == "game" || platform::is_native_library(file))) {
            for (const fs::path& library : platform::libraries_to_ship(file)) {
                shipment_.emplace("lib" / library.filename(), library);
            }
        }
    }

    void ship_scripts(std::span<const Module> modules)
    {
        const fs::path dotnet = find_dotnet(true, diagnostics_);
        if (dotnet.empty()) {
            return;
        }
        const ScriptOptions& given = options_.scripts;
        const fs::path managed = given.managed_folder.empty() ? default_managed_folder() : given.managed_folder;
        const CodeOptions code{.project = given.project,
                               .find_dotnet = [&dotnet]() -> const fs::path& { return dotnet; },
                               .managed_folder = managed,
                               .module_assemblies = assemblies_of(modules, managed),
                               .host_assemblies = given.host_assemblies};
        const std::optional<CompiledScripts> scripts = compile_scripts(code, diagnostics_);
        if (scripts && (options_.form == ScriptForm::WithRuntime || !try_ahead_of_time(code, *scripts))) {
            ship_assemblies(code, *scripts);
            ship_runtime(dotnet, code.managed_folder);
        }
    }

    /// False if the release is to carry the runtime instead.
    bool try_ahead_of_time(const CodeOptions& code, const CompiledScripts& scripts)
    {
        tell("compiling the scripts ahead of time");
        Diagnostics found;
        const fs::path library = compile_ahead_of_time(code, scripts, options_.old_processors, work_.path(), found);
        if (options_.form == ScriptForm::Automatic && !found.empty()) {
            diagnostics_.add(why_runtime_is_carried(found));
            return false;
        }
        diagnostics_.append(found);
        shipment_[platform::library_file_name("game")] = library;
        for (const fs::path& file : scripts.libraries) {
            if (platform::is_native_library(file)) {
                ship_binary(file.filename(), file);
            }
        }
        return true;
    }

    void ship_assemblies(const CodeOptions& code, const CompiledScripts& scripts)
    {
        for (const fs::path& file : code.module_assemblies) {
            shipment_[release_runtime / file.filename()] = file;
        }
        const fs::path assembly = release_assembly;
        ship_text(assembly, scripts.assembly);
        ship_text(symbols_file_of(assembly), scripts.symbols);
        for (const auto* files : {&code.host_assemblies, &scripts.libraries}) {
            for (const fs::path& file : *files) {
                ship_binary(assembly.parent_path() / file.filename(), file);
            }
        }
    }

    /// The very runtime that plays the project here.
    void ship_runtime(const fs::path& dotnet, const fs::path& managed_folder)
    {
        const fs::path home = release_runtime;
        for (const fs::path& folder :
             {newest_version_in(dotnet / "host/fxr", 0, platform::library_file_name("hostfxr")),
              newest_version_in(dotnet / "shared/Microsoft.NETCore.App", 10, "System.Private.CoreLib.dll")}) {
            for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
                if (file.is_regular_file() && !is_runtime_tool(file)) {
                    ship_binary(home / file.path().lexically_relative(dotnet), file);
                }
            }
        }
        for (const char* name : {"CreatorEngine.dll", "CreatorEngine.runtimeconfig.json"}) {
            shipment_[home / name] = managed_folder / name;
        }
        for (const fs::path& licence : list_files(dotnet, ".txt")) {
            shipment_[home / licence.filename()] = licence;
        }
    }

    const PublishOptions& options_;
    Diagnostics& diagnostics_;
    platform::TemporaryFolder work_;
    Shipment shipment_;
};

} // namespace
} // namespace creator::scripting

bool creator::publish_game(const PublishOptions& options, Diagnostics& diagnostics, const Modules& modules)
{
    try {
        return scripting::Publisher(options, diagnostics).publish(modules);
    } catch (const std::filesystem::filesystem_error& problem) {
        const bool is_unreadable = problem.code() == std::errc::no_such_file_or_directory ||
                                   problem.code() == std::errc::permission_denied || problem.path2().empty();
        diagnostics.error({(is_unreadable ? problem.path1() : options.output).string()},
                          "publishing failed: " + problem.code().message(),
                          "check the path, its permissions and the free space");
    } catch (const std::system_error& problem) {
        diagnostics.error({}, std::string("publishing failed: ") + problem.what(), "install the tool that it names");
    }
    return false;
}
