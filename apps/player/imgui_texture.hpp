#pragma once

#include <imgui.h>

#include <bit>
#include <cstdint>

namespace creator::player {

/// An OpenGL texture's name as ImGui takes it: a pointer before version 1.91.4, and a number since.
[[nodiscard]] inline ImTextureID to_imgui_texture(unsigned name)
{
    return std::bit_cast<ImTextureID>(std::uintptr_t{name});
}

} // namespace creator::player
