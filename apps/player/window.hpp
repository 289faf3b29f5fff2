#pragma once

#include <creator/diagnostics.hpp>
#include <creator/input.hpp>

#include <filesystem>
#include <memory>
#include <string>

namespace creator::player {

struct WindowOptions {
    std::string title = "Creator";
    int width = 1280;
    int height = 720;
    /// The height in pixels of ImGui's default font.
    float font_size = 16;
    bool vsync = true;
};

/// Where a game is shown in the window, in ImGui's coordinates, and what of the user's input it gets.
struct InputRegion {
    Vec2 origin{0.0F};
    Vec2 size{0.0F};
    /// False lets go of the keys and gamepads, or of the mouse's buttons.
    bool keyboard = true;
    bool mouse = true;
};

/// Whether there seems to be a display to open a window on. It loads no driver.
[[nodiscard]] bool has_display();

/// An SDL window with a current OpenGL 3.3 context and a Dear ImGui context, whose font has Korean where the system
/// has such a font. ImGui keeps no .ini file. One window at a time.
class Window {
public:
    /// Null, with an error that says why, if there is no display or no OpenGL 3.3.
    [[nodiscard]] static std::unique_ptr<Window> open(const WindowOptions& options, Diagnostics& diagnostics);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Takes the user's events, clears the window and starts ImGui's frame.
    void begin_frame();
    /// Gives a game the events of this frame. Call it before stepping the world.
    void feed(Input& input, const InputRegion& region) const;
    /// Draws ImGui's frame over what was drawn, and shows the result.
    void end_frame();
    /// The same, and saves the result as PNG. False, with an error, if the file cannot be written.
    bool end_frame(const std::filesystem::path& screenshot, Diagnostics& diagnostics);

    /// Whether the user asked, in this frame, to close the window.
    [[nodiscard]] bool close_requested() const;
    /// In ImGui's coordinates.
    [[nodiscard]] Vec2 size() const;
    /// Larger than `size` on a dense display.
    [[nodiscard]] glm::ivec2 pixel_size() const;
    /// Whether OpenGL runs on the processor, as in many virtual machines.
    [[nodiscard]] bool draws_in_software() const;
    void set_title(const std::string& title);
    void toggle_fullscreen();

private:
    struct State;

    explicit Window(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace creator::player
