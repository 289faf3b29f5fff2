#include "animation/followers.hpp"

#include "animation/posing.hpp"

#include <algorithm>
#include <utility>

namespace creator::detail {
namespace {

/// Keeps building a very deep hierarchy linear. Nothing deeper below an animator follows a joint.
constexpr std::size_t deepest_follower = 128;

/// CreatorEngine makes names unique by a suffix, as in "Hand (1)".
std::string_view without_copy_number(std::string_view name)
{
    const std::size_t open = name.rfind(" (");
    const bool numbered = open != std::string_view::npos && name.size() > open + 3 && name.back() == ')' &&
                          name.find_first_not_of("0123456789", open + 2) == name.size() - 1;
    return numbered ? name.substr(0, open) : name;
}

/// An entity on the way down from the animator's.
struct Ancestor {
    /// The next of its children to visit.
    EntityRef next_child;
    EntityRef entity;
    /// As `JointFollower::parent_joint`.
    std::int32_t joint;
    /// The joint of the nearest follower from here up, or -1.
    std::int32_t nearest_joint;
};

/// A prop in a hand may have parts that are named like other joints, so a follower's joint must lie below that of
/// the follower above it.
std::int32_t joint_to_follow(const Rig& rig, std::string_view name, std::int32_t above)
{
    std::int32_t joint = rig.find(name);
    if (const std::string_view plain = without_copy_number(name); joint < 0 && plain.size() != name.size()) {
        joint = rig.find(plain);
    }
    return joint >= 0 && !name.empty() && rig.is_below(joint, above) ? joint : JointFollower::unrelated;
}

void find_followers(World& world, AnimatorInstance& animator)
{
    const Rig& rig = *animator.code().rig;
    PoseBuffers& pose = *animator.pose;
    pose.followers.clear();
    std::array<Ancestor, deepest_follower> path;
    path[0] = {world.first_child(animator.entity()), animator.entity(), -1, -1};
    for (std::size_t depth = 1; depth > 0;) {
        Ancestor& parent = path[depth - 1];
        const EntityRef entity = parent.next_child;
        if (!entity) {
            --depth;
            continue;
        }
        parent.next_child = world.next_sibling(entity);
        const std::int32_t joint = joint_to_follow(rig, world.name(entity), parent.nearest_joint);
        if (joint >= 0) {
            pose.followers.push_back({entity, parent.entity, joint, parent.joint});
        }
        if (depth < path.size() && world.get<Animator>(entity) == nullptr) {
            path[depth++] = {world.first_child(entity), entity, joint, joint >= 0 ? joint : parent.nearest_joint};
        }
    }
    animator.followers_current = true;
    if (!pose.followers.empty() && pose.locals.empty()) {
        pose.locals.resize(rig.rest.size());
        pose_animator(animator);
    }
}

bool is_in_place(const World& world, const AnimatorInstance& animator, const JointFollower& follower)
{
    if (world.parent(follower.entity) != follower.parent) {
        return false;
    }
    EntityRef above = follower.parent;
    while (follower.parent_joint == JointFollower::unrelated && above && above != animator.entity()) {
        above = world.parent(above);
    }
    return static_cast<bool>(above);
}

void move_follower(World& world, const AnimatorInstance& animator, const JointFollower& follower)
{
    const PoseBuffers& pose = *animator.pose;
    const auto joint = static_cast<std::size_t>(follower.joint);
    if (follower.parent_joint == animator.code().rig->parents[joint]) {
        world.set_local_transform(follower.entity, pose.locals[joint / block_joints].get(joint % block_joints));
        return;
    }
    Mat4 local = pose.matrices[joint];
    if (follower.parent_joint >= 0) {
        local = glm::inverse(pose.matrices[follower.parent_joint]) * local;
    } else if (follower.parent_joint == JointFollower::unrelated) {
        local = glm::inverse(world.world_matrix(follower.parent)) * world.world_matrix(animator.entity()) * local;
    }
    // Below a parent of scale 0 no place is better than another.
    if (const Transform transform = to_transform(local); is_usable(transform.position) && is_usable(transform.scale)) {
        world.set_local_transform(follower.entity, transform);
    }
}

} // namespace

void move_followers(World& world, AnimatorInstance& animator)
{
    const std::vector<JointFollower>& followers = animator.pose->followers;
    const auto in_place = [&](const JointFollower& follower) { return is_in_place(world, animator, follower); };
    if (!animator.followers_current || !std::ranges::all_of(followers, in_place)) {
        find_followers(world, animator);
    }
    for (const JointFollower& follower : followers) {
        move_follower(world, animator, follower);
    }
}

void note_hierarchy_change(World& world, EntityRef entity)
{
    for (std::size_t depth = 0; depth < deepest_follower && (entity = world.parent(entity)); ++depth) {
        if (Animator* animator = world.get<Animator>(entity)) {
            AnimatorInstance::of(*animator).followers_current = false;
            return;
        }
    }
}

} // namespace creator::detail
