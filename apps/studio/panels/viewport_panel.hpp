#pragma once

#include "editing/move_handle.hpp"
#include "editing/orbit_camera.hpp"
#include "studio/panels/shell.hpp"

namespace creator::studio {

class ViewportPanel {
public:
    explicit ViewportPanel(Shell& shell) : shell_(&shell) {}

    /// Call it in every frame, also those in which the panel is hidden.
    void update();
    void draw();
    [[nodiscard]] bool game_has_keyboard() const { return game_has_keyboard_; }

private:
    struct HandleDrag {
        MoveHandle handle;
        HandlePart part;
        Vec2 from;
    };

    void draw_bar();
    void draw_picture();
    void draw_handle();
    void take_mouse();
    void take_keys();
    void drag_handle();
    void pick();
    void frame_selection();
    [[nodiscard]] MoveHandle handle_of_selection() const;
    /// In pixels from the picture's corner.
    [[nodiscard]] Vec2 pointer() const;

    Shell* shell_;
    OrbitCamera camera_;
    Vec2 origin_{0.0F};
    Vec2 size_{1.0F};
    std::vector<DebugLine> marks_;
    std::optional<HandleDrag> drag_;
    const OpenAsset* framed_ = nullptr;
    bool shows_game_ = false;
    bool was_playing_ = false;
    bool was_drawn_ = false;
    bool wants_focus_ = false;
    bool game_has_keyboard_ = false;
};

} // namespace creator::studio
