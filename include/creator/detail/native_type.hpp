#pragma once

// Not part of the API: the storage behind register_component and register_script.

#include <creator/detail/native_fields.hpp>
#include <creator/world.hpp>

#include <bit>
#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace creator {
class Behaviour;
}

namespace creator::detail {

/// All that does not depend on the C++ type.
class NativeTypeBase : public ComponentType, public NativeFields {
public:
    using ComponentType::ComponentType;

    Instance create(const NewComponent& component) final;
    void release(std::uint32_t instance) final;
    void call(Hook hook, std::uint32_t instance) final;
    void tick(Hook hook, float dt) final;
    void receive(const Event& event, std::uint32_t instance) final;
    [[nodiscard]] bool has_method(std::string_view name) const final;
    [[nodiscard]] Value get_field(std::uint32_t instance, std::size_t field) const final;
    void set_field(std::uint32_t instance, std::size_t field, const Value& value) final;
    void visit_state(std::uint32_t instance, StateVisitor& visitor) final;
    void visit_shared_state(std::span<const std::uint32_t> instances, StateVisitor& visitor) final;

    void add_method(Name name, std::function<void(void*, Vec2)> invoke);
    void add_requirement(std::string type);
    void leave_unhashed();

protected:
    /// `object` is null once released.
    struct Entry {
        void* object = nullptr;
        Behaviour* behaviour = nullptr;
        ComponentRef component;
        EntityRef entity;
        std::uint32_t instance = 0;
    };

    /// Fills `object` and `behaviour`.
    virtual void construct(Entry& entry) = 0;
    virtual void destruct(const Entry& entry) = 0;

    /// Null unless the type `VisitsState`.
    void (*visit_object_)(void* object, StateVisitor& visitor) = nullptr;

    /// Out of line, so that the compiler cannot drop it before a constructor.
    static void clear_storage(void* storage, std::size_t size);

    /// Oldest first. Entries are appended at any time, and removed only during destruction.
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

private:
    void fields_changed() final;
    void compact();
    [[nodiscard]] std::uint32_t unused_instance();

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> entry_of_instance_;
    std::vector<std::uint32_t> free_instances_;
    std::size_t released_entries_ = 0;
    std::vector<std::pair<std::uint64_t, std::function<void(void*, Vec2)>>> methods_;
};

template <class Result, class Owner, class... Arguments>
constexpr bool overrides(Result (Owner::* /*hook*/)(Arguments...))
{
    return !std::same_as<Owner, Behaviour>;
}

template <class T>
constexpr HookMask contact_hooks_of()
{
    if constexpr (std::derived_from<T, Behaviour>) {
        using enum Contact::Kind;
        const auto bit = [](auto hook, Contact::Kind kind) {
            return overrides(hook) ? HookMask{1} << static_cast<unsigned>(kind) : 0;
        };
        return bit(&T::on_trigger_enter, TriggerEnter) | bit(&T::on_trigger_stay, TriggerStay) |
               bit(&T::on_trigger_exit, TriggerExit) | bit(&T::on_collision_enter, CollisionEnter) |
               bit(&T::on_collision_stay, CollisionStay) | bit(&T::on_collision_exit, CollisionExit);
    } else {
        return 0;
    }
}

template <class T>
constexpr HookMask hooks_of()
{
    if constexpr (std::derived_from<T, Behaviour>) {
        const auto bit = [](bool present, Hook hook) { return present ? hook_mask({hook}) : 0; };
        const bool receives = contact_hooks_of<T>() != 0 || overrides(&T::on_event);
        return bit(overrides(&T::awake), Hook::Awake) | bit(overrides(&T::on_added_to_scene), Hook::OnAddedToScene) |
               bit(overrides(&T::on_enable), Hook::OnEnable) | bit(overrides(&T::start), Hook::Start) |
               bit(overrides(&T::fixed_update), Hook::FixedUpdate) | bit(overrides(&T::update), Hook::Update) |
               bit(overrides(&T::late_update), Hook::LateUpdate) | bit(overrides(&T::on_disable), Hook::OnDisable) |
               bit(overrides(&T::on_removing_from_scene), Hook::OnRemovingFromScene) |
               bit(overrides(&T::on_destroy), Hook::OnDestroy) | bit(receives, Hook::OnEvent) |
               bit(overrides(&T::on_restored), Hook::OnRestored);
    } else {
        return 0;
    }
}

/// Keeps objects in blocks that never move.
template <class T>
class NativeType final : public NativeTypeBase {
public:
    explicit NativeType(TypeInfo info) : NativeTypeBase(std::move(info))
    {
        footprint = Footprint::of<T>();
        if constexpr (VisitsState<T>) {
            visit_object_ = [](void* object, StateVisitor& visitor) { static_cast<T*>(object)->visit_state(visitor); };
        }
    }

    static NativeType& add_to(World& world, std::string name, TypeKind kind, int execution_order)
    {
        auto type = std::make_unique<NativeType>(
            TypeInfo{std::move(name), kind, execution_order, hooks_of<T>(), {}, {}, {}, contact_hooks_of<T>()});
        return static_cast<NativeType&>(world.register_type(std::move(type), &typeid(T)));
    }

    template <class Visit>
    void for_each_active(Visit& visit)
    {
        for (std::size_t i = 0, count = entries().size(); i < count; ++i) {
            const Entry entry = entries()[i];
            if (entry.object != nullptr &&
                (world().is_ticking(entry.component) || world().is_active(entry.component))) {
                visit(entry.entity, *static_cast<T*>(entry.object));
            }
        }
    }

private:
    static constexpr std::size_t block_size = std::bit_ceil(1 + (16384 / sizeof(T)));

    struct FreeBlock {
        void operator()(T* block) const { std::allocator<T>().deallocate(block, block_size); }
    };

    void construct(Entry& entry) override
    {
        while (entry.instance / block_size >= blocks_.size()) {
            blocks_.emplace_back(std::allocator<T>().allocate(block_size));
        }
        T* object = blocks_[entry.instance / block_size].get() + (entry.instance % block_size);
        clear_storage(object, sizeof(T));
        object = std::construct_at(object);
        entry.object = object;
        if constexpr (std::derived_from<T, Behaviour>) {
            entry.behaviour = object;
        }
    }

    void destruct(const Entry& entry) override { std::destroy_at(static_cast<T*>(entry.object)); }

    std::vector<std::unique_ptr<T, FreeBlock>> blocks_;
};

} // namespace creator::detail
