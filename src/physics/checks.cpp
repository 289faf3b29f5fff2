// The mistakes in a file that playing it would report.

#include "physics/checks.hpp"

#include "physics/layers.hpp"
#include "physics/simulation.hpp"

#include <creator/animation_assets.hpp>

#include <fmt/format.h>

namespace creator::physics {
namespace {

template <class Test>
const ComponentTemplate* find_record(const EntityTemplate& entity, Test is_wanted)
{
    const auto found = std::ranges::find_if(entity.components, [&](const ComponentTemplate& record) {
        return kind_of(record) && is_wanted(*kind_of(record));
    });
    return found != entity.components.end() ? &*found : nullptr;
}

const ComponentTemplate* find_record(const EntityTemplate& entity, Kind wanted)
{
    return find_record(entity, [wanted](Kind kind) { return kind == wanted; });
}

void check_values(const Prefab& prefab, Diagnostics& diagnostics)
{
    World scratch({.max_entities = 1, .dormant = true});
    register_types(scratch);
    for (const EntityTemplate& entity : prefab.entities) {
        for (const ComponentTemplate& record : entity.components) {
            if (kind_of(record)) {
                scratch.find_type(record.type, record.kind)->prepare(record, prefab, diagnostics);
            }
        }
    }
}

void check_bodies(const Prefab& prefab, Diagnostics& diagnostics)
{
    // Children come after their parents, so going backwards brings each collider up to its body.
    std::vector<bool> has_shape(prefab.entities.size());
    for (std::size_t index = prefab.entities.size(); index-- > 0;) {
        const EntityTemplate& entity = prefab.entities[index];
        const ComponentTemplate* body = find_record(entity, Kind::Body);
        const bool is_character = find_record(entity, Kind::Character) != nullptr;
        const bool is_shaped = has_shape[index] || find_record(entity, is_collider) != nullptr;
        if (body != nullptr && !is_shaped && !is_character) {
            diagnostics.warning(locate(prefab, body->data),
                                fmt::format("the body of '{}' has no collider, so it hits nothing", entity.name),
                                "add one to its entity, or to a child");
        } else if (body == nullptr && !is_character && is_shaped && entity.parent >= 0) {
            has_shape[entity.parent] = true;
        }
        if (const ComponentTemplate* joint = find_record(entity, is_joint); joint != nullptr && body == nullptr) {
            diagnostics.error(locate(prefab, joint->data),
                              fmt::format("the joint of '{}' has no body to hold", entity.name),
                              "add a RigidBodyComponent to its entity");
        }
    }
}

} // namespace

void check_physics_records(const Prefab& prefab, const CheckScope& scope, Diagnostics& diagnostics)
{
    const auto is_physical = [](const EntityTemplate& entity) {
        return find_record(entity, [](Kind) { return true; }) != nullptr;
    };
    if (std::ranges::none_of(prefab.entities, is_physical)) {
        return;
    }
    check_bodies(prefab, diagnostics);
    if (scope.world == nullptr) {
        check_values(prefab, diagnostics);
        return;
    }
    for (const EntityTemplate& entity : prefab.entities) {
        if (is_physical(entity)) {
            static_cast<void>(layer_of_record(prefab, entity, physics_settings(*scope.world).layers, diagnostics));
        }
        const ComponentTemplate* mesh = find_record(entity, Kind::Mesh);
        if (const DataNode* model = mesh != nullptr ? mesh->data.find("m_model") : nullptr) {
            static_cast<void>(load_model(*scope.world, model->text, locate(prefab, *model), diagnostics));
        }
    }
}

} // namespace creator::physics
