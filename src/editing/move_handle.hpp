#pragma once

#include <creator/visuals.hpp>

#include <array>
#include <optional>

namespace creator::studio {

/// An arrow along one axis of the world, or the square that lies across it.
struct HandlePart {
    int axis = 0;
    bool is_plane = false;

    friend bool operator==(HandlePart, HandlePart) = default;
};

/// The move handle of a point, as one view shows it. Pixels count from the view's top left corner.
class MoveHandle {
public:
    /// Arrows that lie across the view are `length` pixels long.
    MoveHandle(const View& view, Vec2 screen, Vec3 position, float length);

    /// The length of an arrow in the world.
    [[nodiscard]] float metres() const { return metres_; }
    /// Each is empty if the part is behind the camera, or seen too nearly edge on to be dragged.
    [[nodiscard]] std::optional<std::array<Vec2, 2>> arrow(int axis) const;
    [[nodiscard]] std::optional<std::array<Vec2, 4>> square(int axis) const;
    [[nodiscard]] std::optional<HandlePart> part_at(Vec2 pixel) const;
    /// Where the point goes when `part` is dragged between two pixels. Coordinates that move are rounded to
    /// multiples of `snap`, unless that is 0. Nothing if the pointer has left the horizon.
    [[nodiscard]] std::optional<Vec3> dragged(HandlePart part, Vec2 from, Vec2 to, float snap) const;

private:
    [[nodiscard]] std::optional<Vec3> point_under(HandlePart part, Vec2 pixel) const;

    View view_;
    Vec2 screen_;
    Vec3 position_;
    /// From the camera to the point, of length 1.
    Vec3 sight_;
    float pixels_;
    float metres_;
};

} // namespace creator::studio
