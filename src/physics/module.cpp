#include "physics/checks.hpp"
#include "physics/layers.hpp"
#include "physics/script_bindings.hpp"
#include "physics/simulation.hpp"
#include "physics/solver_library.hpp"

#include <creator/animation_assets.hpp>
#include <creator/installation.hpp>

#include <fmt/format.h>

namespace creator {
namespace physics {
namespace {

/// Jolt numbers its bodies in 23 bits, and addresses its contacts' bytes in 32.
constexpr std::uint32_t most_bodies = 4'000'000;
constexpr std::uint32_t most_contacts = 2'000'000;

Setting count_setting(std::string name, std::uint32_t usual, std::uint32_t most, std::string tooltip)
{
    FieldInfo field{.name = std::move(name), .type = FieldType::Int, .tooltip = std::move(tooltip)};
    field.type.least = 1;
    field.type.greatest = most;
    return {std::move(field), static_cast<std::int32_t>(usual)};
}

std::vector<Setting> project_settings()
{
    const PhysicsSettings usual;
    return {{{.name = "gravity", .type = FieldType::Vector3}, usual.gravity},
            {{.name = "floor",
              .type = FieldType::Bool,
              .tooltip = "An unlisted floor at y = 0. Unless it is set, a project with CollisionMatrix.asset has one"}},
            count_setting("maxBodies", usual.max_bodies, most_bodies, "Bodies, static colliders and characters"),
            count_setting("maxContacts", usual.max_contacts, most_contacts, "Pairs of shapes that touch in one step")};
}

/// Fills in what the layer files decide, and applies the whole.
void take_settings(World& world, Project& project, PhysicsSettings settings)
{
    Diagnostics problems;
    const bool has_matrix = read_layer_files(project, settings, problems);
    const Value floor = project.settings().get("physics.floor");
    settings.floor = std::holds_alternative<bool>(floor) ? std::get<bool>(floor) : has_matrix;
    world.report(problems);
    Simulation::of(world).in_files.floor = settings.floor;
    Simulation::of(world).in_files.ignores = settings.ignores;
    set_physics_settings(world, std::move(settings));
}

void attach_physics(World& world, const std::shared_ptr<Project>& project)
{
    const ProjectSettings saved = project->settings();
    const auto count = [&](const char* key) {
        return static_cast<std::uint32_t>(std::get<std::int32_t>(saved.get(key)));
    };
    take_settings(world, *project,
                  {.gravity = std::get<Vec3>(saved.get("physics.gravity")),
                   .max_bodies = count("physics.maxBodies"),
                   .max_contacts = count("physics.maxContacts")});
    Simulation::of(world).in_files.gravity = physics_settings(world).gravity;
    std::ranges::copy(solver_files(), std::back_inserter(world.resource<ModuleLibraries>().files));
    on_assets_changed(world, [](World& own, std::span<const AssetFile> changed) {
        if (std::ranges::count(changed, layer_file_kind, &AssetFile::kind) != 0) {
            const PhysicsSettings& now = physics_settings(own);
            take_settings(own, *attached_project(own),
                          {.gravity = now.gravity, .max_bodies = now.max_bodies, .max_contacts = now.max_contacts});
        }
        if (std::ranges::count(changed, model_kind, &AssetFile::kind) != 0) {
            Simulation::of(own).reload_meshes();
        }
    });
}

} // namespace
} // namespace physics

Module physics_module()
{
    return {.name = "physics",
            .asset_kinds = {physics::layer_file_kind},
            .install = physics::register_types,
            .attach = physics::attach_physics,
            .check_records = physics::check_physics_records,
            .assembly = CREATOR_MODULE_ASSEMBLY,
            .bind = physics::bind_scripts,
            .settings = physics::project_settings()};
}

const PhysicsSettings& physics_settings(World& world)
{
    return physics::Simulation::of(world).settings();
}

void set_physics_settings(World& world, PhysicsSettings settings)
{
    using namespace physics;
    Simulation& simulation = Simulation::of(world);
    if (!is_within(settings.gravity, 1e6F) || settings.layers.size() > max_layers || settings.max_bodies == 0 ||
        settings.max_bodies > most_bodies || settings.max_contacts == 0 || settings.max_contacts > most_contacts) {
        simulation.report_once(
            {Severity::Error,
             {},
             "these physics settings cannot be, so the old ones stay",
             fmt::format("give a finite gravity, up to {} layers, 1 to {} bodies and 1 to {} contacts", max_layers,
                         most_bodies, most_contacts)});
    } else if (settings != simulation.settings()) {
        simulation.configure(std::move(settings));
    }
}

bool was_physics_rebuilt(World& world)
{
    return physics::Simulation::of(world).was_built_afresh();
}

bool has_characters(World& world)
{
    return physics::Simulation::of(world).has_controllers();
}

LayerMask layer_mask(World& world, std::string_view layer)
{
    physics::Simulation& simulation = physics::Simulation::of(world);
    Diagnostics problems;
    const std::uint8_t index = physics::layer_named(layer, simulation.settings().layers, {}, problems);
    for (const Diagnostic& problem : problems) {
        simulation.report_once(problem);
    }
    return problems.empty() ? LayerMask{1} << index : 0;
}

} // namespace creator
