#pragma once

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#if IMGUI_VERSION_NUM >= 18930
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif
