// The part of TreeReading that finds subtrees in a project's other files.

#include "ai/files/tree_reading.hpp"
#include "ai/files/xml_file.hpp"

#include <creator/project.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace creator {
namespace ai {
namespace {

const TreeDefinition* find_tree(const TreeDescription& description, std::string_view name)
{
    const auto found = std::ranges::find(description.trees, name, &TreeDefinition::name);
    return found == description.trees.end() ? nullptr : &*found;
}

/// Copies a tree, and those of its own description that it uses. The file's other trees stay out, since their names
/// may be taken. One that is needed and whose name is taken goes in, for `check_tree` to report.
void copy_with_subtrees(const TreeDescription& from, std::string_view name, TreeDescription& to)
{
    for (std::vector<std::string_view> wanted{name}; !wanted.empty();) {
        const TreeDefinition* tree = find_tree(from, wanted.back());
        wanted.pop_back();
        const auto is_same = [&](const TreeDefinition& known) {
            return known.name == tree->name && identity_of_file(known.where.file) == identity_of_file(tree->where.file);
        };
        if (tree == nullptr || std::ranges::any_of(to.trees, is_same)) {
            continue;
        }
        to.trees.push_back(*tree);
        to.trees.back().included = true;
        for (const TreeNode& node : tree->nodes) {
            if (!node.subtree.empty() || (!node.kind && node.children.empty())) {
                wanted.emplace_back(node.subtree.empty() ? node.type : node.subtree);
            }
        }
    }
}

} // namespace

std::map<std::string, SourceLocation> missing_subtrees(const TreeDescription& description)
{
    std::map<std::string, SourceLocation> missing;
    for (const TreeDefinition& tree : description.trees) {
        for (const TreeNode& node : tree.nodes) {
            if (!node.subtree.empty()) {
                missing.emplace(node.subtree, node.where);
            }
        }
    }
    for (const TreeDefinition& tree : description.trees) {
        missing.erase(tree.name);
    }
    return missing;
}

void TreeReading::find_subtrees(TreeIndex* index)
{
    if (project_ == nullptr || missing_subtrees(description_).empty()) {
        return;
    }
    auto homes = index != nullptr ? index->homes(*project_) : TreeIndex().homes(*project_);
    std::map<std::filesystem::path, TreeDescription> sources;
    for (bool has_added = true; std::exchange(has_added, false);) {
        for (const auto& [name, where] : missing_subtrees(description_)) {
            const auto home = homes.extract(name);
            if (home.empty() || find_tree(description_, name) != nullptr) {
                continue;
            }
            const std::vector<std::filesystem::path>& files = home.mapped();
            included_files_.insert(included_files_.end(), files.begin(), files.end());
            if (files.size() > 1) {
                diagnostics_.error(where,
                                   fmt::format("the subtree '{}' is defined both in {} and in {}", name,
                                               files[0].string(), files[1].string()),
                                   "include the file that is meant, or rename one of the trees");
                continue;
            }
            const auto [source, is_new] = sources.try_emplace(files[0]);
            if (is_new) {
                source->second = read_source(files[0]);
            }
            copy_with_subtrees(source->second, name, description_);
            has_added = true;
        }
    }
}

/// Reads another file for some of its trees. Its warnings are left to its own check.
TreeDescription TreeReading::read_source(const std::filesystem::path& file)
{
    Diagnostics found;
    TreeReading other(project_, found);
    other.read_file(file);
    for (const Diagnostic& diagnostic : found) {
        if (diagnostic.severity == Severity::Error) {
            diagnostics_.add(diagnostic);
        }
    }
    included_files_.insert(included_files_.end(), other.included_files_.begin(), other.included_files_.end());
    const std::vector<NodeType>& models = other.description_.models;
    description_.models.insert(description_.models.end(), models.begin(), models.end());
    return std::move(other.description_);
}

} // namespace ai

std::vector<std::string> tree_names(const std::filesystem::path& file)
{
    if (lower_extension(file) != ".xml") {
        return {ai::stem_of_file(file)};
    }
    Diagnostics ignored;
    std::optional<TextFile> text = read_text(file, ignored);
    // After a mistake, the document holds what came before it. So a broken file is found, and tells what is wrong.
    pugi::xml_document document;
    if (text) {
        document.load_buffer_inplace(text->text.data(), text->text.size(), pugi::parse_default, pugi::encoding_utf8);
    }
    std::vector<std::string> names;
    for (const pugi::xml_node tree : document.child("root").children("BehaviorTree")) {
        if (const std::string_view name = tree.attribute("ID").value(); !name.empty()) {
            names.emplace_back(name);
        }
    }
    return names;
}

} // namespace creator
