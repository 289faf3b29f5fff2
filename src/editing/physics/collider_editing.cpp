#include "editing/physics/collider_editing.hpp"

#ifdef CREATOR_WITH_PHYSICS
#include <creator/physics.hpp>
#endif

#include <algorithm>

namespace creator::studio {

#ifdef CREATOR_WITH_PHYSICS

namespace {

/// Of what is drawn, in an entity's turned but unscaled space.
class DrawnBounds {
public:
    DrawnBounds(World& world, EntityRef root)
    {
        const Mat4 to_root = glm::inverse(to_matrix({world.world_position(root), world.world_rotation(root)}));
        for (EntityRef entity = root; entity; entity = world.next_in_subtree(entity, root)) {
            const Mat4 matrix = to_root * world.world_matrix(entity);
            if (const auto* shape = world.get<Shape>(entity)) {
                add_shape(*shape, matrix);
            }
            if (const auto* renderer = world.get<MeshRenderer>(entity)) {
                add_meshes(world, *renderer, matrix);
            }
            if (entity == root && exist()) {
                break;
            }
        }
    }

    [[nodiscard]] bool exist() const { return low_.x <= high_.x && is_finite({.position = high_ - low_}); }
    [[nodiscard]] Vec3 center() const { return (low_ + high_) / 2.0F; }
    /// A plane gets some thickness.
    [[nodiscard]] Vec3 half() const { return glm::max((high_ - low_) / 2.0F, 0.01F); }

private:
    void add(const Mat4& matrix, Vec3 point)
    {
        const Vec3 placed = matrix * Vec4(point, 1);
        low_ = glm::min(low_, placed);
        high_ = glm::max(high_, placed);
    }

    void add_shape(const Shape& shape, const Mat4& matrix)
    {
        const Vec3 size = shape.size * Vec3(1, shape.kind == ShapeKind::Plane ? 0 : 1, 1);
        for (int corner = 0; corner < 8; ++corner) {
            add(matrix, shape.center + (size * (Vec3(corner & 1, (corner >> 1) & 1, corner >> 2) - 0.5F)));
        }
    }

    void add_meshes(World& world, const MeshRenderer& renderer, const Mat4& matrix)
    {
        const std::string& model = renderer.model.empty() ? renderer.material_model : renderer.model;
        for (const Vec3 vertex : collider_vertices(world, model, renderer.mesh)) {
            add(matrix, vertex);
        }
    }

    Vec3 low_{std::numeric_limits<float>::infinity()};
    Vec3 high_{-std::numeric_limits<float>::infinity()};
};

/// What a component's lengths are multiplied by: a box's on each axis, else its radius and its height.
Vec3 scale_of(const World& world, EntityRef entity, PhysicsComponent::Kind kind)
{
    using enum PhysicsComponent::Kind;
    const Vec3 scale = glm::max(glm::abs(world.world_scale(entity)), 1e-6F);
    const float across = std::max(scale.x, scale.z);
    return kind == Box         ? scale
           : kind == Sphere    ? Vec3(std::max(across, scale.y))
           : kind == Character ? Vec3(1.0F)
                               : Vec3(across, scale.y, across);
}

/// Nothing for a type that has no size.
std::optional<PhysicsComponent::Kind> sized_kind(const World& world, const ComponentType* type)
{
    using enum PhysicsComponent::Kind;
    for (const auto& [object, kind] :
         {std::pair(&typeid(BoxCollider), Box), std::pair(&typeid(SphereCollider), Sphere),
          std::pair(&typeid(CapsuleCollider), Capsule), std::pair(&typeid(CylinderCollider), Cylinder),
          std::pair(&typeid(CharacterController), Character)}) {
        if (type != nullptr && type == world.find_type(*object)) {
            return kind;
        }
    }
    return std::nullopt;
}

void add_handles_of(const World& world, ComponentRef component, PhysicsComponent::Kind kind,
                    std::vector<SizeHandle>& handles)
{
    using enum PhysicsComponent::Kind;
    const EntityRef entity = world.owner(component);
    const Vec3 scale = scale_of(world, entity, kind);
    Quat rotation = kind == Character ? Transform().rotation : world.world_rotation(entity);
    const Vec3 center =
        world.world_position(entity) + (rotation * std::get<Vec3>(world.get_field(component, "m_posOffset")));
    if (kind != Character) {
        const Vec4 turn = std::get<Vec4>(world.get_field(component, "m_rotOffset"));
        rotation *= unit_rotation({turn.w, turn.x, turn.y, turn.z});
    }
    for (int axis = 0; axis < 3; ++axis) {
        const bool is_height = axis == 1 && kind != Box && kind != Sphere;
        const char* key = kind == Box ? "m_boxExtent" : kind == Sphere ? "radius" : is_height ? "m_height" : "m_radius";
        const Value value = world.get_field(component, key);
        const float gain = (is_height ? 2.0F : 1.0F) / scale[axis];
        const float cap = is_height && kind != Cylinder
                              ? std::abs(std::get<float>(world.get_field(component, "m_radius"))) * scale.x
                              : 0;
        const float reach = cap + (std::abs(kind == Box ? std::get<Vec3>(value)[axis] : std::get<float>(value)) / gain);
        for (const float side : {1.0F, -1.0F}) {
            const Vec3 direction = glm::mat3_cast(rotation)[axis] * side;
            handles.push_back({component, find_field(world.type_of(component)->info().fields, key), value, axis,
                               center + (direction * reach), direction, gain});
        }
    }
}

std::vector<std::pair<FieldInfo, Value>> fitted_fields(World& world, EntityRef entity, const ComponentType* type)
{
    using enum PhysicsComponent::Kind;
    const auto kind = sized_kind(world, type);
    if (!kind) {
        return {};
    }
    const DrawnBounds bounds(world, entity);
    if (!bounds.exist()) {
        return {};
    }
    std::vector<std::pair<FieldInfo, Value>> fields;
    // Files are spared the rounding of the matrices.
    const auto set = [&](std::string_view key, auto metres) {
        fields.emplace_back(*find_field(type->info().fields, key), (glm::round(metres * 1e4F) / 1e4F) + 0.0F);
    };
    const Vec3 half = bounds.half();
    const Vec3 scale = scale_of(world, entity, *kind);
    if (kind == Box) {
        set("m_boxExtent", half / scale);
    } else if (kind == Sphere) {
        set("radius", std::max({half.x, half.y, half.z}) / scale.x);
    } else {
        // A figure's outstretched arms are no part of its girth.
        const float radius = kind == Character ? std::min({half.x, half.y, half.z}) : std::max(half.x, half.z);
        set("m_radius", radius / scale.x);
        set("m_height", 2 * std::max(half.y - (kind == Cylinder ? 0 : radius), 0.0F) / scale.y);
    }
    set("m_posOffset", kind == Character ? world.world_rotation(entity) * bounds.center() : bounds.center());
    return fields;
}

} // namespace

void add_physics_lines(World& world, EntityRef selection, std::vector<DebugLine>& lines)
{
    const std::size_t first = lines.size();
    add_collider_lines(world, {}, lines);
    for (DebugLine& line : std::span(lines).subspan(first)) {
        line.color.a *= 0.35F;
    }
    if (selection) {
        add_collider_lines(world, selection, lines);
    }
    add_contact_lines(world, lines);
}

void add_collider_handles(const World& world, EntityRef entity, std::vector<SizeHandle>& handles)
{
    for (ComponentRef each = world.first_component(entity); each; each = world.next_component(each)) {
        if (const auto kind = sized_kind(world, world.type_of(each)); kind && world.is_active(each)) {
            add_handles_of(world, each, *kind, handles);
        }
    }
}

void fit_collider(Workspace& workspace, EntityRef entity, std::string_view type)
{
    // Each edit may build the world again.
    const std::uint64_t key = workspace.key_of(entity);
    const auto current_type = [&] { return workspace.world().find_type(type, TypeKind::Component); };
    for (const auto& [field, value] : fitted_fields(workspace.world(), entity, current_type())) {
        entity = key != 0 ? workspace.find(key) : entity;
        const ComponentRef component = workspace.world().find_component(entity, *current_type());
        if (component && workspace.world().get_field(component, field.name) != value) {
            workspace.edits().set_field(component, field, value);
        }
    }
}

#else

void add_physics_lines(World& /*world*/, EntityRef /*selection*/, std::vector<DebugLine>& /*lines*/) {}

void add_collider_handles(const World& /*world*/, EntityRef /*entity*/, std::vector<SizeHandle>& /*handles*/) {}

void fit_collider(Workspace& /*workspace*/, EntityRef /*entity*/, std::string_view /*type*/) {}

#endif

} // namespace creator::studio
