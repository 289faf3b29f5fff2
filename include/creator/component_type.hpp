#pragma once

#include <creator/events.hpp>
#include <creator/fields.hpp>
#include <creator/prefab.hpp>
#include <creator/state.hpp>

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace creator {

class World;
namespace detail {
struct WorldState;
}

enum class Hook : std::uint8_t {
    Awake,
    OnAddedToScene,
    OnEnable,
    Start,
    FixedUpdate,
    Update,
    LateUpdate,
    OnDisable,
    OnRemovingFromScene,
    OnDestroy,
    OnEvent,
    OnRestored,
};

/// A set of hooks, one bit each.
using HookMask = std::uint32_t;

constexpr HookMask hook_mask(std::initializer_list<Hook> hooks)
{
    HookMask mask = 0;
    for (const Hook hook : hooks) {
        mask |= HookMask{1} << static_cast<unsigned>(hook);
    }
    return mask;
}

struct TypeInfo {
    /// The name in files.
    std::string name;
    TypeKind kind = TypeKind::Component;
    /// Types tick by this, then C++ before C#, then by name.
    int execution_order = 0;
    /// The hooks that the type has. The others cost nothing.
    HookMask hooks = 0;
    std::vector<FieldInfo> fields;
    /// A script's other fields, so that a key that is meant for one can be told what it lacks.
    std::vector<std::string> unserialized = {};
    /// The components that its entity must have too, each of the kind Component: see <creator/requirements.hpp>.
    std::vector<DataType> required = {};
    /// A bit for each `Contact::Kind` that it has a hook for. Senders may leave out the others.
    HookMask contact_hooks = ~HookMask{0};
    /// False leaves its components out of the hash. Snapshots hold them all the same.
    bool is_hashed = true;
};

/// What a type works out once from a component of a prefab, for all its instances. Types may derive from it.
struct ComponentRecipe {
    struct Setting {
        std::uint32_t field = 0;
        Value value;
        /// Whether the value holds stand-ins from `entity_at`, which `NewComponent::value_of` replaces.
        bool has_entities = false;
    };

    /// Stands for an entity of the prefab, by its index. No world takes it for a living one.
    [[nodiscard]] static constexpr EntityRef entity_at(std::uint32_t index) { return {index + 1, 0}; }
    [[nodiscard]] static constexpr std::optional<std::uint32_t> index_of(EntityRef entity)
    {
        return !entity && entity.index != 0 ? std::optional(entity.index - 1) : std::nullopt;
    }
    /// The entity of an instance that a stand-in stands for. Any other stays as it is.
    [[nodiscard]] static constexpr EntityRef remap(EntityRef entity, std::span<const EntityRef> instance)
    {
        const std::optional<std::uint32_t> index = index_of(entity);
        return !index ? entity : *index < instance.size() ? instance[*index] : EntityRef{};
    }

    virtual ~ComponentRecipe() = default;

    std::vector<Setting> settings;
    /// Keys of the record that nothing reads. The world lists them in its warning about kept data.
    std::vector<std::string> unread_keys;
};

/// What a type is told about a component that it must create.
struct NewComponent {
    EntityRef entity;
    ComponentRef component;
    /// Null unless the component comes from a prefab.
    std::shared_ptr<const ComponentRecipe> recipe;
    /// The entities of that prefab's instance, which all exist. Valid during the call.
    std::span<const EntityRef> entities;

    /// A setting's value, with its entities remapped to this instance.
    [[nodiscard]] Value value_of(const ComponentRecipe::Setting& setting) const;
};

/// A kind of component, and the storage of its instances in one world. Most hosts use `register_component` of
/// <creator/behaviour.hpp>; derive from this to keep the state elsewhere, such as in a system's dense arrays.
class ComponentType {
public:
    struct Instance {
        /// The type's own number for the instance, passed back in every call.
        std::uint32_t id = 0;
        /// What `World::get<T>` returns. It must not move while the component lives. May be null.
        void* object = nullptr;
    };

    explicit ComponentType(TypeInfo info) : info_(std::move(info)) {}
    virtual ~ComponentType() = default;

    [[nodiscard]] const TypeInfo& info() const { return info_; }
    /// Counts from 0 in order of registration.
    [[nodiscard]] std::uint32_t index() const { return index_; }
    /// Valid once the type is registered.
    [[nodiscard]] World& world() const { return *world_; }

    /// Reads a record, once for each prefab. The default reads the described fields. After null, the world keeps
    /// the record as data and runs nothing.
    virtual std::shared_ptr<const ComponentRecipe> prepare(const ComponentTemplate& source, const Prefab& prefab,
                                                           Diagnostics& diagnostics);
    /// Makes an instance with the recipe's values. It must not change the world: hooks may.
    virtual Instance create(const NewComponent& component) = 0;
    /// Frees an instance, after every hook of the destruction step. It must not change the world.
    virtual void release(std::uint32_t instance) = 0;

    /// Performs a lifecycle hook that is in `info().hooks`.
    virtual void call(Hook /*hook*/, std::uint32_t /*instance*/) {}
    /// Performs `FixedUpdate`, `Update` or `LateUpdate` for the instances that `World::is_ticking`, oldest first.
    virtual void tick(Hook /*hook*/, float /*dt*/) {}
    virtual void receive(const Event& /*event*/, std::uint32_t /*instance*/) {}
    /// Whether a `MethodCall` of this name does anything.
    [[nodiscard]] virtual bool has_method(std::string_view /*name*/) const { return false; }
    /// Ends what woken instances have under way, before any component being destroyed gets a closing hook.
    /// Types are called in execution order.
    virtual void stop(std::span<const std::uint32_t> /*instances*/) {}

    /// `field` indexes `info().fields`.
    [[nodiscard]] virtual Value get_field(std::uint32_t /*instance*/, std::size_t /*field*/) const { return {}; }
    /// `value` conforms to the field's type.
    virtual void set_field(std::uint32_t /*instance*/, std::size_t /*field*/, const Value& /*value*/) {}
    /// The default visits the described fields.
    virtual void visit_state(std::uint32_t instance, StateVisitor& visitor);
    /// In snapshots, before its instances are visited: what they share, such as a table of names that they refer to
    /// by number. They are given oldest first, and there may be none.
    virtual void visit_shared_state(std::span<const std::uint32_t> /*instances*/, StateVisitor& /*visitor*/) {}

protected:
    /// Changes the description, keeping the name and kind.
    void redefine(TypeInfo info);
    /// Fills a recipe with the described fields that `source` sets.
    void read_fields(const ComponentTemplate& source, const Prefab& prefab, ComponentRecipe& recipe,
                     Diagnostics& diagnostics) const;

private:
    friend struct detail::WorldState;

    TypeInfo info_;
    World* world_ = nullptr;
    std::uint32_t index_ = 0;
};

/// Makes types read prefabs' records again, after something that `ComponentType::prepare` uses has changed.
void forget_recipes(World& world);
/// Stops all hooks of a component that failed, until a script reload.
void switch_off(World& world, ComponentRef component);

} // namespace creator
