#pragma once

#include <creator/diagnostics.hpp>
#include <creator/input.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace creator::player {

enum class WindowUse : std::uint8_t {
    /// Takes text only when the game asks, gives ImGui no input, and keeps the screensaver and the compositor out of
    /// the way.
    Game,
    /// Is operated through ImGui, at a scale that suits the screen, and leaves the desktop as it is.
    Tool,
};

struct WindowOptions {
    std::string title = "Creator";
    WindowUse use = WindowUse::Game;
    /// Default: 1280 by 720 for a game, and 1600 by 900 times the scale for a tool.
    std::optional<glm::ivec2> size;
    /// How much larger a tool is drawn. Default: `automatic_scale` of the screen.
    std::optional<float> scale;
};

/// 1 up to a 1440p screen, then in halves: 2 at 4K. Where the desktop scales windows itself, it reports a smaller
/// screen.
[[nodiscard]] float automatic_scale(glm::ivec2 screen_size);

/// Where a game is shown in the window, in ImGui's coordinates, and what of the user's input it gets.
struct InputRegion {
    Vec2 origin{0.0F};
    Vec2 size{0.0F};
    /// False lets go of the keys and gamepads, or of the mouse's buttons.
    bool keyboard = true;
    bool mouse = true;
    /// Whether a click or Tab may give the focus to a text field, which must get the very next key.
    bool has_text_field = false;

    [[nodiscard]] bool contains(Vec2 point) const
    {
        return glm::all(glm::greaterThanEqual(point, origin)) && glm::all(glm::lessThan(point, origin + size));
    }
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

    /// Takes the user's events, clears the window and starts ImGui's frame. In a game, F11 toggles full screen.
    void begin_frame();
    /// Gives a game the events of this frame, and does what it asks of the devices. Call it before stepping the world.
    /// In a tool, Escape frees a captured pointer until the next click on the game.
    void feed(Input& input, const InputRegion& region);
    /// Call it after the step, so that a text field which has just gained the focus gets the very next key.
    void follow_text_request(const Input& input, const InputRegion& region);
    /// Draws ImGui's frame over what was drawn, and shows the result.
    void end_frame();
    /// The same, and saves the result as PNG. False, with an error, if the file cannot be written.
    bool end_frame(const std::filesystem::path& screenshot, Diagnostics& diagnostics);

    /// Whether the user asked, in this frame, to close the window.
    [[nodiscard]] bool close_requested() const;
    /// Whether some of the user's input has yet to have its effect, so that frames should come without a pause.
    [[nodiscard]] bool has_waiting_input() const;
    /// In ImGui's coordinates.
    [[nodiscard]] Vec2 size() const;
    /// Larger than `size` on a dense display, and by the scale.
    [[nodiscard]] glm::ivec2 pixel_size() const;
    /// Pixels to one of ImGui's units.
    [[nodiscard]] Vec2 density() const;
    /// Whether OpenGL runs on the processor, as in many virtual machines.
    [[nodiscard]] bool draws_in_software() const;
    void set_title(const std::string& title);

private:
    struct State;

    explicit Window(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace creator::player
