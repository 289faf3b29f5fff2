// ImGui 1.87 replaced the indices of keys, which each back end chose, with names.

#include "studio/widgets/widgets.hpp"

#include <array>

namespace creator::studio {
namespace {

bool letter_went_down(char letter, bool repeat)
{
#if IMGUI_VERSION_NUM >= 18700
    return ImGui::IsKeyPressed(static_cast<ImGuiKey>(ImGuiKey_A + (letter - 'A')), repeat);
#else
    // Only some letters are mapped, but SDL, GLFW and Windows all number them in a row.
    const int first = ImGui::GetKeyIndex(ImGuiKey_A);
    return ImGui::GetKeyIndex(ImGuiKey_Z) - first == 'Z' - 'A' && ImGui::IsKeyPressed(first + (letter - 'A'), repeat);
#endif
}

bool holds_exactly(Modifier modifier)
{
    const ImGuiIO& io = ImGui::GetIO();
    return !io.WantTextInput && !io.KeyAlt && io.KeyCtrl == (modifier != Modifier::None) &&
           io.KeyShift == (modifier == Modifier::ControlShift);
}

} // namespace

bool shortcut(char letter, Modifier modifier)
{
    return holds_exactly(modifier) &&
           letter_went_down(letter, std::string_view("ZYBN").find(letter) != std::string_view::npos &&
                                        modifier != Modifier::None);
}

bool shortcut(NamedKey key)
{
    return holds_exactly(Modifier::None) && key_pressed(key);
}

bool save_pressed()
{
    const ImGuiIO& io = ImGui::GetIO();
    return io.KeyCtrl && !io.KeyAlt && letter_went_down('S', false);
}

bool key_pressed(NamedKey key)
{
    constexpr std::array<ImGuiKey, 7> keys{ImGuiKey_Delete,    ImGuiKey_Escape,    ImGuiKey_Enter,     ImGuiKey_UpArrow,
                                           ImGuiKey_DownArrow, ImGuiKey_LeftArrow, ImGuiKey_RightArrow};
    const bool repeat = key >= NamedKey::Up;
#if IMGUI_VERSION_NUM >= 18700
    return ImGui::IsKeyPressed(keys[static_cast<std::size_t>(key)], repeat);
#else
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(keys[static_cast<std::size_t>(key)]), repeat);
#endif
}

} // namespace creator::studio
