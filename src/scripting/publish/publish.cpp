#include <creator/publish.hpp>

#include "core/platform/files.hpp"
#include "core/platform/program_libraries.hpp"
#include "core/platform/shared_library.hpp"
#include "core/project_folders.hpp"
#include "scripting/compile/script_code.hpp"
#include "scripting/publish/ahead_of_time.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <fstream>
#include <map>
#include <random>
#include <set>

namespace creator {

namespace {

namespace fs = std::filesystem;

/// Marks a folder as published, and lists what was written there, a path a line.
constexpr const char* manifest_name = ".creator-published";

/// The files to write, by their path in the output.
using Shipment = std::map<fs::path, fs::path>;

class WorkFolder {
public:
    WorkFolder()
    {
        std::random_device entropy;
        do {
            path_ = fs::temp_directory_path() / ("creator-publish-" + std::to_string(entropy()));
        } while (!fs::create_directory(path_));
        fs::permissions(path_, fs::perms::owner_all);
    }
    ~WorkFolder()
    {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }
    WorkFolder(const WorkFolder&) = delete;
    WorkFolder& operator=(const WorkFolder&) = delete;

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

/// The way from `folder` down to `path`, links followed. Empty if it is not inside.
fs::path way_below(const fs::path& folder, const fs::path& path)
{
    const fs::path way = weakly_canonical(absolute(path)).lexically_relative(weakly_canonical(absolute(folder)));
    return way.empty() || *way.begin() == ".." ? fs::path() : way;
}

bool is_skipped_place(const fs::path& project, const fs::path& way)
{
    fs::path folder = project;
    return std::ranges::any_of(way, [&](const fs::path& name) { return is_skipped_folder(project, folder /= name); });
}

bool may_publish_to(const fs::path& output, const fs::path& project, Diagnostics& diagnostics)
{
    const auto refuse = [&](const char* cause, const char* remedy) {
        diagnostics.error({output.string()}, cause, remedy);
        return false;
    };
    const fs::path inside = way_below(project, output);
    if (!way_below(output, project).empty()) {
        return refuse("this folder holds the project", "publish to a folder beside the project");
    }
    if (!inside.empty() && !is_skipped_place(project, inside)) {
        return refuse("this folder is part of the project, which would then have every asset twice",
                      "publish to a folder outside the project, or below its bin folder");
    }
    if (exists(output) && !(is_directory(output) && (is_empty(output) || exists(output / manifest_name)))) {
        return refuse("this exists, and was not made by `creator publish`", "name a new or empty folder");
    }
    return true;
}

bool is_code_or_hidden(const fs::path& file)
{
    constexpr std::array code{".cs", ".csproj", ".sln", ".slnx", ".dll", ".pdb"};
    std::string extension = file.extension().string();
    std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
    return file.filename().string().starts_with('.') || std::ranges::find(code, extension) != code.end();
}

/// Everything but code, since models and scripts may need files that are no assets themselves.
void ship_project_files(const fs::path& project, Shipment& shipment, Diagnostics& diagnostics)
{
    for (fs::recursive_directory_iterator entry(project), end; entry != end; ++entry) {
        const fs::path& path = entry->path();
        if (entry->is_directory() && is_skipped_folder(project, path)) {
            entry.disable_recursion_pending();
        } else if (entry->is_symlink() && way_below(project, path).empty()) {
            diagnostics.warning({path.string()}, "this link leads outside the project, and is not published",
                                "copy what the game needs into the project");
        } else if (entry->is_regular_file() && !is_code_or_hidden(path)) {
            shipment["assets" / path.lexically_relative(project)] = path;
        }
    }
}

void ship_program(const fs::path& program, Shipment& shipment)
{
    shipment["game"] = program;
    for (const fs::path& library : platform::libraries_to_ship(program)) {
        shipment["lib" / library.filename()] = library;
    }
}

std::set<fs::path> read_manifest(const fs::path& output)
{
    std::set<fs::path> files;
    std::ifstream manifest(output / manifest_name);
    for (std::string line; std::getline(manifest, line);) {
        if (!line.empty() && !way_below(output, (output / line).parent_path()).empty()) {
            files.insert(line);
        }
    }
    return files;
}

void write_manifest(const fs::path& output, const std::set<fs::path>& files)
{
    std::string text;
    for (const fs::path& file : files) {
        text += file.generic_string() + '\n';
    }
    if (const std::error_code problem = platform::replace_file(output / manifest_name, text)) {
        throw fs::filesystem_error("cannot write", output / manifest_name, problem);
    }
}

bool deliver(const Shipment& shipment, const fs::path& output, Diagnostics& diagnostics)
{
    std::set<fs::path> owned = read_manifest(output);
    const std::set<fs::path> earlier = owned;
    std::set<fs::path> current;
    for (const auto& [file, source] : shipment) {
        if (owned.insert(file).second && exists(symlink_status(output / file))) {
            diagnostics.error({(output / file).string()},
                              "this file is in the way, and was not made by `creator publish`",
                              "move it, or name a new folder");
            return false;
        }
        current.insert(file);
    }
    create_directories(output / "assets");
    // Whenever this is cut short, the manifest covers all that is there.
    write_manifest(output, owned);
    for (const fs::path& file : earlier) {
        remove(output / file);
    }
    for (const auto& [file, source] : shipment) {
        create_directories((output / file).parent_path());
        copy_file(source, output / file);
    }
    write_manifest(output, current);
    return true;
}

bool publish_or_throw(const PublishOptions& options, Diagnostics& diagnostics)
{
    const auto tell = [&](std::string_view stage) { options.progress ? options.progress(stage) : void(); };
    const ScriptOptions& scripts = options.scripts;
    if (!may_publish_to(options.output, scripts.project, diagnostics)) {
        return false;
    }
    Shipment shipment;
    ship_project_files(scripts.project, shipment, diagnostics);
    if (!options.program.empty()) {
        ship_program(canonical(options.program), shipment);
    }
    const WorkFolder work;
    if (!scripts.host_assemblies.empty() || !scripting::find_script_files(scripts.project).empty()) {
        tell("compiling the scripts ahead of time");
        const fs::path library = scripting::compile_ahead_of_time(options, work.path(), diagnostics);
        if (library.empty()) {
            return false;
        }
        shipment[platform::library_file_name("game")] = library;
    }
    tell("writing the folder");
    return deliver(shipment, options.output, diagnostics);
}

} // namespace

bool publish_game(const PublishOptions& options, Diagnostics& diagnostics)
{
    try {
        return publish_or_throw(options, diagnostics);
    } catch (const fs::filesystem_error& problem) {
        diagnostics.error({(problem.path2().empty() ? problem.path1() : problem.path2()).string()},
                          "publishing failed: " + problem.code().message(),
                          "check the path, its permissions and the free space");
    } catch (const std::system_error& problem) {
        diagnostics.error({}, std::string("publishing failed: ") + problem.what(), "install the tool that it names");
    }
    return false;
}

} // namespace creator
