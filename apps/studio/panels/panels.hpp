#pragma once

#include "studio/panels/assets_panel.hpp"
#include "studio/panels/console_panel.hpp"
#include "studio/panels/dialogs.hpp"
#include "studio/panels/hierarchy_panel.hpp"
#include "studio/panels/inspector_panel.hpp"
#include "studio/panels/viewport_panel.hpp"

namespace creator::studio {

/// Every panel, and the default layout of them.
class Panels {
public:
    explicit Panels(Shell& shell);

    void update(double seconds);
    void draw_layout();
    void draw(StudioPanel panel);

private:
    void draw_left_column();
    void draw_middle_column(float width);
    /// A rounded box with a title, which holds a panel.
    void draw_pane(const char* title, Vec2 size, StudioPanel panel);
    void draw_tabs(bool with_scene);
    void draw_editor_tab(const std::string& key, Editor& editor, int flags);

    Shell* shell_;
    HierarchyPanel hierarchy_;
    InspectorPanel inspector_;
    AssetsPanel assets_;
    ConsolePanel console_;
    ViewportPanel viewport_;
    Dialogs dialogs_;
    // In pixels; 0 until the font is known.
    float left_width_ = 0;
    float right_width_ = 0;
    float assets_height_ = 0;
    float console_height_ = 0;
};

} // namespace creator::studio
