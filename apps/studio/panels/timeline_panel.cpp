#include "studio/panels/timeline_panel.hpp"

#include "editing/rewind.hpp"
#include "studio/widgets/icons.hpp"
#include "studio/widgets/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace creator::studio {
namespace {

struct MarkLook {
    const char* text;
    ImU32 color;
};

/// By `Tape::Mark`.
constexpr std::array<MarkLook, 5> mark_looks{{{"an error", color::red},
                                              {"a reload", color::violet},
                                              {"the game loaded a save", color::teal},
                                              {"a new scene", color::green},
                                              {"your edit", color::accent}}};

/// Lays the tape's moments along a row of pixels.
struct TapeStrip {
    Vec2 start;
    Vec2 size;
    FrameNumber first;
    FrameNumber last;

    /// A short tape fills the strip as it grows, and not at once.
    [[nodiscard]] double span() const { return std::max(static_cast<double>(last - first), 300.0); }
    [[nodiscard]] float x_of(FrameNumber moment) const
    {
        return std::round(start.x + 2 +
                          ((size.x - 4) * static_cast<float>(static_cast<double>(moment - first) / span())));
    }
    [[nodiscard]] FrameNumber moment_at(float x) const
    {
        const double part = std::max((x - start.x - 2) / (size.x - 4), 0.0F);
        return std::min(first + static_cast<FrameNumber>(std::round(part * span())), last);
    }
    void fill(float left, float right, ImU32 shade, float from_top = 0) const
    {
        ImGui::GetWindowDrawList()->AddRectFilled({left, start.y + (from_top * size.y)}, {right, start.y + size.y},
                                                  shade);
    }
};

void draw_marks(const TapeStrip& strip, const Tape& tape)
{
    // The most important is drawn last, over the others.
    for (std::size_t kind = mark_looks.size(); kind-- > 0;) {
        float drawn = -1;
        for (const auto& [moment, mark] : tape.marks()) {
            if (const float x = strip.x_of(std::max(moment, strip.first));
                static_cast<std::size_t>(mark) == kind && x != drawn) {
                strip.fill(x - 1, x + 2, mark_looks[kind].color, 0.45F);
                drawn = x;
            }
        }
    }
}

std::string describe_place(const TapeStrip& strip, const Rewind& rewind, float x)
{
    const Tape& tape = rewind.tape();
    std::string text = fmt::format("Frame {}", strip.moment_at(x));
    std::array<bool, mark_looks.size()> told{};
    for (auto mark = tape.marks().lower_bound({strip.moment_at(x - 3), Tape::Mark::Error});
         mark != tape.marks().end() && mark->first <= strip.moment_at(x + 3); ++mark) {
        if (const auto kind = static_cast<std::size_t>(mark->second); !std::exchange(told[kind], true)) {
            text += fmt::format("\nIn frame {}: {}", mark->first, mark_looks[kind].text);
        }
    }
    text += fmt::format("\n{} snapshots and the input take {} of {} MB", tape.keys().size(),
                        (tape.bytes() + (1 << 20) - 1) >> 20, tape.budget() >> 20);
    return rewind.problem().empty() ? text : text + "\nNo more are kept: " + rewind.problem();
}

void write_remark(const TapeStrip& strip, const Rewind& rewind)
{
    const std::string text = !rewind.problem().empty() ? "No snapshots: " + rewind.problem()
                             : !rewind.is_exact()      ? "Played again with the present scripts and assets"
                                                       : "";
    const ImVec4 clip(strip.start.x, strip.start.y, strip.start.x + strip.size.x - 4, strip.start.y + strip.size.y);
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize(),
                                        im(strip.start + vec(ImGui::GetStyle().FramePadding)), color::amber,
                                        text.c_str(), nullptr, 0, &clip);
}

void draw_tape(Workspace& workspace, const Rewind& rewind, float width)
{
    const Tape& tape = rewind.tape();
    const TapeStrip strip{
        vec(ImGui::GetCursorScreenPos()), {std::max(width, 8.0F), ImGui::GetFrameHeight()}, tape.first(), tape.last()};
    ImGui::InvisibleButton("tape", im(strip.size));
    const float pointer = ImGui::GetMousePos().x;
    if (ImGui::IsItemActive()) {
        workspace.rewind_to(strip.moment_at(pointer));
    } else if (ImGui::IsItemHovered()) {
        tooltip(describe_place(strip, rewind, pointer));
        if (const float notches = ImGui::GetIO().MouseWheel; notches != 0) {
            workspace.rewind_by(notches > 0 ? -10 : 10);
        }
    }
    ImGui::GetWindowDrawList()->AddRectFilled(im(strip.start), im(strip.start + strip.size), color::canvas, 3);
    const float shown = strip.x_of(std::clamp(rewind.moment(), strip.first, strip.last));
    strip.fill(strip.x_of(strip.first), shown, color::line);
    strip.fill(shown, strip.x_of(strip.last), color::raised);
    draw_marks(strip, tape);
    const float head = strip.x_of(std::max(rewind.target(), strip.first));
    strip.fill(head - 1, head + 1, rewind.is_rewound() ? color::amber : color::text);
    write_remark(strip, rewind);
}

void draw_transport(Workspace& workspace, const Rewind& rewind)
{
    ImGui::BeginDisabled(rewind.target() <= rewind.tape().first());
    if (icon_button("back", Icon::StepBack, "Go back one frame (Ctrl+Shift+B)")) {
        workspace.rewind_by(-1);
    }
    ImGui::EndDisabled();
    ImGui::SameLine(0, 2);
    ImGui::BeginDisabled(!rewind.is_rewound());
    const bool replays = rewind.is_rewound() && !workspace.is_paused();
    if (toggle_button("Replay", replays, color::amber)) {
        workspace.set_paused(replays);
    }
    ImGui::EndDisabled();
    tooltip("Play on with the recorded input and the present scripts (Ctrl+Shift+P)");
    ImGui::SameLine(0, 2);
    ImGui::BeginDisabled(!rewind.is_rewound() && !workspace.is_paused());
    if (toggle_button("Take over", false)) {
        workspace.go_live();
    }
    ImGui::EndDisabled();
    tooltip("Play on with your own input, and forget the later frames (Ctrl+Shift+L)");
    ImGui::SameLine();
}

} // namespace

void draw_timeline(Shell& shell)
{
    Workspace& workspace = shell.workspace;
    const Rewind* rewind = workspace.rewind();
    if (rewind == nullptr || rewind->tape().budget() == 0) {
        label(rewind == nullptr ? "Play, to go back in time here." : "Rewinding is off.", color::dim);
        return;
    }
    draw_transport(workspace, *rewind);
    // As wide as it can become, so that the strip stands still while it is dragged.
    const std::string nines(std::to_string(rewind->tape().last()).size(), '9');
    const float text_width = ImGui::CalcTextSize(fmt::format("{0} / {0}", nines).c_str()).x;
    draw_tape(workspace, *rewind, ImGui::GetContentRegionAvail().x - text_width - ImGui::GetStyle().ItemSpacing.x);
    ImGui::SameLine();
    label(fmt::format("{} / {}", rewind->target(), rewind->tape().last()),
          rewind->is_rewound() ? color::amber : color::dim);
    if (ImGui::IsWindowFocused()) {
        if (const bool back = shortcut(NamedKey::Left); back || shortcut(NamedKey::Right)) {
            workspace.rewind_by(back ? -1 : 1);
        }
    }
}

} // namespace creator::studio
