#include "scripting/publish/shipment.hpp"

#include "core/platform/files.hpp"
#include "core/platform/folders.hpp"
#include "core/project_folders.hpp"

#include <algorithm>
#include <fstream>
#include <set>
#include <vector>

namespace creator::scripting {
namespace {

namespace fs = std::filesystem;

/// Marks a folder as published, and lists what was written there, a path a line.
constexpr const char* manifest_name = ".creator-published";
/// It lies in the output, which may be a file system of its own, so that its files can be renamed into place.
constexpr const char* stage_name = ".creator-publishing";

bool is_skipped_place(const fs::path& project, const fs::path& way)
{
    fs::path folder = project;
    return std::ranges::any_of(way, [&](const fs::path& name) { return is_skipped_folder(project, folder /= name); });
}

bool is_new_or_published(const fs::path& output)
{
    const auto is_stage = [](const fs::directory_entry& entry) { return entry.path().filename() == stage_name; };
    return !exists(output) || (is_directory(output) && (exists(output / manifest_name) ||
                                                        std::ranges::all_of(fs::directory_iterator(output), is_stage)));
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

std::string manifest_of(const std::set<fs::path>& files)
{
    std::string text;
    for (const fs::path& file : files) {
        text += file.generic_string() + '\n';
    }
    return text;
}

/// The new files until they are all written, and the old ones until they are all replaced.
/// Unless it is committed, it puts everything back.
class Stage {
public:
    explicit Stage(const fs::path& output) : output_(output), folder_(output / stage_name)
    {
        remove_all(folder_);
        create_directories(folder_ / "new");
        create_directories(folder_ / "old");
    }

    ~Stage()
    {
        std::error_code ignored;
        for (; !moves_.empty(); moves_.pop_back()) {
            const auto& [from, to] = moves_.back();
            create_directories(from.parent_path(), ignored);
            rename(to, from, ignored);
            remove_empty_folders(to.parent_path());
        }
        remove_all(folder_, ignored);
    }

    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    [[nodiscard]] fs::path place_of(const fs::path& file) const { return folder_ / "new" / file; }

    void take_out(const fs::path& file)
    {
        const fs::file_status status = symlink_status(output_ / file);
        if (exists(status) && (!is_directory(status) || is_empty(output_ / file))) {
            move(output_ / file, folder_ / "old" / std::to_string(moves_.size()));
            remove_empty_folders((output_ / file).parent_path());
        }
    }

    void put_in(const fs::path& file)
    {
        create_directories((output_ / file).parent_path());
        move(place_of(file), output_ / file);
    }

    /// Has a file get this text, unless the stage is committed.
    void restore_on_failure(const fs::path& file, std::string_view text)
    {
        moves_.emplace_back(output_ / file, write_work_file(folder_ / "old" / std::to_string(moves_.size()), text));
    }

    void commit() { moves_.clear(); }

private:
    void move(const fs::path& from, const fs::path& to)
    {
        rename(from, to);
        moves_.emplace_back(from, to);
    }

    void remove_empty_folders(fs::path folder) const
    {
        std::error_code ignored;
        while (folder != output_ && is_directory(symlink_status(folder, ignored)) && remove(folder, ignored)) {
            folder = folder.parent_path();
        }
    }

    fs::path output_;
    fs::path folder_;
    std::vector<std::pair<fs::path, fs::path>> moves_;
};

} // namespace

fs::path way_below(const fs::path& folder, const fs::path& path)
{
    const fs::path way = weakly_canonical(absolute(path)).lexically_relative(weakly_canonical(absolute(folder)));
    return way.empty() || *way.begin() == ".." ? fs::path() : way;
}

fs::path write_work_file(const fs::path& file, std::string_view bytes)
{
    if (const std::error_code problem = platform::replace_file(file, bytes)) {
        throw fs::filesystem_error("cannot write", file, problem);
    }
    return file;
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
    return is_new_or_published(output) ||
           refuse("this exists, and was not made by `creator publish`", "name a new or empty folder");
}

bool deliver(const Shipment& shipment, const fs::path& given_output, Diagnostics& diagnostics)
{
    create_directories(given_output);
    const fs::path output = canonical(given_output);
    const platform::FolderLock lock(output);
    const std::set<fs::path> earlier = read_manifest(output);
    std::set<fs::path> current;
    for (const auto& [file, source] : shipment) {
        const fs::file_status there = symlink_status(output / file);
        if (!earlier.contains(file) && exists(there) && !is_directory(there)) {
            diagnostics.error({(given_output / file).string()},
                              "this file is in the way, and was not made by `creator publish`",
                              "move it, or name a new folder");
            return false;
        }
        current.insert(file);
    }

    Stage stage(output);
    for (const auto& [file, source] : shipment) {
        if (!is_directory(source)) {
            create_directories(stage.place_of(file).parent_path());
            copy_file(source, stage.place_of(file));
        }
    }
    write_work_file(stage.place_of(manifest_name), manifest_of(current));

    // If the process is killed between two renames, the manifest covers all that is there.
    std::set<fs::path> both = earlier;
    both.insert(current.begin(), current.end());
    stage.restore_on_failure(manifest_name, manifest_of(earlier));
    write_work_file(output / manifest_name, manifest_of(both));
    std::ranges::for_each(earlier, [&](const fs::path& file) { stage.take_out(file); });
    for (const auto& [file, source] : shipment) {
        is_directory(source) ? void(create_directories(output / file)) : stage.put_in(file);
    }
    rename(stage.place_of(manifest_name), output / manifest_name);
    stage.commit();
    return true;
}

} // namespace creator::scripting
