#pragma once

#include "assets/project/asset_cache.hpp"
#include "core/platform/folder_watcher.hpp"

#include <atomic>
#include <chrono>
#include <mutex>

namespace creator {

struct Project::State {
    struct Change {
        std::uint64_t revision = 0;
        AssetFile file;
    };

    struct NamedPrefab {
        std::uint64_t revision = 0;
        std::shared_ptr<const Prefab> prefab;
    };

    /// Looking a name up again allocates nothing.
    using PrefabNames = std::map<std::string, NamedPrefab, std::less<>>;

    State(std::filesystem::path root, Modules chosen)
        : modules(std::move(chosen)), index(std::move(root), asset_kinds_of(modules))
    {
    }

    std::shared_ptr<const Prefab> load_named(Project& project, const AssetKind& kind, std::string_view name,
                                             Diagnostics& diagnostics);

    /// Reads the settings again.
    void renew_settings(Diagnostics& diagnostics);

    enum class Wait : std::uint8_t { No, UntilQuiet };
    /// Refreshes the project with what the watcher has seen.
    void take_saves(Project& project, Wait wait, Diagnostics& diagnostics);

    /// Guards all but the atomics. It is held while an asset compiles, which may load another.
    std::recursive_mutex mutex;
    const Modules modules;
    Modules offered_modules;
    ProjectSettings settings;
    assets::AssetIndex index;
    assets::AssetCache cache;
    PrefabNames prefabs;
    PrefabNames scenes;

    /// Counts the refreshes that changed something.
    std::atomic<std::uint64_t> revision = 0;
    /// The latest change of each asset.
    std::map<std::filesystem::path, Change> changes;

    std::atomic<bool> watching = false;
    std::unique_ptr<platform::FolderWatcher> watcher;
    /// Saved files wait for a quiet moment, as one save can be several steps.
    std::vector<std::filesystem::path> unsettled;
    /// When files were last written, as of their last refresh. An editor refreshes what it saves before the watcher
    /// does.
    std::map<std::filesystem::path, std::filesystem::file_time_type> refreshed;
    std::chrono::steady_clock::time_point first_save;
    std::chrono::steady_clock::time_point last_save;
};

} // namespace creator
