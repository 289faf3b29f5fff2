#pragma once

#include <creator/tree_description.hpp>

#include <set>
#include <string>
#include <utility>
#include <vector>

namespace creator::ai {

/// A node of a description.
struct NodeSite {
    const TreeDefinition* tree = nullptr;
    const TreeNode* node = nullptr;
};

/// A byte of a node's script.
struct ScriptSite {
    const PortBinding* script = nullptr;
    std::uint32_t at = 0;
};

/// What messages call a node: "node 52 (Chase)" in a .bt file, "Sleep 'nap'" in XML.
[[nodiscard]] std::string describe(const TreeNode& node);

/// Collects a tree's problems, each once however often its subtree is used.
class Problems {
public:
    void error(NodeSite site, std::string cause, std::string remedy);
    void warning(NodeSite site, std::string cause, std::string remedy);
    void error_at(const SourceLocation& where, std::string cause, std::string remedy);
    /// Without a script, it is a problem of the node.
    void add_in_script(NodeSite site, ScriptSite script, Severity severity, std::string cause, std::string remedy);

    /// Counts repeated errors too, so that a caller can tell whether its own step failed.
    [[nodiscard]] std::size_t error_count() const { return errors_; }
    [[nodiscard]] std::vector<TreeProblem> take() { return std::move(list_); }

private:
    void add(NodeSite site, Diagnostic diagnostic, ScriptSite script = {});

    std::vector<TreeProblem> list_;
    std::set<std::pair<const TreeNode*, std::string>> seen_;
    std::size_t errors_ = 0;
};

} // namespace creator::ai
