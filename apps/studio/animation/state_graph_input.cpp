#include "editing/animation/state_layout.hpp"
#include "studio/animation/state_graph.hpp"
#include "studio/graphs/panes.hpp"

#include <algorithm>

namespace creator::studio::graphs {

void StateGraph::press()
{
    if (!canvas_.was_pressed()) {
        return;
    }
    if (drag_ == Drag::Link && links_by_click_) {
        link_to(hovered_.state);
        return;
    }
    *selection_ = hovered_;
    links_by_click_ = false;
    if (hovered_.state < 0 && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        add_state(canvas_.pointer());
    } else if (hovered_.state >= 0 && hovered_.transition < 0) {
        drag_ = is_on_handle_ ? Drag::Link : Drag::State;
        grip_ = canvas_.pointer() - centers_[hovered_.state];
    }
}

void StateGraph::drag()
{
    const int state = selection_->state;
    if (drag_ != Drag::None && (key_pressed(NamedKey::Escape) || state < 0 || state >= std::ssize(centers_))) {
        drag_ = Drag::None;
        revision_ = 0;
    }
    const bool released = !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (drag_ == Drag::Link) {
        canvas_.line(exit_point(box_of(state), centers_[state], canvas_.pointer() - centers_[state] + 0.01F),
                     canvas_.pointer(), color::accent, 2);
        if (released && !links_by_click_) {
            // Letting go on the handle itself is a click, and no wish for a loop.
            link_to(hovered_.state == state && is_on_handle_ ? -1 : hovered_.state);
        }
    } else if (drag_ == Drag::State && released) {
        drag_ = Drag::None;
        // The file changes once, at the end: each change of a scene builds its world again.
        if (centers_ != document_->positions(layer_)) {
            document_->set_positions(layer_, centers_);
        }
    } else if (drag_ == Drag::State && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        centers_[state] = glm::round((canvas_.pointer() - grip_) / 2.0F) * 2.0F;
        place_arrows();
    }
}

void StateGraph::link_to(int destination)
{
    drag_ = Drag::None;
    if (document_->add_transition(*selection_, destination)) {
        selection_->transition = static_cast<int>(document_->state(*selection_)->transitions.size()) - 1;
    }
}

void StateGraph::add_state(std::optional<Vec2> position, bool is_any)
{
    const int layer = selection_->layer;
    if (position) {
        // The state must appear under the pointer.
        canvas_.stop_fitting();
    } else {
        const std::vector<Vec2> centers = document_->positions(layer);
        AnimatorLayer grown = *document_->layer({layer});
        grown.states.emplace_back();
        position = lay_out_states(grown, std::vector<std::optional<Vec2>>(centers.begin(), centers.end())).back();
    }
    if (document_->add_state(layer, *position, is_any)) {
        *selection_ = {layer, static_cast<int>(document_->layer({layer})->states.size()) - 1};
        canvas_.reveal(Box::around(*position, state_size));
    }
}

void StateGraph::arrange()
{
    document_->set_positions(selection_->layer, lay_out_states(*document_->layer(*selection_)));
    canvas_.fit();
}

void StateGraph::remove_selection()
{
    if (selection_->transition >= 0) {
        document_->remove_transition(*selection_);
        selection_->transition = -1;
    } else if (document_->remove_state(*selection_)) {
        selection_->state = -1;
    }
}

void StateGraph::take_shortcuts()
{
    if (shortcut(NamedKey::Delete)) {
        remove_selection();
    } else if (shortcut('D', Modifier::Control)) {
        document_->duplicate_state(*selection_);
    } else if (shortcut('A')) {
        add_state(canvas_.is_hovered() && hovered_.state < 0 ? std::optional(canvas_.pointer()) : std::nullopt);
    } else if (shortcut('F')) {
        fit();
    }
}

void StateGraph::draw_menu()
{
    if (canvas_.wants_menu()) {
        *selection_ = hovered_;
        drag_ = Drag::None;
        menu_point_ = canvas_.pointer();
        ImGui::OpenPopup("menu");
    }
    if (!begin_menu("menu")) {
        return;
    }
    if (selection_->state < 0) {
        const bool has_any = std::ranges::any_of(document_->layer({layer_})->states, &AnimatorState::is_any);
        if (ImGui::MenuItem("Add state", "A")) {
            add_state(menu_point_);
        }
        if (ImGui::MenuItem("Add any-state", nullptr, false, !has_any)) {
            add_state(menu_point_, true);
        }
    } else if (const AnimatorState* state = document_->state(*selection_);
               state != nullptr && selection_->transition < 0) {
        const bool is_ordinary = !state->is_any;
        if (ImGui::MenuItem("Add transition")) {
            drag_ = Drag::Link;
            links_by_click_ = true;
        }
        if (ImGui::MenuItem("Start here", nullptr, false, is_ordinary)) {
            document_->make_initial(*selection_);
        }
        if (ImGui::MenuItem("Duplicate", "Ctrl+D", false, is_ordinary)) {
            document_->duplicate_state(*selection_);
        }
    }
    if (selection_->state >= 0 && ImGui::MenuItem("Delete", "Del")) {
        remove_selection();
    }
    ImGui::EndPopup();
}

} // namespace creator::studio::graphs
