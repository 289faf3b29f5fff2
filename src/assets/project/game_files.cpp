#include "assets/project/game_files.hpp"

namespace creator::assets {

std::set<std::filesystem::path> files_of_game(World& world, Diagnostics& diagnostics)
{
    namespace fs = std::filesystem;
    const std::shared_ptr<Project> project = attached_project(world);
    const fs::path root = absolute(project->root()).lexically_normal();
    std::set<fs::path> ways;
    for (const AssetFile& asset : project->assets()) {
        std::vector<fs::path> files;
        if (asset.kind.named_files != nullptr) {
            files = asset.kind.named_files(asset, world, diagnostics);
        }
        files.insert(files.end(), {asset.path, asset.path.string() + ".meta"});
        for (const fs::path& file : files) {
            Diagnostics outside;
            std::error_code ignored;
            const fs::path way = absolute(file, ignored).lexically_normal().lexically_relative(root);
            if (is_regular_file(file, ignored) && *way.begin() != ".." &&
                project->resolve(file, file.filename().string(), {}, outside)) {
                ways.insert(way);
            }
        }
    }
    return ways;
}

} // namespace creator::assets
