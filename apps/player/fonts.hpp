#pragma once

#include <imgui.h>

namespace creator::player {

enum class FontWeight { Regular, Bold };

/// Adds a font made of the system's, with Korean if one has it, or else ImGui's own.
/// `ranges` must live until the atlas is built.
ImFont* add_system_font(ImFontAtlas& atlas, FontWeight weight, float pixel_height, const ImWchar* ranges);

/// European alphabets, punctuation, arrows, common symbols and Korean.
[[nodiscard]] const ImWchar* interface_glyphs();

} // namespace creator::player
