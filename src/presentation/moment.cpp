#include <creator/animator.hpp>
#include <creator/motion.hpp>
#include <creator/world.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace creator {
namespace {

/// Metres a second, as for a kinematic body. What is suddenly faster was put somewhere else.
constexpr float jump_speed = 60;
/// A move is sudden if it is this many times as long as the one before.
constexpr float sudden_ratio = 3;
/// The dot product of two rotations that are a quarter turn apart.
constexpr float quarter_turn = 0.707F;

/// Unlike glm::mix, it gives equal ends exactly.
template <class T>
T part_way(const T& from, const T& to, float fraction)
{
    return from + ((to - from) * fraction);
}

/// What flips, by a wide turn or a mirror, does so at once.
Transform transform_part_way(const Transform& from, const Transform& to, float fraction)
{
    const bool turns = from.rotation != to.rotation && std::abs(glm::dot(from.rotation, to.rotation)) > quarter_turn;
    const bool mirrors = glm::any(glm::lessThan(from.scale * to.scale, Vec3(0.0F)));
    return {part_way(from.position, to.position, fraction),
            turns ? glm::normalize(glm::slerp(from.rotation, to.rotation, fraction)) : to.rotation,
            mirrors ? to.scale : part_way(from.scale, to.scale, fraction)};
}

/// Whether no axis turns by more than 60 degrees. Further apart, a mix of the two would crumple a mesh.
bool turns_little(const Mat4& from, const Mat4& to)
{
    for (int axis = 0; axis < 3; ++axis) {
        const float along = glm::dot(from[axis], to[axis]);
        if (!(4 * along * std::abs(along) >= glm::dot(from[axis], from[axis]) * glm::dot(to[axis], to[axis]))) {
            return false;
        }
    }
    return true;
}

/// What a line or an item was in the frame before, or null. They have no names, so it is the one that was drawn at the
/// same turn, counting from the first or from the last.
template <class T, class Gap>
const T* forerunner(const std::vector<T>& before, std::size_t index, std::size_t count, float reach, Gap gap)
{
    const T* nearest = nullptr;
    for (const std::size_t turn : {index, index + before.size() - count}) {
        if (turn < before.size() && gap(before[turn]) <= reach) {
            nearest = &before[turn];
            reach = gap(*nearest);
        }
    }
    return nearest;
}

void blend_lines(const std::vector<DebugLine>& before, const Overlay& last, float fraction, float reach, Overlay& out)
{
    const auto is_fleeting = [](const DebugLine& line) { return !(line.seconds > 0); };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(last.lines(), is_fleeting));
    std::size_t index = 0;
    for (DebugLine line : last.lines()) {
        const auto gap = [&](const DebugLine& other) {
            return std::max(glm::distance(other.from, line.from), glm::distance(other.to, line.to));
        };
        if (const DebugLine* old = is_fleeting(line) ? forerunner(before, index++, count, reach, gap) : nullptr) {
            line.from = part_way(old->from, line.from, fraction);
            line.to = part_way(old->to, line.to, fraction);
        }
        out.line(line);
    }
}

void blend_items(const std::vector<ScreenItem>& before, const Overlay& last, float fraction, float reach, Overlay& out)
{
    const auto count = static_cast<std::size_t>(
        std::ranges::count_if(last.items(), [](const ScreenItem& item) { return item.place.in_world; }));
    std::size_t index = 0;
    for (const ScreenItem& item : last.items()) {
        ScreenPlace place = item.place;
        const auto gap = [&](const ScreenItem& other) {
            return other.kind == item.kind ? glm::distance(other.place.anchor, place.anchor) : INFINITY;
        };
        if (const ScreenItem* old = place.in_world ? forerunner(before, index++, count, reach, gap) : nullptr) {
            place.anchor = part_way(old->place.anchor, place.anchor, fraction);
        }
        switch (item.kind) {
        case ScreenItem::Kind::Text:
            out.text(last.text_of(item), place, item.size.y, item.color);
            break;
        case ScreenItem::Kind::Bar:
            out.bar(item.fill, place, item.size, item.color);
            break;
        case ScreenItem::Kind::Panel:
            out.panel(place, item.size, item.color);
            break;
        }
    }
}

} // namespace

void Moment::begin(World& world, bool between_frames)
{
    world_ = &world;
    history_ = &MotionHistory::of(world);
    fraction_ = between_frames && history_->is_current() ? history_->fraction_ : 1;
    reach_ = jump_speed * std::max(world.time().delta, world.time().unscaled_delta);
    has_overlay_ = false;
    ++picture_;
}

Mat4 Moment::matrix(EntityRef entity)
{
    const Blend& blend = blend_of(entity);
    return blend.moved ? blend.matrix : world_->world_matrix(entity);
}

Quat Moment::rotation(EntityRef entity)
{
    const Blend blend = blend_of(entity);
    if (!blend.moved) {
        return world_->world_rotation(entity);
    }
    const EntityRef parent = world_->parent(entity);
    if (!parent) {
        return blend.local_rotation;
    }
    const glm::mat3 axes = glm::mat3(matrix(parent)) * glm::mat3_cast(blend.local_rotation);
    return look_rotation(axes[2], axes[1]);
}

std::optional<View> Moment::view(EntityRef camera)
{
    std::optional<View> view = view_of(*world_, camera);
    if (view && fraction_ < 1) {
        view->position = position(camera);
        view->rotation = glm::normalize(rotation(camera));
        if (camera == history_->camera_ && !blend_of(camera).cut) {
            view->camera.field_of_view = part_way(history_->field_of_view_, view->camera.field_of_view, fraction_);
        }
    }
    return view;
}

std::span<const Mat4> Moment::skinning_matrices(Animator& animator)
{
    const std::span<const Mat4> last = animator.skinning_matrices();
    if (history_->frames_to_remember_ == 0) {
        return last;
    }
    MotionHistory::Pose& before = history_->poses_[&animator];
    if (before.entity != animator.entity()) {
        before = {.entity = animator.entity()};
    }
    before.unseen_frames = 0;
    if (fraction_ == 1 || before.model != animator.model() || blend_of(before.entity).cut ||
        !std::ranges::equal(before.matrices, last, turns_little)) {
        return last;
    }
    pose_.resize(last.size());
    for (std::size_t i = 0; i < last.size(); ++i) {
        pose_[i] = part_way(before.matrices[i], last[i], fraction_);
    }
    return pose_;
}

const Overlay& Moment::overlay()
{
    const Overlay& last = world_->resource<Overlay>();
    if (fraction_ == 1) {
        return last;
    }
    if (!std::exchange(has_overlay_, true)) {
        overlay_.begin_frame(INFINITY);
        blend_lines(history_->lines_, last, fraction_, reach_, overlay_);
        blend_items(history_->items_, last, fraction_, reach_, overlay_);
    }
    return overlay_;
}

// Local transforms are blended, not world ones, so that a child stays on its turning parent.
const Moment::Blend& Moment::blend_of(EntityRef entity)
{
    static const Blend still;
    if (fraction_ == 1 || !world_->is_alive(entity)) {
        return still;
    }
    chain_.clear();
    EntityRef parent = entity;
    for (; parent; parent = world_->parent(parent)) {
        blends_.resize(std::max<std::size_t>(blends_.size(), parent.index + 1));
        if (blends_[parent.index].picture == picture_) {
            break;
        }
        chain_.push_back(parent);
    }
    while (!chain_.empty()) {
        const EntityRef child = chain_.back();
        chain_.pop_back();
        blends_[child.index] = blend_below(child, parent, parent ? blends_[parent.index] : still);
        parent = child;
    }
    return blends_[entity.index];
}

Moment::Blend Moment::blend_below(EntityRef entity, EntityRef parent, const Blend& above) const
{
    Transform local = world_->local_transform(entity);
    const MotionHistory::Place* before = history_->place_of(entity);
    Blend blend{.picture = picture_, .moved = above.moved};
    blend.cut = above.cut || before == nullptr || before->parent != parent || before->teleported ||
                has_jumped(*before, local.position);
    if (!blend.cut && before->local != local && is_finite(before->local)) {
        local = transform_part_way(before->local, local, fraction_);
        blend.moved = true;
    }
    if (blend.moved) {
        blend.local_rotation = local.rotation;
        blend.matrix = (above.moved ? above.matrix : world_->world_matrix(parent)) * to_matrix(local);
    }
    return blend;
}

bool Moment::has_jumped(const MotionHistory::Place& before, Vec3 position) const
{
    const Vec3 move = position - before.local.position;
    if (!(glm::length(move) > sudden_ratio * before.stride)) {
        return false;
    }
    const float distance = glm::length(glm::mat3(world_->world_matrix(before.parent)) * move);
    return distance > reach_ || before.placed > distance / 2;
}

} // namespace creator
