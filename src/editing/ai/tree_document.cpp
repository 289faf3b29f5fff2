#include "editing/ai/tree_document.hpp"

#include <creator/tree_files.hpp>

#include <algorithm>

namespace creator::studio::graphs {
namespace {

const TreeDefinition* own_tree(const TreeDescription& description, std::optional<std::string_view> name)
{
    const auto found = std::ranges::find_if(description.trees, [&](const TreeDefinition& tree) {
        return !tree.included && name.value_or(tree.name) == tree.name;
    });
    return found != description.trees.end() ? &*found : nullptr;
}

/// Gives a reader's diagnostic to the node whose text holds its line.
TreeProblem place_problem(const Diagnostic& diagnostic, const TreeDescription& description)
{
    TreeProblem problem{diagnostic};
    std::uint32_t nearest = 0;
    for (const TreeDefinition& tree : description.trees) {
        for (const TreeNode& node : tree.nodes) {
            const SourceLocation& at = node.where;
            if (at.file == diagnostic.where.file && at.line <= diagnostic.where.line && at.line > nearest) {
                nearest = at.line;
                problem.tree = tree.name;
                problem.node = node.id;
            }
        }
    }
    return problem;
}

} // namespace

float weight_at(const TreeNode& parent, std::size_t position)
{
    return position < parent.weights.size() ? parent.weights[position] : 1.0F;
}

bool is_weighted(const TreeNode& node)
{
    return node.type == "WeightedSelector";
}

bool ids_last_in(const std::filesystem::path& file)
{
    return lower_extension(file) != ".xml";
}

TreeDocument::TreeDocument(Documents& documents, OpenAsset& asset, const Project& project)
    : documents_(&documents), asset_(&asset), project_(&project)
{
    read();
    show_tree(main_tree());
}

void TreeDocument::refresh(bool force)
{
    if (force || asset_revision_ != asset_->revision()) {
        read();
    }
}

void TreeDocument::read()
{
    static const TreeDefinition no_tree;
    // It keeps the tree that was shown alive until the end.
    const std::shared_ptr<const TreeDescription> previous = std::move(description_);
    const TreeDefinition& shown = tree_ != nullptr ? *tree_ : no_tree;
    const std::size_t shown_index = previous ? static_cast<std::size_t>(tree_ - previous->trees.data()) : 0;

    asset_revision_ = asset_->revision();
    read_problems_ = {};
    TreeDescription description = asset_->is_text() ? read_xml_tree(asset_->text(), project_, read_problems_)
                                                    : read_bt_tree(asset_->document(), project_, read_problems_);
    if (own_tree(description, {}) == nullptr) {
        description.trees.emplace_back();
    }
    description_ = std::make_shared<const TreeDescription>(std::move(description));
    tree_ = own_tree(*description_, shown.name);
    if (tree_ == nullptr) {
        const std::vector<TreeDefinition>& trees = description_->trees;
        const bool renamed = shown_index < trees.size() && !trees[shown_index].included;
        tree_ = renamed ? &trees[shown_index] : own_tree(*description_, {});
    }
    shape_ = TreeShape(*tree_);

    NodeMap matches = match_nodes(shown, *tree_, is_free_form());
    for (NodeId& id : selection_) {
        id = matches[id];
    }
    std::erase(selection_, NodeId{0});
    check();
}

void TreeDocument::set_context(std::vector<NodeType> registered,
                               std::shared_ptr<const BlackboardDescription> blackboard)
{
    registered_ = std::move(registered);
    blackboard_ = std::move(blackboard);
    check();
}

void TreeDocument::check()
{
    ++revision_;
    TreeCheckOptions options{.blackboard = blackboard_.get()};
    if (registered_) {
        options.types = *registered_;
    }
    catalog_ = NodeCatalog(*description_, options.types.value_or(std::span<const NodeType>()),
                           is_free_form() ? NodeRules::CreatorEngine : NodeRules::BehaviorTreeCpp);
    problems_ = check_tree(*description_, options).problems;
    for (const Diagnostic& diagnostic : read_problems_) {
        problems_.push_back(place_problem(diagnostic, *description_));
    }
    std::ranges::stable_sort(problems_, std::greater(), [](auto& problem) { return problem.diagnostic.severity; });
}

std::string TreeDocument::main_tree() const
{
    if (!description_->main.empty()) {
        return description_->main;
    }
    const auto is_used = [&](const std::string& name) {
        return std::ranges::any_of(description_->trees, [&](const TreeDefinition& user) {
            return std::ranges::count(user.nodes, name, &TreeNode::subtree) != 0;
        });
    };
    const auto found =
        std::ranges::find_if(description_->trees, [&](auto& tree) { return !tree.included && !is_used(tree.name); });
    return found != description_->trees.end() ? found->name : own_tree(*description_, {})->name;
}

bool TreeDocument::show_tree(std::string_view name)
{
    const TreeDefinition* tree = own_tree(*description_, name);
    if (tree != nullptr && tree != tree_) {
        tree_ = tree;
        shape_ = TreeShape(*tree_);
        selection_.clear();
        ++revision_;
    }
    return tree != nullptr;
}

std::size_t TreeDocument::tree_index() const
{
    return static_cast<std::size_t>(
        std::count_if(description_->trees.data(), tree_, [](auto& tree) { return !tree.included; }));
}

bool TreeDocument::has_tree(std::string_view name) const
{
    return std::ranges::count(description_->trees, name, &TreeDefinition::name) != 0;
}

std::vector<const Diagnostic*> TreeDocument::problems_of(NodeId id) const
{
    std::vector<const Diagnostic*> found;
    for (const TreeProblem& problem : problems_) {
        if (problem.node == id && problem.tree == tree_->name) {
            found.push_back(&problem.diagnostic);
        }
    }
    return found;
}

const TreeNode* TreeDocument::selected() const
{
    return selection_.size() == 1 ? shape_.find(selection_.front()) : nullptr;
}

std::string TreeDocument::refusal(NodeSlot slot, std::span<const NodeId> moving) const
{
    const std::vector<NodeId> tops = shape_.topmost(moving);
    const TreeNode* parent = shape_.find(slot.parent);
    if (parent == nullptr) {
        return shape_.find(tree_->root) != nullptr || tops.size() > 1 ? "A tree has one root" : "";
    }
    if (std::ranges::any_of(tops, [&](NodeId top) { return shape_.holds(top, slot.parent); })) {
        return "A node cannot go below itself";
    }
    const auto staying = std::ranges::count_if(parent->children, [&](NodeId child) {
        return shape_.find(child) != nullptr && std::ranges::count(tops, child) == 0;
    });
    const std::size_t capacity = catalog_.capacity_of(*parent);
    if (static_cast<std::size_t>(staying) + std::max<std::size_t>(tops.size(), 1) > capacity) {
        return title_of(*parent) + (capacity == 0 ? " takes no children" : " takes one child");
    }
    return {};
}

bool TreeDocument::fits(std::optional<NodeSlot> slot, std::size_t count) const
{
    if (!slot) {
        return is_free_form();
    }
    const TreeNode* parent = shape_.find(slot->parent);
    return refusal(*slot).empty() && count <= (parent != nullptr ? catalog_.capacity_of(*parent) : 1);
}

std::optional<NodeSlot> TreeDocument::slot_near(NodeId id) const
{
    NodeSlot slot{shape_.find(id) != nullptr ? id : shape_.find(tree_->root) != nullptr ? tree_->root : 0};
    while (!refusal(slot).empty()) {
        slot = shape_.slot_of(slot.parent);
        if (slot.parent == 0) {
            return std::nullopt;
        }
        ++slot.position;
    }
    return slot;
}

Vec2 TreeDocument::position_near(std::optional<NodeSlot> slot) const
{
    const TreeNode* parent = shape_.find(slot ? slot->parent : 0);
    if (parent == nullptr) {
        return Vec2(0.0F);
    }
    if (const TreeNode* sibling = parent->children.empty() ? nullptr : shape_.find(parent->children.back())) {
        return sibling->position.value_or(Vec2(0.0F)) + Vec2(200, 0);
    }
    return parent->position.value_or(Vec2(0.0F)) + Vec2(0, 140);
}

} // namespace creator::studio::graphs
