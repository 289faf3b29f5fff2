#include "navigation/settings.hpp"

#include <creator/asset_kind.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace creator::navigation {
namespace {

constexpr std::size_t most_complaints = 100;

template <class T>
struct Number {
    const char* key;
    float T::* member;
    double least;
    double greatest;

    [[nodiscard]] bool allows(float value) const
    {
        return value >= static_cast<float>(least) && value <= static_cast<float>(greatest);
    }
};

constexpr std::array<Number<NavAgent>, 6> agent_numbers{{
    {"m_speed", &NavAgent::speed, 0, 1000},
    {"m_radius", &NavAgent::radius, 0.01, 50},
    {"m_acceleration", &NavAgent::acceleration, 0.01, 1e6},
    {"m_turnSpeed", &NavAgent::turn_speed, 0, 1e6},
    {"m_stoppingDistance", &NavAgent::stopping_distance, 0, 1e6},
    {"m_baseOffset", &NavAgent::base_offset, -1000, 1000},
}};

constexpr std::array<Number<BakeSettings>, 5> surface_numbers{{
    {"m_agentRadius", &BakeSettings::agent_radius, 0.01, 50},
    {"m_agentHeight", &BakeSettings::agent_height, 0.1, 12},
    {"m_stepHeight", &BakeSettings::step_height, 0, 12},
    {"m_slopeLimit", &BakeSettings::slope_limit, 0, 80},
    {"m_cellSize", &BakeSettings::cell_size, 0.01, 10},
}};

template <class T, class Numbers>
TypeBuilder<T> register_with(World& world, std::string name, const Numbers& numbers)
{
    TypeBuilder<T> builder = register_component<T>(world, std::move(name));
    for (const auto& number : numbers) {
        builder.field(number.key, number.member).range(number.least, number.greatest);
    }
    return builder;
}

template <class T, class Numbers>
void mend_numbers(T& component, const Numbers& numbers, Complaints& complaints)
{
    for (const auto& number : numbers) {
        float& value = component.*number.member;
        if (!number.allows(value)) {
            complaints.add(component, Severity::Error, fmt::format("{} cannot be {}", number.key, value),
                           fmt::format("give {} to {}", number.least, number.greatest));
            value = T().*number.member;
        }
    }
}

bool has_cells_too_small(const BakeSettings& settings)
{
    // Recast counts the distance to a wall in half cells, in a byte.
    constexpr float most_radius_cells = 100;
    return settings.agent_radius > most_radius_cells * settings.cell_size * 1.001F;
}

bool is_area(Vec2 size)
{
    return size == Vec2(0.0F) || (size.x > 0 && size.y > 0 && is_in_reach({size, 0}));
}

} // namespace

bool can_bake(const BakeSettings& settings)
{
    const auto is_allowed = [&](const auto& number) { return number.allows(settings.*number.member); };
    return std::ranges::all_of(surface_numbers, is_allowed) && !has_cells_too_small(settings) && is_area(settings.size);
}

void Complaints::add(World& world, const Diagnostic& diagnostic)
{
    if (made_.size() < most_complaints && made_.insert(to_string(diagnostic)).second) {
        world.report(diagnostic);
    }
}

void Complaints::add(const Behaviour& component, Severity severity, std::string_view cause, std::string remedy)
{
    World& world = component.world();
    SourceLocation where;
    if (const Prefab* prefab = world.origin(component.entity()).prefab) {
        const ComponentTemplate* record = world.source_of(component.component());
        where = record != nullptr ? record->data.place(prefab->file) : SourceLocation{prefab->file};
    }
    add(world, {severity, std::move(where),
                fmt::format("in the {} of '{}', {}", world.type_of(component.component())->info().name,
                            world.name(component.entity()), cause),
                std::move(remedy)});
}

void register_components(World& world)
{
    register_with<NavAgent>(world, "NavAgent", agent_numbers);
    register_with<NavMeshSurface>(world, "NavMeshSurface", surface_numbers)
        .field("m_size", &BakeSettings::size)
        .field("m_layers", &BakeSettings::layers);
    register_component<NavObstacle>(world, "NavObstacle")
        .field("m_boxExtent", &NavObstacle::half_extents)
        .field("m_posOffset", &NavObstacle::offset);
}

void check_navigation_records(const Prefab& prefab, const CheckScope& scope, Diagnostics& diagnostics)
{
    const auto is_ours = [](const ComponentTemplate& record) {
        return record.kind == TypeKind::Component &&
               (record.type == "NavAgent" || record.type == "NavMeshSurface" || record.type == "NavObstacle");
    };
    // What building the records does not look at is found by mending components that are made from them.
    struct Collector : Log {
        Diagnostics found;
        void report(const Diagnostic& diagnostic) override { found.add(diagnostic); }
    };
    const auto log = std::make_shared<Collector>();
    for (const EntityTemplate& entity : prefab.entities) {
        for (const ComponentTemplate& record : entity.components) {
            if (!is_ours(record)) {
                continue;
            }
            World scratch({.max_entities = 4, .dormant = true, .log = log});
            register_components(scratch);
            ComponentType& type = *scratch.find_type(record.type, record.kind);
            Diagnostics known;
            const EntityRef made = scratch.create(entity.name);
            scratch.add_component(made, type,
                                  type.prepare(record, prefab, scope.world != nullptr ? known : diagnostics));
            Complaints complaints;
            for_each<NavMeshSurface>(scratch, [&](EntityRef, NavMeshSurface& each) { mend(each, complaints); });
            for_each<NavObstacle>(scratch, [&](EntityRef, NavObstacle& each) { mend(each, complaints); });
            for (Diagnostic problem : std::exchange(log->found, {})) {
                problem.where = record.data.place(prefab.file);
                diagnostics.add(std::move(problem));
            }
        }
    }
}

void mend(NavAgent& agent, Complaints& complaints)
{
    mend_numbers(agent, agent_numbers, complaints);
}

void mend(NavMeshSurface& surface, Complaints& complaints)
{
    mend_numbers(surface, surface_numbers, complaints);
    if (has_cells_too_small(surface)) {
        complaints.add(surface, Severity::Error, "m_cellSize is too small for m_agentRadius",
                       "give about a third of the radius");
        surface.cell_size = std::min(surface.agent_radius / 3, static_cast<float>(surface_numbers.back().greatest));
    }
    if (!is_area(surface.size)) {
        complaints.add(surface, Severity::Error, "m_size is no area", "give an x and a y above 0, or both 0 for all");
        surface.size = Vec2(0.0F);
    }
}

void mend(NavObstacle& obstacle, Complaints& complaints)
{
    if (!is_in_reach(obstacle.half_extents) || glm::any(glm::lessThanEqual(obstacle.half_extents, Vec3(0.0F)))) {
        complaints.add(obstacle, Severity::Error, "m_boxExtent is no size", "give three numbers above 0");
        obstacle.half_extents = NavObstacle().half_extents;
    }
    if (!is_in_reach(obstacle.offset)) {
        complaints.add(obstacle, Severity::Error, "m_posOffset is NaN or too far", "give a finite offset");
        obstacle.offset = Vec3(0.0F);
    }
}

} // namespace creator::navigation
