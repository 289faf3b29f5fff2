#include "scripting/compile/sources.hpp"

#include "core/folder_walk.hpp"
#include "core/platform/files.hpp"
#include "core/platform/program_libraries.hpp"
#include "scripting/compile/cache_key.hpp"
#include "scripting/compile/project_file.hpp"

#include <creator/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace creator::scripting {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_script = std::size_t{64} << 20U;
constexpr std::size_t largest_assembly = std::size_t{512} << 20U;

struct CodeFiles {
    std::vector<fs::path> scripts;
    std::vector<fs::path> assemblies;
};

/// Editors keep lock files and backups, such as ".#Hero.cs", beside a script.
bool is_script_file(const fs::directory_entry& entry)
{
    std::error_code ignored;
    return has_file_extension(entry.path(), ".cs") && !entry.path().filename().string().starts_with('.') &&
           entry.is_regular_file(ignored);
}

CodeFiles find_code_files(const fs::path& project)
{
    CodeFiles files;
    walk_folder(project, project, [&](const fs::directory_entry& entry) {
        if (std::error_code ignored; is_script_file(entry)) {
            files.scripts.push_back(entry.path().lexically_normal());
        } else if (has_file_extension(entry.path(), ".dll") && !entry.is_directory(ignored)) {
            files.assemblies.push_back(entry.path());
        }
    });
    std::ranges::sort(files.scripts);
    std::ranges::sort(files.assemblies);
    return files;
}

template <class Predicate>
std::vector<fs::path> list_files_if(const fs::path& folder, Predicate is_wanted)
{
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        if (std::error_code ignored; is_wanted(entry->path()) && entry->is_regular_file(ignored)) {
            files.push_back(entry->path().lexically_normal());
        }
    }
    std::ranges::sort(files);
    return files;
}

void add_source_file(Sources& sources, const fs::path& file, std::size_t limit)
{
    std::string bytes;
    if (const std::error_code error = platform::read_file_start(file, limit + 1, bytes)) {
        sources.problems.error({file.string()}, "cannot read the file: " + error.message(),
                               "check its name and its permissions");
    } else if (bytes.size() > limit) {
        sources.problems.error({file.string()}, fmt::format("the file is larger than {} MB", limit >> 20U), "split it");
        bytes.clear();
    }
    sources.files.push_back({file, std::move(bytes)});
}

void read_prebuilt_sources(const fs::path& assembly, Sources& sources)
{
    add_source_file(sources, assembly, largest_assembly);
    SourceFile& symbols = sources.files.emplace_back(SourceFile{symbols_file_of(assembly), {}});
    if (platform::read_file_start(symbols.path, largest_assembly, symbols.bytes)) {
        symbols.bytes.clear();
    }
    std::error_code ignored;
    const fs::path folder = fs::absolute(assembly, ignored).parent_path();
    sources.libraries = list_files_if(folder, [&](const fs::path& file) {
        return has_file_extension(file, ".dll") ? file.filename() != assembly.filename()
                                                : platform::is_native_library(file);
    });
}

/// A project that lies inside the game's, and that the game references, compiles its own files.
void drop_files_of_projects(const fs::path& root, std::span<const fs::path> projects, std::vector<fs::path>& scripts)
{
    std::error_code ignored;
    for (const fs::path& project : projects) {
        const fs::path way = project.lexically_relative(fs::absolute(root, ignored).lexically_normal());
        const fs::path folder = (root / way).lexically_normal();
        if (way != "." && *way.begin() != "..") {
            std::erase_if(
                scripts, [&](const fs::path& file) { return std::ranges::mismatch(folder, file).in1 == folder.end(); });
        }
    }
}

void read_project_sources(const CodeOptions& options, Sources& sources)
{
    CodeFiles files = find_code_files(options.project);
    if (!files.scripts.empty()) {
        drop_files_of_projects(options.project, read_project_files(options, files.assemblies, sources), files.scripts);
    }
    for (const fs::path& file : files.scripts) {
        add_source_file(sources, file, largest_script);
    }
    // A project without tests keeps the build that it has played. Zero bytes are a sign of UTF-16.
    const auto may_hold_tests = [](const SourceFile& file) {
        return file.bytes.find("GameTest") != std::string::npos || file.bytes.find('\0') != std::string::npos;
    };
    if (options.without_tests && std::ranges::any_of(sources.files, may_hold_tests)) {
        sources.defines.emplace_back("CREATOR_WITHOUT_TESTS");
    }
}

/// Keeps the first file of each name. A copy of the engine, a module or a host's assembly would hold types that only
/// look like theirs.
void drop_repeated_names(const CodeOptions& options, std::vector<fs::path>& files)
{
    std::set<fs::path> names{"CreatorEngine.dll"};
    for (const fs::path& assembly : options.host_assemblies) {
        names.insert(assembly.filename());
    }
    std::erase_if(files, [&](const fs::path& file) {
        return file.filename().string().starts_with("CreatorEngine.Modules.") || !names.insert(file.filename()).second;
    });
}

std::uint64_t key_of_sources(const Sources& sources)
{
    CacheKey key;
    key.add(sources.references_stamp);
    for (const std::string& name : sources.defines) {
        key.add(name);
    }
    for (const SourceFile& file : sources.files) {
        key.add(file.path.string()).add(file.bytes);
    }
    for (const Diagnostic& problem : sources.problems) {
        key.add(to_string(problem));
    }
    return key.value();
}

} // namespace

std::vector<fs::path> find_script_files(const fs::path& project)
{
    return find_code_files(project).scripts;
}

Sources read_sources(const CodeOptions& options)
{
    Sources sources;
    if (options.prebuilt.empty()) {
        read_project_sources(options, sources);
    } else {
        read_prebuilt_sources(options.prebuilt, sources);
    }
    drop_repeated_names(options, sources.references);
    drop_repeated_names(options, sources.libraries);
    // A native library cannot be loaded anew, so only its name counts.
    std::vector<fs::path> assemblies = sources.references;
    std::ranges::remove_copy_if(sources.libraries, std::back_inserter(assemblies), platform::is_native_library);
    sources.references_stamp = CacheKey().add_stamps(assemblies).add_names(sources.libraries).value();
    sources.watched.insert(sources.watched.end(), assemblies.begin(), assemblies.end());
    sources.key = key_of_sources(sources);
    return sources;
}

bool has_file_extension(const fs::path& file, std::string_view extension)
{
    return fold_case(file.extension().string()) == extension;
}

std::vector<fs::path> list_files(const fs::path& folder, std::string_view extension)
{
    return list_files_if(folder, [&](const fs::path& file) { return has_file_extension(file, extension); });
}

std::vector<fs::path> list_native_libraries(const fs::path& folder)
{
    return list_files_if(folder, platform::is_native_library);
}

std::uint64_t stamp_files(std::span<const fs::path> files)
{
    return CacheKey().add_stamps(files).value();
}

fs::path symbols_file_of(fs::path assembly)
{
    return assembly.replace_extension(".pdb");
}

} // namespace creator::scripting
