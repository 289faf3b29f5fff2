#include "studio/ai/tree_graph.hpp"
#include "studio/graphs/panes.hpp"

#include <algorithm>
#include <utility>

namespace creator::studio::graphs {
namespace {

constexpr const char* no_room = "There is no room there: wrap the node in a Sequence or a Fallback first";

} // namespace

NodeId TreeGraph::selected_id() const
{
    return document_->selection().empty() ? 0 : document_->selection().back();
}

void TreeGraph::report(bool done, std::string refusal)
{
    reveals_selection_ = done;
    refusal_ = done ? "" : std::move(refusal);
    refusal_until_ = ImGui::GetTime() + 4;
}

void TreeGraph::add(const PaletteEntry& entry)
{
    const std::optional<NodeSlot> slot = document_->slot_near(selected_id());
    report(slot && document_->add(entry, slot), no_room);
}

void TreeGraph::ask(const Request& request)
{
    if (request.choice == Choice::Add && !request.slot && !request.position) {
        report(false, no_room);
        return;
    }
    request_ = request;
    opens_chooser_ = true;
}

void TreeGraph::copy_selection()
{
    if (!document_->selection().empty()) {
        services_->clipboard = document_->copy(document_->selection());
    }
}

void TreeGraph::paste()
{
    const std::optional<NodeSlot> slot = document_->slot_near(selected_id());
    report(slot && document_->paste(services_->clipboard, slot),
           services_->clipboard.items.empty() ? "No nodes have been copied" : no_room);
}

void TreeGraph::duplicate()
{
    const std::vector<NodeId> tops = document_->shape().topmost(document_->selection());
    if (!tops.empty()) {
        const NodeSlot own = document_->shape().slot_of(tops.back());
        report(document_->paste(document_->copy(tops), NodeSlot{own.parent, own.position + 1}), no_room);
    }
}

void TreeGraph::toggle_breakpoint()
{
    TreeDebugger& debugger = services_->debugger;
    for (const NodeId id : document_->selection()) {
        const bool was_set = debugger.has_breakpoint(document_->tree(), id);
        for (const BreakOn event : {BreakOn::Start, BreakOn::Success, BreakOn::Failure, BreakOn::Abort}) {
            debugger.set_breakpoint(document_->tree(), id, event, !was_set && event == BreakOn::Start);
        }
    }
}

void TreeGraph::open_subtree(const TreeNode& node)
{
    const std::vector<TreeDefinition>& trees = document_->description()->trees;
    if (const auto tree = std::ranges::find(trees, node.subtree, &TreeDefinition::name);
        !node.subtree.empty() && tree != trees.end()) {
        services_->go_to(*tree, 0);
    }
}

void TreeGraph::walk(NamedKey key)
{
    const TreeShape& shape = document_->shape();
    const TreeNode* node = shape.find(selected_id());
    if (node == nullptr) {
        show(document_->tree().root);
        return;
    }
    const bool is_forward = key == NamedKey::Right || key == NamedKey::Down;
    const bool is_along = (key == NamedKey::Left || key == NamedKey::Right) == (direction() == Direction::Right);
    const NodeSlot slot = shape.slot_of(node->id);
    NodeId next = 0;
    if (is_along) {
        next = !is_forward ? slot.parent : node->children.empty() ? 0 : node->children.front();
    } else if (ImGui::GetIO().KeyCtrl) {
        report(document_->shift(node->id, is_forward), "");
    } else if (const TreeNode* parent = shape.find(slot.parent)) {
        const std::size_t position = is_forward ? slot.position + 1 : slot.position - 1;
        next = position < parent->children.size() ? parent->children[position] : 0;
    }
    if (next != 0 && shape.find(next) != nullptr) {
        show(next);
    }
}

void TreeGraph::take_shortcuts()
{
    const bool cuts = shortcut('X', Modifier::Control);
    if (cuts || shortcut('C', Modifier::Control)) {
        copy_selection();
    }
    if (cuts || shortcut(NamedKey::Delete)) {
        document_->remove(document_->selection());
    } else if (shortcut('V', Modifier::Control)) {
        paste();
    } else if (shortcut('D', Modifier::Control)) {
        duplicate();
    } else if (shortcut('A')) {
        ask({.slot = document_->slot_near(selected_id())});
    } else if (shortcut('W') && document_->selected() != nullptr) {
        ask({.choice = Choice::Wrap, .node = selected_id()});
    } else if (shortcut('R') && document_->selected() != nullptr) {
        ask({.choice = Choice::Replace, .node = selected_id()});
    } else if (shortcut('B')) {
        toggle_breakpoint();
    } else if (shortcut('F')) {
        fit();
    }
    for (const NamedKey key : {NamedKey::Up, NamedKey::Down, NamedKey::Left, NamedKey::Right}) {
        if (!ImGui::GetIO().WantTextInput && key_pressed(key)) {
            walk(key);
        }
    }
}

void TreeGraph::draw_menu()
{
    if (canvas_.wants_menu()) {
        if (const NodeId id = id_at(hovered_); !is_selected(id)) {
            document_->select(id != 0 ? std::vector{id} : std::vector<NodeId>());
        }
        menu_point_ = canvas_.pointer();
        ImGui::OpenPopup("menu");
    }
    if (!begin_menu("menu")) {
        return;
    }
    const bool has_selection = !document_->selection().empty();
    if (ImGui::MenuItem("Add node...", "A")) {
        const bool is_loose = !has_selection && layout() == Layout::AsSaved && !boxes_.empty();
        ask(is_loose ? Request{.position = menu_point_} : Request{.slot = document_->slot_near(selected_id())});
    }
    // An edit replaces the description, in which the node lives.
    const std::shared_ptr<const TreeDescription> kept = document_->description();
    if (const TreeNode* node = document_->selected()) {
        draw_node_menu(*node);
    }
    ImGui::Separator();
    const bool cuts = ImGui::MenuItem("Cut", "Ctrl+X", false, has_selection);
    if (ImGui::MenuItem("Copy", "Ctrl+C", false, has_selection) || cuts) {
        copy_selection();
    }
    if (ImGui::MenuItem("Paste", "Ctrl+V", false, !services_->clipboard.items.empty())) {
        paste();
    }
    if (ImGui::MenuItem("Duplicate", "Ctrl+D", false, has_selection)) {
        duplicate();
    }
    if (ImGui::MenuItem("Delete", "Del", false, has_selection) || cuts) {
        document_->remove(document_->selection());
    }
    ImGui::EndPopup();
}

void TreeGraph::draw_node_menu(const TreeNode& node)
{
    const NodeId id = node.id;
    const bool is_linked = document_->shape().slot_of(id).parent != 0;
    if (ImGui::MenuItem("Wrap in...", "W")) {
        ask({.choice = Choice::Wrap, .node = id});
    }
    if (ImGui::MenuItem("Change type...", "R")) {
        ask({.choice = Choice::Replace, .node = id});
    }
    if (!node.subtree.empty() && ImGui::MenuItem("Open subtree")) {
        open_subtree(node);
    }
    if (ImGui::MenuItem("Breakpoint", "B", services_->debugger.has_breakpoint(document_->tree(), id))) {
        toggle_breakpoint();
    }
    ImGui::Separator();
    const bool runs_down = direction() == Direction::Right;
    if (ImGui::MenuItem("Move earlier", runs_down ? "Ctrl+Up" : "Ctrl+Left", false, is_linked)) {
        document_->shift(id, false);
    }
    if (ImGui::MenuItem("Move later", runs_down ? "Ctrl+Down" : "Ctrl+Right", false, is_linked)) {
        document_->shift(id, true);
    }
    if (document_->is_free_form() && ImGui::MenuItem("Unlink", nullptr, false, is_linked)) {
        document_->move({&id, 1}, std::nullopt);
    }
    if (document_->is_free_form() && ImGui::MenuItem("Make root", nullptr, false, id != document_->tree().root)) {
        document_->make_root(id);
    }
    if (ImGui::MenuItem("Delete, keeping children", nullptr, false, !node.children.empty())) {
        report(document_->dissolve(id), "Its place has no room for all of its children");
    }
}

void TreeGraph::draw_chooser(std::span<const PaletteEntry> palette)
{
    if (std::exchange(opens_chooser_, false)) {
        ImGui::OpenPopup("chooser");
        chooser_.start_typing();
    }
    ImGui::SetNextWindowSize({em(17), em(22)});
    if (!begin_menu("chooser")) {
        return;
    }
    const TreeNode* node = document_->shape().find(request_.node);
    const std::size_t children = request_.choice == Choice::Wrap ? 1 : node != nullptr ? node->children.size() : 0;
    const std::optional<PaletteEntry> entry = chooser_.draw(
        palette, [&](const PaletteEntry& offer) { return document_->catalog().capacity_of(offer.node) >= children; });
    if (entry && request_.choice == Choice::Add) {
        report(document_->add(*entry, request_.slot, request_.position), no_room);
    } else if (entry && request_.choice == Choice::Wrap) {
        report(document_->wrap(request_.node, *entry), "");
    } else if (entry) {
        document_->set_type(request_.node, *entry);
    }
    if (entry) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace creator::studio::graphs
