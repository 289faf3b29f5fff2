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

/// Reads records as a world does.
class RecordReader {
public:
    explicit RecordReader(const Prefab& prefab) : prefab_(&prefab) { register_types(scratch_); }

    std::shared_ptr<const ComponentRecipe> read(const ComponentTemplate& record, Diagnostics& diagnostics)
    {
        return scratch_.find_type(record.type, record.kind)->prepare(record, *prefab_, diagnostics);
    }

    /// The index of a joint's other entity, if it has one.
    std::optional<std::uint32_t> connected_to(const ComponentTemplate& joint)
    {
        Diagnostics known;
        const auto recipe = read(joint, known);
        const auto found = std::ranges::find(recipe->settings, true, &ComponentRecipe::Setting::has_entities);
        return found != recipe->settings.end() ? ComponentRecipe::index_of(std::get<EntityRef>(found->value))
                                               : std::nullopt;
    }

private:
    const Prefab* prefab_;
    World scratch_{{.max_entities = 1, .dormant = true}};
};

bool is_physical(const EntityTemplate& entity)
{
    return find_record(entity, [](Kind) { return true; }) != nullptr;
}

void check_joint(const Prefab& prefab, const EntityTemplate& entity, const ComponentTemplate& joint,
                 RecordReader& reader, Diagnostics& diagnostics)
{
    const std::optional<std::uint32_t> connected = reader.connected_to(joint);
    if (!connected || find_record(entity, Kind::Body) == nullptr) {
        return;
    }
    const EntityTemplate& other = prefab.entities.at(*connected);
    const EntityTemplate* owner = &other;
    while (owner->parent >= 0 && find_record(*owner, [](Kind kind) { return kind <= Kind::Character; }) == nullptr) {
        owner = &prefab.entities[owner->parent];
    }
    if (owner == &entity || !is_physical(other)) {
        diagnostics.error(locate(prefab, joint.data, "m_connectedBody"),
                          fmt::format("in the {} of '{}', '{}' is no other body", joint.type, entity.name, other.name),
                          "connect it to another entity with a body or a collider, or to none for the world");
    }
}

/// Null unless the keys lead to text.
const DataNode* text_at(const DataNode& record, std::initializer_list<std::string_view> keys)
{
    const DataNode* node = &record;
    for (const std::string_view key : keys) {
        node = node != nullptr ? node->find(key) : nullptr;
    }
    return node != nullptr && node->kind != DataNode::Kind::Null && !node->text.empty() ? node : nullptr;
}

/// As `mesh_names` does for components.
void check_mesh(const Prefab& prefab, const EntityTemplate& entity, const ComponentTemplate& collider, World* world,
                Diagnostics& diagnostics)
{
    const DataNode* const own_model = text_at(collider.data, {"m_model"});
    const DataNode* model = own_model;
    const DataNode* mesh = text_at(collider.data, {"m_mesh"});
    const auto renderer = std::ranges::find(entity.components, "MeshRenderer", &ComponentTemplate::type);
    if (model == nullptr && renderer != entity.components.end()) {
        model = text_at(renderer->data, {"m_model"});
        model = model != nullptr ? model : text_at(renderer->data, {"m_Material", "m_fileGuid"});
        mesh = mesh != nullptr ? mesh : text_at(renderer->data, {"m_Mesh", "m_name"});
    }
    const std::string mesh_name = mesh != nullptr ? mesh->text : "";
    std::string problem;
    if (model == nullptr || model->text.find_first_not_of("0-") == std::string::npos) {
        problem = "it has no model";
    } else if (world != nullptr) {
        Diagnostics of_renderer;
        const auto loaded =
            load_model(*world, model->text, locate(prefab, *model), own_model != nullptr ? diagnostics : of_renderer);
        if (loaded && collider_vertices(*world, model->text, mesh_name).empty()) {
            problem = fmt::format("{} has no usable mesh '{}'", loaded->file, mesh_name);
        }
    }
    if (!problem.empty()) {
        diagnostics.warning(
            locate(prefab, collider.data, "m_model"),
            fmt::format("in the {} of '{}', nothing will hit it, as {}", collider.type, entity.name, problem),
            "name a model and one of its meshes, here or in the entity's MeshRenderer");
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
    if (std::ranges::none_of(prefab.entities, is_physical)) {
        return;
    }
    check_bodies(prefab, diagnostics);
    RecordReader reader(prefab);
    for (const EntityTemplate& entity : prefab.entities) {
        if (scope.world != nullptr && is_physical(entity)) {
            static_cast<void>(layer_of_record(prefab, entity, physics_settings(*scope.world).layers, diagnostics));
        }
        for (const ComponentTemplate& record : entity.components) {
            const std::optional<Kind> kind = kind_of(record);
            if (kind && scope.world == nullptr) {
                reader.read(record, diagnostics);
            }
            if (kind == Kind::Mesh) {
                check_mesh(prefab, entity, record, scope.world, diagnostics);
            } else if (kind && is_joint(*kind)) {
                check_joint(prefab, entity, record, reader, diagnostics);
            }
        }
    }
}

} // namespace creator::physics
