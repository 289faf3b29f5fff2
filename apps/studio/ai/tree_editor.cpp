#include "editing/ai/tree_references.hpp"
#include "studio/ai/blackboard_view.hpp"
#include "studio/ai/editors.hpp"
#include "studio/ai/node_properties.hpp"
#include "studio/ai/timeline.hpp"
#include "studio/ai/tree_graph.hpp"
#include "studio/graphs/panes.hpp"

#include <creator/tree_files.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace creator::studio::graphs {
namespace {

/// Differs whenever a script reload has changed what the editor shows of the types.
std::string signature_of(std::span<const NodeType> types)
{
    std::string text;
    for (const NodeType& type : types) {
        text += fmt::format("{} {} {}\n", type.name, name_of(type.kind), type.summary);
        for (const PortInfo& port : type.ports) {
            text += fmt::format("{} {} {} {}\n", port.name, to_string(port.key_type()),
                                static_cast<int>(port.direction), port.default_text.value_or(""));
        }
    }
    return text;
}

class TreeEditor final : public Editor {
public:
    TreeEditor(TreeServices& services, OpenAsset& asset)
        : services_(&services),
          workspace_(services.workspace),
          document_(workspace_->documents(), asset, workspace_->project()),
          graph_(services, document_),
          timeline_(services)
    {
        if (const auto file = blackboard_for(workspace_->project(), asset.path(), workspace_->scene_asset())) {
            show_blackboard(workspace_->documents().open(*file));
        }
    }

    [[nodiscard]] std::string title() const override { return document_.asset().name(); }
    [[nodiscard]] std::vector<OpenAsset*> assets() const override { return assets_; }

    void draw() override
    {
        refresh();
        if (has_keyboard()) {
            graph_.take_shortcuts();
        }
        live_ = find_live();
        draw_toolbar();
        const auto properties = [&] { draw_node_properties(document_, services_->debugger, checked_board_.get()); };
        panes_.draw([&] { draw_main(); }, properties, [&] { draw_keys(); });
        services_->debugger.follow({document_.description(), &document_.tree()});
    }

private:
    void refresh()
    {
        // While another tab was in front, files that this one includes may have been saved.
        const bool was_away = comes_to_front(drawn_in_frame_);
        document_.refresh(was_away);
        if (was_away) {
            other_trees_ = subtrees_elsewhere(workspace_->project(), document_.asset().path());
        }
        if (const auto& jump = services_->jump; jump && jump->asset == &document_.asset()) {
            show(jump->tree, jump->node);
            services_->jump.reset();
        }
        refresh_context(was_away);
        if (std::exchange(palette_revision_, document_.revision()) != document_.revision()) {
            fill_palette();
        }
        services_->debugger.follow({document_.description(), &document_.tree()});
    }

    void refresh_context(bool force)
    {
        if (board_) {
            board_->refresh();
        }
        const auto board = board_ ? board_->description() : nullptr;
        if (!force && board == checked_board_ && ImGui::GetTime() < next_type_check_) {
            return;
        }
        next_type_check_ = ImGui::GetTime() + 0.3;
        std::vector<NodeType> types = Trees(workspace_->world()).node_types();
        if (std::string signature = signature_of(types);
            force || signature != types_signature_ || board != checked_board_) {
            types_signature_ = std::move(signature);
            checked_board_ = board;
            document_.set_context(std::move(types), board);
        }
    }

    void fill_palette()
    {
        entries_ = document_.catalog().palette();
        for (const PaletteEntry& other : other_trees_) {
            if (std::ranges::count(document_.description()->trees, other.title, &TreeDefinition::name) == 0) {
                entries_.push_back(other);
            }
        }
        std::erase_if(entries_, [&](const PaletteEntry& entry) {
            return entry.node.type == "SubTree" && entry.node.subtree == document_.tree().name;
        });
    }

    void show(const std::string& tree, NodeId node)
    {
        if (tree != document_.tree().name && document_.show_tree(tree)) {
            graph_.fit();
        }
        if (node != 0 && tree == document_.tree().name) {
            graph_.show(node);
        }
    }

    std::optional<LiveTree> find_live()
    {
        TreeDebugger& debugger = services_->debugger;
        // With nothing selected, as at the start or after a death, any agent is better than none.
        if (workspace_->is_playing() && !workspace_->selection()) {
            if (const std::vector<EntityRef> agents = debugger.agents_of(document_.tree()); !agents.empty()) {
                workspace_->select(agents.front());
            }
        }
        const TreeAgent agent = debugger.agent();
        std::vector<NodeId> ids = trace_to_tree(agent, document_.tree());
        if (ids.empty()) {
            return std::nullopt;
        }
        if (agent.trace() == nullptr) {
            debugger.choose_recorded();
        }
        LiveTree live{agent, TreeHistory(workspace_->world(), agent), 0, std::move(ids)};
        if (live.history.size() != 0) {
            live.tick = debugger.shown_tick(live.history);
            live.notes = live.history.notes(live.tick);
        }
        return live;
    }

    /// Remembered apart for playing, when the graph needs the room more.
    bool& shows_palette() { return shows_palette_[workspace_->is_playing() ? 1 : 0]; }

    void draw_toolbar()
    {
        shows_palette() ^= toggle_button("Palette", shows_palette());
        if (!document_.is_free_form()) {
            ImGui::SameLine();
            draw_tree_choice();
        }
        constexpr std::array<const char*, 3> layouts{"Left to right", "Top down", "As placed"};
        for (std::size_t i = 0; i < (document_.is_free_form() ? 3U : 2U); ++i) {
            ImGui::SameLine(0, i == 0 ? em(1) : 2);
            if (const auto layout = static_cast<TreeGraph::Layout>(i);
                toggle_button(layouts[i], graph_.layout() == layout)) {
                graph_.set_layout(layout);
            }
            tooltip(i < 2 ? "Lay the tree out automatically" : "Use the positions in the file, and drag nodes freely");
        }
        if (graph_.layout() == TreeGraph::Layout::AsSaved && (ImGui::SameLine(), ImGui::Button("Arrange"))) {
            graph_.arrange();
        }
        ImGui::SameLine(0, em(1));
        if (ImGui::Button(fmt::format("Fit ({:.0f}%)###fit", graph_.zoom() * 100).c_str())) {
            graph_.fit();
        }
        tooltip("Show the whole tree (F)");
        draw_status();
    }

    void draw_tree_choice()
    {
        std::vector<std::string> names;
        for (const TreeDefinition& tree : document_.description()->trees) {
            if (!tree.included) {
                names.push_back(tree.name);
            }
        }
        std::string chosen = document_.tree().name;
        column("tree", em(12) / std::max(ImGui::GetContentRegionAvail().x, em(12)), [&] {
            if (edit_choice("tree", chosen, names)) {
                show(chosen, 0);
            }
            tooltip("The trees of this file");
        });
    }

    void draw_status()
    {
        const std::vector<TreeProblem>& problems = document_.problems();
        ImGui::SameLine(0, em(1));
        if (problems.empty()) {
            label("No problems", color::dim);
        } else {
            const std::string text =
                fmt::format("{} problem{}###problems", problems.size(), problems.size() == 1 ? "" : "s");
            shows_problems_ ^= toggle_button(text.c_str(), true, color_of(problems.front().diagnostic.severity));
            tooltip("Show or hide the list");
        }
        if (const std::size_t count = services_->debugger.breakpoint_count(); count != 0) {
            ImGui::SameLine();
            if (ImGui::Button(fmt::format("Clear {} breakpoint{}", count, count == 1 ? "" : "s").c_str())) {
                services_->debugger.clear_breakpoints();
            }
        }
        if (workspace_->is_playing() && std::ranges::any_of(assets_, &OpenAsset::is_dirty)) {
            ImGui::SameLine(0, em(1));
            label("Save (Ctrl+S) to play your edits", color::amber);
        }
    }

    void draw_main()
    {
        const LiveTree* live = live_ ? &*live_ : nullptr;
        const bool lists_problems = shows_problems_ && !document_.problems().empty();
        const bool has_bottom = lists_problems || workspace_->is_playing();
        const Vec2 room = vec(ImGui::GetContentRegionAvail());
        bottom_height_ = std::min(bottom_height_ > 0 ? bottom_height_ : em(9.5F), room.y * 0.6F);
        const float top =
            has_bottom ? room.y - bottom_height_ - splitter_thickness - 2 * ImGui::GetStyle().ItemSpacing.y : room.y;
        if (shows_palette()) {
            pane("palette", {em(11.5F), top}, [&] {
                if (const std::optional<PaletteEntry> entry = palette_.draw(entries_)) {
                    graph_.add(*entry);
                }
            });
            ImGui::SameLine();
        }
        pane("graph", {0, top}, [&] { graph_.draw(entries_, live); }, fixed_pane);
        // The graph knows its size once it has been drawn twice. A large tree opens with the palette's room too.
        if (constexpr float legible_zoom = 0.75F; ++times_drawn_ == 2 && graph_.zoom() < legible_zoom) {
            shows_palette() = false;
        }
        if (has_bottom) {
            splitter("bottom", false, bottom_height_, em(5), room.y * 0.6F, -1);
        }
        if (lists_problems) {
            pane("problems", Vec2(0.0F), [&] { draw_problems(); });
        } else if (has_bottom) {
            pane("timeline", Vec2(0.0F), [&] { timeline_.draw(document_.tree(), live); }, fixed_pane);
        }
    }

    void draw_problems()
    {
        const std::vector<TreeDefinition>& trees = document_.description()->trees;
        for (const TreeProblem& problem : document_.problems()) {
            const auto tree = std::ranges::find(trees, problem.tree, &TreeDefinition::name);
            if (problem_row(problem.diagnostic) && tree != trees.end()) {
                services_->go_to(*tree, problem.node);
            }
        }
    }

    void draw_keys()
    {
        ImGui::AlignTextToFramePadding();
        label("Blackboard", color::dim);
        if (live_) {
            ImGui::SameLine();
            shows_live_keys_ |= toggle_button("Live", shows_live_keys_);
            ImGui::SameLine(0, 2);
            shows_live_keys_ &= !toggle_button("File", !shows_live_keys_);
        } else {
            ImGui::SameLine();
        }
        if (live_ && shows_live_keys_) {
            const bool is_latest = live_->tick + 1 >= live_->history.size();
            draw_live_keys(*workspace_, live_->history.keys(live_->tick), is_latest ? live_->agent : TreeAgent(),
                           timeline_.watched_key);
            return;
        }
        draw_blackboard_choice();
        if (board_) {
            draw_blackboard(*board_);
        } else {
            placeholder("Choose a blackboard, or make one, to give the tree's keys their first values.");
        }
    }

    void draw_blackboard_choice()
    {
        if (!begin_choice("##blackboard", board_ ? board_->asset().name() : "None")) {
            return;
        }
        Documents& documents = workspace_->documents();
        if (ImGui::Selectable("None", !board_)) {
            board_.reset();
        }
        for (int row = 0; const AssetFile& file : workspace_->project().assets(blackboard_kind)) {
            ImGui::PushID(row++);
            if (ImGui::Selectable(file.path.filename().string().c_str(),
                                  board_ && board_->asset().path() == file.path)) {
                show_blackboard(documents.open(file.path));
            }
            ImGui::PopID();
        }
        const auto namesake = std::filesystem::path(document_.asset().path()).replace_extension(".blackboard");
        if (workspace_->project().matches(blackboard_kind, namesake.filename().string()).empty() &&
            ImGui::Selectable(("Make " + namesake.filename().string()).c_str())) {
            show_blackboard(documents.create(namesake, new_blackboard_text(namesake.stem().string())));
        }
        ImGui::EndCombo();
    }

    void show_blackboard(OpenAsset* asset)
    {
        if (asset != nullptr) {
            board_.emplace(workspace_->documents(), *asset);
            // One that was edited here stays this tab's to ask about.
            std::erase_if(assets_, [&](OpenAsset* other) {
                return other != &document_.asset() && (other == asset || !other->is_dirty());
            });
            assets_.push_back(asset);
        }
    }

    TreeServices* services_;
    Workspace* workspace_;
    TreeDocument document_;
    std::optional<BlackboardDocument> board_;
    std::vector<OpenAsset*> assets_{&document_.asset()};
    TreeGraph graph_;
    Timeline timeline_;
    Palette palette_;
    SidePanes panes_;
    /// Valid within `draw`.
    std::optional<LiveTree> live_;

    std::vector<PaletteEntry> entries_;
    std::vector<PaletteEntry> other_trees_;
    std::uint64_t palette_revision_ = 0;
    std::string types_signature_;
    std::shared_ptr<const BlackboardDescription> checked_board_;
    double next_type_check_ = 0;
    int drawn_in_frame_ = -2;
    std::uint64_t times_drawn_ = 0;

    float bottom_height_ = 0;
    std::array<bool, 2> shows_palette_{true, false};
    bool shows_problems_ = false;
    bool shows_live_keys_ = true;
};

} // namespace

std::unique_ptr<Editor> make_tree_editor(TreeServices& services, OpenAsset& asset)
{
    return std::make_unique<TreeEditor>(services, asset);
}

} // namespace creator::studio::graphs
