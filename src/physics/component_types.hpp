#pragma once

#include "physics/flaws.hpp"

#include <creator/world.hpp>

#include <algorithm>
#include <utility>

namespace creator::physics {

using Kind = PhysicsComponent::Kind;

/// The private side of the components.
struct Access {
    static void bind(PhysicsComponent& part, Simulation& simulation, const NewComponent& made)
    {
        part.simulation_ = &simulation;
        part.entity_ = made.entity;
        part.component_ = made.component;
    }
    static bool& is_awake(PhysicsComponent& part) { return part.is_awake_; }
    /// Whether its settings may differ from its record's, and have not been checked since.
    static bool& is_edited(PhysicsComponent& part) { return part.is_edited_; }
    template <class S, Kind K>
    static S& settings(WithSettings<S, K>& part)
    {
        return part.settings_;
    }
};

[[nodiscard]] inline bool is_collider(Kind kind)
{
    return (kind >= Kind::Box && kind <= Kind::Mesh) || kind == Kind::Cylinder;
}

[[nodiscard]] inline bool is_joint(Kind kind)
{
    return kind == Kind::FixedJoint || kind == Kind::HingeJoint;
}

/// Its name in files.
[[nodiscard]] std::string_view type_name(Kind kind);
[[nodiscard]] std::optional<Kind> kind_of(const ComponentTemplate& record);

void register_types(World& world);

} // namespace creator::physics
