#pragma once

// Not part of the API: the storage behind register_component and register_script.

#include <creator/world.hpp>

#include <bit>
#include <concepts>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

namespace creator {
class Behaviour;
}

namespace creator::detail {

template <class Member>
constexpr FieldType field_type_of()
{
    if constexpr (std::same_as<Member, bool>) {
        return FieldType::Bool;
    } else if constexpr ((std::integral<Member> || std::is_enum_v<Member>) && sizeof(Member) <= 4) {
        return FieldType::Int;
    } else if constexpr (std::same_as<Member, float>) {
        return FieldType::Float;
    } else if constexpr (std::same_as<Member, std::string>) {
        return FieldType::String;
    } else if constexpr (std::same_as<Member, Vec2>) {
        return FieldType::Vector2;
    } else if constexpr (std::same_as<Member, Vec3>) {
        return FieldType::Vector3;
    } else if constexpr (std::same_as<Member, Vec4>) {
        return FieldType::Vector4;
    } else if constexpr (std::same_as<Member, Quat>) {
        return FieldType::Quaternion;
    } else {
        static_assert(std::same_as<Member, EntityRef>, "a field cannot have this type: see TypeBuilder::field");
        return FieldType::Entity;
    }
}

template <class Member>
Value to_value(const Member& member)
{
    if constexpr (field_type_of<Member>() == FieldType::Int) {
        return static_cast<std::int32_t>(member);
    } else if constexpr (std::same_as<Member, Quat>) {
        return Vec4(member.x, member.y, member.z, member.w);
    } else {
        return member;
    }
}

template <class Member>
Member from_value(const Value& value)
{
    if constexpr (field_type_of<Member>() == FieldType::Int) {
        return static_cast<Member>(std::get<std::int32_t>(value));
    } else if constexpr (std::same_as<Member, Quat>) {
        const Vec4 parts = std::get<Vec4>(value);
        return Quat(parts.w, parts.x, parts.y, parts.z);
    } else {
        return std::get<Member>(value);
    }
}

/// All that does not depend on the C++ type.
class NativeTypeBase : public ComponentType {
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

    void add_method(Name name, std::function<void(void*)> invoke);

protected:
    struct Accessor {
        std::function<Value(const void*)> get;
        std::function<void(void*, const Value&)> set;
    };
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

    void add_accessor(FieldInfo field, Accessor accessor);
    /// Oldest first. Entries are appended at any time, and removed only during destruction.
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

private:
    void compact();

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> entry_of_instance_;
    std::vector<std::uint32_t> free_instances_;
    std::size_t released_entries_ = 0;
    std::vector<Accessor> accessors_;
    std::vector<std::pair<std::uint64_t, std::function<void(void*)>>> methods_;
};

template <class Result, class Owner, class... Arguments>
constexpr bool overrides(Result (Owner::* /*hook*/)(Arguments...))
{
    return !std::same_as<Owner, Behaviour>;
}

template <class T>
constexpr HookMask hooks_of()
{
    if constexpr (std::derived_from<T, Behaviour>) {
        const auto bit = [](bool present, Hook hook) { return present ? hook_mask({hook}) : 0; };
        const bool receives = overrides(&T::on_trigger_enter) || overrides(&T::on_trigger_stay) ||
                              overrides(&T::on_trigger_exit) || overrides(&T::on_collision_enter) ||
                              overrides(&T::on_collision_stay) || overrides(&T::on_collision_exit) ||
                              overrides(&T::on_event);
        return bit(overrides(&T::awake), Hook::Awake) | bit(overrides(&T::on_added_to_scene), Hook::OnAddedToScene) |
               bit(overrides(&T::on_enable), Hook::OnEnable) | bit(overrides(&T::start), Hook::Start) |
               bit(overrides(&T::fixed_update), Hook::FixedUpdate) | bit(overrides(&T::update), Hook::Update) |
               bit(overrides(&T::late_update), Hook::LateUpdate) | bit(overrides(&T::on_disable), Hook::OnDisable) |
               bit(overrides(&T::on_removing_from_scene), Hook::OnRemovingFromScene) |
               bit(overrides(&T::on_destroy), Hook::OnDestroy) | bit(receives, Hook::OnEvent);
    } else {
        return 0;
    }
}

/// Keeps objects in blocks that never move.
template <class T>
class NativeType final : public NativeTypeBase {
public:
    using NativeTypeBase::NativeTypeBase;

    static NativeType& add_to(World& world, std::string name, TypeKind kind, int execution_order)
    {
        auto type = std::make_unique<NativeType>(TypeInfo{std::move(name), kind, execution_order, hooks_of<T>(), {}});
        return static_cast<NativeType&>(world.register_type(std::move(type), &typeid(T)));
    }

    template <class Member>
    void add_field(FieldInfo field, Member T::* member)
    {
        if constexpr (field_type_of<Member>() == FieldType::Int && sizeof(Member) < sizeof(std::int32_t)) {
            using Number = typename std::conditional_t<std::is_enum_v<Member>, std::underlying_type<Member>,
                                                       std::type_identity<Member>>::type;
            field.least = +std::numeric_limits<Number>::min();
            field.greatest = +std::numeric_limits<Number>::max();
        }
        add_accessor(std::move(field),
                     {[member](const void* object) { return to_value(static_cast<const T*>(object)->*member); },
                      [member](void* object, const Value& value) {
                          static_cast<T*>(object)->*member = from_value<Member>(value);
                      }});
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
        T* object = std::construct_at(blocks_[entry.instance / block_size].get() + (entry.instance % block_size));
        entry.object = object;
        if constexpr (std::derived_from<T, Behaviour>) {
            entry.behaviour = object;
        }
    }

    void destruct(const Entry& entry) override { std::destroy_at(static_cast<T*>(entry.object)); }

    std::vector<std::unique_ptr<T, FreeBlock>> blocks_;
};

} // namespace creator::detail
