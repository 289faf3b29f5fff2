#include "audio/hearing.hpp"

#include <creator/visuals.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

namespace creator::audio {
namespace {

constexpr float quarter_turn = std::numbers::pi_v<float> / 2;
constexpr float farthest_sound = 1e9F;

/// CreatorEngine's balance of the buses: -5, -3, -3, -3 and -8 dB.
constexpr std::array bus_levels{0.5623413F, 0.7079458F, 0.7079458F, 0.7079458F, 0.3981072F};

float gain_on_curve(std::span<const RolloffPoint> curve, float distance)
{
    const RolloffPoint* nearer = nullptr;
    const RolloffPoint* farther = nullptr;
    for (const RolloffPoint& point : curve) {
        if (point.distance <= distance) {
            nearer = nearer == nullptr || point.distance >= nearer->distance ? &point : nearer;
        } else {
            farther = farther == nullptr || point.distance < farther->distance ? &point : farther;
        }
    }
    if (nearer != nullptr && farther != nullptr) {
        const float along = (distance - nearer->distance) / (farther->distance - nearer->distance);
        return std::lerp(nearer->gain, farther->gain, along);
    }
    return nearer != nullptr ? nearer->gain : farther != nullptr ? farther->gain : 1;
}

float gain_at(const SoundStyle& style, float distance)
{
    if (style.rolloff == Rolloff::Curve && !style.curve.empty()) {
        return within(gain_on_curve(style.curve, distance), 0, greatest_volume, 1);
    }
    const float nearest = within(style.min_distance, 0.001F, farthest_sound, SoundStyle().min_distance);
    const float farthest = std::max(nearest, within(style.max_distance, 0, farthest_sound, SoundStyle().max_distance));
    if (distance <= nearest) {
        return 1;
    }
    if (style.rolloff == Rolloff::Linear) {
        return distance < farthest ? (farthest - distance) / (farthest - nearest) : 0;
    }
    return nearest / std::min(distance, farthest);
}

/// `toward` leads from the listener to the source.
float doppler_factor(Vec3 toward, Vec3 source_velocity, Vec3 listener_velocity)
{
    constexpr float speed_of_sound = 343.3F;
    const auto closing = [&](Vec3 velocity) { return std::max(speed_of_sound + glm::dot(velocity, toward), 1.0F); };
    return within(closing(listener_velocity) / closing(source_velocity), 0.5F, 2, 1);
}

} // namespace

float within(float value, float least, float greatest, float usual)
{
    return std::isnan(value) ? usual : std::clamp(value, least, greatest);
}

SoundBus known_bus(SoundBus bus)
{
    return bus <= SoundBus::UI ? bus : SoundBus::Effects;
}

Listener listener_of(World& world, const SoundMix& mix)
{
    const EntityRef entity = world.is_alive(mix.listener) ? mix.listener : main_camera(world);
    return {world.world_position(entity), world.world_rotation(entity)};
}

Hearing hear(const Play& play, const Listener& listener, const SoundMix& mix)
{
    const SoundStyle& style = play.style;
    const auto bus = static_cast<std::size_t>(style.bus);
    const auto level = [](float volume) { return within(volume, 0, greatest_volume, 1); };
    const float gain = level(style.volume) * level(mix.buses.at(bus).volume) * level(mix.master_volume) *
                       bus_levels.at(bus) * std::sin(play.fade * quarter_turn);
    Hearing hearing{.flat = gain, .speed = within(style.pitch, 0.01F, 4, 1)};
    if (!style.spatial) {
        return hearing;
    }
    const float blend = within(style.spatial_blend, 0, 1, 1);
    const Vec3 offset = play.place - listener.place;
    const float distance = within(glm::length(offset), 0, farthest_sound, farthest_sound);
    hearing.flat = gain * std::sin((1 - blend) * quarter_turn);
    hearing.placed = gain * std::sin(blend * quarter_turn) * gain_at(style, distance);
    if (distance > 1e-4F && distance < farthest_sound) {
        const Vec3 toward = offset / distance;
        hearing.direction = glm::conjugate(listener.rotation) * toward;
        hearing.speed *= std::lerp(1.0F, doppler_factor(toward, style.velocity, mix.listener_velocity), blend);
    }
    return hearing;
}

void give_voices(std::vector<const Play*>& audible, VoiceLimits limits)
{
    const Play* oldest = audible.empty() ? nullptr : audible.front();
    std::ranges::sort(audible, {}, [oldest](const Play* play) {
        return std::tuple(play->style.priority, -(play->hearing.flat + play->hearing.placed), oldest - play);
    });
    std::size_t kept = 0;
    for (const Play* play : audible) {
        if (limits.all > 0 && (play->style.bus != SoundBus::Effects || limits.effects-- > 0)) {
            audible[kept++] = play;
            --limits.all;
        }
    }
    audible.resize(kept);
}

} // namespace creator::audio
