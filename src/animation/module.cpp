#include "animation/files/controller_reader.hpp"
#include "animation/files/record_programs.hpp"
#include "animation/files/reloading.hpp"
#include "animation/script_bindings.hpp"
#include "animation/store.hpp"

#include <creator/animation_assets.hpp>
#include <creator/project.hpp>

namespace creator {
namespace animation {
namespace {

void attach_animation(World& world, const std::shared_ptr<Project>& /*project*/)
{
    detail::AnimatorStore::of(world).set_loader(
        [&world](const ComponentTemplate& record, const Prefab& prefab, Diagnostics& diagnostics) {
            return world.resource<RecordPrograms>().load(world, record, prefab, diagnostics);
        });
    on_assets_changed(world, reload_animators);
}

void check_animator_record(const ComponentTemplate& record, const Prefab& prefab, Diagnostics& diagnostics)
{
    const std::size_t errors = diagnostics.error_count();
    const AnimatorRecord read = read_animator_record(record.data, record.data.place(prefab.file).file, diagnostics);
    if (diagnostics.error_count() == errors && !is_reference(read.controller.reference)) {
        check_controller(*read.setup.controller, diagnostics);
    }
}

/// With a world, building the animators checks them.
void check_animator_records(const Prefab& prefab, const CheckScope& scope, Diagnostics& diagnostics)
{
    for (const EntityTemplate& entity : prefab.entities) {
        for (const ComponentTemplate& record : entity.components) {
            if (scope.world == nullptr && record.kind == TypeKind::Component && record.type == "Animator") {
                check_animator_record(record, prefab, diagnostics);
            }
        }
    }
}

} // namespace
} // namespace animation

Module animation_module()
{
    return {.name = "animation",
            .asset_kinds = {controller_kind, model_kind},
            .install = install_animation,
            .attach = animation::attach_animation,
            .check_records = animation::check_animator_records,
            .counters = [](World& world) { return std::vector<Counter>{{"animators", animators(world).size()}}; },
            .assembly = CREATOR_MODULE_ASSEMBLY,
            .bind = animation::bind_scripts};
}

} // namespace creator
