#include "studio/ai/tree_graph.hpp"

#include "studio/graphs/panes.hpp"

#include <algorithm>
#include <utility>

namespace creator::studio::graphs {

void TreeGraph::draw(std::span<const PaletteEntry> palette, const LiveTree* live)
{
    lay_out();
    if (std::exchange(reveals_selection_, false) && !document_->selection().empty()) {
        if (const std::size_t item = document_->shape().index_of(document_->selection().front());
            item < boxes_.size()) {
            canvas_.reveal(boxes_[item]);
        }
    }
    canvas_.begin(bounds_of(boxes_));
    if (!layout_) {
        const auto zoom_for = [&](Direction way) {
            return canvas_.zoom_to_fit(bounds_of(automatic_boxes(way)).size());
        };
        const bool is_too_wide = zoom_for(Direction::Down) < std::min(zoom_for(Direction::Right), 0.9F);
        set_layout(is_too_wide ? Layout::LeftToRight : Layout::TopDown);
        return;
    }
    find_hovered();

    const std::vector<NodeMarks> all_marks = marks(live);
    draw_links(all_marks);
    const Box view = canvas_.view().grown(80);
    for (const bool tagged : {false, true}) {
        for (std::size_t item = 0; item < boxes_.size(); ++item) {
            if ((all_marks[item].tag != nullptr) == tagged && view.overlaps(boxes_[item])) {
                draw_node(canvas_, boxes_[item], *document_->shape().items()[item].node, looks_[item], all_marks[item]);
            }
        }
    }
    for (std::size_t item = 0; item < boxes_.size(); ++item) {
        if (looks_[item].takes_children && view.overlaps(boxes_[item])) {
            canvas_.disc(pin_of(item), item == hovered_pin_ ? 6 : 3.5F,
                         item == hovered_pin_ ? color::accent : color::dim);
        }
    }
    if (ImGui::GetTime() < refusal_until_) {
        canvas_.text(canvas_.view().low + 10 / canvas_.scale(), refusal_, color::amber,
                     Canvas::font_size / canvas_.zoom());
    }
    canvas_.hint(boxes_.empty()
                     ? "Pick a node from the palette to be the root"
                     : "A: add   Drag: move or link   Right button: pan, menu   Wheel: zoom   B: breakpoint");

    // What follows may edit the tree, so nothing after it may index the boxes.
    take_palette_drop(palette);
    lay_out();
    draw_tooltip();
    press();
    drag();
    draw_menu();
    draw_chooser(palette);
}

void TreeGraph::set_layout(Layout layout)
{
    layout_ = layout;
    revision_ = 0;
    canvas_.fit();
}

void TreeGraph::arrange()
{
    lay_out();
    std::vector<std::pair<NodeId, Vec2>> positions;
    for (const Box& box : automatic_boxes(Direction::Down)) {
        positions.emplace_back(id_at(positions.size()), box.low * Vec2(1, 1.5F));
    }
    document_->set_positions(positions);
    canvas_.fit();
}

void TreeGraph::show(NodeId id)
{
    document_->select({id});
    reveals_selection_ = true;
}

void TreeGraph::lay_out()
{
    if (std::exchange(revision_, document_->revision()) == document_->revision()) {
        return;
    }
    const auto& items = document_->shape().items();
    looks_.clear();
    for (const TreeShape::Item& item : items) {
        looks_.emplace_back(*document_, item);
    }
    boxes_ = automatic_boxes(direction());
    for (std::size_t item = 0; layout() == Layout::AsSaved && item < items.size(); ++item) {
        boxes_[item] = boxes_[item].moved(items[item].node->position.value_or(boxes_[item].low) - boxes_[item].low);
    }
    hovered_ = hovered_pin_ = TreeShape::none;
}

std::vector<Box> TreeGraph::automatic_boxes(Direction direction) const
{
    std::vector<Vec2> sizes(looks_.size());
    std::ranges::transform(looks_, sizes.begin(), &NodeLook::size);
    return lay_out_tree(document_->shape(), sizes, direction);
}

Direction TreeGraph::direction() const
{
    return layout() == Layout::LeftToRight ? Direction::Right : Direction::Down;
}

Vec2 TreeGraph::heading() const
{
    return direction() == Direction::Right ? Vec2(1, 0) : Vec2(0, 1);
}

Vec2 TreeGraph::pin_of(std::size_t item) const
{
    return boxes_[item].center() + boxes_[item].size() * heading() / 2.0F;
}

std::vector<NodeMarks> TreeGraph::marks(const LiveTree* live) const
{
    const TreeShape& shape = document_->shape();
    // The last takes what concerns no node that is shown.
    std::vector<NodeMarks> all(boxes_.size() + 1);
    const auto of = [&](NodeId id) -> NodeMarks& { return all[std::min(shape.index_of(id), boxes_.size())]; };
    for (const NodeId id : document_->selection()) {
        of(id).is_selected = true;
    }
    all[std::min(hovered_, boxes_.size())].is_hovered = true;
    const bool has_breakpoints = services_->debugger.breakpoint_count() != 0;
    for (std::size_t item = 0; has_breakpoints && item < boxes_.size(); ++item) {
        all[item].has_breakpoint = services_->debugger.has_breakpoint(document_->tree(), id_at(item));
    }
    if (live == nullptr || live->history.size() == 0) {
        // An agent that was just restored has no history, but is in the middle of its work.
        for (std::uint32_t placed = 0; live != nullptr && placed < live->ids.size(); ++placed) {
            if (live->agent.is_running(placed)) {
                of(live->id_of(placed)).activity.status = NodeStatus::Running;
            }
        }
        return all;
    }

    // A subtree that is used in several places shows the use that was ticked last.
    const std::vector<NodeActivity> activity = live->history.activity(live->tick);
    for (std::uint32_t placed = 0; placed < activity.size(); ++placed) {
        NodeActivity& shown = of(live->id_of(placed)).activity;
        if (activity[placed].status &&
            (!shown.status || activity[placed].age < shown.age || activity[placed].status == NodeStatus::Running)) {
            shown = activity[placed];
        }
    }
    const auto tag = [&](std::uint32_t placed, const char* text, ImU32 shade) {
        of(live->id_of(placed)).tag = text;
        of(live->id_of(placed)).tag_color = shade;
        of(live->id_of(placed)).tag_side = heading();
    };
    for (const TickNote& note : live->notes) {
        if (note.kind == TickNote::Kind::Abort && services_->workspace->is_paused()) {
            tag(note.node, "aborted", color::violet);
            tag(note.cause, "cause", color::text);
        } else if (note.kind == TickNote::Kind::Condition && services_->workspace->is_paused()) {
            tag(note.node, note.condition, color::teal);
        }
    }
    return all;
}

void TreeGraph::draw_links(std::span<const NodeMarks> marks) const
{
    const Box view = canvas_.view();
    for (const bool running : {false, true}) {
        for (std::size_t child = 0; child < boxes_.size(); ++child) {
            const TreeShape::Item& item = document_->shape().items()[child];
            const NodeActivity& activity = marks[child].activity;
            if (item.parent == TreeShape::none || (activity.status == NodeStatus::Running) != running) {
                continue;
            }
            const Vec2 from = pin_of(item.parent);
            const Vec2 to = boxes_[child].center() - boxes_[child].size() * heading() / 2.0F;
            if (!view.overlaps(Box::between(from, to).grown(20))) {
                continue;
            }
            const bool is_fresh = activity.status && activity.age == 0;
            canvas_.curve(from, to, heading(), is_fresh ? color_of(*activity.status) : with_alpha(color::dim, 0.6F),
                          running ? 3 : 1.5F);
            // Saved positions say nothing about the order of children.
            if (layout() == Layout::AsSaved && document_->shape().items()[item.parent].children.size() > 1) {
                canvas_.text(to + Vec2(6, -2), std::to_string(item.position + 1), color::dim, 13, {0, 1});
            }
        }
    }
}

void TreeGraph::draw_target(const DropTarget& target) const
{
    const ImU32 shade = target.refusal.empty() ? color::accent : color::red;
    if (target.gap) {
        canvas_.line(target.gap->from, target.gap->to, shade, 3);
    } else {
        canvas_.outline(boxes_[target.item].grown(3), shade, 2.5F, 7);
    }
    canvas_.text(canvas_.pointer() - Vec2(0, 14 / canvas_.scale()), target.refusal, color::red,
                 Canvas::font_size / canvas_.zoom(), {0.5F, 1});
}

void TreeGraph::draw_tooltip() const
{
    if (hovered_ == TreeShape::none || ImGui::IsAnyMouseDown()) {
        return;
    }
    const std::vector<const Diagnostic*> problems = document_->problems_of(id_at(hovered_));
    if (problems.empty() && canvas_.zoom() > 0.6F) {
        return;
    }
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(28));
    label(title_of(*document_->shape().items()[hovered_].node));
    for (const Diagnostic* problem : problems) {
        label(problem->message(), color_of(problem->severity));
    }
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

NodeId TreeGraph::id_at(std::size_t item) const
{
    return item < document_->shape().items().size() ? document_->shape().items()[item].node->id : 0;
}

bool TreeGraph::is_selected(NodeId id) const
{
    return std::ranges::count(document_->selection(), id) != 0;
}

} // namespace creator::studio::graphs
