#pragma once

#include <creator/studio.hpp>

#include <imgui.h>

#include <array>
#include <functional>

namespace creator::testing {

/// An editor of someone else's, with an ImGui context but no window and no graphics.
class ImGuiHost {
public:
    static constexpr Vec2 size{1280, 720};

    ImGuiHost()
    {
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {size.x, size.y};
#if IMGUI_VERSION_NUM >= 19200
        io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#else
        io.Fonts->Build();
#endif
#if IMGUI_VERSION_NUM < 18700
        for (int key = 0; key < ImGuiKey_A; ++key) {
            io.KeyMap[key] = key;
        }
        for (int i = 0; i < 6; ++i) {
            io.KeyMap[ImGuiKey_A + i] = static_cast<unsigned char>("ACVXYZ"[i]);
        }
#endif
    }
    ~ImGuiHost() { ImGui::DestroyContext(context_); }
    ImGuiHost(const ImGuiHost&) = delete;
    ImGuiHost& operator=(const ImGuiHost&) = delete;

    void frames(int count = 2) const
    {
        for (int frame = 0; frame < count; ++frame) {
            ImGui::NewFrame();
            content();
            ImGui::Render();
        }
    }

    void move(Vec2 to) const
    {
#if IMGUI_VERSION_NUM >= 18700
        ImGui::GetIO().AddMousePosEvent(to.x, to.y);
#else
        ImGui::GetIO().MousePos = {to.x, to.y};
#endif
        frames();
    }

    void button(int number, bool down) const
    {
#if IMGUI_VERSION_NUM >= 18700
        ImGui::GetIO().AddMouseButtonEvent(number, down);
#else
        ImGui::GetIO().MouseDown[number] = down;
#endif
        frames();
    }

    void click(Vec2 at, int number = 0) const { drag(at, at, number); }

    void drag(Vec2 from, Vec2 to, int number = 0) const
    {
        move(from);
        button(number, true);
        if (to != from) {
            move((from + to) / 2.0F);
            move(to);
        }
        button(number, false);
    }

    void type(const char* text) const
    {
        ImGui::GetIO().AddInputCharactersUTF8(text);
        frames();
    }

    void press(ImGuiKey key) const { tap(key, false); }

    void press_control(char letter) const
    {
#if IMGUI_VERSION_NUM >= 18700
        tap(static_cast<ImGuiKey>(ImGuiKey_A + (letter - 'A')), true);
#else
        tap(letter, true);
#endif
    }

    /// Draws each frame.
    std::function<void()> content;

private:
    void tap(ImGuiKey key, bool control) const
    {
        for (const bool down : {true, false}) {
#if IMGUI_VERSION_NUM >= 18700
            ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, control && down);
            ImGui::GetIO().AddKeyEvent(key, down);
#else
            ImGui::GetIO().KeyCtrl = control && down;
            ImGui::GetIO().KeysDown[key] = down;
#endif
            frames();
        }
    }

    ImGuiContext* context_ = ImGui::CreateContext();
};

} // namespace creator::testing
