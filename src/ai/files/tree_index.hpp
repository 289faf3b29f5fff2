#pragma once

#include <creator/project.hpp>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace creator::ai {

/// Which of a project's files define which trees. It reads a file again only once that has changed.
class TreeIndex {
public:
    /// The files by the name of a tree, in the order of their paths.
    [[nodiscard]] std::map<std::string, std::vector<std::filesystem::path>> homes(const Project& project);

private:
    struct Entry {
        std::filesystem::file_time_type written;
        std::vector<std::string> names;
        /// File times are coarse, so a file that was read right after a save may change again under the same one.
        bool is_settled = false;
    };

    std::map<std::string, Entry> files_;
};

} // namespace creator::ai
