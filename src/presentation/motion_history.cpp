#include <creator/animator.hpp>
#include <creator/motion.hpp>
#include <creator/world.hpp>

#include <algorithm>
#include <iterator>
#include <utility>

namespace creator {
namespace {

/// Before the overlay is cleared, and before anything can move.
constexpr int remembering_order = -2'000'000;
/// Remembering goes on for this long after the last picture between frames, to bridge a slow one.
constexpr int frames_remembered_unasked = 8;

} // namespace

MotionHistory& MotionHistory::of(World& world)
{
    auto& history = world.resource<MotionHistory>();
    history.world_ = &world;
    return history;
}

void MotionHistory::set_fraction(float fraction)
{
    fraction_ = fraction < 1 ? std::max(fraction, 0.0F) : 1;
    if (fraction_ == 1) {
        return;
    }
    frames_to_remember_ = frames_remembered_unasked;
    if (!std::exchange(has_system_, true)) {
        world_->add_system("Motion history", Slot::BeforeFrame, remembering_order,
                           [this](World&, float) { remember(); });
    }
}

void MotionHistory::mark_teleported(EntityRef entity)
{
    if (Place* place = place_of(entity)) {
        place->teleported = true;
    }
    for (const auto& listener : listeners_) {
        listener(entity);
    }
}

void MotionHistory::mark_placed(EntityRef entity, float distance)
{
    if (Place* place = place_of(entity)) {
        place->placed += distance;
    }
}

MotionHistory::Place* MotionHistory::place_of(EntityRef entity)
{
    Place* place = entity.index < places_.size() ? &places_[entity.index] : nullptr;
    return place != nullptr && place->entity == entity && place->round == round_ ? place : nullptr;
}

bool MotionHistory::is_current() const
{
    return frame_ == world_->time().frame && scene_ == world_->scene_id();
}

void MotionHistory::remember()
{
    ++round_;
    if (frames_to_remember_ == 0) {
        scene_ = 0;
        return;
    }
    --frames_to_remember_;
    frame_ = world_->time().frame;
    scene_ = world_->scene_id();
    remember_places();
    remember_poses();

    camera_ = main_camera(*world_);
    field_of_view_ = camera_ ? world_->get<Camera>(camera_)->field_of_view : 0;
    const Overlay& overlay = world_->resource<Overlay>();
    lines_.clear();
    std::ranges::copy_if(overlay.lines(), std::back_inserter(lines_),
                         [](const DebugLine& line) { return !(line.seconds > 0); });
    items_.clear();
    std::ranges::copy_if(overlay.items(), std::back_inserter(items_),
                         [](const ScreenItem& item) { return item.place.in_world; });
}

void MotionHistory::remember_places()
{
    const World& world = *world_;
    for (EntityRef entity = world.first_child({}); entity; entity = world.next_in_subtree(entity, {})) {
        if (!world.is_active(entity)) {
            continue;
        }
        places_.resize(std::max<std::size_t>(places_.size(), entity.index + 1));
        Place& place = places_[entity.index];
        const Transform local = world.local_transform(entity);
        const EntityRef parent = world.parent(entity);
        const bool goes_on = place.entity == entity && place.parent == parent && place.round + 1 == round_;
        place = {entity, parent, local, goes_on ? glm::distance(place.local.position, local.position) : 0, round_};
    }
}

void MotionHistory::remember_poses()
{
    // The key may dangle until its entity has vouched for it.
    std::erase_if(poses_, [&](const auto& entry) {
        return entry.second.unseen_frames > frames_remembered_unasked ||
               world_->get<Animator>(entry.second.entity) != entry.first;
    });
    for (auto& [key, pose] : poses_) {
        Animator& animator = *world_->get<Animator>(pose.entity);
        const std::span<const Mat4> matrices = animator.skinning_matrices();
        pose.matrices.assign(matrices.begin(), matrices.end());
        pose.model = animator.model();
        ++pose.unseen_frames;
    }
}

} // namespace creator
