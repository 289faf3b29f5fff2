#pragma once

#include <creator/prefab.hpp>

#include <array>

namespace creator::ui {

class Canvases;

inline constexpr std::array<std::string_view, 4> control_type_names{"UIButton", "UISlider", "UIToggle", "UITextField"};
/// The keys of `UIControlFields::method`.
inline constexpr std::array<std::string_view, 3> method_keys{"m_onClick", "m_onChange", "m_onSubmit"};

void register_types(World& world, Canvases& canvases);
[[nodiscard]] bool is_ui_record(const ComponentTemplate& record);

} // namespace creator::ui
