#include "scripting/compile/save_watcher.hpp"

#include <algorithm>
#include <utility>

namespace creator::scripting {
namespace {

namespace fs = std::filesystem;
using std::chrono::milliseconds;

constexpr milliseconds assembly_check_interval{100};
constexpr milliseconds calm_after_save{4};
/// A file that is missing or empty is mostly an editor halfway through saving, and an assembly is written in pieces.
constexpr milliseconds calm_after_partial_save{100};
constexpr milliseconds longest_burst{1000};

bool is_missing_or_empty(const fs::path& file)
{
    std::error_code error;
    return fs::file_size(file, error) == 0 || error;
}

} // namespace

SaveWatcher::SaveWatcher(const CodeOptions& options) : prebuilt_(options.prebuilt), folder_(options.project) {}

void SaveWatcher::follow(const Sources& sources)
{
    std::vector<fs::path> assemblies = sources.watched;
    if (!prebuilt_.empty()) {
        assemblies.insert(assemblies.end(), {prebuilt_, symbols_file_of(prebuilt_)});
    }
    if (assemblies != assemblies_) {
        assemblies_ = std::move(assemblies);
        assemblies_stamp_ = stamp_files(assemblies_);
    }
}

bool SaveWatcher::have_assemblies_changed()
{
    const std::uint64_t stamp = stamp_files(assemblies_);
    return std::exchange(assemblies_stamp_, stamp) != stamp;
}

bool SaveWatcher::listen(milliseconds patience)
{
    std::vector<fs::path> files = folder_.take_changes(patience);
    std::erase_if(files, [](const fs::path& file) {
        return !has_file_extension(file, ".cs") && !has_file_extension(file, ".csproj") &&
               !has_file_extension(file, ".dll");
    });
    const bool assemblies_changed = have_assemblies_changed();
    if (files.empty() && !assemblies_changed) {
        return false;
    }
    const bool partial = assemblies_changed || std::ranges::any_of(files, is_missing_or_empty);
    calm_ = partial ? calm_after_partial_save : calm_after_save;
    first_save_ = first_save_.value_or(Clock::now());
    return true;
}

bool SaveWatcher::has_news()
{
    listen({});
    return first_save_.has_value();
}

std::optional<SaveWatcher::Clock::time_point> SaveWatcher::wait()
{
    if (!first_save_ && !listen(assembly_check_interval)) {
        return std::nullopt;
    }
    const Clock::time_point latest = Clock::now() + longest_burst;
    for (Clock::time_point end = Clock::now() + calm_; Clock::now() < end;) {
        if (listen(std::chrono::ceil<milliseconds>(end - Clock::now()))) {
            end = std::min(latest, Clock::now() + calm_);
        }
    }
    return std::exchange(first_save_, std::nullopt);
}

} // namespace creator::scripting
