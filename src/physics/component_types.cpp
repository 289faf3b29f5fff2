// The components as the world knows them: their keys in files, and the hooks that tell the simulation of changes.

#include "physics/component_types.hpp"

#include "physics/simulation.hpp"

#include <creator/claimed_keys.hpp>
#include <creator/describe.hpp>

#include <fmt/format.h>

#include <deque>

namespace creator {

void describe(EnumBuilder<AxisLocks>& locks)
{
    using enum AxisLocks;
    locks.flags()
        .choice("PositionX", PositionX)
        .choice("PositionY", PositionY)
        .choice("PositionZ", PositionZ)
        .choice("RotationX", RotationX)
        .choice("RotationY", RotationY)
        .choice("RotationZ", RotationZ);
}

void PhysicsComponent::note_edit()
{
    is_edited_ = true;
    simulation_->note_change(*this);
}

namespace physics {
namespace {

constexpr std::array<std::string_view, 9> type_names{
    "RigidBodyComponent",       "CharacterControllerComponent", "BoxColliderComponent", "SphereColliderComponent",
    "CapsuleColliderComponent", "MeshColliderComponent",        "FixedJoint",           "HingeJoint",
    "CylinderColliderComponent"};

TypeInfo info_of(Kind kind)
{
    // What moves gets its true pose before any `FixedUpdate`, and the one to draw before any `Update`.
    const HookMask ticks = kind <= Kind::Character ? hook_mask({Hook::FixedUpdate, Hook::Update}) : 0;
    return {.name = std::string(type_name(kind)),
            .execution_order = std::numeric_limits<int>::min(),
            .hooks = hook_mask({Hook::OnEnable, Hook::OnDisable}) | ticks};
}

class PhysicsTypeBase : public ComponentType, public detail::NativeFields {
public:
    PhysicsTypeBase(Kind kind, Simulation& simulation) : ComponentType(info_of(kind)), simulation_(&simulation) {}

    std::shared_ptr<const ComponentRecipe> prepare(const ComponentTemplate& source, const Prefab& prefab,
                                                   Diagnostics& diagnostics) final
    {
        auto recipe = ComponentType::prepare(source, prefab, diagnostics);
        for (const Flaw& flaw : flaws_of(*recipe)) {
            diagnostics.add({flaw.severity, locate(prefab, source.data, flaw.key),
                             fmt::format("in {}, {}", info().name, flaw.cause), flaw.remedy});
        }
        return recipe;
    }

    Instance create(const NewComponent& made) final
    {
        if (free_.empty()) {
            free_.push_back(used_++);
        }
        const std::uint32_t id = free_.back();
        free_.pop_back();
        void* object = construct(id);
        if (made.recipe) {
            for (const ComponentRecipe::Setting& setting : made.recipe->settings) {
                accessors_[setting.field].set(settings_at(id), made.value_of(setting), false);
            }
        }
        Access::bind(at(id), *simulation_, made);
        simulation_->add(at(id));
        return {id, object};
    }

    void release(std::uint32_t id) final
    {
        simulation_->remove(at(id));
        destruct(id);
        free_.push_back(id);
    }

    void call(Hook hook, std::uint32_t id) final
    {
        hook == Hook::OnEnable ? simulation_->note_enabled(at(id)) : simulation_->note_disabled(at(id));
    }

    void tick(Hook hook, float /*dt*/) final
    {
        hook == Hook::FixedUpdate ? simulation_->show_true_poses() : simulation_->show_poses_between_steps();
    }

    void stop(std::span<const std::uint32_t> /*instances*/) final { simulation_->end_contacts_of_marked(); }

    [[nodiscard]] Value get_field(std::uint32_t id, std::size_t field) const final
    {
        return accessors_[field].get(settings_at(id));
    }

    void set_field(std::uint32_t id, std::size_t field, const Value& value) final
    {
        if (value != get_field(id, field)) {
            accessors_[field].set(settings_at(id), value, true);
            Access::is_edited(at(id)) = true;
            simulation_->note_change(at(id));
        }
    }

protected:
    virtual void* construct(std::uint32_t id) = 0;
    virtual void destruct(std::uint32_t id) = 0;
    [[nodiscard]] virtual PhysicsComponent& at(std::uint32_t id) const = 0;
    [[nodiscard]] virtual void* settings_at(std::uint32_t id) const = 0;
    [[nodiscard]] virtual Flaws flaws_of(const ComponentRecipe& recipe) const = 0;

private:
    void fields_changed() final
    {
        TypeInfo description = info();
        description.fields = fields_;
        redefine(std::move(description));
    }

    Simulation* simulation_;
    std::uint32_t used_ = 0;
    std::vector<std::uint32_t> free_;
};

template <class T>
class PhysicsType final : public PhysicsTypeBase {
public:
    explicit PhysicsType(Simulation& simulation) : PhysicsTypeBase(T::own_kind, simulation) {}

private:
    void* construct(std::uint32_t id) override
    {
        return &(id < objects_.size() ? objects_[id] : objects_.emplace_back()).emplace();
    }
    void destruct(std::uint32_t id) override { objects_[id].reset(); }
    [[nodiscard]] PhysicsComponent& at(std::uint32_t id) const override { return *objects_[id]; }
    [[nodiscard]] void* settings_at(std::uint32_t id) const override { return &Access::settings(*objects_[id]); }

    [[nodiscard]] Flaws flaws_of(const ComponentRecipe& recipe) const override
    {
        typename T::Settings settings;
        for (const ComponentRecipe::Setting& setting : recipe.settings) {
            accessors_[setting.field].set(&settings, setting.value, false);
        }
        Flaws flaws;
        mend(settings, flaws);
        return flaws;
    }

    mutable std::deque<std::optional<T>> objects_;
};

template <class T, class Settings = T::Settings>
StructBuilder<Settings> add_type(World& world)
{
    auto type = std::make_unique<PhysicsType<T>>(Simulation::of(world));
    StructBuilder<Settings> fields(*type);
    world.register_type(std::move(type), &typeid(T));
    return fields;
}

template <class Settings>
void add_collider_fields(StructBuilder<Settings>& fields)
{
    fields.field("m_posOffset", &Settings::offset)
        .field("m_rotOffset", &Settings::rotation)
        .field("m_friction", &Settings::friction)
        .field("m_bounce", &Settings::bounce);
}

template <class T, class Settings = T::Settings>
StructBuilder<Settings> add_joint_type(World& world)
{
    return add_type<T>(world)
        .field("m_connectedBody", &Settings::connected)
        .field("m_anchor", &Settings::anchor)
        .field("m_collideConnected", &Settings::collide_connected);
}

} // namespace

std::string_view type_name(Kind kind)
{
    return type_names.at(static_cast<std::size_t>(kind));
}

std::optional<Kind> kind_of(const ComponentTemplate& record)
{
    const auto index = static_cast<std::size_t>(std::ranges::find(type_names, record.type) - type_names.begin());
    return index < type_names.size() && record.kind == TypeKind::Component ? std::optional(static_cast<Kind>(index))
                                                                           : std::nullopt;
}

void register_types(World& world)
{
    claim_key(world, "m_collisionType");
    add_type<RigidBody>(world)
        .choice("m_bodyType", &BodySettings::type, {"Static", "Dynamic", "Kinematic", "Disabled"})
        .field("m_setKinematic", &BodySettings::kinematic)
        .field("m_setTrigger", &BodySettings::trigger)
        .field("m_useGravity", &BodySettings::use_gravity)
        .field("m_collisionEnabled", &BodySettings::collides)
        .field("m_continuous", &BodySettings::continuous)
        .field("m_locks", &BodySettings::locks)
        .field("m_mass", &BodySettings::mass)
        .field("LinearDamping", &BodySettings::linear_damping)
        .field("m_angularDamping", &BodySettings::angular_damping)
        .field("maxLinearVelocity", &BodySettings::max_speed)
        .field("maxAngularVelocity", &BodySettings::max_angular_speed);

    add_collider_fields(add_type<BoxCollider>(world).field("m_boxExtent", &BoxSettings::half_extents));
    add_collider_fields(add_type<SphereCollider>(world).field("radius", &SphereSettings::radius));
    add_collider_fields(add_type<CapsuleCollider>(world)
                            .field("m_radius", &CapsuleSettings::radius)
                            .field("m_height", &CapsuleSettings::height));
    add_collider_fields(add_type<CylinderCollider>(world)
                            .field("m_radius", &CylinderSettings::radius)
                            .field("m_height", &CylinderSettings::height));
    add_collider_fields(add_type<MeshCollider>(world)
                            .field("m_model", &MeshSettings::model)
                            .field("m_mesh", &MeshSettings::mesh)
                            .field("m_convex", &MeshSettings::convex));

    add_type<CharacterController>(world)
        .field("m_posOffset", &CharacterSettings::offset)
        .field("m_radius", &CharacterSettings::radius)
        .field("m_height", &CharacterSettings::height)
        .field("m_stepHeight", &CharacterSettings::step_height)
        .field("m_slopeLimit", &CharacterSettings::slope_limit)
        .field("m_gravityScale", &CharacterSettings::gravity_scale)
        .field("m_strength", &CharacterSettings::strength)
        .field("m_fBaseSpeed", &CharacterSettings::base_speed)
        .field("m_fFinalMultiplierSpeed", &CharacterSettings::speed_multiplier)
        .field("m_rotationSpeed", &CharacterSettings::turn_rate)
        .field("m_useRootMotion", &CharacterSettings::use_root_motion);

    add_joint_type<FixedJoint>(world);
    add_joint_type<HingeJoint>(world)
        .field("m_axis", &HingeSettings::axis)
        .field("m_minAngle", &HingeSettings::min_angle)
        .field("m_maxAngle", &HingeSettings::max_angle)
        .field("m_motorSpeed", &HingeSettings::motor_speed)
        .field("m_motorTorque", &HingeSettings::motor_torque);
}

} // namespace physics
} // namespace creator
