// Joins agents to their entities, characters and meshes.

#include "navigation/navigator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace creator {
namespace navigation {
namespace {

/// A longer frame is cut into steps, up to a number.
constexpr float longest_step = 1.0F / 25;
constexpr float most_steps = 16;
/// How long a character may be in the air before it counts as off the mesh.
constexpr float longest_fall = 3;

CharacterController* character_of(const NavAgent& agent)
{
    auto* character = agent.world().get<CharacterController>(agent.entity());
    return character != nullptr && agent.world().is_active(character->component()) ? character : nullptr;
}

/// A character is left to scripts while its agent stands.
void halt(const NavAgent& agent, Walk& walk)
{
    walk.velocity = Vec3(0.0F);
    if (std::exchange(walk.drives_character, false)) {
        if (auto* character = agent.world().get<CharacterController>(agent.entity())) {
            character->move(Vec3(0.0F));
        }
    }
}

void face_way(World& world, const NavAgent& agent, const Walk& walk, float dt)
{
    if (agent.turn_speed <= 0 || walk.velocity == Vec3(0.0F)) {
        return;
    }
    const Quat rotation = world.world_rotation(agent.entity());
    const Vec2 facing = level(rotation * Vec3(0, 0, 1));
    const Vec2 heading = level(walk.velocity);
    const float across = glm::dot(Vec2(facing.y, -facing.x), heading);
    const float along = glm::dot(facing, heading);
    // Most face their way already.
    const float angle = std::abs(across) < 9e-4F * along ? 0 : std::atan2(across, along);
    if (std::abs(angle) > 1e-3F) {
        const float most = glm::radians(agent.turn_speed) * dt;
        world.set_world_rotation(agent.entity(),
                                 glm::angleAxis(std::clamp(angle, -most, most), Vec3(0, 1, 0)) * rotation);
    }
}

bool has_dynamic_body(const NavAgent& agent)
{
    const auto* body = agent.world().get<RigidBody>(agent.entity());
    return body != nullptr && agent.world().is_active(body->component()) &&
           body->settings().type == BodyType::Dynamic && !body->settings().kinematic;
}

/// Inactive ones too, in the order of the hierarchy.
template <class Visit>
void for_all_agents(World& world, const Visit& visit)
{
    for (EntityRef entity = world.first_child({}); entity; entity = world.next_in_subtree(entity, {})) {
        if (auto* agent = world.get<NavAgent>(entity)) {
            visit(*agent);
        }
    }
}

} // namespace

void unseat(Walk& walk)
{
    walk.corridor.clear();
    walk.needs_path =
        walk.has_destination && (walk.needs_path || walk.is_moving || walk.status != PathStatus::Complete);
}

/// Moves the agents that are no characters.
class Navigator::Steps final : public System {
public:
    void run(World& world, float dt) override
    {
        Navigator& own = of(world);
        const float steps = std::clamp(std::ceil(dt / longest_step), 1.0F, most_steps);
        for (int i = static_cast<int>(steps); i > 0; --i) {
            own.step(dt / steps, false);
        }
        own.turn_characters(dt);
        if (own.is_drawn) {
            std::vector<DebugLine> lines;
            own.add_mesh_lines(lines);
            add_nav_path_lines(world, {}, lines);
            for (const DebugLine& line : lines) {
                Overlay::of(world).line(line);
            }
        }
    }

    void before_restore(World& world) override
    {
        of(world).restored_.clear();
        of(world).carvings_.clear();
    }

    void after_restore(World& world) override
    {
        // An update may have changed the models of colliders.
        if (was_physics_rebuilt(world)) {
            of(world).request_bake({});
        }
    }
};

Navigator& Navigator::of(World& world)
{
    auto& navigator = world.resource<Navigator>();
    if (navigator.world_ == nullptr) {
        throw std::invalid_argument("this world has no navigation; install navigation_module()");
    }
    return navigator;
}

void Navigator::install(World& world)
{
    auto& own = world.resource<Navigator>();
    own.world_ = &world;
    register_components(world);
    world.add_system("navigation of characters", Slot::FixedStep, -10,
                     [&own](World&, float dt) { own.step(dt, true); });
    world.add_system("navigation", Slot::Trees, 100, std::make_unique<Steps>());
}

void Navigator::unseat_agents(const Mesh* mesh, const std::vector<bool>& tiles)
{
    const auto unseat_if_touched = [&](NavAgent& agent) {
        Walk& walk = agent.walk_;
        const auto has_changed = [&](dtPolyRef polygon) { return tiles[mesh->tile_of(polygon)]; };
        if (mesh == nullptr || (walk.mesh == mesh && (walk.status == PathStatus::Partial ||
                                                      std::ranges::any_of(walk.corridor, has_changed)))) {
            unseat(walk);
        }
    };
    // A second agent of an entity is found only by the first walk, and an inactive one only by the second.
    for_each<NavAgent>(*world_, [&](EntityRef, NavAgent& agent) { unseat_if_touched(agent); });
    if (mesh == nullptr) {
        for_all_agents(*world_, unseat_if_touched);
    }
}

void Navigator::seat(NavAgent& agent, Vec3 feet, const Pathfinder& finder)
{
    Walk& walk = agent.walk_;
    const BakeSettings& settings = finder.mesh().settings();
    if (!walk.corridor.empty() && walk.mesh == &finder.mesh()) {
        if (feet == walk.feet) {
            return;
        }
        // Something else moved it: a little way along the ground, or to another place.
        if (glm::distance(feet, walk.feet) < snap_distance) {
            walk.position = finder.slide(walk.corridor, walk.position, feet);
            if (glm::distance(level(walk.position), level(feet)) <= settings.agent_radius + (2 * settings.cell_size) &&
                std::abs(walk.position.y - feet.y) <= snap_distance) {
                return;
            }
        }
    }
    unseat(walk);
    std::optional<Spot> spot = finder.nearest(feet, snap_distance + settings.agent_radius);
    if (!spot && agent.base_offset > 0 && character_of(agent) == nullptr) {
        // A flier that was put on the ground, or has just been given its height.
        spot = finder.nearest(feet + Vec3(0, agent.base_offset, 0), snap_distance + settings.agent_radius);
    }
    if (spot) {
        walk.corridor.assign(1, spot->polygon);
        walk.position = spot->point;
        walk.mesh = &finder.mesh();
        walk.seconds_off_mesh = 0;
        if (agent.radius > settings.agent_radius) {
            complaints.add(agent, Severity::Warning, "m_radius is more than any mesh keeps clear of walls",
                           fmt::format("add a NavMeshSurface whose m_agentRadius is {}", agent.radius));
        }
        if (has_dynamic_body(agent) && character_of(agent) == nullptr) {
            complaints.add(agent, Severity::Warning, "its body is dynamic, so the agent and physics both move it",
                           "make the body kinematic, or add a CharacterControllerComponent");
        }
    }
}

std::optional<Member> Navigator::prepare(NavAgent& agent, CharacterController* character)
{
    mend(agent, complaints);
    Walk& walk = agent.walk_;
    Member member{&agent, &walk, character, agent.base_offset};
    Vec3 feet = world_->world_position(agent.entity());
    if (member.character != nullptr) {
        const CharacterSettings& capsule = member.character->settings();
        feet += capsule.offset;
        member.lift = (capsule.height / 2) + capsule.radius;
    }
    feet.y -= member.lift;

    Pathfinder* finder = finder_for(agent.radius);
    if (finder != nullptr && is_in_reach(feet)) {
        seat(agent, feet, *finder);
        walk.feet = feet;
    } else {
        unseat(walk);
    }
    if (walk.corridor.empty()) {
        if (walk.needs_path) {
            walk.status = PathStatus::None;
            walk.is_moving = false;
        }
        halt(agent, walk);
        return std::nullopt;
    }
    if (std::exchange(walk.needs_path, false)) {
        Route route = finder->route({walk.corridor.front(), walk.position}, walk.destination);
        walk.corridor = std::move(route.corridor);
        walk.end = route.end;
        walk.status = route.status;
        walk.is_cut_short = route.is_cut_short;
        walk.is_moving = true;
        walk.corners_seen = 0;
        walk.seconds_to_shortcut = 0;
        walk.least_left = farthest_point;
        ++paths_found;
    }
    return member;
}

void Navigator::complain_off_mesh(NavAgent& agent)
{
    if (grounds_.empty()) {
        complaints.add(agent, Severity::Warning, "there is no mesh to walk on", "add a NavMeshSurface to the scene");
        return;
    }
    const Vec3 at = world_->world_position(agent.entity());
    complaints.add(
        agent, Severity::Warning,
        fmt::format("the agent is off the mesh at ({:.1f}, {:.1f}, {:.1f}), and cannot move", at.x, at.y, at.z),
        fmt::format("put it within {} m of walkable ground", snap_distance));
}

void Navigator::step(float dt, bool characters)
{
    settle();
    members_.clear();
    const bool may_be_characters = has_characters(*world_);
    bool has_turns = !may_be_characters && !characters;
    if (may_be_characters) {
        for_each<NavAgent>(*world_, [&](EntityRef, NavAgent& agent) {
            has_turns = has_turns || (character_of(agent) != nullptr) == characters;
        });
    }
    if (!has_turns || dt <= 0) {
        return;
    }
    for_each<NavAgent>(*world_, [&](EntityRef, NavAgent& agent) {
        if (!world_->is_ticking(agent.component())) {
            return;
        }
        CharacterController* character = may_be_characters ? character_of(agent) : nullptr;
        Walk& walk = agent.walk_;
        if ((character != nullptr) != characters) {
            if (!walk.corridor.empty()) {
                members_.push_back({&agent, &walk});
            }
        } else if (std::optional<Member> member = prepare(agent, character)) {
            member->has_turn = true;
            members_.push_back(*member);
        } else if (walk.seconds_off_mesh < longest_fall) {
            const bool may_land = character != nullptr && !character->is_grounded();
            walk.seconds_off_mesh += may_land ? dt : longest_fall;
            if (walk.seconds_off_mesh >= longest_fall) {
                complain_off_mesh(agent);
            }
        }
    });
    if (members_.empty()) {
        return;
    }
    crowd_.step(members_, dt, world_->jobs());
    for (const Member& member : members_) {
        if (member.has_turn) {
            show(member, dt);
        }
    }
}

void Navigator::turn_characters(float dt)
{
    if (dt <= 0 || !has_characters(*world_)) {
        return;
    }
    for_each<NavAgent>(*world_, [&](EntityRef, NavAgent& agent) {
        const CharacterController* character = agent.walk_.drives_character ? character_of(agent) : nullptr;
        if (character != nullptr && character->settings().turn_rate <= 0 && world_->is_ticking(agent.component())) {
            face_way(*world_, agent, agent.walk_, dt);
        }
    });
}

void Navigator::show(const Member& member, float dt)
{
    Walk& walk = *member.walk;
    if (member.character != nullptr) {
        if (walk.is_moving) {
            member.character->move(walk.velocity);
            walk.drives_character = true;
        } else {
            halt(*member.agent, walk);
        }
        return;
    }
    const EntityRef entity = member.agent->entity();
    if (walk.position != walk.feet) {
        const Vec3 lift(0, member.lift, 0);
        world_->set_world_position(entity, walk.position + lift);
        walk.feet = (walk.position + lift) - lift;
    }
    face_way(*world_, *member.agent, walk, dt);
}

} // namespace navigation

PathStatus NavAgent::set_destination(Vec3 point, std::optional<float> stop_within)
{
    auto& navigator = navigation::Navigator::of(world());
    navigation::mend(*this, navigator.complaints);
    if (!navigation::is_in_reach(point) || !(stop_within.value_or(0.0F) >= 0)) {
        navigator.complaints.add(*this, Severity::Error,
                                 "a destination that is NaN or too far, or a negative distance, is refused",
                                 "look for a division by zero in the code that gives it");
        stop();
        return PathStatus::None;
    }
    ++walk_.orders;
    walk_.stop_within = stop_within.value_or(navigation::own_stopping_distance);
    navigator.catch_up();
    // Scripts often ask for the same place in every frame.
    if (!walk_.has_destination || point != walk_.destination || walk_.status == PathStatus::None || !walk_.is_moving) {
        const bool was_at_end = walk_.has_destination && point == walk_.destination && walk_.status != PathStatus::None;
        const Vec3 stood = walk_.position;
        walk_.destination = point;
        walk_.has_destination = walk_.needs_path = true;
        walk_.status = PathStatus::None;
        walk_.is_moving = false;
        if (world().is_active(component()) && navigator.prepare(*this, navigation::character_of(*this)) && was_at_end &&
            stood == walk_.position) {
            walk_.is_moving = remaining_distance() > navigation::stopping_slack(*this, walk_) + 0.03F;
        }
    }
    return walk_.status;
}

void NavAgent::stop()
{
    ++walk_.orders;
    walk_.has_destination = walk_.needs_path = walk_.is_moving = false;
    walk_.status = PathStatus::None;
    if (!walk_.corridor.empty()) {
        walk_.corridor.erase(walk_.corridor.begin() + 1, walk_.corridor.end());
    }
    navigation::halt(*this, walk_);
}

std::vector<Vec3> NavAgent::path() const
{
    if (!walk_.is_moving || walk_.corridor.empty()) {
        return {};
    }
    return navigation::Pathfinder(*walk_.mesh).all_corners(walk_.corridor, walk_.position, walk_.end);
}

float NavAgent::remaining_distance() const
{
    const std::vector<Vec3> corners = path();
    float length = 0;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        length += glm::distance(corners[i - 1], corners[i]);
    }
    return length;
}

void NavAgent::on_disable()
{
    navigation::unseat(walk_);
    navigation::halt(*this, walk_);
}

} // namespace creator
