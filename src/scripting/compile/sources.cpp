#include "scripting/compile/sources.hpp"

#include "core/platform/files.hpp"
#include "core/project_folders.hpp"
#include "scripting/compile/project_file.hpp"

#include <creator/hasher.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace creator::scripting {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_script = std::size_t{64} << 20U;
constexpr std::size_t largest_assembly = std::size_t{512} << 20U;

/// Editors keep lock files and backups, such as ".#Hero.cs", beside a script.
bool is_script_file(const fs::directory_entry& entry)
{
    std::error_code ignored;
    return has_file_extension(entry.path(), ".cs") && !entry.path().filename().string().starts_with('.') &&
           entry.is_regular_file(ignored);
}

void collect_script_files(const fs::path& root, const fs::path& folder, std::vector<fs::path>& files)
{
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        if (std::error_code ignored; is_script_file(*entry)) {
            files.push_back(entry->path().lexically_normal());
        } else if (entry->is_directory(ignored) && !entry->is_symlink(ignored) &&
                   !is_skipped_folder(root, entry->path())) {
            collect_script_files(root, entry->path(), files);
        }
    }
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
    sources.references = list_files(fs::absolute(assembly, ignored).parent_path(), ".dll");
    std::erase_if(sources.references, [&](const fs::path& file) { return file.filename() == assembly.filename(); });
}

void read_project_sources(const CodeOptions& options, Sources& sources)
{
    for (const fs::path& file : find_script_files(options.project)) {
        add_source_file(sources, file, largest_script);
    }
    if (!sources.files.empty()) {
        read_project_files(options, sources);
    }
}

std::uint64_t key_of_sources(const Sources& sources)
{
    Hasher hasher;
    hasher.add(sources.references_stamp);
    for (const std::string& name : sources.defines) {
        hasher.add_text(name);
    }
    for (const SourceFile& file : sources.files) {
        hasher.add_text(file.path.string());
        hasher.add(std::hash<std::string>{}(file.bytes));
    }
    for (const Diagnostic& problem : sources.problems) {
        hasher.add_text(to_string(problem));
    }
    return hasher.value();
}

} // namespace

std::vector<fs::path> find_script_files(const fs::path& project)
{
    std::vector<fs::path> files;
    collect_script_files(project, project, files);
    std::ranges::sort(files);
    return files;
}

Sources read_sources(const CodeOptions& options)
{
    Sources sources;
    if (options.prebuilt.empty()) {
        read_project_sources(options, sources);
    } else {
        read_prebuilt_sources(options.prebuilt, sources);
    }
    std::erase_if(sources.references, [&](const fs::path& file) { return is_provided_by_host(options, file); });
    sources.references_stamp = stamp_files(sources.references);
    sources.key = key_of_sources(sources);
    return sources;
}

bool is_provided_by_host(const CodeOptions& options, const fs::path& assembly)
{
    const auto is_same = [&](const fs::path& provided) { return provided.filename() == assembly.filename(); };
    return is_same("CreatorEngine.dll") || std::ranges::any_of(options.host_assemblies, is_same);
}

bool has_file_extension(const fs::path& file, std::string_view extension)
{
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    return std::ranges::equal(file.extension().string(), extension, {}, lower);
}

std::vector<fs::path> list_files(const fs::path& folder, std::string_view extension)
{
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        if (has_file_extension(entry->path(), extension)) {
            files.push_back(entry->path().lexically_normal());
        }
    }
    std::ranges::sort(files);
    return files;
}

std::uint64_t stamp_files(std::span<const fs::path> files)
{
    Hasher hasher;
    for (const fs::path& file : files) {
        std::error_code ignored;
        hasher.add_text(file.string());
        hasher.add(fs::file_size(file, ignored));
        hasher.add(fs::last_write_time(file, ignored).time_since_epoch().count());
    }
    return hasher.value();
}

fs::path symbols_file_of(fs::path assembly)
{
    return assembly.replace_extension(".pdb");
}

} // namespace creator::scripting
