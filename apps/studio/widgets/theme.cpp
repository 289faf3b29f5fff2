#include "studio/widgets/theme.hpp"

#include <algorithm>
#include <initializer_list>

namespace creator::studio {
namespace {

void paint(ImU32 shade, std::initializer_list<ImGuiCol> slots)
{
    for (const ImGuiCol slot : slots) {
        ImGui::GetStyle().Colors[slot] = ImGui::ColorConvertU32ToFloat4(shade);
    }
}

void apply_colors()
{
    ImGui::StyleColorsDark();
    paint(color::text, {ImGuiCol_Text});
    paint(color::dim, {ImGuiCol_TextDisabled});
    paint(color::panel, {ImGuiCol_WindowBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed});
    paint(IM_COL32(35, 39, 48, 255), {ImGuiCol_PopupBg});
    paint(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow, ImGuiCol_MenuBarBg, ImGuiCol_Tab});
    paint(color::canvas, {ImGuiCol_FrameBg});
    paint(color::raised, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_TableHeaderBg});
    paint(IM_COL32(49, 54, 66, 255), {ImGuiCol_Button});
    paint(color::hovered, {ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab});
    paint(with_alpha(color::line, 0.6F), {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight});
    paint(color::line, {ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_TableBorderStrong});
    paint(with_alpha(color::accent, 0.28F), {ImGuiCol_Header, ImGuiCol_TextSelectedBg});
    paint(with_alpha(color::accent, 0.16F), {ImGuiCol_HeaderHovered});
    paint(with_alpha(color::accent, 0.45F), {ImGuiCol_HeaderActive, ImGuiCol_ButtonActive});
    paint(color::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram,
                          ImGuiCol_ScrollbarGrabActive, ImGuiCol_DragDropTarget, ImGuiCol_SeparatorHovered});
    paint(IM_COL32(6, 7, 10, 170), {ImGuiCol_ModalWindowDimBg});
#if IMGUI_VERSION_NUM >= 19090
    paint(color::raised, {ImGuiCol_TabSelected});
#else
    paint(color::raised, {ImGuiCol_TabActive});
#endif
}

} // namespace

void apply_theme()
{
    apply_colors();
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {5, 4};
    style.IndentSpacing = 14;
    style.ScrollbarSize = 11;
    style.GrabMinSize = 8;
    style.WindowRounding = style.PopupRounding = style.ChildRounding = style.ScrollbarRounding = 6;
    style.FrameRounding = style.TabRounding = 4;
    style.GrabRounding = 3;
    style.FrameBorderSize = 0;
    ImGui::GetIO().ConfigDragClickToInputText = true;
}

ImU32 with_alpha(ImU32 color, float alpha)
{
    return (color & ~IM_COL32_A_MASK) | (static_cast<ImU32>(std::clamp(alpha, 0.0F, 1.0F) * 255) << IM_COL32_A_SHIFT);
}

ImU32 color_of(Severity severity)
{
    if (severity == Severity::Note) {
        return color::dim;
    }
    return severity == Severity::Warning ? color::amber : color::red;
}

} // namespace creator::studio
