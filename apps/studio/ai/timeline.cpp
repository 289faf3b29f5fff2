#include "studio/ai/timeline.hpp"

#include "studio/ai/node_look.hpp"
#include "studio/graphs/panes.hpp"
#include "studio/widgets/icons.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace creator::studio::graphs {
namespace {

/// Where ticks lie on the screen.
struct TickStrip {
    Box box;
    float first = 0;
    float pixels = 1;

    [[nodiscard]] float x_of(std::size_t tick) const { return box.low.x + (static_cast<float>(tick) - first) * pixels; }
    /// `top` and `bottom` are shares of the height.
    void fill(std::size_t from, std::size_t end, float top, float bottom, ImU32 shade, float rounding = 0) const
    {
        ImGui::GetWindowDrawList()->AddRectFilled({x_of(from), y_of(top)},
                                                  {std::max(x_of(end) - rounding / 3, x_of(from) + 1), y_of(bottom)},
                                                  shade, rounding);
    }
    [[nodiscard]] float y_of(float share) const { return std::round(box.low.y + box.size().y * share); }
};

void draw_leaf_runs(const TickStrip& strip, const TreeHistory& history)
{
    constexpr std::array<ImU32, 4> shades{color::accent, color::teal, color::dim, color::green};
    for (const LeafRun& run : history.leaf_runs()) {
        strip.fill(run.first, run.end, 0.26F, 0.78F, with_alpha(shades[run.node % shades.size()], 0.32F), 3);
        const float left = std::max(strip.x_of(run.first), strip.box.low.x) + 4;
        const ImVec4 clip(left, strip.box.low.y, strip.x_of(run.end) - 3, strip.box.high.y);
        if (clip.z - clip.x > em(1.2F)) {
            ImGui::GetWindowDrawList()->AddText(
                ImGui::GetFont(), ImGui::GetFontSize(), {std::round(left), strip.y_of(0.52F) - std::round(em(0.5F))},
                color::text, title_of(*history.nodes()[run.node].node).c_str(), nullptr, 0, &clip);
        }
    }
}

void draw_tick_marks(const TickStrip& strip, const TreeHistory& history, const std::string& watched_key)
{
    for (std::size_t tick = 0; tick < history.size(); ++tick) {
        if (const std::optional<NodeStatus> status = history[tick].status) {
            strip.fill(tick, tick + 1, 0.82F, 0.88F, with_alpha(color_of(*status), 0.85F));
        }
        if (!watched_key.empty() && history.changes_key(tick, watched_key)) {
            strip.fill(tick, tick + 1, 0.9F, 1, color::teal);
        }
        if (history.has_abort(tick)) {
            const float x = strip.x_of(tick) + strip.pixels / 2;
            ImGui::GetWindowDrawList()->AddTriangleFilled({x - em(0.4F), strip.y_of(0.04F)},
                                                          {x + em(0.4F), strip.y_of(0.04F)}, {x, strip.y_of(0.26F)},
                                                          color::violet);
        }
    }
}

} // namespace

void Timeline::draw(const TreeDefinition& tree, const LiveTree* live)
{
    pane("agent", {em(9), ImGui::GetFrameHeight()}, [&] { draw_agent_choice(tree, live); }, fixed_pane);
    if (live == nullptr) {
        placeholder("Choose an agent here or in the hierarchy to watch it think.");
    } else if (live->history.size() == 0) {
        placeholder("Its history begins with its next tick.");
    } else {
        ImGui::SameLine();
        draw_controls(*live);
        draw_strip(*live);
        pane("notes", Vec2(0.0F), [&] { draw_notes(*live); });
    }
}

void Timeline::draw_agent_choice(const TreeDefinition& tree, const LiveTree* live) const
{
    World& world = services_->workspace->world();
    const EntityRef current = live != nullptr ? world.owner(live->agent.component()) : EntityRef();
    if (!begin_choice("##agent", std::string(current ? world.name(current) : "Agent"))) {
        return;
    }
    const std::vector<EntityRef> agents = services_->debugger.agents_of(tree);
    if (agents.empty()) {
        label("Nothing plays this tree.", color::dim);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(agents.size()));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            ImGui::PushID(row);
            if (icon_row(Icon::Entity, color::dim, world.name(agents[row]), agents[row] == current)) {
                services_->workspace->select(agents[row]);
            }
            ImGui::PopID();
        }
    }
    ImGui::EndCombo();
}

void Timeline::scrub(const LiveTree& live, std::size_t tick) const
{
    services_->debugger.scrub_to(live.history[std::min(tick, live.history.size() - 1)].frame);
}

void Timeline::draw_controls(const LiveTree& live) const
{
    Workspace& workspace = *services_->workspace;
    const bool paused = workspace.is_paused();
    if (icon_button("pause", paused ? Icon::Play : Icon::Pause, paused ? "Continue" : "Pause")) {
        workspace.set_paused(!paused);
    }
    ImGui::SameLine(0, 2);
    if (icon_button("step", Icon::Step, "Play one frame")) {
        workspace.step();
    }
    const auto jump = [&](const char* text, const char* tip, std::optional<std::size_t> tick) {
        ImGui::SameLine(0, 3);
        ImGui::BeginDisabled(!tick || *tick >= live.history.size());
        if (ImGui::Button(text)) {
            scrub(live, tick.value_or(0));
        }
        ImGui::EndDisabled();
        tooltip(tip);
    };
    jump("← Abort", "Go back to the previous abort", live.history.next_abort(live.tick, false));
    jump("−1", "Go back one tick", live.tick - 1);
    jump("+1", "Go forward one tick", live.tick + 1);
    jump("Abort →", "Go forward to the next abort", live.history.next_abort(live.tick, true));

    const TraceFrame& frame = live.history[live.tick];
    const std::size_t age = live.history.size() - 1 - live.tick;
    ImGui::SameLine(0, em(0.8F));
    label(fmt::format("Frame {}, {:.2f} s{}", frame.frame, frame.time, age != 0 ? fmt::format(", {} back", age) : ""),
          age != 0 ? color::accent : color::dim);
    if (const TreeDebugger::Hit* hit = services_->debugger.hit()) {
        const auto node = std::ranges::find(hit->tree->nodes, hit->node, &TreeNode::id);
        ImGui::SameLine(0, em(0.8F));
        label(fmt::format("Breakpoint: {} {}", title_of(*node), name_of(hit->event)), color::red);
    }
}

void Timeline::draw_strip(const LiveTree& live)
{
    const Vec2 start = vec(ImGui::GetCursorScreenPos());
    const Vec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F), em(2.8F));
    ImGui::InvisibleButton("strip", im(size));
    const auto count = static_cast<float>(live.history.size());
    if (ImGui::IsItemHovered()) {
        span_ =
            std::clamp(span_ * std::pow(0.8F, ImGui::GetIO().MouseWheel), 20.0F, float{TreeDebugger::history_frames});
    }
    // The tick that is shown stays in view.
    const float span = std::min(span_, std::max(count, 120.0F));
    const float age = count - 1 - static_cast<float>(live.tick);
    offset_ = std::clamp(offset_, age + 1 - span, age);
    offset_ = std::clamp(offset_, 0.0F, std::max(count - span, 0.0F));
    const TickStrip strip{{start, start + size}, std::max(count - span, 0.0F) - offset_, size.x / span};
    if (ImGui::IsItemActive()) {
        scrub(live, static_cast<std::size_t>(
                        std::max(strip.first + (ImGui::GetMousePos().x - start.x) / strip.pixels, 0.0F)));
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(start), im(start + size), color::canvas, 4);
    list.PushClipRect(im(start), im(start + size), true);
    draw_leaf_runs(strip, live.history);
    draw_tick_marks(strip, live.history, watched_key);
    const float x = std::round(strip.x_of(live.tick) + strip.pixels / 2);
    list.AddRectFilled({x - 1, start.y}, {x + 1, start.y + size.y}, color::text);
    list.PopClipRect();
}

void Timeline::draw_notes(const LiveTree& live)
{
    const bool paused = services_->workspace->is_paused();
    if (paused) {
        for (const TickNote& note : live.notes) {
            draw_note(live, note, "");
        }
        if (live.history.has_abort(live.tick)) {
            return;
        }
    }
    if (const std::optional<std::size_t> tick = live.history.next_abort(live.tick + 1, false)) {
        const std::string prefix = fmt::format("Last abort, in frame {}: ", live.history[*tick].frame);
        if (draw_note(live, live.history.notes(*tick).front(), prefix)) {
            scrub(live, *tick);
        }
    } else if (!paused || live.notes.empty()) {
        label(paused ? "Nothing changed in this tick." : "Drag along the strip to go back in time; the wheel zooms it.",
              color::dim);
    }
}

bool Timeline::draw_note(const LiveTree& live, const TickNote& note, const std::string& prefix)
{
    const bool is_abort = note.kind == TickNote::Kind::Abort;
    const ImU32 shade = is_abort ? color::violet : note.kind == TickNote::Kind::Write ? color::dim : color::text;
    std::optional<std::uint32_t> subject;
    if (link_row(prefix + note.text, shade)) {
        subject = note.node;
    }
    if (!note.detail.empty()) {
        ImGui::Indent();
        subject = link_row(note.detail, color::amber) ? note.cause : subject;
        ImGui::Unindent();
    }
    if (subject && !note.key.empty()) {
        watched_key = note.key;
    }
    if (subject && *subject < live.history.nodes().size()) {
        const PlacedNode& placed = live.history.nodes()[*subject];
        services_->go_to(*placed.tree, live.id_of(*subject) != 0 ? live.id_of(*subject) : placed.node->id);
    }
    return subject.has_value();
}

} // namespace creator::studio::graphs
