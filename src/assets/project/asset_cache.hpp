#pragma once

#include "assets/project/asset_index.hpp"

#include <map>
#include <set>

namespace creator::assets {

/// What was compiled from a project's files, with what it takes to compile it again.
class AssetCache {
public:
    using Compile = std::function<std::shared_ptr<const void>(AssetLoad&)>;

    struct Outcome {
        std::vector<AssetFile> renewed;
        std::set<std::filesystem::path> broken;
    };

    std::shared_ptr<const void> load(Project& project, std::type_index type, const AssetFile& file,
                                     Diagnostics& diagnostics, Compile compile);
    [[nodiscard]] bool is_compiling() const { return current_ != nullptr; }
    /// Compiles again what depends on `changed`. If `names_changed`, what had failed gets another try as well.
    Outcome renew(Project& project, const AssetIndex& index, const PathSet& changed, bool names_changed,
                  Diagnostics& diagnostics);

private:
    struct Entry {
        AssetFile file;
        Compile compile;
        /// The last good version.
        std::shared_ptr<const void> value;
        /// Those of the last try.
        Diagnostics errors;
        PathSet sources;
        bool stale = true;
        bool compiling = false;
    };

    void build(Project& project, Entry& entry, Diagnostics& diagnostics);

    std::map<std::pair<std::filesystem::path, std::type_index>, Entry> entries_;
    /// The entry being compiled, which comes to depend on whatever it loads.
    Entry* current_ = nullptr;
};

} // namespace creator::assets
