#pragma once

#include "ai/files/tree_index.hpp"

#include <creator/tree_files.hpp>

#include <filesystem>
#include <map>
#include <set>
#include <vector>

namespace creator::ai {

/// Gathers a tree file, and all that it includes, into one description.
class TreeReading {
public:
    TreeReading(const Project* project, Diagnostics& diagnostics) : project_(project), diagnostics_(diagnostics) {}

    void read_file(const std::filesystem::path& file);
    void read_bt(const Document& document);
    void read_xml(const TextFile& text);
    /// Reads a file that the one being read names, unless it has been read.
    void include(std::string_view relative, const SourceLocation& from);
    /// Once all is read: takes the subtrees that are missing from the project's other files, if it has them.
    /// Without an index, it reads them all.
    void find_subtrees(TreeIndex* index = nullptr);

    /// Whether the file being read is one that another includes.
    [[nodiscard]] bool is_included() const { return open_files_.size() > 1; }
    [[nodiscard]] TreeDescription& description() { return description_; }
    [[nodiscard]] Diagnostics& diagnostics() const { return diagnostics_; }
    /// Whether or not they exist.
    [[nodiscard]] const std::vector<std::filesystem::path>& included_files() const { return included_files_; }

private:
    void open(const std::string& file);
    TreeDescription read_source(const std::filesystem::path& file);

    const Project* project_;
    Diagnostics& diagnostics_;
    TreeDescription description_;
    std::vector<std::filesystem::path> open_files_;
    std::set<std::filesystem::path> seen_files_;
    std::vector<std::filesystem::path> included_files_;
};

// The two formats. Each adds a file's own trees, and calls `include` for the rest.
void add_bt_tree(const Document& document, TreeReading& reading);
void add_xml_trees(const TextFile& text, TreeReading& reading);

/// The trees that SubTree nodes name and the description lacks, each with its first use.
[[nodiscard]] std::map<std::string, SourceLocation> missing_subtrees(const TreeDescription& description);
/// The same for every way to a file.
[[nodiscard]] std::filesystem::path identity_of_file(const std::filesystem::path& file);
/// A file's name without its extension. A file may be named just ".bt".
[[nodiscard]] std::string stem_of_file(const std::filesystem::path& file);

} // namespace creator::ai
