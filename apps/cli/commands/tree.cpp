#include "cli/command.hpp"

#include <creator/register_node.hpp>
#include <creator/terminal.hpp>
#include <creator/tree_files.hpp>
#include <creator/trees.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace creator::cli {
namespace {

/// By `NodeStatus`. K is Skipped.
constexpr std::string_view status_letters = "SFARK";

/// The weight of a WeightedSelector's child, as text.
std::string weight_of(std::span<const PlacedNode> nodes, const PlacedNode& child)
{
    if (child.parent == PlacedNode::none || nodes[child.parent].node->type != "WeightedSelector") {
        return {};
    }
    const TreeNode& parent = *nodes[child.parent].node;
    const auto ordinal =
        static_cast<std::size_t>(std::ranges::find(parent.children, child.node->id) - parent.children.begin());
    return fmt::format("{}", ordinal < parent.weights.size() ? parent.weights[ordinal] : 1.0F);
}

std::string title_of(const PlacedNode& placed)
{
    const TreeNode& node = *placed.node;
    const bool asks = placed.kind == NodeKind::Condition || placed.kind == NodeKind::Guard;
    return node.type + (asks ? "?" : "") + (node.subtree.empty() ? "" : " " + node.subtree) +
           (node.name.empty() ? "" : " '" + node.name + "'");
}

void draw_tree(std::span<const PlacedNode> nodes)
{
    std::vector<std::uint32_t> last_child(nodes.size());
    for (std::uint32_t i = 1; i < nodes.size(); ++i) {
        last_child[nodes[i].parent] = i;
    }
    std::vector<std::size_t> margin_below(nodes.size());
    std::string margin;
    for (std::uint32_t i = 0; i < nodes.size(); ++i) {
        std::string line;
        if (i != 0) {
            const bool is_last = last_child[nodes[i].parent] == i;
            margin.resize(margin_below[nodes[i].parent]);
            line = margin + (is_last ? "└─ " : "├─ ");
            margin += is_last ? "   " : "│  ";
        }
        margin_below[i] = margin.size();
        const std::string weight = weight_of(nodes, nodes[i]);
        line += (weight.empty() ? "" : "[" + weight + "] ") + title_of(nodes[i]);
        for (const PortBinding& port : nodes[i].node->ports) {
            line += fmt::format(" {}={}", port.name, port.text);
        }
        Log().print(printable(line));
    }
}

std::string dot_string(std::string_view text)
{
    std::string quoted = "\"";
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(std::min(end + 1, text.size()))) {
        end = text.find('\n');
        for (const char c : printable(text.substr(0, end))) {
            quoted += c == '"' ? "\\\"" : c == '\\' ? "\\\\" : std::string(1, c);
        }
        quoted += end == std::string_view::npos ? "\"" : "\\n";
    }
    return quoted;
}

void print_dot(std::span<const PlacedNode> nodes)
{
    constexpr std::string_view shapes[]{"box", "ellipse", "diamond", "hexagon", "box, style=rounded", "box3d"};
    Log output;
    output.print(fmt::format("digraph {} {{\n  ordering=out;", dot_string(nodes[0].tree->name)));
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        std::string label = title_of(nodes[i]);
        for (const PortBinding& port : nodes[i].node->ports) {
            label += fmt::format("\n{}={}", port.name, port.text);
        }
        output.print(fmt::format("  n{} [label={}, shape={}];", i, dot_string(label),
                                 shapes[static_cast<std::size_t>(nodes[i].kind)]));
        if (const std::string weight = weight_of(nodes, nodes[i]); i != 0) {
            output.print(fmt::format("  n{} -> n{}{};", nodes[i].parent, i,
                                     weight.empty() ? "" : " [label=" + dot_string(weight) + "]"));
        }
    }
    output.print("}");
}

/// Stands in for the scripts of a tree: each name answers from a cycle of statuses.
class ScriptedLeaves {
public:
    /// False unless the text is NAME=LETTERS.
    bool add(std::string_view text)
    {
        const std::size_t equals = text.rfind('=');
        if (equals == std::string_view::npos || equals == 0 || equals + 1 == text.size() ||
            text.find_first_not_of("SRFA", equals + 1) != std::string_view::npos) {
            return false;
        }
        cycles_[std::string(text.substr(0, equals))] = {std::string(text.substr(equals + 1))};
        return true;
    }

    void register_in(World& world)
    {
        const auto holds = [this](NodeContext& context) { return answer(context) == NodeStatus::Success; };
        register_action(world, action_type, Action{this});
        register_condition(world, condition_type, holds);
        register_guard(world, guard_type, holds);
    }

    /// Turns the nodes that are not built in into stand-ins.
    void replace(std::span<const PlacedNode> nodes, TreeDescription& description, Diagnostics& diagnostics)
    {
        std::map<const TreeNode*, NodeKind> kinds;
        for (const PlacedNode& placed : nodes) {
            if (!placed.built_in) {
                kinds.emplace(placed.node, placed.kind);
            }
        }
        for (TreeDefinition& tree : description.trees) {
            for (TreeNode& node : tree.nodes) {
                if (const auto kind = kinds.find(&node); kind != kinds.end()) {
                    replace(node, kind->second, diagnostics);
                }
            }
        }
        for (const auto& [name, cycle] : cycles_) {
            if (!cycle.used) {
                diagnostics.warning({description.file}, fmt::format("no leaf or condition is called '{}'", name),
                                    "give --leaf a script's name or, in XML, a node's 'name'");
            }
        }
    }

    /// The calls and aborts since the last time, each followed by a space.
    std::string take_calls() { return std::exchange(calls_, {}); }

private:
    static constexpr const char* action_type = "scripted action";
    static constexpr const char* condition_type = "scripted condition";
    static constexpr const char* guard_type = "scripted guard";

    struct Cycle {
        std::string letters = "S";
        std::size_t calls = 0;
        bool used = false;
    };
    struct Action {
        ScriptedLeaves* leaves = nullptr;

        NodeStatus tick(NodeContext& context) const { return leaves->answer(context); }
        void on_abort(NodeContext& context) const { leaves->calls_ += context.node().name + ":abort "; }
    };

    void replace(TreeNode& node, NodeKind kind, Diagnostics& diagnostics)
    {
        if (kind == NodeKind::Decorator || kind == NodeKind::Composite) {
            diagnostics.error(
                node.where, fmt::format("{} is a custom decorator or composite, which cannot be simulated", node.type),
                "correct its name if a built-in node was meant, or play the project with 'creator run'");
            return;
        }
        const bool is_xml = node.origin == TreeNode::Origin::Any;
        if (!node.subtree.empty()) {
            node.type = std::exchange(node.subtree, {});
            node.origin = is_xml ? node.origin : TreeNode::Origin::Registered;
        }
        node.name = is_xml && !node.name.empty() ? node.name : node.type;
        node.type = is_xml || kind == NodeKind::Action ? action_type
                    : kind == NodeKind::Guard          ? guard_type
                                                       : condition_type;
        std::erase_if(node.ports, [](const PortBinding& port) { return !is_node_condition(port.name); });
        const auto [cycle, added] = cycles_.try_emplace(node.name);
        cycle->second.used = true;
        if (added) {
            diagnostics.add(
                {Severity::Note, node.where, fmt::format("'{}' has no --leaf, and always succeeds", node.name), {}});
        } else if (node.type != action_type && cycle->second.letters.find_first_of("RA") != std::string::npos) {
            diagnostics.warning(
                node.where, fmt::format("'{}' is a condition, so it is false wherever its cycle is not S", node.name),
                "give it only S and F");
        }
    }

    NodeStatus answer(const NodeContext& context)
    {
        Cycle& cycle = cycles_.at(context.node().name);
        const char letter = cycle.letters[cycle.calls++ % cycle.letters.size()];
        calls_ += fmt::format("{}:{} ", context.node().name, letter);
        return static_cast<NodeStatus>(status_letters.find(letter));
    }

    std::map<std::string, Cycle> cycles_;
    std::string calls_;
};

class TreeCommand final : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.option("file", "FILE", file_, "A .bt or .xml file");
        arguments.option("--tree", "ID", main_, "The tree to use, of several in the file");
        arguments.flag("--dot", dot_, "Print Graphviz");
        arguments.option("--ticks", "N", ticks_, "Tick it N times, and print the calls of each tick");
        arguments.option("--leaf", "NAME=SRF", leaf_options_,
                         "The cycle of Success, Running and Failure with which NAME answers");
        arguments.option("--blackboard", "FILE", blackboard_file_, "The blackboard to start with");
        arguments.option("--dt", "SECONDS", dt_, "The game time of a tick (default: 1/60)");
        arguments.option("--seed", "N", seed_, "The seed of random nodes (default: 0)");
    }

    int run() override
    {
        if (const std::string problem = check_call(); !problem.empty()) {
            log_.report({Severity::Error, {}, problem, "see 'creator tree --help'"});
            return exit_usage;
        }
        Diagnostics diagnostics;
        const auto description = std::make_shared<TreeDescription>(read_tree(file_, nullptr, diagnostics));
        description->main = main_.empty() ? description->main : main_;
        const std::shared_ptr<const BlackboardDescription> board = read_board(diagnostics);
        const TreeCheck check =
            diagnostics.has_errors() ? TreeCheck() : check_tree(*description, {.blackboard = board.get()});
        diagnostics.append(check.diagnostics());
        if (ticks_ && !diagnostics.has_errors()) {
            leaves_.replace(check.nodes, *description, diagnostics);
        }
        for (const Diagnostic& diagnostic : diagnostics) {
            log_.report(diagnostic);
        }
        if (diagnostics.has_errors()) {
            return exit_error;
        }
        if (ticks_) {
            return simulate(description, board);
        }
        dot_ ? print_dot(check.nodes) : draw_tree(check.nodes);
        return exit_ok;
    }

private:
    std::string check_call()
    {
        for (const std::string& option : leaf_options_) {
            if (!leaves_.add(option)) {
                return fmt::format("--leaf is '{}', but takes NAME=LETTERS, of S, R and F", option);
            }
        }
        if (!std::isfinite(dt_) || dt_ < 0) {
            return "--dt must be 0 or more";
        }
        return dot_ && ticks_                      ? "--dot and --ticks exclude each other"
               : !ticks_ && !leaf_options_.empty() ? "--leaf needs --ticks"
                                                   : "";
    }

    std::shared_ptr<const BlackboardDescription> read_board(Diagnostics& diagnostics) const
    {
        const std::optional<Document> document =
            blackboard_file_.empty() ? std::nullopt : read_document(blackboard_file_, diagnostics);
        return document ? std::make_shared<BlackboardDescription>(read_blackboard(*document, diagnostics)) : nullptr;
    }

    int simulate(const std::shared_ptr<const TreeDescription>& description,
                 const std::shared_ptr<const BlackboardDescription>& board)
    {
        const auto log = std::make_shared<SimulationLog>();
        World world({.seed = seed_, .max_entities = 16, .log = log});
        leaves_.register_in(world);
        const TreeAgent agent = Trees(world).add(world.create("the agent"), description, board);
        log->is_playing = true;
        for (std::uint64_t tick = 0; tick < *ticks_ && agent.description() != nullptr && !has_output_failed(); ++tick) {
            world.step(dt_);
            const char status = status_letters[static_cast<std::size_t>(*agent.status())];
            log->print(printable(leaves_.take_calls()) + "=> " + status);
        }
        return world.error_count() == 0 ? exit_ok : exit_error;
    }

    /// The warnings of loading have been given by the check.
    struct SimulationLog : Log {
        bool is_playing = false;

        void report(const Diagnostic& diagnostic) override
        {
            if (is_playing || diagnostic.severity == Severity::Error) {
                Log::report(diagnostic);
            }
        }
    };

    std::string file_;
    std::string main_;
    std::string blackboard_file_;
    std::vector<std::string> leaf_options_;
    std::optional<std::uint64_t> ticks_;
    std::uint64_t seed_ = 0;
    double dt_ = 1.0 / 60;
    bool dot_ = false;
    ScriptedLeaves leaves_;
    Log log_;
};

const Subcommand tree_subcommand("tree", "Print a behaviour tree, or tick it against scripted leaves",
                                 Subcommand::make<TreeCommand>);

} // namespace
} // namespace creator::cli
