#include "scripting/publish/contents.hpp"

#include "assets/project/game_files.hpp"
#include "core/platform/program_libraries.hpp"
#include "core/project_folders.hpp"
#include "scripting/compile/sources.hpp"
#include "scripting/game_folders.hpp"

#include <creator/installation.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

namespace creator::scripting {
namespace {

namespace fs = std::filesystem;

/// Ships files and folders of a project as they are, without what is hidden in them.
class WholeFolders {
public:
    WholeFolders(const fs::path& project, Shipment& shipment, Diagnostics& diagnostics)
        : project_(project), shipment_(shipment), diagnostics_(diagnostics)
    {
    }

    void ship(const fs::path& way)
    {
        const fs::path path = project_ / way;
        if (way_below(project_, path).empty()) {
            diagnostics_.error({path.string()}, "this leads outside the project, so the release would lack it",
                               "copy what the game needs into the project");
        } else if (is_directory(path)) {
            ship_folder(way);
        } else if (is_regular_file(path)) {
            shipment_[release_assets / way] = path;
        } else {
            diagnostics_.error({path.string()}, "this is missing, a broken link or a special file",
                               "put a regular file there, or do without it");
        }
    }

private:
    void ship_folder(const fs::path& way)
    {
        const fs::path real = canonical(project_ / way);
        const auto is_below = [&](const fs::path& open) { return !way_below(real, open).empty(); };
        if (std::ranges::any_of(open_folders_, is_below)) {
            diagnostics_.error({(project_ / way).string()}, "this link leads to a folder that holds it", "remove it");
            return;
        }
        open_folders_.push_back(real);
        shipment_[release_assets / way] = real;
        for (const fs::directory_entry& entry : fs::directory_iterator(real)) {
            if (const fs::path name = entry.path().filename(); !name.string().starts_with('.')) {
                ship(way / name);
            }
        }
        open_folders_.pop_back();
    }

    const fs::path& project_;
    Shipment& shipment_;
    Diagnostics& diagnostics_;
    std::vector<fs::path> open_folders_;
};

bool is_code_file(const fs::path& file)
{
    constexpr std::array code{".cs", ".csproj", ".sln", ".slnx", ".props", ".targets", ".dll", ".pdb"};
    constexpr std::array settings{".gitignore", ".gitattributes", ".editorconfig", "global.json", "nuget.config"};
    return platform::is_native_library(file) ||
           std::ranges::find(settings, file.filename().string()) != settings.end() ||
           std::ranges::any_of(code, [&](const char* extension) { return has_file_extension(file, extension); });
}

} // namespace

void ship_contents(const PublishOptions& options, World& world, Shipment& shipment, Diagnostics& diagnostics)
{
    const fs::path& root = options.scripts.project;
    for (const fs::path& file : assets::files_of_game(world, diagnostics)) {
        shipment[release_assets / file] = root / file;
    }
    for (const fs::path& library : world.resource<ModuleLibraries>().files) {
        shipment["lib" / library.filename()] = library;
    }
    WholeFolders folders(root, shipment, diagnostics);
    if (exists(symlink_status(root / data_folder_name))) {
        folders.ship(data_folder_name);
    }
    for (const fs::path& given : options.included) {
        const fs::path way = (given / "").lexically_normal().parent_path();
        if (way.is_absolute() || way.empty() || *way.begin() == "..") {
            diagnostics.error({given.string()}, "this is no path below the project",
                              "give the way from the project's folder, such as Sounds");
        } else {
            folders.ship(way);
        }
    }
}

void note_left_out(const fs::path& project, const Shipment& shipment, Diagnostics& diagnostics)
{
    constexpr std::size_t most_kinds = 12;
    std::map<fs::path, std::set<std::string>> by_extension;
    std::size_t count = 0;
    for (fs::recursive_directory_iterator entry(project, fs::directory_options::skip_permission_denied), end;
         entry != end; ++entry) {
        const fs::path way = entry->path().lexically_relative(project);
        if (std::error_code ignored; entry->is_directory(ignored)) {
            if (is_skipped_folder(project, entry->path())) {
                entry.disable_recursion_pending();
            }
        } else if (!shipment.contains(release_assets / way) && !is_code_file(way)) {
            by_extension[way.extension()].insert(way.generic_string());
            ++count;
        }
    }
    std::vector<std::string> kinds;
    kinds.reserve(by_extension.size());
    for (const auto& [extension, files] : by_extension) {
        kinds.push_back(*files.begin() + (files.size() > 1 ? fmt::format(" and {} like it", files.size() - 1) : ""));
    }
    if (kinds.size() > most_kinds) {
        kinds[most_kinds - 1] = fmt::format("and {} more kinds", kinds.size() - most_kinds + 1);
        kinds.resize(most_kinds);
    }
    if (count > 0) {
        diagnostics.add(
            {Severity::Note,
             {},
             fmt::format("left out {} {}: {}", count, count == 1 ? "file" : "files", fmt::join(kinds, ", ")),
             "files that scripts read belong in the Data folder"});
    }
}

} // namespace creator::scripting
