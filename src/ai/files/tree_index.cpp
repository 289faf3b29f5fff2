#include "ai/files/tree_index.hpp"

#include <creator/tree_files.hpp>

#include <chrono>

namespace creator::ai {

std::map<std::string, std::vector<std::filesystem::path>> TreeIndex::homes(const Project& project)
{
    const auto long_ago = std::filesystem::file_time_type::clock::now() - std::chrono::seconds(2);
    std::map<std::string, std::vector<std::filesystem::path>> homes;
    for (const AssetFile& file : project.assets(tree_kind)) {
        std::error_code gone;
        const auto written = last_write_time(file.path, gone);
        Entry& entry = files_[file.path.string()];
        if (!entry.is_settled || entry.written != written) {
            entry = {written, tree_names(file.path), written < long_ago};
        }
        for (const std::string& name : entry.names) {
            // An XML file may name a tree twice, which is its own mistake.
            if (std::vector<std::filesystem::path>& files = homes[name]; files.empty() || files.back() != file.path) {
                files.push_back(file.path);
            }
        }
    }
    return homes;
}

} // namespace creator::ai
