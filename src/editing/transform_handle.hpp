#pragma once

#include "editing/move_handle.hpp"
#include "editing/workspace.hpp"

namespace creator::studio {

enum class Tool : std::uint8_t { Move, Turn, Scale };

/// The steps that a drag snaps to. 0 is none.
struct SnapSteps {
    float metres = 0;
    float degrees = 0;
    float factor = 0;
};

/// What a drag does to all that it holds.
struct HandleMotion {
    Vec3 shift{0.0F};
    /// About the handle's centre, in the world.
    Quat turn{1.0F, 0.0F, 0.0F, 0.0F};
    /// Along the handle's axes.
    Vec3 stretch{1.0F};
};

/// The handle of one tool, as one view shows it. The Scale tool's centre is its part with `is_plane`.
class TransformHandle {
public:
    /// Without `axes` it has those of the world, and a move snaps to the world's grid.
    TransformHandle(Tool tool, const View& view, Vec2 screen, Vec3 center, std::optional<Quat> axes, float length);

    [[nodiscard]] Tool tool() const { return tool_; }
    [[nodiscard]] Vec3 center() const { return center_; }
    [[nodiscard]] Quat axes() const { return axes_; }
    /// Its arrows and squares.
    [[nodiscard]] const MoveHandle& arms() const { return arms_; }
    [[nodiscard]] std::optional<Vec2> center_pixel() const { return view_.to_screen(origin_, screen_); }
    /// The pixels of the closed circle around an axis, the first one twice. Empty if it passes behind the camera.
    [[nodiscard]] std::vector<Vec2> ring(int axis) const;
    [[nodiscard]] std::optional<HandlePart> part_at(Vec2 pixel) const;
    /// Nothing if the pointer has left the horizon.
    [[nodiscard]] std::optional<HandleMotion> dragged(HandlePart part, Vec2 from, Vec2 to, SnapSteps snap) const;

private:
    [[nodiscard]] float degrees_dragged(int axis, Vec2 from, Vec2 to) const;

    Tool tool_;
    Vec3 center_;
    Quat axes_;
    /// The centre and the view, in the space whose axes the handle has.
    Vec3 origin_;
    View view_;
    Vec2 screen_;
    float length_;
    MoveHandle arms_;
};

/// A drag of the selection. It remembers where that began, so that no error adds up.
class SelectionDrag {
public:
    SelectionDrag(Workspace& workspace, const TransformHandle& handle);

    /// `motion` counts from the beginning. The calls of one gesture are one step.
    void apply(const HandleMotion& motion) const;

private:
    struct Start {
        std::uint64_t key = 0;
        EntityRef entity;
        Transform local;
        Vec3 position;
    };

    Workspace* workspace_;
    Vec3 center_;
    Quat axes_;
    std::vector<Start> starts_;
};

} // namespace creator::studio
