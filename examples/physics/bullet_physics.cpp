#include "bullet_physics.hpp"

#include <creator/behaviour.hpp>

#include <btBulletDynamicsCommon.h>

#include <array>
#include <map>

using namespace creator;

namespace {

btVector3 to_bullet(Vec3 v)
{
    return {v.x, v.y, v.z};
}

Vec3 from_bullet(const btVector3& v)
{
    return {v.x(), v.y(), v.z()};
}

btTransform to_bullet(Vec3 position, Quat rotation)
{
    return btTransform({rotation.x, rotation.y, rotation.z, rotation.w}, to_bullet(position));
}

/// A world resource.
struct Simulation {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broadphase, &solver, &configuration};

    Simulation() { dynamics.setGravity({0, -9.81F, 0}); }
};

struct BoxCollider {
    Vec3 half_extents{0.5F};
    Vec3 offset{0.0F};
    Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
};

/// It is in the simulation while it is active and its entity has a box.
struct RigidBody : Behaviour {
    enum class Type : std::uint8_t { Static, Dynamic, Kinematic };

    Type type = Type::Dynamic;
    float mass = 1;
    float damping = 0;
    bool uses_gravity = true;
    bool is_trigger = false;
    bool is_kinematic = false;
    bool collides = true;

    std::unique_ptr<btBoxShape> box;
    std::unique_ptr<btCompoundShape> shape;
    std::unique_ptr<btRigidBody> body;

    [[nodiscard]] bool is_simulated() const { return type == Type::Dynamic && !is_kinematic && mass > 0; }
    [[nodiscard]] btTransform pose() const
    {
        return to_bullet(world().world_position(entity()), world().world_rotation(entity()));
    }

    void on_enable() override
    {
        const auto* collider = world().get<BoxCollider>(entity());
        if (collider == nullptr) {
            return;
        }
        const Vec3 scale = glm::abs(to_transform(world().world_matrix(entity())).scale);
        box = std::make_unique<btBoxShape>(to_bullet(collider->half_extents * scale));
        shape = std::make_unique<btCompoundShape>();
        shape->addChildShape(to_bullet(collider->offset * scale, collider->rotation), box.get());

        const float moving_mass = is_simulated() ? mass : 0;
        btVector3 inertia(0, 0, 0);
        shape->calculateLocalInertia(moving_mass, inertia);
        body = std::make_unique<btRigidBody>(moving_mass, nullptr, shape.get(), inertia);
        body->setUserPointer(this);
        body->setWorldTransform(pose());
        body->setDamping(damping, 0);
        body->setFlags(uses_gravity ? 0 : BT_DISABLE_WORLD_GRAVITY);
        // A sleeping body would not notice that a script has moved what it rests on.
        body->forceActivationState(DISABLE_DEACTIVATION);
        if (is_trigger || !collides) {
            body->setCollisionFlags(body->getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
        }
        world().resource<Simulation>().dynamics.addRigidBody(body.get());
    }

    void on_disable() override
    {
        if (body) {
            world().resource<Simulation>().dynamics.removeRigidBody(body.get());
            body.reset();
        }
    }
};

const RigidBody& owner_of(const btCollisionObject* object)
{
    return *static_cast<const RigidBody*>(object->getUserPointer());
}

class PhysicsSystem final : public System {
public:
    void run(World& world, float dt) override
    {
        Simulation& simulation = world.resource<Simulation>();
        for_each<RigidBody>(world, [](EntityRef, RigidBody& rigid) {
            if (rigid.body && !rigid.is_simulated()) {
                rigid.body->setWorldTransform(rigid.pose());
            }
        });
        simulation.dynamics.stepSimulation(dt, 0);
        write_poses(world);
        post_contacts(world, find_touches(simulation));
    }

private:
    struct Touch {
        EntityRef receiver;
        Collision collision;
        bool is_trigger;
    };
    /// By both entities. An ordered map keeps the order of events the same in every run.
    using Touches = std::map<std::array<std::uint32_t, 4>, Touch>;

    void write_poses(World& world)
    {
        poses_.clear();
        for_each<RigidBody>(world, [this](EntityRef entity, const RigidBody& rigid) {
            if (rigid.body && rigid.is_simulated()) {
                const btTransform& pose = rigid.body->getWorldTransform();
                const btQuaternion turn = pose.getRotation();
                poses_.push_back({entity, from_bullet(pose.getOrigin()), Quat(turn.w(), turn.x(), turn.y(), turn.z())});
            }
        });
        world.set_world_poses(poses_);
    }

    static Touches find_touches(Simulation& simulation)
    {
        Touches touches;
        for (int i = 0; i < simulation.dispatcher.getNumManifolds(); ++i) {
            const btPersistentManifold& manifold = *simulation.dispatcher.getManifoldByIndexInternal(i);
            const RigidBody& a = owner_of(manifold.getBody0());
            const RigidBody& b = owner_of(manifold.getBody1());
            if (manifold.getNumContacts() == 0 || !a.collides || !b.collides) {
                continue;
            }
            const btManifoldPoint& point = manifold.getContactPoint(0);
            const auto add = [&](EntityRef receiver, EntityRef other, float sign) {
                touches[{receiver.index, receiver.generation, other.index, other.generation}] = {
                    receiver,
                    {other, from_bullet(point.getPositionWorldOnB()), sign * from_bullet(point.m_normalWorldOnB),
                     point.getAppliedImpulse()},
                    a.is_trigger || b.is_trigger};
            };
            add(a.entity(), b.entity(), 1);
            add(b.entity(), a.entity(), -1);
        }
        return touches;
    }

    void post_contacts(World& world, Touches touches)
    {
        using enum Contact::Kind;
        for (const auto& [pair, touch] : touches) {
            const Contact::Kind enter = touch.is_trigger ? TriggerEnter : CollisionEnter;
            const Contact::Kind stay = touch.is_trigger ? TriggerStay : CollisionStay;
            world.post(touch.receiver, Contact{touch.collision, touching_.erase(pair) != 0 ? stay : enter});
        }
        for (const auto& [pair, touch] : touching_) {
            world.post(touch.receiver, Contact{touch.collision, touch.is_trigger ? TriggerExit : CollisionExit});
        }
        touching_ = std::move(touches);
    }

    std::vector<WorldPose> poses_;
    Touches touching_;
};

struct RaycastHit {
    EntityRef entity;
    Vec3 point;
    Vec3 normal;
    float distance;
};

struct NearestSolid : btCollisionWorld::ClosestRayResultCallback {
    using ClosestRayResultCallback::ClosestRayResultCallback;

    bool needsCollision(btBroadphaseProxy* proxy) const override
    {
        return static_cast<const btCollisionObject*>(proxy->m_clientObject)->hasContactResponse();
    }
};

bool raycast(World& world, Vec3 origin, Vec3 direction, float reach, RaycastHit& hit)
{
    hit = {};
    if (direction == Vec3(0)) {
        return false;
    }
    NearestSolid ray(to_bullet(origin), to_bullet(origin + (glm::normalize(direction) * reach)));
    world.resource<Simulation>().dynamics.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
    if (ray.hasHit()) {
        hit = {owner_of(ray.m_collisionObject).entity(), from_bullet(ray.m_hitPointWorld),
               from_bullet(ray.m_hitNormalWorld), ray.m_closestHitFraction * reach};
    }
    return ray.hasHit();
}

void add_impulse(World& world, EntityRef entity, Vec3 impulse)
{
    if (const auto* rigid = world.get<RigidBody>(entity); rigid != nullptr && rigid->body) {
        rigid->body->applyCentralImpulse(to_bullet(impulse));
    }
}

} // namespace

void add_bullet_physics(World& world)
{
    register_component<RigidBody>(world, "RigidBodyComponent")
        .choice("m_bodyType", &RigidBody::type, {"Static", "Dynamic", "Kinematic"})
        .field("m_mass", &RigidBody::mass)
        .field("LinearDamping", &RigidBody::damping)
        .field("m_useGravity", &RigidBody::uses_gravity)
        .field("m_setTrigger", &RigidBody::is_trigger)
        .field("m_setKinematic", &RigidBody::is_kinematic)
        .field("m_collisionEnabled", &RigidBody::collides);
    register_component<BoxCollider>(world, "BoxColliderComponent")
        .field("m_boxExtent", &BoxCollider::half_extents)
        .field("m_posOffset", &BoxCollider::offset)
        .field("m_rotOffset", &BoxCollider::rotation);
    world.add_system("Bullet", Slot::FixedStep, 0, std::make_unique<PhysicsSystem>());
}

void bind_bullet_physics(HostBindings& bindings)
{
    bindings.function("Physics.Raycast", raycast).function("RigidBody.AddImpulse", add_impulse);
}
