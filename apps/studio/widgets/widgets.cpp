#include "studio/widgets/widgets.hpp"

#include "studio/widgets/icons.hpp"

#include <algorithm>
#include <utility>

namespace creator::studio {

void property(std::string_view label, float share)
{
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float indent = ImGui::GetCursorPosX() - ImGui::GetCursorStartPos().x;
    const float column = std::min(ImGui::GetContentRegionAvail().x + indent, em(30)) * share;
    const float width = std::max(column - indent, em(3));
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    const ImVec4 clip(start.x, start.y, start.x + width, start.y + ImGui::GetFrameHeight());
    const char* begin = label.data();
    const char* end = begin + label.size();
    // A long label shrinks a little before it is cut off.
    const float needed = ImGui::CalcTextSize(begin, end).x;
    const float size = ImGui::GetFontSize() * (needed > width ? std::max(width / needed, 0.8F) : 1.0F);
    const float top = start.y + ImGui::GetStyle().FramePadding.y + ((ImGui::GetFontSize() - size) / 2);
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), size, {start.x, top}, color::dim, begin, end, 0, &clip);
    if (needed > width) {
        tooltip(label);
    }
    ImGui::SameLine();
}

bool close_on_escape(bool is_open)
{
    if (is_open && key_pressed(NamedKey::Escape)) {
        ImGui::CloseCurrentPopup();
    }
    return is_open;
}

bool begin_menu(const char* id)
{
    return close_on_escape(ImGui::BeginPopup(id));
}

bool begin_context_menu(const char* id)
{
    return close_on_escape(ImGui::BeginPopupContextItem(id));
}

bool search_box(const char* id, std::string& text)
{
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const Vec2 start = vec(ImGui::GetCursorScreenPos());
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(padding.x + em(1.1F), padding.y));
    const bool changed = edit_text(id, text, "Search");
    ImGui::PopStyleVar();
    draw_icon(Icon::Search, start + Vec2(padding.x + em(0.4F), ImGui::GetFrameHeight() / 2), color::dim);
    return changed;
}

void label(std::string_view text, ImU32 color)
{
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    const char* start = text.empty() ? "" : text.data();
    ImGui::TextUnformatted(start, start + text.size());
    ImGui::PopStyleColor();
}

void heading(std::string_view text)
{
    ImGui::Spacing();
    label(text, color::dim);
    const Vec2 end(ImGui::GetItemRectMax().x + em(0.5F), ImGui::GetItemRectMin().y + em(0.55F));
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    if (right > end.x) {
        ImGui::GetWindowDrawList()->AddLine(im(end), {right, end.y}, ImGui::GetColorU32(ImGuiCol_Separator));
    }
}

void placeholder(std::string_view text)
{
    const Vec2 start = vec(ImGui::GetCursorScreenPos());
    const Vec2 room = glm::max(vec(ImGui::GetContentRegionAvail()), Vec2(em(1)));
    const float wrap = std::max(room.x - em(2), em(4));
    const char* begin = text.data();
    const char* end = begin + text.size();
    const Vec2 size = vec(ImGui::CalcTextSize(begin, end, false, wrap));
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize(),
                                        im(glm::floor(start + (glm::max(room - size, Vec2(0.0F)) * Vec2(0.5F, 0.4F)))),
                                        color::dim, begin, end, wrap);
    ImGui::Dummy(im(room));
}

void tooltip(std::string_view text)
{
    if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyMouseDown()) {
        return;
    }
    // The pointer must rest on the item for a moment.
    static Vec2 rested_on;
    static double rested_since = 0;
    static int last_frame = 0;
    const bool was_away = std::exchange(last_frame, ImGui::GetFrameCount()) + 1 < ImGui::GetFrameCount();
    if (was_away || rested_on != vec(ImGui::GetItemRectMin())) {
        rested_on = vec(ImGui::GetItemRectMin());
        rested_since = ImGui::GetTime();
    }
    if (ImGui::GetTime() < rested_since + 0.5) {
        return;
    }
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(32));
    label(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool toggle_button(const char* text, bool on, ImU32 lit)
{
    ImGui::PushStyleColor(ImGuiCol_Button, on ? with_alpha(lit, 0.2F) : 0);
    ImGui::PushStyleColor(ImGuiCol_Text, on ? lit : color::dim);
    const bool pressed = ImGui::Button(text);
    ImGui::PopStyleColor(2);
    return pressed;
}

void splitter(const char* id, bool between_columns, float& size, float least, float most, float sign)
{
    const Vec2 room = glm::max(vec(ImGui::GetContentRegionAvail()), Vec2(1.0F));
    ImGui::InvisibleButton(id,
                           between_columns ? ImVec2(splitter_thickness, room.y) : ImVec2(room.x, splitter_thickness));
    const int axis = between_columns ? 0 : 1;
    const Vec2 low = vec(ImGui::GetItemRectMin());
    const Vec2 high = vec(ImGui::GetItemRectMax());
    if (ImGui::IsItemActive()) {
        size += sign * (vec(ImGui::GetMousePos())[axis] - ((low[axis] + high[axis]) / 2));
    }
    size = std::clamp(size, least, std::max(least, most));
    if (ImGui::IsItemActive() || ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(between_columns ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        Vec2 inset(0.0F);
        inset[axis] = 2;
        ImGui::GetWindowDrawList()->AddRectFilled(im(low + inset), im(high - inset), color::accent);
    }
}

} // namespace creator::studio
