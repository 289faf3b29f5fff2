#include "ai/compiler.hpp"

#include "ai/port_binder.hpp"
#include "ai/tree_catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace creator {
namespace ai {
namespace {

/// What a node counts for against `limits::tree_nodes`.
std::size_t cost_of(const TreeNode& node)
{
    constexpr std::size_t script_bytes_a_node = 16;
    std::size_t bytes = 0;
    for (const PortBinding& port : node.ports) {
        bytes += is_script_port(port.name) ? port.text.size() : 0;
    }
    return 1 + (bytes / script_bytes_a_node);
}

/// Lays one tree out flat, with its subtrees expanded in place.
class Expansion {
public:
    /// `budget` is the number of nodes that may still be placed.
    Expansion(TreeCatalogue& catalogue, BoardLayout& layout, StringPool& strings, Problems& problems,
              std::size_t& budget)
        : catalogue_(catalogue), problems_(problems), budget_(budget), binder_(program_, layout, strings, problems)
    {
    }

    Program run(const TreeDefinition* tree, const BlackboardDescription* blackboard)
    {
        if (blackboard != nullptr) {
            binder_.declare(*blackboard);
        }
        if (tree != nullptr) {
            expand_tree(*tree, {});
        }
        binder_.finish();
        return std::move(program_);
    }

private:
    struct Place {
        std::uint32_t parent = none;
        std::uint32_t scope = 0;
        std::size_t depth = 0;
    };

    void expand_tree(const TreeDefinition& tree, Place place)
    {
        if (const NodeIndex* nodes = catalogue_.nodes_of(tree)) {
            open_trees_.push_back(&tree);
            expand_node({&tree, nodes->at(tree.root)}, *nodes, place);
            open_trees_.pop_back();
        }
    }

    void expand_node(NodeSite site, const NodeIndex& nodes, Place place)
    {
        if (!is_within_limits(site, place)) {
            return;
        }
        const auto [definition, assumed] = catalogue_.meaning_of(site);
        Place below{static_cast<std::uint32_t>(program_.placed.size()), place.scope, place.depth + 1};
        if (definition != nullptr) {
            const NodeType& type = definition->type;
            program_.placed.push_back({site.tree, site.node, type.kind, type.built_in, place.parent});
            program_.details.push_back({definition, place.scope});
            binder_.bind_conditions();
            type.kind == NodeKind::SubTree ? expand_subtree(site, below) : binder_.bind_last_node(assumed);
        }
        for (const std::uint32_t child : site.node->children) {
            expand_node({site.tree, nodes.at(child)}, nodes, below);
        }
    }

    void expand_subtree(NodeSite site, Place place)
    {
        const TreeDefinition* tree = catalogue_.subtree_of(site);
        if (tree == nullptr) {
            return;
        }
        if (const auto open = std::ranges::find(open_trees_, tree); open != open_trees_.end()) {
            std::string chain;
            std::for_each(open, open_trees_.end(), [&](const TreeDefinition* each) { chain += each->name + " -> "; });
            problems_.error(site, fmt::format("subtree recursion: {}{}", chain, tree->name),
                            "a tree cannot contain itself: use Repeat to loop");
            return;
        }
        place.scope = binder_.open_scope(site, tree->name, place.scope, catalogue_.find_model(tree->name, true));
        expand_tree(*tree, place);
    }

    bool is_within_limits(NodeSite site, Place place)
    {
        if (gave_up_) {
            return false;
        }
        const std::size_t cost = cost_of(*site.node);
        if (place.depth >= limits::tree_depth) {
            problems_.error(site, fmt::format("the tree is past the limit of {} levels", limits::tree_depth),
                            "flatten it");
            gave_up_ = true;
        } else if (budget_ < cost) {
            budget_ = 0;
            problems_.error(
                {open_trees_.front()},
                fmt::format("with its subtrees expanded, the tree is past the limit of {} nodes", limits::tree_nodes),
                "use subtrees in fewer places, or shorter scripts");
            gave_up_ = true;
        } else if (ports_ += site.node->ports.size();
                   site.node->ports.size() > limits::node_ports || ports_ > limits::tree_ports) {
            problems_.error(site,
                            fmt::format("the limit of {} ports a node, or of {} a tree, is passed", limits::node_ports,
                                        limits::tree_ports),
                            "bind fewer ports");
            gave_up_ = true;
        } else {
            budget_ -= cost;
        }
        return !gave_up_;
    }

    TreeCatalogue& catalogue_;
    Problems& problems_;
    std::size_t& budget_;
    Program program_;
    PortBinder binder_;
    std::vector<const TreeDefinition*> open_trees_;
    std::size_t ports_ = 0;
    bool gave_up_ = false;
};

/// They share one budget, so that a file of many large trees is not slow to check.
void check_unused_trees(const TreeDescription& description, TreeCatalogue& catalogue, StringPool& strings,
                        Problems& problems)
{
    std::size_t budget = limits::tree_nodes;
    for (const TreeDefinition& tree : description.trees) {
        if (budget != 0 && !tree.included && !catalogue.was_visited(tree)) {
            BoardLayout layout;
            Expansion(catalogue, layout, strings, problems, budget).run(&tree, nullptr);
        }
    }
}

} // namespace

std::optional<Program> compile(const CompileInput& input, BoardLayout& layout, Plan* plan, StringPool& strings,
                               Problems& problems)
{
    const TreeDescription no_trees;
    TreeCatalogue catalogue(input.tree != nullptr ? *input.tree : no_trees, input.types, problems);
    const TreeDefinition* main = input.tree != nullptr ? catalogue.main_tree(input.main) : nullptr;
    std::size_t budget = limits::tree_nodes;
    Program program = Expansion(catalogue, layout, strings, problems, budget).run(main, input.blackboard);
    layout.freeze(plan);
    if (input.all_trees) {
        check_unused_trees(*input.tree, catalogue, strings, problems);
    }
    if (main == nullptr || problems.error_count() != 0) {
        return std::nullopt;
    }
    link(program, layout);
    return program;
}

} // namespace ai

TreeCheck check_tree(const TreeDescription& description, const TreeCheckOptions& options)
{
    ai::NodeRegistry types;
    types.set_script_types(options.types.value_or(std::span<const NodeType>()));
    ai::BoardLayout layout;
    ai::StringPool strings;
    ai::Problems problems;
    const ai::CompileInput input{&description, options.blackboard, options.main, options.types ? &types : nullptr,
                                 true};
    std::optional<ai::Program> program = ai::compile(input, layout, nullptr, strings, problems);
    return {problems.take(), program ? std::move(program->placed) : std::vector<PlacedNode>()};
}

} // namespace creator
