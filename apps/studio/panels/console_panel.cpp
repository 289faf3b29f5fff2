#include "studio/panels/console_panel.hpp"

#include "editing/rewind.hpp"
#include "editing/search.hpp"
#include "studio/widgets/icons.hpp"
#include "studio/widgets/widgets.hpp"

#include <fmt/format.h>

namespace creator::studio {
namespace {

std::string place_text(const std::string& file, std::uint32_t line)
{
    return line == 0 ? file : fmt::format("{}:{}", file, line);
}

std::string whole_text(const ConsoleEntry& entry)
{
    return entry.where.file.empty() ? entry.text : place_text(entry.where.file, entry.where.line) + ": " + entry.text;
}

} // namespace

void ConsolePanel::draw()
{
    const Console& console = shell_->workspace.console();
    if (draw_filters() || listed_revision_ != console.revision()) {
        list_entries();
    }
    ImGui::BeginChild("entries");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(listed_.size()), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            draw_entry(console.entries()[listed_[i]]);
            ImGui::PopID();
        }
    }
    if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) {
        ImGui::SetScrollHereY(1);
    }
    ImGui::EndChild();
}

bool ConsolePanel::draw_filters()
{
    constexpr std::array<const char*, 3> names{"Messages", "Warnings", "Errors"};
    Console& console = shell_->workspace.console();
    bool changed = false;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        const auto index = static_cast<std::size_t>(severity);
        const std::size_t count = console.count(severity);
        const std::string text = fmt::format("{0} {1}###{0}", names[index], count);
        if (toggle_button(text.c_str(), shown_[index], count == 0 ? color::dim : color_of(severity))) {
            shown_[index] = !shown_[index];
            changed = true;
        }
        ImGui::SameLine();
    }
    if (ImGui::Button("Clear")) {
        console.clear();
    }
    ImGui::SameLine();
    return search_box("search", search_) || changed;
}

void ConsolePanel::list_entries()
{
    const Console& console = shell_->workspace.console();
    listed_.clear();
    for (std::size_t i = 0; i < console.entries().size(); ++i) {
        const ConsoleEntry& entry = console.entries()[i];
        if (shown_[static_cast<std::size_t>(entry.severity)] &&
            (search_.empty() || matches_search(whole_text(entry), search_))) {
            listed_.push_back(i);
        }
    }
    listed_revision_ = console.revision();
}

void ConsolePanel::draw_entry(const ConsoleEntry& entry)
{
    const bool has_place = !entry.where.file.empty();
    const std::string place = place_text(std::filesystem::path(entry.where.file).filename().string(), entry.where.line);
    Vec2 cursor = vec(ImGui::GetCursorScreenPos()) + Vec2(em(1.375F), 0);
    const auto write = [&](const std::string& text, ImU32 shade) {
        ImGui::GetWindowDrawList()->AddText(im(cursor), shade, text.c_str());
        cursor.x += ImGui::CalcTextSize(text.c_str()).x + em(0.6F);
    };
    const bool is_clicked = icon_row(Icon::Dot, color_of(entry.severity), {}, false);
    const Rewind* rewind = shell_->workspace.rewind();
    bool points_at_offer = false;
    if (rewind != nullptr && entry.frame_before && !rewind->tape().keys().empty() &&
        *entry.frame_before >= rewind->tape().first()) {
        const std::string offer = fmt::format("Back to frame {}", *entry.frame_before);
        const ImVec2 low(cursor.x - em(0.25F), cursor.y);
        const ImVec2 high = im(cursor + vec(ImGui::CalcTextSize(offer.c_str())) + Vec2(em(0.25F), 0));
        points_at_offer = ImGui::IsItemHovered() && ImGui::IsMouseHoveringRect(low, high);
        ImGui::GetWindowDrawList()->AddRectFilled(low, high, with_alpha(color::amber, points_at_offer ? 0.35F : 0.18F),
                                                  3);
        write(offer, color::amber);
        if (is_clicked && points_at_offer) {
            shell_->workspace.rewind_to(*entry.frame_before);
        }
    }
    if (is_clicked && has_place && !points_at_offer) {
        shell_->show_source(entry.where);
    }
    if (entry.count > 1) {
        write(fmt::format("{}x", entry.count), color::dim);
    }
    if (has_place) {
        write(place, color::accent);
    }
    const std::size_t line_end = entry.text.find('\n');
    write(entry.text.substr(0, line_end), entry.severity == Severity::Note ? color::text : color_of(entry.severity));
    if (points_at_offer) {
        tooltip("Rewind to the frame before this error");
    } else if (line_end != std::string::npos || cursor.x > ImGui::GetItemRectMax().x) {
        tooltip(whole_text(entry));
    }
    if (begin_context_menu("menu")) {
        if (ImGui::MenuItem("Copy")) {
            ImGui::SetClipboardText(whole_text(entry).c_str());
        }
        ImGui::EndPopup();
    }
}

} // namespace creator::studio
