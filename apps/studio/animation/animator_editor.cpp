#include "studio/animation/animator_editor.hpp"

#include "editing/animation/live_animator.hpp"
#include "studio/animation/controller_forms.hpp"
#include "studio/animation/state_graph.hpp"
#include "studio/graphs/panes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace creator::studio::graphs {
namespace {

class AnimatorEditor final : public Editor {
public:
    AnimatorEditor(Workspace& workspace, OpenAsset& asset, std::optional<AnimatorPlace> place)
        : workspace_(&workspace), document_(workspace.documents(), asset, std::move(place))
    {
    }

    [[nodiscard]] std::string title() const override
    {
        const std::string file = document_.asset().name();
        return document_.place() ? fmt::format("{} ({})", document_.place()->name, file) : file;
    }
    [[nodiscard]] std::vector<OpenAsset*> assets() const override { return {&document_.asset()}; }

    void draw() override
    {
        comes_to_front(drawn_in_frame_);
        document_.refresh();
        if (!document_.exists()) {
            placeholder("This Animator is no longer in its file. Undo brings it back.");
            return;
        }
        if (mend_selection() && has_keyboard()) {
            graph_.take_shortcuts();
        }
        const std::vector<Animator*> users = animators_of(*workspace_, document_);
        Animator* shown = selected_animator(*workspace_, users);
        shown = shown != nullptr || users.empty() ? shown : users.front();
        Animator* playing = workspace_->is_playing() ? shown : nullptr;
        const std::vector<std::string> clips = known_clips(shown);

        draw_toolbar();
        if (playing != nullptr) {
            draw_live_status(*playing);
        }
        panes_.draw([&] { draw_main(clips, playing); }, [&] { draw_controller_part(document_, selection_, clips); },
                    [&] { draw_parameters(*workspace_, document_, playing); });
    }

private:
    /// An undo may have removed what was selected. False if there is no layer to select.
    bool mend_selection()
    {
        const auto layers = static_cast<int>(document_.controller().layers.size());
        if (document_.layer(selection_) == nullptr) {
            selection_ = {std::min(std::max(selection_.layer, 0), layers - 1)};
        }
        selection_.state = document_.state(selection_) != nullptr ? selection_.state : -1;
        selection_.transition = document_.transition(selection_) != nullptr ? selection_.transition : -1;
        return layers != 0;
    }

    /// The file's clips, then those that only the model of an animator that plays it has.
    [[nodiscard]] std::vector<std::string> known_clips(const Animator* animator) const
    {
        std::vector<std::string> names = document_.clip_names();
        if (animator != nullptr) {
            const AnimatorSetup& setup = setup_of(*animator->program());
            for (std::size_t i = names.size(); i < setup.clips.size(); ++i) {
                names.push_back(setup.clips[i].name);
            }
            for (std::size_t i = names.size(); setup.model && i < setup.model->clips.size(); ++i) {
                names.push_back(setup.model->clips[i].name);
            }
        }
        return names;
    }

    void draw_toolbar()
    {
        ImGui::AlignTextToFramePadding();
        label("Layers", color::dim);
        for (int layer = 0; layer < std::ssize(document_.controller().layers); ++layer) {
            ImGui::SameLine(0, layer == 0 ? -1 : 2);
            const std::string text = fmt::format("{}###{}", document_.controller().layers[layer].name, layer);
            if (toggle_button(text.c_str(), layer == selection_.layer)) {
                selection_ = {layer};
            }
        }
        ImGui::SameLine();
        if (ImGui::Button("Add layer") && document_.add_layer()) {
            selection_ = {static_cast<int>(document_.controller().layers.size()) - 1};
        }
        ImGui::BeginDisabled(!mend_selection());
        ImGui::SameLine(0, em(1));
        if (ImGui::Button("Add state")) {
            graph_.add_state();
        }
        ImGui::SameLine();
        if (ImGui::Button("Arrange")) {
            graph_.arrange();
        }
        ImGui::SameLine();
        if (ImGui::Button("Fit")) {
            graph_.fit();
        }
        ImGui::EndDisabled();
    }

    void draw_live_status(const Animator& animator)
    {
        if (!mend_selection()) {
            return;
        }
        const LayerStatus status = status_in(animator, document_.controller(), selection_.layer);
        std::string text(workspace_->world().name(animator.entity()));
        if (const AnimatorState* state = document_.state({selection_.layer, status.state})) {
            text += fmt::format(": {} at {:.0f}%", state->name, status.progress * 100);
        }
        if (const AnimatorState* previous = document_.state({selection_.layer, status.previous_state});
            previous != nullptr && status.blend < 1) {
            text += fmt::format(", {:.0f}% blended in from {}", status.blend * 100, previous->name);
        }
        ImGui::SameLine(0, em(1));
        if (document_.asset().is_dirty()) {
            label("Save (Ctrl+S) to play your edits.", color::dim);
            ImGui::SameLine();
        }
        label(text, color::amber);
    }

    void draw_main(std::span<const std::string> clips, const Animator* playing)
    {
        if (!mend_selection()) {
            placeholder("There are no layers yet. Add one to give the animator states.");
            return;
        }
        const std::size_t rows = std::min<std::size_t>(document_.problems().size(), 3);
        const float list_height = static_cast<float>(rows) * ImGui::GetTextLineHeightWithSpacing();
        const LayerStatus status =
            playing != nullptr ? status_in(*playing, document_.controller(), selection_.layer) : LayerStatus();
        pane("graph", {0, -list_height}, [&] { graph_.draw(clips, status); }, fixed_pane);
        if (rows != 0) {
            pane("problems", Vec2(0.0F), [&] {
                for (const ControllerProblem& problem : document_.problems()) {
                    if (problem_row(problem.diagnostic) && problem.part.layer >= 0) {
                        selection_ = problem.part;
                    }
                }
            });
        }
    }

    Workspace* workspace_;
    ControllerDocument document_;
    ControllerPart selection_{0};
    StateGraph graph_{document_, selection_};
    SidePanes panes_;
    int drawn_in_frame_ = -2;
};

} // namespace

std::unique_ptr<Editor> make_animator_editor(Workspace& workspace, OpenAsset& asset, std::optional<AnimatorPlace> place)
{
    return std::make_unique<AnimatorEditor>(workspace, asset, std::move(place));
}

} // namespace creator::studio::graphs
