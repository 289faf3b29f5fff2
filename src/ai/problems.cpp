#include "ai/problems.hpp"

#include "ai/language/expression.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace creator {
namespace ai {
namespace {

SourceLocation place_of(NodeSite site)
{
    return site.node != nullptr ? site.node->where : site.tree->where;
}

} // namespace

std::string describe(const TreeNode& node)
{
    std::string text = node.type;
    if (!node.subtree.empty()) {
        text += " " + node.subtree;
    }
    if (!node.name.empty()) {
        text += fmt::format("{}'{}'", text.empty() ? "" : " ", node.name);
    }
    if (node.origin == TreeNode::Origin::Any && !text.empty()) {
        return text;
    }
    return text.empty() ? fmt::format("node {}", node.id) : fmt::format("node {} ({})", node.id, text);
}

void Problems::error(NodeSite site, std::string cause, std::string remedy)
{
    add(site, {Severity::Error, place_of(site), std::move(cause), std::move(remedy)});
}

void Problems::warning(NodeSite site, std::string cause, std::string remedy)
{
    add(site, {Severity::Warning, place_of(site), std::move(cause), std::move(remedy)});
}

void Problems::error_at(const SourceLocation& where, std::string cause, std::string remedy)
{
    add({}, {Severity::Error, where, std::move(cause), std::move(remedy)});
}

void Problems::add_in_script(NodeSite site, ScriptSite script, Severity severity, std::string cause, std::string remedy)
{
    SourceLocation where =
        script.script != nullptr ? locate_in_script(*script.script, script.at, place_of(site)) : place_of(site);
    add(site, {severity, std::move(where), std::move(cause), std::move(remedy)}, script);
}

void Problems::add(NodeSite site, Diagnostic diagnostic, ScriptSite script)
{
    errors_ += diagnostic.severity == Severity::Error ? 1 : 0;
    if (seen_.emplace(site.node, diagnostic.cause).second) {
        list_.push_back({std::move(diagnostic), site.tree != nullptr ? site.tree->name : std::string(),
                         site.node != nullptr ? site.node->id : 0,
                         script.script != nullptr ? script.script->name : std::string(), script.at});
    }
}

} // namespace ai

bool TreeCheck::has_errors() const
{
    return std::ranges::any_of(problems,
                               [](const TreeProblem& each) { return each.diagnostic.severity == Severity::Error; });
}

Diagnostics TreeCheck::diagnostics() const
{
    Diagnostics all;
    for (const TreeProblem& problem : problems) {
        all.add(problem.diagnostic);
    }
    return all;
}

} // namespace creator
