#include "animation/files/record_programs.hpp"

#include "animation/animator_type.hpp"
#include "animation/behaviours.hpp"

#include <creator/animation_assets.hpp>
#include <creator/hasher.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace creator::animation {
namespace {

void hash_record_value(const DataNode& node, Hasher& hasher)
{
    hasher.add_text(node.key);
    hasher.add_text(node.text);
    hasher.add(node.kind);
    hasher.add(std::uint64_t{node.children.size()});
    for (const DataNode& child : node.children) {
        hash_record_value(child, hasher);
    }
}

std::uint64_t hash_record(const ComponentTemplate& record, const Prefab& prefab)
{
    Hasher hasher;
    hasher.add_text(record.data.place(prefab.file).file);
    for (const DataNode& entry : record.data.children) {
        if (detail::is_loader_key(entry.key)) {
            hash_record_value(entry, hasher);
        }
    }
    return hasher.value();
}

/// The types of the components that hear a record's clip events. None unless they include a script, and every
/// script's class is known.
std::vector<const ComponentType*> event_receivers(World& world, const ComponentTemplate& record, const Prefab& prefab)
{
    const auto owner = std::ranges::find_if(prefab.entities, [&](const EntityTemplate& entity) {
        return std::ranges::any_of(entity.components, [&](const ComponentTemplate& each) { return &each == &record; });
    });
    if (owner == prefab.entities.end()) {
        return {};
    }
    std::vector<const ComponentType*> types;
    bool has_script = false;
    for (const EntityTemplate* entity : {&*owner, owner->parent >= 0 ? &prefab.entities[owner->parent] : &*owner}) {
        for (const ComponentTemplate& component : entity->components) {
            if (const ComponentType* type = world.find_type(component.type, component.kind)) {
                types.push_back(type);
                has_script = has_script || component.kind == TypeKind::Script;
            } else if (component.kind == TypeKind::Script) {
                return {};
            }
        }
    }
    return has_script ? types : std::vector<const ComponentType*>();
}

void check_event_methods(const AnimatorProgram& program, const std::vector<const ComponentType*>& receivers,
                         Diagnostics& diagnostics)
{
    for (const detail::ProgramClip& clip : program.clips) {
        for (const detail::ProgramEvent& event : clip.events) {
            const auto hears = [&](const ComponentType* type) { return type->has_method(event.method.text); };
            if (!receivers.empty() && std::ranges::none_of(receivers, hears)) {
                diagnostics.warning(
                    program.setup.where,
                    fmt::format("clip '{}' calls '{}', which no script on the animator's entity or its parent has",
                                clip.name, event.method.text),
                    "add it as a public method without parameters, or correct m_funName");
            }
        }
    }
}

} // namespace

std::shared_ptr<const AnimatorProgram> RecordPrograms::load(World& world, const ComponentTemplate& record,
                                                            const Prefab& prefab, Diagnostics& diagnostics)
{
    const std::uint64_t key = hash_record(record, prefab);
    if (std::shared_ptr<const AnimatorProgram> shared = programs_[key].lock()) {
        return shared;
    }
    Diagnostics found;
    std::shared_ptr<const AnimatorProgram> program =
        load_animator(world, record.data, record.data.place(prefab.file).file, found);
    if (program) {
        check_event_methods(*program, event_receivers(world, record, prefab), found);
    }
    // A playing world looks for the classes when it needs them.
    if (program && world.is_dormant()) {
        check_state_behaviours(world, *setup_of(*program).controller, found);
    }
    pass_on_new(found, diagnostics);
    programs_[key] = program;
    return program;
}

void RecordPrograms::forget(std::span<const AssetFile> changed)
{
    programs_.clear();
    for (const AssetFile& file : changed) {
        warnings_given_.erase(file.path.string());
    }
}

void RecordPrograms::pass_on_new(const Diagnostics& found, Diagnostics& diagnostics)
{
    for (const Diagnostic& diagnostic : found) {
        if (diagnostic.severity == Severity::Error ||
            warnings_given_[diagnostic.where.file].insert(to_string(diagnostic)).second) {
            diagnostics.add(diagnostic);
        }
    }
}

void check_state_behaviours(World& world, const AnimatorController& controller, Diagnostics& diagnostics)
{
    for (const AnimatorLayer& layer : controller.layers) {
        for (const AnimatorState& state : layer.states) {
            if (!state.is_any && !state.behaviour.empty() && !has_state_behaviour(world, state.behaviour)) {
                diagnostics.add(detail::missing_behaviour(controller, state));
            }
        }
    }
}

} // namespace creator::animation
