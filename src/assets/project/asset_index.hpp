#pragma once

#include <creator/project.hpp>

#include <functional>
#include <map>
#include <set>
#include <unordered_map>

namespace creator::assets {

/// Files and folders, which contain themselves and what is below them however a path is spelt.
class PathSet {
public:
    void add(const std::filesystem::path& path);
    void add(const PathSet& other) { paths_.insert(other.paths_.begin(), other.paths_.end()); }
    [[nodiscard]] bool contains(const std::filesystem::path& path) const;
    [[nodiscard]] bool contains_any_of(const PathSet& files) const;

private:
    std::set<std::filesystem::path> paths_;
};

/// The asset files below a folder, by every name that a reference can give them.
class AssetIndex {
public:
    AssetIndex(std::filesystem::path root, std::vector<AssetKind> kinds);

    [[nodiscard]] const std::filesystem::path& root() const { return root_; }
    [[nodiscard]] std::span<const AssetKind> kinds() const { return kinds_; }
    [[nodiscard]] const std::map<std::filesystem::path, AssetFile>& files() const { return files_; }

    /// Lists the folder again, and reads only files that are new or in `changed`.
    /// Gives the assets that were added, removed or in `changed`.
    std::vector<AssetFile> scan(const PathSet& changed, Diagnostics& diagnostics);

    [[nodiscard]] std::vector<AssetFile> matches(const AssetKind& kind, std::string_view reference) const;
    /// Why nothing matches, without a place.
    [[nodiscard]] Diagnostic explain_missing(const AssetKind& kind, std::string_view reference);
    /// Whether the path, with its links followed, lies below the root.
    [[nodiscard]] bool encloses(const std::filesystem::path& path) const;

private:
    /// A hint at what was meant costs a pass over all files, so only this many are given between two scans.
    static constexpr std::size_t most_hints = 100;

    /// Where several tiers match a reference, the first decides.
    enum class Tier : char { Guid, DerivedGuid, Name, Stem, AnyCase };

    void list(const std::filesystem::path& folder, std::set<std::filesystem::path>& found, Diagnostics& diagnostics);
    [[nodiscard]] AssetFile describe(const std::filesystem::path& file, const AssetKind& kind,
                                     Diagnostics& diagnostics) const;
    void index_names();
    void warn_once(const std::filesystem::path& path, std::string cause, std::string remedy, Diagnostics& diagnostics);
    [[nodiscard]] static std::string key_of(const AssetKind& kind, Tier tier, std::string_view name);

    std::filesystem::path root_;
    std::filesystem::path real_root_;
    std::vector<AssetKind> kinds_;
    std::map<std::filesystem::path, AssetFile> files_;
    /// Files that have an asset's extension, but hold something else.
    std::set<std::filesystem::path> foreign_;
    std::set<std::filesystem::path> warned_;
    std::unordered_map<std::string, std::vector<const AssetFile*>> names_;
    std::size_t hints_left_ = most_hints;
};

} // namespace creator::assets
