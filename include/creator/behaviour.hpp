#pragma once

#include <creator/describe.hpp>
#include <creator/detail/native_type.hpp>
#include <creator/world.hpp>

#include <string>

namespace creator {

/// A script, or a component with hooks, written in C++. Override hooks as public members; the others cost nothing.
/// One that throws is reported and switched off.
class Behaviour {
public:
    virtual ~Behaviour() = default;

    /// These are set after the constructor, and before any hook.
    [[nodiscard]] World& world() const { return *world_; }
    [[nodiscard]] EntityRef entity() const { return entity_; }
    [[nodiscard]] ComponentRef component() const { return component_; }

    virtual void awake() {}
    virtual void on_added_to_scene() {}
    virtual void on_enable() {}
    virtual void start() {}
    virtual void fixed_update(float /*dt*/) {}
    virtual void update(float /*dt*/) {}
    virtual void late_update(float /*dt*/) {}
    virtual void on_disable() {}
    virtual void on_removing_from_scene() {}
    virtual void on_destroy() {}
    /// The only hook of a restore, which has made this object anew and given it its state.
    virtual void on_restored() {}

    virtual void on_trigger_enter(const Collision& /*collision*/) {}
    virtual void on_trigger_stay(const Collision& /*collision*/) {}
    virtual void on_trigger_exit(const Collision& /*collision*/) {}
    virtual void on_collision_enter(const Collision& /*collision*/) {}
    virtual void on_collision_stay(const Collision& /*collision*/) {}
    virtual void on_collision_exit(const Collision& /*collision*/) {}
    /// Receives every event but contacts and method calls.
    virtual void on_event(const Event& /*event*/) {}

private:
    friend class detail::NativeTypeBase;

    World* world_ = nullptr;
    EntityRef entity_;
    ComponentRef component_;
};

/// Describes a registered type. One description serves loading, prefab remapping, editors, the hash and snapshots.
///
/// A snapshot fails once a member that is no field has changed, in T or in a struct that it holds, unless that is
/// `not_saved`, or T has a public `void visit_state(StateVisitor&)`. That is called after the fields, and answers for
/// all the rest.
template <class T>
class TypeBuilder : public FieldsBuilder<T, TypeBuilder<T>> {
public:
    explicit TypeBuilder(detail::NativeType<T>& type) : FieldsBuilder<T, TypeBuilder>(type), type_(&type) {}

    /// A method that animation events and `MethodCall` reach by name.
    TypeBuilder& method(Name name, void (T::*member)())
    {
        type_->add_method(name, [member](void* object, Vec2) { (static_cast<T*>(object)->*member)(); });
        return *this;
    }

    /// One that an input map calls with an action's value.
    TypeBuilder& method(Name name, void (T::*member)(Vec2))
    {
        type_->add_method(std::string(name.text).append(MethodCall::vector_suffix),
                          [member](void* object, Vec2 argument) { (static_cast<T*>(object)->*member)(argument); });
        return *this;
    }

    /// Its entity must also have the component or script of this name, which is added where it is missing.
    TypeBuilder& require(std::string type)
    {
        type_->add_requirement(std::move(type));
        return *this;
    }

    /// Leaves its components out of the hash.
    TypeBuilder& unhashed()
    {
        type_->leave_unhashed();
        return *this;
    }

    [[nodiscard]] ComponentType& type() const { return *type_; }

private:
    detail::NativeType<T>* type_;
};

/// Claims a component type name, such as "RigidBodyComponent", for T: a plain struct, or a Behaviour.
template <class T>
TypeBuilder<T> register_component(World& world, std::string name, int execution_order = 0)
{
    return TypeBuilder<T>(detail::NativeType<T>::add_to(world, std::move(name), TypeKind::Component, execution_order));
}

/// Registers a script class, which `ScriptComponent` and `ModuleBehavior` records name.
template <std::derived_from<Behaviour> T>
TypeBuilder<T> register_script(World& world, std::string name, int execution_order = 0)
{
    return TypeBuilder<T>(detail::NativeType<T>::add_to(world, std::move(name), TypeKind::Script, execution_order));
}

/// Calls `visit(EntityRef, T&)` for each active component of a type registered above, oldest first.
/// `visit` may change the world; components that it adds are not visited.
template <class T, class Visit>
void for_each(World& world, Visit&& visit)
{
    if (auto* type = dynamic_cast<detail::NativeType<T>*>(world.find_type(typeid(T)))) {
        type->for_each_active(visit);
    }
}

} // namespace creator
