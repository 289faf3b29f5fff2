#pragma once

#include "editing/orbit_camera.hpp"
#include "studio/panels/entity_icons.hpp"
#include "studio/panels/handle_view.hpp"
#include "studio/panels/size_tool.hpp"

namespace creator::studio {

class ViewportPanel {
public:
    explicit ViewportPanel(Shell& shell) : shell_(&shell), handle_(shell), icons_(shell) {}

    /// Call it in every frame, also those in which the panel is hidden.
    void update();
    void draw();
    [[nodiscard]] bool game_has_keyboard() const { return game_has_keyboard_; }

private:
    void draw_bar();
    void draw_picture();
    void take_mouse(bool handle_has_it);
    void take_keys();
    void select_in_box(Vec2 corner);
    void pick();
    void frame_selection();
    /// In pixels from the picture's corner.
    [[nodiscard]] Vec2 pointer() const;

    Shell* shell_;
    HandleView handle_;
    SizeTool size_tool_;
    EntityIcons icons_;
    OrbitCamera camera_;
    Vec2 origin_{0.0F};
    Vec2 size_{1.0F};
    std::vector<DebugLine> marks_;
    /// Where a drag that selects began.
    std::optional<Vec2> box_corner_;
    std::uint64_t framed_ = 0;
    std::uint64_t takeovers_ = 0;
    /// The key of the selection that the choice of view has followed.
    std::uint64_t followed_ = 0;
    bool shows_game_ = false;
    bool was_playing_ = false;
    bool was_drawn_ = false;
    bool wants_focus_ = false;
    bool game_has_keyboard_ = false;
};

} // namespace creator::studio
