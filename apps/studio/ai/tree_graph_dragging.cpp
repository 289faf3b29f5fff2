#include "studio/ai/tree_graph.hpp"
#include "studio/graphs/panes.hpp"

#include <algorithm>
#include <cstring>

namespace creator::studio::graphs {

void TreeGraph::find_hovered()
{
    hovered_ = hovered_pin_ = TreeShape::none;
    const bool is_over = canvas_.is_hovered();
    const Vec2 pointer = canvas_.pointer();
    for (std::size_t item = 0; is_over && item < boxes_.size(); ++item) {
        if (boxes_[item].contains(pointer)) {
            hovered_ = item;
        }
        if (drag_ == Drag::None && looks_[item].takes_children && glm::distance(pin_of(item), pointer) < 8) {
            hovered_pin_ = item;
        }
    }
}

void TreeGraph::press()
{
    if (!canvas_.was_pressed()) {
        return;
    }
    drag_start_ = canvas_.pointer();
    has_moved_ = false;
    dragged_ = id_at(hovered_pin_ != TreeShape::none ? hovered_pin_ : hovered_);
    drag_ = hovered_pin_ != TreeShape::none ? Drag::Link : dragged_ != 0 ? Drag::Nodes : Drag::Area;
    if (drag_ == Drag::Link) {
        return;
    }
    std::vector<NodeId> selection = document_->selection();
    if (!ImGui::GetIO().KeyCtrl && !is_selected(dragged_)) {
        selection.clear();
    }
    if (dragged_ != 0 && !is_selected(dragged_)) {
        selection.push_back(dragged_);
    } else if (ImGui::GetIO().KeyCtrl) {
        std::erase(selection, dragged_);
    }
    document_->select(std::move(selection));

    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && dragged_ != 0) {
        drag_ = Drag::None;
        open_subtree(*document_->shape().find(dragged_));
    }
}

void TreeGraph::drag()
{
    const bool released = !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    has_moved_ = has_moved_ || ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    if (key_pressed(NamedKey::Escape) || (drag_ != Drag::Area && document_->shape().find(dragged_) == nullptr)) {
        drag_ = Drag::None;
    }
    if (drag_ == Drag::Link) {
        drag_link(released);
    } else if (drag_ == Drag::Area && has_moved_) {
        drag_area(released);
    } else if (drag_ == Drag::Nodes && has_moved_) {
        drag_nodes(released);
    } else if (drag_ == Drag::Nodes && released && !ImGui::GetIO().KeyCtrl) {
        document_->select({dragged_});
    }
    if (released) {
        drag_ = Drag::None;
    }
}

void TreeGraph::drag_nodes(bool released)
{
    const TreeShape& shape = document_->shape();
    const std::vector<NodeId> moving = document_->selection();
    const Vec2 offset = canvas_.pointer() - drag_start_;
    const std::optional<DropTarget> target =
        find_drop_target(*document_, boxes_, direction(), canvas_.pointer(), moving);
    // With saved positions a drag places nodes, unless it ends right on another.
    const bool links = target && (layout() != Layout::AsSaved || boxes_[target->item].contains(canvas_.pointer()));

    std::vector<std::pair<NodeId, Vec2>> positions;
    for (const NodeId top : shape.topmost(moving)) {
        for (std::size_t item = shape.index_of(top); item < shape.items()[shape.index_of(top)].end; ++item) {
            positions.emplace_back(id_at(item), boxes_[item].low + offset);
            canvas_.outline(boxes_[item].moved(offset), with_alpha(color::accent, 0.6F));
        }
    }
    if (links) {
        draw_target(*target);
    }
    if (released && links) {
        report(document_->move(moving, target->slot), target->refusal);
    } else if (released && layout() == Layout::AsSaved) {
        document_->set_positions(positions);
    }
}

void TreeGraph::drag_link(bool released)
{
    const NodeSlot slot{dragged_};
    const NodeId child = id_at(hovered_);
    const bool has_child = has_moved_ && child != 0 && child != dragged_;
    const std::string refusal = document_->refusal(slot, {&child, has_child ? 1U : 0U});
    canvas_.curve(pin_of(document_->shape().index_of(dragged_)), canvas_.pointer(), heading(), color::accent, 2);
    if (has_child) {
        draw_target({.slot = slot, .item = hovered_, .refusal = refusal});
    }
    if (released && has_child) {
        report(document_->move({&child, 1}, slot), refusal);
    } else if (released && !refusal.empty()) {
        report(false, refusal);
    } else if (released) {
        const bool is_placed = has_moved_ && layout() == Layout::AsSaved;
        ask({.slot = slot, .position = is_placed ? std::optional(canvas_.pointer()) : std::nullopt});
    }
}

void TreeGraph::drag_area(bool released)
{
    const Box area = Box::between(drag_start_, canvas_.pointer());
    canvas_.fill(area, with_alpha(color::accent, 0.12F), 0);
    canvas_.outline(area, color::accent, 1, 0);
    std::vector<NodeId> selection = document_->selection();
    for (std::size_t item = 0; released && item < boxes_.size(); ++item) {
        if (area.overlaps(boxes_[item]) && !is_selected(id_at(item))) {
            selection.push_back(id_at(item));
        }
    }
    document_->select(std::move(selection));
}

void TreeGraph::take_palette_drop(std::span<const PaletteEntry> palette)
{
    if (!ImGui::BeginDragDropTarget()) {
        return;
    }
    const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(Palette::payload, ImGuiDragDropFlags_AcceptPeekOnly);
    std::size_t index = palette.size();
    if (payload != nullptr) {
        std::memcpy(&index, payload->Data, sizeof index);
    }
    const std::optional<DropTarget> target = find_drop_target(*document_, boxes_, direction(), canvas_.pointer());
    if (index < palette.size() && target) {
        draw_target(*target);
    }
    if (index < palette.size() && payload->IsDelivery()) {
        if (target) {
            report(document_->add(palette[index], target->slot), target->refusal);
        } else if (layout() == Layout::AsSaved && !boxes_.empty()) {
            document_->add(palette[index], std::nullopt, canvas_.pointer());
        } else {
            add(palette[index]);
        }
        ImGui::SetWindowFocus();
    }
    ImGui::EndDragDropTarget();
}

} // namespace creator::studio::graphs
