#pragma once

#include "physics/component_types.hpp"
#include "physics/solver.hpp"

#include <creator/detail/prefetch.hpp>

namespace creator::physics {

/// A character's orders, and what it keeps between steps.
struct Walker {
    /// Mended, as of its last build.
    CharacterSettings settings;
    Vec3 wanted{0.0F};
    Vec3 forced{0.0F};
    float forced_seconds = 0;
    Stride stride;
    Vec3 velocity{0.0F};
    /// The root motion that it has yet to make, in world space.
    Pose root_motion;
};

/// An entity that has physics components. What every step touches comes first, and fills two cache lines.
struct alignas(64) Node {
    EntityRef entity;
    /// The nearest entity at or above it that has an active body or character, else itself.
    EntityRef owner;
    /// Whose solver body has its colliders: the owner's if that is a body that moves, else its own.
    EntityRef host;
    /// Rises when a collider is disabled, which ends its contacts even if it is back before the next step.
    std::uint32_t life = 0;

    // These are for a host.

    bool is_moving = false;
    Motion motion = Motion::Static;
    BodyId body = no_id;
    /// Where the solver has it, and had it a step earlier. A kinematic body goes from the second to the first.
    Pose pose;
    Pose previous;
    /// What its transform held when that was last read.
    Pose shown;
    std::uint64_t built_for_step = 0;

    /// Oldest first.
    std::vector<PhysicsComponent*> parts;
    /// The nearest character above it.
    EntityRef carrier;
    /// In the host's unscaled space.
    Transform placement;
    /// The hash of the layer's name, to notice a change.
    std::uint64_t layer_name = 0;
    std::uint8_t layer = 0;
    /// Until the layer's name changes, the index that its record gives counts.
    bool has_saved_layer = true;
    /// Its transform is one that the solver cannot take.
    bool is_lost = false;
    bool is_changed = false;
    bool is_due_for_build = false;

    // The rest is for a host too.

    bool is_gliding = false;
    bool is_trigger = false;
    bool has_joints = false;
    /// For a body that is out of the solver.
    Velocity kept_velocity;
    /// The game time that its outstanding kinematic or root motion took to make, and so is spread over.
    float motion_seconds = 0;
    std::uint64_t motion_frame = 0;
    /// The frame in which a script called its moves a teleport.
    std::uint64_t jump_frame = ~std::uint64_t{0};
    std::unique_ptr<Walker> walker;

    /// Whether the solver moves its transform, rather than following it.
    [[nodiscard]] bool is_simulated() const { return body != no_id && motion >= Motion::Dynamic; }
};

/// By entity index.
class Nodes {
public:
    /// Past the highest index.
    [[nodiscard]] std::size_t end() const { return nodes_.size(); }
    [[nodiscard]] Node* at(std::size_t index) const { return index < end() ? nodes_[index].get() : nullptr; }

    [[nodiscard]] Node* find(EntityRef entity) const
    {
        Node* node = at(entity.index);
        return node != nullptr && node->entity == entity ? node : nullptr;
    }

    Node& add(EntityRef entity)
    {
        if (find(entity) == nullptr) {
            nodes_.resize(std::max<std::size_t>(nodes_.size(), entity.index + 1));
            nodes_[entity.index] = std::make_unique<Node>();
            nodes_[entity.index]->entity = entity;
            ++count_;
        }
        return *nodes_[entity.index];
    }

    void erase(EntityRef entity)
    {
        nodes_[entity.index].reset();
        --count_;
    }

    /// The node whose solver body has the entity's colliders, if they are in the solver.
    [[nodiscard]] Node* host_of(EntityRef entity) const
    {
        const Node* node = find(entity);
        Node* host = node != nullptr ? find(node->host) : nullptr;
        return host != nullptr && host->body != no_id ? host : nullptr;
    }

    /// Starts to fetch what every step touches of a node, if there is one. A step of the solver leaves none in the
    /// caches.
    [[gnu::always_inline]] void prefetch(std::size_t index) const
    {
        if (const Node* node = at(index)) {
            detail::prefetch(node);
            detail::prefetch(&node->shown);
        }
    }

    /// Calls `visit(item, node)` for each item whose entity has a node, and fetches those further on meanwhile.
    template <class Item, class Visit, class EntityOf = std::identity>
    void for_each_of(const std::vector<Item>& items, const Visit& visit, EntityOf entity_of = {}) const
    {
        constexpr std::size_t ahead = 12;
        for (std::size_t i = 0; i < items.size(); ++i) {
            prefetch(std::invoke(entity_of, items[std::min(i + ahead, items.size() - 1)]).index);
            if (Node* node = find(std::invoke(entity_of, items[i]))) {
                visit(items[i], *node);
            }
        }
    }

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] bool empty() const { return count_ == 0; }

    template <class Visit>
    void for_each(const Visit& visit) const
    {
        for (const std::unique_ptr<Node>& node : nodes_) {
            if (node) {
                visit(*node);
            }
        }
    }

private:
    std::vector<std::unique_ptr<Node>> nodes_;
    std::size_t count_ = 0;
};

} // namespace creator::physics
