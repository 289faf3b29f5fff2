#include "scripting/compile/project_file.hpp"

#include "core/platform/files.hpp"
#include "core/platform/folders.hpp"
#include "core/platform/program_libraries.hpp"
#include "core/platform/shared_library.hpp"
#include "scripting/compile/build_cache.hpp"
#include "scripting/compile/cache_key.hpp"
#include "scripting/compile/msbuild.hpp"
#include "scripting/compile/wire.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace creator::scripting {
namespace {

namespace fs = std::filesystem;

constexpr const char* scripts_targets = "CreatorEngine.Scripts.targets";

fs::path normal_absolute(const fs::path& path)
{
    std::error_code ignored;
    return fs::absolute(path, ignored).lexically_normal();
}

/// The user's files that MSBuild read or looked for.
std::vector<fs::path> inputs_of(const BuildLog& log)
{
    std::vector<fs::path> files = log.paths("input");
    std::ranges::move(log.paths("named"), std::back_inserter(files));
    return files;
}

/// Changes when MSBuild might answer otherwise, or when a file that it gave is no longer as it was.
std::string stamp_of_evaluation(const BuildLog& log)
{
    CacheKey key;
    key.add_stamps(inputs_of(log)).add_stamps(log.paths("reference")).add_stamps(log.paths("library"));
    for (const fs::path& project : log.paths("project")) {
        key.add_names(find_script_files(project.parent_path()));
    }
    for (const fs::path& assembly : log.paths("named")) {
        key.add_stamps(list_files(assembly.parent_path(), ".dll"));
    }
    for (const std::string& name : log.texts("variable")) {
        key.add(platform::environment_variable(name.c_str()));
    }
    return std::to_string(key.value());
}

class ProjectEvaluator {
public:
    ProjectEvaluator(const fs::path& file, const CodeOptions& options, std::span<const fs::path> assemblies)
        : file_(normal_absolute(file)), options_(options), managed_(normal_absolute(options.managed_folder))
    {
        for (const fs::path& assembly : options.host_assemblies) {
            provided_ += assembly.stem().string() + '|';
        }
        CacheKey key;
        key.add(file_.string()).add(provided_);
        key.add_stamps(std::array{managed_ / scripts_targets, managed_ / "CreatorEngine.MSBuild.dll"});
        for (const fs::path& assembly : assemblies) {
            key.add(normal_absolute(assembly).string());
        }
        key_ = key.value();
    }

    [[nodiscard]] BuildLog evaluate() const
    {
        fs::path work = file_.parent_path() / ".creator" / "msbuild";
        if (std::optional<BuildLog> log = recall(work)) {
            return std::move(*log);
        }
        std::error_code ignored;
        fs::create_directories(work, ignored);
        if (platform::replace_file(work / ".gitignore", "*\n")) {
            work = spare_folder();
            fs::create_directories(work, ignored);
        }
        const platform::FolderLock lock(work);
        std::optional<BuildLog> log = recall(work);
        return log ? std::move(*log) : build(work);
    }

private:
    [[nodiscard]] fs::path spare_folder() const
    {
        static const platform::TemporaryFolder folder;
        return folder.path() / std::to_string(key_);
    }

    [[nodiscard]] std::optional<BuildLog> recall(const fs::path& work) const
    {
        const std::string entry = BuildCache(work).find(key_).value_or("");
        WireReader reader(entry);
        BuildLog log = decode_build_log(reader.bytes());
        return reader.bytes() == stamp_of_evaluation(log) ? std::optional(std::move(log)) : std::nullopt;
    }

    [[nodiscard]] BuildLog build(const fs::path& work) const
    {
        const fs::path dotnet = options_.find_dotnet ? options_.find_dotnet() : fs::path();
        if (dotnet.empty()) {
            BuildLog failed;
            failed.diagnostics.add(missing_sdk_error());
            return failed;
        }
        const fs::file_time_type began = fs::file_time_type::clock::now();
        // An IDE's own bin and obj stay as they are. The SDK would take %20 in this path for a space, however escaped.
        const fs::path artifacts = work.string().find('%') == std::string::npos ? work : spare_folder();
        BuildLog log = run_msbuild({dotnet,
                                    managed_,
                                    file_,
                                    "CreatorDescribe",
                                    {{"BeforeMicrosoftNETSdkTargets", (managed_ / scripts_targets).string()},
                                     {"ArtifactsPath", artifacts.string()},
                                     {"CreatorProject", file_.string()},
                                     {"CreatorManaged", managed_.string()},
                                     {"CreatorProvided", provided_}}});
        std::erase_if(log.facts, [&](const auto& fact) {
            return fact.first == "input" && fact.second.starts_with((artifacts / "").string());
        });
        const std::string stamp = stamp_of_evaluation(log);
        const bool was_edited_meanwhile = std::ranges::any_of(inputs_of(log), [&](const fs::path& input) {
            std::error_code missing;
            const fs::file_time_type written = fs::last_write_time(input, missing);
            return written >= began && written <= fs::file_time_type::clock::now();
        });
        if (!log.diagnostics.has_errors() && !was_edited_meanwhile) {
            BuildCache(work).store(key_, WireWriter().bytes(encode_build_log(log)).bytes(stamp).message());
        }
        return log;
    }

    fs::path file_;
    const CodeOptions& options_;
    fs::path managed_;
    std::string provided_ = "|CreatorEngine|";
    std::uint64_t key_ = 0;
};

bool is_library(const fs::path& file)
{
    const bool is_assembly = has_file_extension(file, ".dll") && !has_file_extension(file.stem(), ".resources");
    return is_assembly || platform::is_native_library(file);
}

void add_evaluation(const BuildLog& log, const fs::path& file, Sources& sources)
{
    sources.problems.append(log.diagnostics);
    std::ranges::move(log.texts("define"), std::back_inserter(sources.defines));
    std::ranges::move(log.paths("reference"), std::back_inserter(sources.references));
    std::ranges::copy_if(log.paths("library"), std::back_inserter(sources.libraries), is_library);
    for (const fs::path& assembly : log.paths("named")) {
        std::ranges::move(list_native_libraries(assembly.parent_path()), std::back_inserter(sources.libraries));
    }
    std::ranges::move(inputs_of(log), std::back_inserter(sources.watched));
    std::string usings;
    for (const std::string& name : log.texts("using")) {
        usings += fmt::format("global using {}; ", name);
    }
    if (!usings.empty()) {
        sources.files.push_back({file, usings});
    }
}

} // namespace

std::vector<fs::path> read_project_files(const CodeOptions& options, std::span<const fs::path> assemblies,
                                         Sources& sources)
{
    std::vector<fs::path> folders;
    for (const fs::path& file : list_files(options.project, ".csproj")) {
        try {
            const BuildLog log = ProjectEvaluator(file, options, assemblies).evaluate();
            add_evaluation(log, file, sources);
            for (const fs::path& project : log.paths("project")) {
                folders.push_back(project.parent_path());
            }
        } catch (const fs::filesystem_error& problem) {
            sources.problems.error({problem.path1().string()},
                                   "MSBuild has nowhere to write: " + problem.code().message(),
                                   "make the project's folder or the temporary one writable");
        }
    }
    sources.watched.insert(sources.watched.end(), folders.begin(), folders.end());
    return folders;
}

} // namespace creator::scripting
