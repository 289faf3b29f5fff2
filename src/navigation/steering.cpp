#include "navigation/steering.hpp"

#include <creator/detail/prefetch.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

namespace creator::navigation {
namespace {

using Sight = Crowd::Sight;
using Sights = std::span<const Sight* const>;

/// The widest gap across which agents mind each other.
constexpr float awareness = 2;
constexpr float foresight_seconds = 1.5F;
constexpr float patience_seconds = 0.5F;
/// A corner that is nearer has been reached.
constexpr float at_corner = 0.01F;
constexpr float shortcut_seconds = 0.75F;

Sight sight_of(const Member& member, std::size_t index)
{
    const Walk& walk = *member.walk;
    return {level(walk.position), level(walk.velocity),
            level(walk.end),      walk.heading,
            walk.squeeze,         walk.position.y,
            member.agent->radius, static_cast<std::uint32_t>(index),
            walk.is_moving,       !walk.is_moving && walk.status != PathStatus::None};
}

Vec2 limited(Vec2 vector, float length)
{
    const float square = glm::dot(vector, vector);
    return square > length * length ? vector * (length / std::sqrt(square)) : vector;
}

/// How near the two come before they touch.
float touching(const Sight& own, const Sight& other)
{
    const bool is_oncoming = own.is_moving && other.is_moving && glm::dot(own.heading, other.heading) < 0;
    return (own.radius + other.radius) * (is_oncoming ? 1 - std::max(own.squeeze, other.squeeze) : 1);
}

void note_effort(Walk& walk, float radius, float metres, float dt)
{
    constexpr float radii_in_vain = 10;
    walk.effort += metres;
    if (!walk.is_moving || glm::distance(walk.foothold, level(walk.position)) > radius) {
        walk.foothold = level(walk.position);
        walk.effort = 0;
    }
    walk.squeeze = std::clamp(walk.squeeze + (walk.effort > radii_in_vain * radius ? dt : -dt / 2), 0.0F, 1.0F);
}

/// Whether it touches one who stands on its goal, or is held up by one who has arrived at the same goal.
bool is_queued(const Sight& own, Sights others, bool is_held_up)
{
    return std::ranges::any_of(others, [&](const Sight* other) {
        const float touch = own.radius + other->radius;
        if (other->is_moving || glm::distance(own.position, other->position) > touch * 1.1F) {
            return false;
        }
        const float ahead = glm::distance(other->position, own.end);
        return ahead < glm::distance(own.position, own.end) &&
               (ahead < touch || (is_held_up && other->has_arrived && glm::distance(other->end, own.end) < own.radius));
    });
}

void look_ahead(Walk& walk, const Pathfinder& finder)
{
    std::array<Vec3, 4> room{};
    std::size_t count = finder.corners(walk.corridor, walk.position, walk.end, room);
    if (walk.seconds_to_shortcut <= 0) {
        // Agents that set off together drift apart, so that no step bears all of this.
        walk.seconds_to_shortcut = shortcut_seconds * (0.5F + glm::fract(walk.position.x));
        if (count > 2) {
            finder.cut_corner(walk.corridor, walk.position, room[2]);
            count = finder.corners(walk.corridor, walk.position, walk.end, room);
        }
    }
    const Vec2 here = level(walk.position);
    std::size_t next = 1;
    while (next < count && glm::distance(level(room[next]), here) <= at_corner) {
        ++next;
    }
    walk.corner = next < count ? level(room[next]) : here;
    walk.heading = next < count ? glm::normalize(walk.corner - here) : Vec2(0.0F);
    walk.corners_seen = static_cast<std::uint16_t>(count);
    const bool sees_end = count < room.size() || glm::distance(room.back(), walk.end) <= at_corner;
    walk.beyond = sees_end ? 0 : std::numeric_limits<float>::infinity();
    for (std::size_t i = next + 1; i < count; ++i) {
        walk.beyond += glm::distance(level(room[i - 1]), level(room[i]));
    }
}

/// The velocity that follows the path. At its end the agent stops moving.
Vec2 follow(const Member& member, const Sight& own, Sights others, const Pathfinder& finder, float dt)
{
    // Finding corners costs more than all else, and one stays in view while the agent keeps to the line to it.
    constexpr float leeway = 0.25F;
    Walk& walk = *member.walk;
    walk.seconds_to_shortcut -= dt;
    Vec2 way = walk.corner - own.position;
    if (walk.corners_seen == 0 || walk.seconds_to_shortcut <= 0 ||
        glm::dot(way, walk.heading) < std::max(leeway, 2 * member.agent->speed * dt) ||
        std::abs((way.x * walk.heading.y) - (way.y * walk.heading.x)) > leeway) {
        look_ahead(walk, finder);
        way = walk.corner - own.position;
    }
    const float distance = glm::length(way);
    const Vec2 heading = way / std::max(distance, at_corner);
    if (std::isinf(walk.beyond)) {
        return heading * member.agent->speed;
    }
    const float left = distance + walk.beyond - stopping_slack(*member.agent, walk);
    walk.seconds_held_up += dt;
    if (left < walk.least_left - (own.radius / 4)) {
        walk.least_left = left;
        walk.seconds_held_up = 0;
    }
    if (left <= 2 * at_corner ||
        (walk.corners_seen <= 2 && is_queued(own, others, walk.seconds_held_up > patience_seconds))) {
        walk.needs_path = walk.is_moving = walk.is_cut_short;
        return Vec2(0.0F);
    }
    return heading * std::min({member.agent->speed, std::sqrt(member.agent->acceleration * left), left / dt});
}

/// Bends a velocity so that it passes those whom it would hit soon.
Vec2 dodge(const Sight& own, Sights others, Vec2 wanted)
{
    const float speed = glm::length(wanted);
    const float foresight = std::min(foresight_seconds, glm::distance(own.position, own.end) / std::max(speed, 0.01F));
    Vec2 aside(0.0F);
    for (const Sight* other : others) {
        const Vec2 offset = other->position - own.position;
        const Vec2 closing = wanted - other->velocity;
        const float approach = glm::dot(offset, closing);
        const float square = glm::dot(closing, closing);
        // Most pass at a distance, so that is asked first.
        const float passing = (offset.y * closing.x) - (offset.x * closing.y);
        const float widest = (own.radius + other->radius) * 1.15F;
        if (passing * passing >= widest * widest * square || approach <= 1e-6F || approach >= foresight * square) {
            continue;
        }
        const float room = touching(own, *other) * 1.15F;
        if (!other->is_moving && glm::distance(other->position, own.end) < room) {
            continue;
        }
        // Two who meet head on both keep to the same hand.
        const Vec2 across = Vec2(-closing.y, closing.x) / std::sqrt(square);
        const float miss = glm::dot(offset, across);
        if (std::abs(miss) < room) {
            const float seconds = std::max((approach / square) - (room / std::sqrt(square) / 2), 0.1F);
            const float share = other->is_moving ? 0.6F : 1.2F;
            aside += across * ((miss > 0.01F ? miss - room : miss + room) * share / seconds);
        }
    }
    return limited(wanted + limited(aside, speed * 1.2F), speed);
}

/// The shift that eases its overlaps. One who walks gives way less than one who stands.
Vec2 separation(const Sight& own, Sights others)
{
    Vec2 shift(0.0F);
    for (const Sight* other : others) {
        const Vec2 away = own.position - other->position;
        if (glm::dot(away, away) >= (own.radius + other->radius) * (own.radius + other->radius)) {
            continue;
        }
        const float distance = glm::length(away);
        const float overlap = touching(own, *other) - distance;
        if (overlap <= at_corner) {
            continue;
        }
        const auto angle = static_cast<float>(own.member + other->member);
        const Vec2 direction = distance > 1e-4F
                                   ? away / distance
                                   : Vec2(std::cos(angle), std::sin(angle)) * (own.member < other->member ? 1.F : -1.F);
        shift += direction * overlap * (own.is_moving == other->is_moving ? 0.5F : own.is_moving ? 0.2F : 0.6F);
    }
    return limited(shift, own.radius / 2);
}

void steer(const Member& member, const Sight& own, Sights others, const Pathfinder& finder, float dt)
{
    Walk& walk = *member.walk;
    const Vec2 wanted = walk.is_moving ? dodge(own, others, follow(member, own, others, finder, dt)) : Vec2(0.0F);
    const Vec2 velocity =
        walk.is_moving ? own.velocity + limited(wanted - own.velocity, member.agent->acceleration * dt) : Vec2(0.0F);
    walk.velocity = {velocity.x, 0, velocity.y};
    note_effort(walk, own.radius, member.agent->speed * dt, dt);
    if (member.character != nullptr) {
        return;
    }
    const Vec2 shift = (velocity * dt) + (separation(own, others) * std::min(dt * 60, 1.0F));
    if (shift != Vec2(0.0F)) {
        walk.position = finder.slide(walk.corridor, walk.position, walk.position + Vec3(shift.x, 0, shift.y));
    }
}

} // namespace

glm::uvec2 Crowd::cell_at(Vec2 position) const
{
    return {glm::ivec2(glm::floor(position / cell_size_))};
}

std::uint32_t Crowd::index_of(glm::uvec2 cell) const
{
    const std::uint32_t mask = (1U << side_bits_) - 1;
    return (cell.x & mask) | (cell.y & mask) << side_bits_;
}

void Crowd::sort_into_cells(std::span<const Member> members)
{
    cell_size_ = awareness;
    for (const Member& member : members) {
        cell_size_ = std::max(cell_size_, awareness + (2 * member.agent->radius));
    }
    side_bits_ = std::max(2U, static_cast<unsigned>(std::bit_width(members.size()) + 1) / 2);
    cell_starts_.assign((std::size_t{1} << (2 * side_bits_)) + 1, 0);
    for (const Member& member : members) {
        ++cell_starts_[index_of(cell_at(level(member.walk->position)))];
    }
    std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
    sights_.resize(members.size());
    for (std::size_t i = members.size(); i-- > 0;) {
        const Sight sight = sight_of(members[i], i);
        sights_[--cell_starts_[index_of(cell_at(sight.position))]] = sight;
    }
}

std::span<const Sight* const> Crowd::neighbours_of(const Sight& own, float height, Neighbours& room) const
{
    std::size_t count = 0;
    const auto square_to = [&](const Sight* other) {
        const Vec2 offset = other->position - own.position;
        return glm::dot(offset, offset);
    };
    // Who is near cannot be predicted, so this has no branch on it.
    const auto gather = [&](std::uint32_t first_cell, std::uint32_t cells) {
        const std::uint32_t first = cell_starts_[first_cell];
        const std::uint32_t end = std::min(cell_starts_[first_cell + cells], first + (cells * most_seen_in_cell));
        for (const Sight& other : std::span(sights_).subspan(first, end - first)) {
            const float reach = awareness + own.radius + other.radius;
            room[count] = &other;
            count += static_cast<unsigned>(square_to(&other) < reach * reach) &
                     static_cast<unsigned>(other.member != own.member) &
                     static_cast<unsigned>(std::abs(other.height - own.height) < height);
        }
    };
    const glm::uvec2 corner = cell_at(own.position) - 1U;
    for (unsigned row = 0; row < 3; ++row) {
        const auto cell = [&](unsigned column) { return index_of(corner + glm::uvec2(column, row)); };
        const unsigned run = cell(2) == cell(0) + 2 ? 3 : 1;
        for (unsigned column = 0; column < 3; column += run) {
            gather(cell(column), run);
        }
    }
    const std::span<const Sight*> near(room.data(), count);
    if (count > most_neighbours) {
        std::ranges::nth_element(near, near.begin() + most_neighbours, {}, square_to);
    }
    return near.first(std::min(count, most_neighbours));
}

void Crowd::step(std::span<const Member> members, float dt, JobSystem& jobs)
{
    sort_into_cells(members);
    jobs.parallel_for(members.size(), 256, [&](std::size_t begin, std::size_t end) {
        std::map<const Mesh*, Pathfinder> finders;
        Pathfinder* finder = nullptr;
        Neighbours room{};
        // In the order of the cells, each finds its neighbours and its polygons in the cache.
        const auto later = [&](std::size_t i) { return &members[sights_[std::min(i, end - 1)].member]; };
        for (std::size_t i = begin; i < end; ++i) {
            detail::prefetch(later(i + 6));
            detail::prefetch(later(i + 3)->agent, sizeof(NavAgent));
            detail::prefetch(later(i + 1)->walk->corridor.data());
            const Sight& own = sights_[i];
            if (const Member& member = members[own.member]; member.has_turn) {
                const Mesh& mesh = *member.walk->mesh;
                if (finder == nullptr || &finder->mesh() != &mesh) {
                    finder = &finders.try_emplace(&mesh, mesh).first->second;
                }
                steer(member, own, neighbours_of(own, mesh.settings().agent_height, room), *finder, dt);
            }
        }
    });
}

} // namespace creator::navigation
