#include "editing/transform_handle.hpp"

#include "editing/geometry.hpp"
#include "editing/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace creator::studio {
namespace {

constexpr int ring_sides = 48;
/// Keeps files free of the noise of pixels.
constexpr float finest_step = 0.001F;

float snapped(float number, float step)
{
    step = step > 0 ? step : finest_step;
    return static_cast<float>(std::round(static_cast<double>(number) / step) * step);
}

View seen_from(View view, Vec3 center, Quat axes)
{
    view.position = glm::inverse(axes) * (view.position - center);
    view.rotation = glm::inverse(axes) * view.rotation;
    return view;
}

/// The side of a ring that is nearest to a pixel.
graphs::Segment nearest_side(std::span<const Vec2> ring, Vec2 pixel)
{
    graphs::Segment best{ring[0], ring[1]};
    for (std::size_t i = 2; i < ring.size(); ++i) {
        const graphs::Segment side{ring[i - 1], ring[i]};
        best = graphs::distance_to(side, pixel) < graphs::distance_to(best, pixel) ? side : best;
    }
    return best;
}

} // namespace

TransformHandle::TransformHandle(Tool tool, const View& view, Vec2 screen, Vec3 center, std::optional<Quat> axes,
                                 float length)
    : tool_(tool),
      center_(center),
      axes_(axes.value_or(Quat(1, 0, 0, 0))),
      origin_(axes ? Vec3(0.0F) : center),
      view_(axes ? seen_from(view, center, *axes) : view),
      screen_(screen),
      length_(length),
      arms_(view_, screen, origin_, length)
{
}

std::vector<Vec2> TransformHandle::ring(int axis) const
{
    std::vector<Vec2> pixels;
    for (int i = 0; i <= ring_sides; ++i) {
        const float angle = glm::radians(360.0F) * static_cast<float>(i) / ring_sides;
        Vec3 offset(0.0F);
        offset[(axis + 1) % 3] = std::cos(angle);
        offset[(axis + 2) % 3] = std::sin(angle);
        const std::optional<Vec2> pixel = view_.to_screen(origin_ + (offset * arms_.metres()), screen_);
        if (!pixel) {
            return {};
        }
        pixels.push_back(*pixel);
    }
    return pixels;
}

std::optional<HandlePart> TransformHandle::part_at(Vec2 pixel) const
{
    if (tool_ == Tool::Move) {
        return arms_.part_at(pixel);
    }
    float reach = length_ / 10;
    if (const auto middle = center_pixel(); tool_ == Tool::Scale && middle && glm::distance(*middle, pixel) < reach) {
        return HandlePart{0, true};
    }
    std::optional<HandlePart> nearest;
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<Vec2> line = tool_ == Tool::Turn ? ring(axis) : std::vector<Vec2>();
        if (const auto ends = arms_.arrow(axis); ends && tool_ == Tool::Scale) {
            line.assign(ends->begin(), ends->end());
        }
        if (const float distance = line.empty() ? reach : graphs::distance_to(nearest_side(line, pixel), pixel);
            distance < reach) {
            reach = distance;
            nearest = HandlePart{axis, false};
        }
    }
    return nearest;
}

/// The pointer pulls the ring along its tangent, which works however the ring is seen.
float TransformHandle::degrees_dragged(int axis, Vec2 from, Vec2 to) const
{
    const std::vector<Vec2> pixels = ring(axis);
    const graphs::Segment side = pixels.empty() ? graphs::Segment() : nearest_side(pixels, from);
    return side.from == side.to ? 0 : glm::degrees(glm::dot(to - from, glm::normalize(side.to - side.from)) / length_);
}

std::optional<HandleMotion> TransformHandle::dragged(HandlePart part, Vec2 from, Vec2 to, SnapSteps snap) const
{
    HandleMotion motion;
    if (tool_ == Tool::Move) {
        const auto target = arms_.dragged(part, from, to, snap.metres > 0 ? snap.metres : finest_step);
        return target ? std::optional(HandleMotion{.shift = axes_ * (*target - origin_)}) : std::nullopt;
    }
    if (tool_ == Tool::Turn) {
        Vec3 axis(0.0F);
        axis[part.axis] = 1;
        const float degrees = snapped(degrees_dragged(part.axis, from, to), snap.degrees);
        motion.turn = glm::angleAxis(glm::radians(degrees), axes_ * axis);
        return motion;
    }
    const auto ends = arms_.arrow(part.axis);
    const Vec2 along = part.is_plane || !ends ? Vec2(length_, -length_) / 2.0F : (*ends)[1] - (*ends)[0];
    // A scale of 0 could not be dragged back.
    const float factor = std::max(snapped(1 + (glm::dot(to - from, along) / glm::dot(along, along)), snap.factor),
                                  snap.factor > 0 ? snap.factor : 0.01F);
    motion.stretch = Vec3(part.is_plane ? factor : 1.0F);
    motion.stretch[part.axis] = factor;
    return motion;
}

SelectionDrag::SelectionDrag(Workspace& workspace, const TransformHandle& handle)
    : workspace_(&workspace), center_(handle.center()), axes_(handle.axes())
{
    const World& world = workspace.world();
    for (const EntityRef root : selected_roots(workspace)) {
        starts_.push_back({workspace.key_of(root), root, world.local_transform(root), world.world_position(root)});
    }
}

void SelectionDrag::apply(const HandleMotion& motion) const
{
    const World& world = workspace_->world();
    const auto move = [&](const Start& start) {
        const EntityRef entity = start.key != 0 ? workspace_->find(start.key) : start.entity;
        if (!world.is_alive(entity)) {
            return;
        }
        const EntityRef parent = world.parent(entity);
        const bool turns = motion.turn != HandleMotion().turn;
        Vec3 position = start.position + motion.shift;
        if (turns || motion.stretch != Vec3(1.0F)) {
            position =
                center_ + (motion.turn * (axes_ * (motion.stretch * (glm::inverse(axes_) * (position - center_)))));
        }
        Transform local = start.local;
        if (position != start.position) {
            local.position = world.to_local_point(parent, position).value_or(local.position);
        }
        if (turns) {
            // Below a mirror, the same turn has its axis reflected and goes the other way round.
            const glm::mat3 space(world.world_matrix(parent));
            const Vec3 axis = glm::normalize(glm::transpose(space) * glm::axis(motion.turn));
            const float angle = glm::angle(motion.turn) * (glm::determinant(space) < 0 ? -1.0F : 1.0F);
            local.rotation =
                std::isfinite(axis.x) ? glm::normalize(glm::angleAxis(angle, axis) * local.rotation) : local.rotation;
        }
        local.scale *= motion.stretch;
        workspace_->edits().set_transform(entity, local);
    };
    const auto move_all = [&] { std::ranges::for_each(starts_, move); };
    starts_.size() < 2
        ? move_all()
        : workspace_->documents().group(fmt::format("Transform {} entities", starts_.size()), move_all, true);
}

} // namespace creator::studio
