#include "animation/store.hpp"
#include "assets/animation/controller_reader.hpp"
#include "assets/animation/record_programs.hpp"
#include "assets/animation/reloading.hpp"
#include "assets/kinds.hpp"

namespace creator::assets {
namespace {

DataNode facts_about(const AnimatorController& controller)
{
    std::uint64_t states = 0;
    std::uint64_t transitions = 0;
    for (const AnimatorLayer& layer : controller.layers) {
        states += layer.states.size();
        for (const AnimatorState& state : layer.states) {
            transitions += state.transitions.size();
        }
    }
    DataNode facts = DataNode::map();
    facts.entry("layers").set(std::uint64_t{controller.layers.size()});
    facts.entry("states").set(states);
    facts.entry("transitions").set(transitions);
    facts.entry("parameters").set(std::uint64_t{controller.parameters.size()});
    return facts;
}

} // namespace

void attach_animation(World& world, const std::shared_ptr<Project>& /*project*/)
{
    detail::AnimatorStore::of(world).set_loader(
        [&world](const ComponentTemplate& record, const Prefab& prefab, Diagnostics& diagnostics) {
            return world.resource<RecordPrograms>().load(world, record, prefab, diagnostics);
        });
    on_assets_changed(world, reload_animators);
}

DataNode check_controller(const Document& document, const CheckScope& scope, Diagnostics& diagnostics)
{
    Diagnostics found;
    const ControllerFile file = read_controller_file(document, found);
    if (!found.has_errors()) {
        check_controller(file.controller, found);
    }
    if (scope.world == nullptr) {
        diagnostics.append(found);
    } else {
        check_state_behaviours(*scope.world, file.controller, found);
        for (const ClipEntry& clip : file.clips) {
            static_cast<void>(load_model(*scope.world, clip.source.reference, clip.source.where, found));
        }
        scope.world->resource<RecordPrograms>().pass_on_new(found, diagnostics);
    }
    return facts_about(file.controller);
}

void check_animator_record(const ComponentTemplate& record, const Prefab& prefab, Diagnostics& diagnostics)
{
    const std::size_t errors = diagnostics.error_count();
    const AnimatorRecord read = read_animator_record(record.data, prefab.file, diagnostics);
    if (diagnostics.error_count() == errors && !is_reference(read.controller.reference)) {
        check_controller(*read.setup.controller, diagnostics);
    }
}

} // namespace creator::assets
