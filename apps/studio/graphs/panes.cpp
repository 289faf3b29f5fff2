#include "studio/graphs/panes.hpp"

#include <algorithm>
#include <utility>

namespace creator::studio::graphs {

void pane(const char* id, Vec2 size, const Drawing& content, ImGuiWindowFlags flags)
{
    if (ImGui::BeginChild(id, im(size), 0, flags)) {
        content();
    }
    ImGui::EndChild();
}

void SidePanes::draw(const Drawing& main, const Drawing& upper, const Drawing& lower)
{
    const Vec2 start = vec(ImGui::GetCursorPos());
    const Vec2 room = glm::max(vec(ImGui::GetContentRegionAvail()), Vec2(em(8)));
    width_ = std::min(width_ > 0 ? width_ : em(17.5F), room.x * 0.6F);
    const float main_width = room.x - width_ - splitter_thickness;

    ImGui::SetCursorPos(im(start + Vec2(room.x - width_, 0)));
    const auto side = [&] {
        float height = room.y * upper_share_;
        pane("upper", {0, height}, upper);
        splitter("rows", false, height, em(3), room.y - em(4));
        upper_share_ = height / room.y;
        pane("lower", Vec2(0.0F), lower);
    };
    pane("side", {width_, room.y}, side, fixed_pane);
    ImGui::SetCursorPos(im(start));
    pane("main", {main_width, room.y}, main, fixed_pane);
    ImGui::SameLine(0, 0);
    splitter("columns", true, width_, em(12), room.x * 0.6F, -1);
}

bool has_keyboard()
{
    return ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows) && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

bool comes_to_front(int& drawn_in_frame)
{
    const bool was_away = std::exchange(drawn_in_frame, ImGui::GetFrameCount()) + 1 != ImGui::GetFrameCount();
    if (was_away && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        ImGui::SetWindowFocus();
    }
    return was_away;
}

bool link_row(std::string_view text, ImU32 color)
{
    ImGui::PushTextWrapPos(0);
    label(text, color);
    ImGui::PopTextWrapPos();
    if (ImGui::IsItemHovered()) {
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                  with_alpha(color::accent, 0.12F), 3);
    }
    return ImGui::IsItemClicked();
}

bool problem_row(const Diagnostic& diagnostic)
{
    return link_row(diagnostic.message(), color_of(diagnostic.severity));
}

void beside_buttons(int buttons, const Drawing& content)
{
    const float room = ImGui::GetContentRegionAvail().x;
    column("beside", 1 - static_cast<float>(buttons) * (ImGui::GetFrameHeight() + 2) / std::max(room, 1.0F), content);
}

void column(const char* id, float share, const Drawing& content)
{
    // The shared widgets fill their window, so a narrower one needs a window of its own.
    const float width = std::max(ImGui::GetContentRegionAvail().x * share, em(1));
    pane(id, {width, ImGui::GetFrameHeight()}, content, fixed_pane | ImGuiWindowFlags_NoBackground);
    ImGui::SameLine(0, 2);
}

int order_buttons()
{
    ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32_BLACK_TRANS);
    ImGui::PushStyleColor(ImGuiCol_Text, color::dim);
    int step = ImGui::ArrowButton("earlier", ImGuiDir_Up) ? -1 : 0;
    ImGui::SameLine(0, 2);
    step += ImGui::ArrowButton("later", ImGuiDir_Down) ? 1 : 0;
    ImGui::PopStyleColor(2);
    return step;
}

bool edit_float(const char* id, float& value)
{
    Value held = value;
    const bool changed = edit_value(id, FieldType::Float, held);
    value = std::get<float>(held);
    return changed;
}

bool edit_flag(const char* id, bool& value)
{
    Value held = value;
    const bool changed = edit_value(id, FieldType::Bool, held);
    value = std::get<bool>(held);
    return changed;
}

bool edit_index(const char* id, int& value, std::span<const std::string> names)
{
    std::string chosen = value >= 0 && value < std::ssize(names) ? names[static_cast<std::size_t>(value)] : "";
    const bool changed = edit_choice(id, chosen, names);
    if (changed) {
        value = static_cast<int>(std::ranges::find(names, chosen) - names.begin());
    }
    return changed;
}

} // namespace creator::studio::graphs
