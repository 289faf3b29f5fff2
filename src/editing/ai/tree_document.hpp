#pragma once

#include "editing/ai/node_catalog.hpp"
#include "editing/ai/tree_shape.hpp"
#include "editing/documents.hpp"

#include <functional>
#include <memory>
#include <optional>

namespace creator::studio::graphs {

/// Copied subtrees, for a file of either format.
struct NodeClipping {
    struct Item {
        TreeNode node;
        NodeRecord record;
        /// The index of an earlier item, or `TreeShape::none`.
        std::size_t parent = TreeShape::none;
        float weight = 1;
    };

    std::vector<Item> items;
};

/// An open tree file as its editor sees it: one of its trees, the selected nodes, the mistakes, and the edits.
/// Each edit is one step of the history. One that gives false has changed nothing.
/// Edits and `refresh` invalidate references to nodes.
class TreeDocument {
public:
    TreeDocument(Documents& documents, OpenAsset& asset, const Project& project);

    /// Follows undo and other programs. `force` also reads included files again.
    void refresh(bool force = false);
    /// What mistakes are found against. Until this is called, unknown types pass.
    void set_context(std::vector<NodeType> registered, std::shared_ptr<const BlackboardDescription> blackboard);

    [[nodiscard]] OpenAsset& asset() const { return *asset_; }
    /// Grows whenever anything below changes, but for the selection.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] const std::shared_ptr<const TreeDescription>& description() const { return description_; }
    [[nodiscard]] const TreeDefinition& tree() const { return *tree_; }
    /// The tree that a component plays.
    [[nodiscard]] std::string main_tree() const;
    /// False unless the file itself holds that tree.
    bool show_tree(std::string_view name);
    [[nodiscard]] const TreeShape& shape() const { return shape_; }
    [[nodiscard]] const NodeCatalog& catalog() const { return catalog_; }
    /// Of the whole file, errors first.
    [[nodiscard]] const std::vector<TreeProblem>& problems() const { return problems_; }
    [[nodiscard]] std::vector<const Diagnostic*> problems_of(NodeId id) const;
    /// Only .bt files keep positions, and nodes that nothing links to.
    [[nodiscard]] bool is_free_form() const { return !asset_->is_text(); }

    [[nodiscard]] const std::vector<NodeId>& selection() const { return selection_; }
    void select(std::vector<NodeId> ids) { selection_ = std::move(ids); }
    /// The selected node, if it is the only one.
    [[nodiscard]] const TreeNode* selected() const;

    /// Why a slot cannot take these nodes, or a new one if there are none. Empty if it can.
    [[nodiscard]] std::string refusal(NodeSlot slot, std::span<const NodeId> moving = {}) const;
    /// Where a new node goes: under this one if it has room, else after it or an ancestor. With 0, under the root.
    [[nodiscard]] std::optional<NodeSlot> slot_near(NodeId id) const;

    // These select what they make or move. Without a slot, a node stays unlinked.

    bool add(const PaletteEntry& entry, std::optional<NodeSlot> slot, std::optional<Vec2> position = {});
    /// Puts a new node between a node and its parent.
    bool wrap(NodeId id, const PaletteEntry& entry);
    bool move(std::span<const NodeId> ids, std::optional<NodeSlot> slot);
    /// Moves a node one place among its siblings.
    bool shift(NodeId id, bool later);
    [[nodiscard]] NodeClipping copy(std::span<const NodeId> ids) const;
    bool paste(const NodeClipping& clipping, std::optional<NodeSlot> slot);
    /// Removes whole subtrees.
    bool remove(std::span<const NodeId> ids);
    /// Removes one node, whose children take its place.
    bool dissolve(NodeId id);
    /// Removes a node's links to nodes that do not exist.
    bool remove_dangling_links(NodeId id);
    bool make_root(NodeId id);

    // Repeats of these within one gesture are one step.

    bool set_type(NodeId id, const PaletteEntry& entry);
    bool set_label(NodeId id, std::string_view label);
    bool set_port(NodeId id, std::string_view port, std::optional<std::string_view> text);
    bool set_weight(NodeId child, float weight);
    bool set_positions(std::span<const std::pair<NodeId, Vec2>> positions);

    // For XML files, which hold several trees.

    bool add_tree();
    bool rename_tree(const std::string& name);
    bool remove_tree();
    bool make_main_tree();

private:
    class Edit;

    bool edit(std::string label, const std::function<void(Edit&)>& change, bool merge = false);
    bool edit_xml(std::string label, const std::function<void(XmlTreeWriter&)>& change, bool merge = false);
    void read();
    void check();
    [[nodiscard]] std::size_t tree_index() const;
    [[nodiscard]] bool has_tree(std::string_view name) const;
    [[nodiscard]] bool fits(std::optional<NodeSlot> slot, std::size_t count) const;
    [[nodiscard]] Vec2 position_near(std::optional<NodeSlot> slot) const;

    Documents* documents_;
    OpenAsset* asset_;
    const Project* project_;
    std::optional<std::vector<NodeType>> registered_;
    std::shared_ptr<const BlackboardDescription> blackboard_;

    std::uint64_t asset_revision_ = 0;
    std::uint64_t revision_ = 0;
    std::shared_ptr<const TreeDescription> description_;
    Diagnostics read_problems_;
    const TreeDefinition* tree_ = nullptr;
    TreeShape shape_;
    NodeCatalog catalog_;
    std::vector<TreeProblem> problems_;
    std::vector<NodeId> selection_;
};

/// The weight of a child, by its position.
[[nodiscard]] float weight_at(const TreeNode& parent, std::size_t position);
[[nodiscard]] bool is_weighted(const TreeNode& node);
/// Whether nodes keep their ids when the file is edited.
[[nodiscard]] bool ids_last_in(const std::filesystem::path& file);

} // namespace creator::studio::graphs
