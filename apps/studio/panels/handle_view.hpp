#pragma once

#include "editing/transform_handle.hpp"
#include "studio/panels/shell.hpp"

namespace creator::studio {

/// The viewport's tools: their buttons and keys, the selection's handle, and a drag of it.
class HandleView {
public:
    explicit HandleView(Shell& shell) : shell_(&shell) {}

    void draw_buttons();
    void take_keys();
    /// Over the picture at `origin`, whose surface is the last item. Gives whether the handle holds the mouse.
    bool draw(const View& view, Vec2 origin, Vec2 size);
    void let_go() { drag_.reset(); }

private:
    struct Drag {
        TransformHandle handle;
        HandlePart part;
        Vec2 from;
        SelectionDrag selection;
    };

    void draw_snap_menu();

    Shell* shell_;
    Tool tool_ = Tool::Move;
    bool is_local_ = false;
    bool snaps_ = false;
    SnapSteps steps_{0.5F, 15, 0.1F};
    std::optional<Drag> drag_;
};

} // namespace creator::studio
