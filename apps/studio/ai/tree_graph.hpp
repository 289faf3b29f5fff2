#pragma once

#include "editing/ai/drop_target.hpp"
#include "studio/ai/node_look.hpp"
#include "studio/ai/palette.hpp"
#include "studio/ai/tree_context.hpp"
#include "studio/widgets/widgets.hpp"

namespace creator::studio::graphs {

/// Draws a tree as a graph, and turns the mouse and keys on it into edits.
class TreeGraph {
public:
    enum class Layout : std::uint8_t { LeftToRight, TopDown, AsSaved };

    TreeGraph(TreeServices& services, TreeDocument& document) : services_(&services), document_(&document) {}

    /// Fills the current window. `live` may be null.
    void draw(std::span<const PaletteEntry> palette, const LiveTree* live);
    void take_shortcuts();

    /// Until it is set, the automatic layout that shows the tree larger.
    [[nodiscard]] Layout layout() const { return layout_.value_or(Layout::TopDown); }
    void set_layout(Layout layout);
    /// Saves the top-down layout as the nodes' positions.
    void arrange();
    void fit() { canvas_.fit(); }
    [[nodiscard]] float zoom() const { return canvas_.zoom(); }
    /// Selects a node and brings it into view.
    void show(NodeId id);
    /// Adds a node at the selection.
    void add(const PaletteEntry& entry);

private:
    enum class Drag : std::uint8_t { None, Nodes, Link, Area };
    enum class Choice : std::uint8_t { Add, Wrap, Replace };

    /// What the pop-up palette is open for.
    struct Request {
        Choice choice = Choice::Add;
        NodeId node = 0;
        std::optional<NodeSlot> slot;
        std::optional<Vec2> position;
    };

    // Painting
    void lay_out();
    [[nodiscard]] std::vector<Box> automatic_boxes(Direction direction) const;
    [[nodiscard]] Direction direction() const;
    [[nodiscard]] Vec2 heading() const;
    [[nodiscard]] Vec2 pin_of(std::size_t item) const;
    [[nodiscard]] std::vector<NodeMarks> marks(const LiveTree* live) const;
    void draw_links(std::span<const NodeMarks> marks) const;
    void draw_target(const DropTarget& target) const;
    void draw_tooltip() const;

    // Dragging
    void find_hovered();
    void press();
    void drag();
    void drag_nodes(bool released);
    void drag_link(bool released);
    void drag_area(bool released);
    void take_palette_drop(std::span<const PaletteEntry> palette);
    [[nodiscard]] NodeId id_at(std::size_t item) const;
    [[nodiscard]] bool is_selected(NodeId id) const;

    // Commands
    void draw_menu();
    void draw_node_menu(const TreeNode& node);
    void draw_chooser(std::span<const PaletteEntry> palette);
    void ask(const Request& request);
    void copy_selection();
    void paste();
    void duplicate();
    void toggle_breakpoint();
    void open_subtree(const TreeNode& node);
    void walk(NamedKey key);
    void report(bool done, std::string refusal);
    [[nodiscard]] NodeId selected_id() const;

    TreeServices* services_;
    TreeDocument* document_;
    Canvas canvas_;
    std::optional<Layout> layout_;
    /// The document's revision that `looks_` and `boxes_` show. Each has one for each item of its shape.
    std::uint64_t revision_ = 0;
    std::vector<NodeLook> looks_;
    std::vector<Box> boxes_;
    bool reveals_selection_ = false;

    std::size_t hovered_ = TreeShape::none;
    std::size_t hovered_pin_ = TreeShape::none;
    Drag drag_ = Drag::None;
    NodeId dragged_ = 0;
    Vec2 drag_start_{0.0F};
    bool has_moved_ = false;

    Palette chooser_;
    Request request_;
    bool opens_chooser_ = false;
    Vec2 menu_point_{0.0F};
    /// Why the last command did nothing, and until when to say so.
    std::string refusal_;
    double refusal_until_ = 0;
};

} // namespace creator::studio::graphs
