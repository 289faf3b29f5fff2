#pragma once

#include "scene/entity_table.hpp"
#include "scene/kept_data.hpp"

#include <creator/world.hpp>

#include <memory>
#include <set>
#include <span>
#include <unordered_map>
#include <vector>

namespace creator {
struct SceneRevision;
}

namespace creator::detail {

/// Creates entities and components, alone or from prefabs, whose records it reads once.
class Spawner {
public:
    explicit Spawner(WorldState& state) : state_(&state) {}

    EntityRef create(std::string_view name, EntityRef parent);
    ComponentRef add_component(EntityRef entity, ComponentType& type, std::shared_ptr<const ComponentRecipe> recipe);
    EntityRef instantiate(const std::shared_ptr<const Prefab>& prefab, const Placement& placement);
    /// As `revise_scene`.
    std::vector<EntityRef> revise(std::span<const EntityRef> old_entities, const SceneRevision& revision);

    void forget_recipes();
    /// Turns kept records into components if their types have appeared, and sums up those still kept.
    void settle_kept_data();
    /// The indices of the prefab's entities with this id. Valid until the next call.
    [[nodiscard]] std::span<const std::uint32_t> entities_with_id(const Prefab& prefab, std::uint64_t id);
    [[nodiscard]] const std::unordered_map<std::uint64_t, EntityRef>& survivors() const { return persistent_; }

private:
    friend class Rebuilder;

    /// Both null for a record that is kept as data.
    struct Prepared {
        ComponentType* type = nullptr;
        std::shared_ptr<const ComponentRecipe> recipe;
    };
    struct Plan {
        std::shared_ptr<const Prefab> prefab;
        /// For the components of all entities, in order.
        std::vector<Prepared> components;
        /// By entity: where its own start.
        std::vector<std::uint32_t> first_components;
    };

    bool may_create(std::string_view what, EntityRef parent, std::size_t entities, std::size_t components);
    std::shared_ptr<const Plan> plan_for(const std::shared_ptr<const Prefab>& prefab);
    Prepared prepare(const ComponentTemplate& source, const Prefab& prefab);
    std::uint32_t insert_entity(const EntityTemplate& source, std::uint32_t parent);
    std::uint32_t insert_component(std::uint32_t entity);
    EntityRef survivor_of(const EntityTemplate& source, const Prefab& prefab);
    void build_entities(const std::shared_ptr<PrefabInstance>& instance, std::uint32_t parent);
    void build_components(const Plan& plan, const PrefabInstance& instance);
    void construct(std::uint32_t component, const Prepared& prepared, std::span<const EntityRef> entities);
    /// Fills in whose request it is.
    void construct(std::uint32_t component, ComponentType& type, NewComponent& request);
    void claim_kept_records();

    WorldState* state_;
    std::unordered_map<const Prefab*, std::shared_ptr<const Plan>> plans_;
    std::size_t plans_before_pruning_ = 16;
    bool claims_are_due_ = false;
    KeptData kept_data_;
    /// What has been said of the prefab being read.
    std::set<std::string> reported_;
    /// Entities built from persistent records, by id.
    std::unordered_map<std::uint64_t, EntityRef> persistent_;
    /// The components of the instance being built.
    std::vector<std::uint32_t> built_;
    /// Filled on demand while one prefab is being read.
    const Prefab* indexed_prefab_ = nullptr;
    std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> entity_ids_;
};

} // namespace creator::detail
