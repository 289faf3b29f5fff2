#pragma once

// Not part of the API: describes C++ members, and moves their values in and out.

#include <creator/detail/member_count.hpp>
#include <creator/fields.hpp>

#include <algorithm>
#include <concepts>
#include <functional>
#include <limits>
#include <map>
#include <utility>
#include <vector>

namespace creator {
template <class T>
class StructBuilder;
template <class Enum>
class EnumBuilder;
} // namespace creator

namespace creator::detail {

/// Finds the bytes of a member in an object.
using MemberPlace = std::function<std::span<const std::byte>(const void*)>;

template <class T, class Member>
MemberPlace member_place(Member T::* member)
{
    return
        [member](const void* object) { return std::as_bytes(std::span(&(static_cast<const T*>(object)->*member), 1)); };
}

class NativeFields;

/// Is given a described struct, after its description.
using StructVisit = std::function<void(const NativeFields&, const void*)>;

/// What snapshots need in order to notice the members of a type that are not described.
struct Footprint {
    /// 0 for an empty struct.
    std::size_t size = 0;
    std::size_t alignment = 1;
    /// 0 if they cannot be counted.
    std::size_t members = 0;
    /// For a struct: gives one as its constructor leaves it.
    const void* (*untouched)() = nullptr;

    template <class T>
    static Footprint of()
    {
        return {std::is_empty_v<T> ? 0 : sizeof(T), alignof(T), member_count<T>()};
    }
};

/// The described members of one C++ type.
class NativeFields {
public:
    struct Accessor {
        std::function<Value(const void*)> get;
        /// With `edits`, the items of lists and maps keep what the value does not give. Otherwise they are new.
        std::function<void(void*, const Value&, bool edits)> set;
        MemberPlace place;
        /// Given the member, visits the structs that it is or holds. Null if there can be none.
        void (*visit_structs)(const void*, const StructVisit&) = nullptr;
    };

    virtual ~NativeFields() = default;

    /// A name that is taken throws std::invalid_argument.
    void add_field(FieldInfo field, Accessor accessor);
    /// These change the last field or, through lists and maps, its items. They throw where they do not apply.
    void limit_last(double least, double greatest);
    void give_last_slider(Interval numbers);
    void make_last_refer(FieldType kind, std::string name);
    void add_former_name(std::string name);
    void label_last(std::string FieldInfo::* label, std::string text);
    void account_for(MemberPlace member) { not_saved_.push_back(std::move(member)); }

    /// Calls `describe` unless that has begun, as it has for a struct that holds itself.
    const std::vector<FieldInfo>* describe_once(void (*describe)());
    [[nodiscard]] Parts get_all(const void* object) const;
    void set_all(void* object, const Value& members, bool edits) const;

    Footprint footprint;

protected:
    virtual void fields_changed() {}

    std::vector<FieldInfo> fields_;
    std::vector<Accessor> accessors_;

private:
    friend class UndescribedState;

    FieldInfo& last_field();

    std::vector<MemberPlace> not_saved_;
    bool is_described_ = false;
};

/// It never changes once it is described, so all worlds share it.
template <class T>
NativeFields& struct_fields()
{
    static NativeFields fields;
    return fields;
}

template <class T>
concept WholeMember = (std::integral<T> && !std::same_as<T, bool>) || std::is_enum_v<T>;
template <class T>
concept ListMember = std::same_as<T, std::vector<typename T::value_type>>;
template <class T>
concept MapMember = requires { typename T::mapped_type; };
template <class T>
concept StructMember = std::is_class_v<T> && requires(StructBuilder<T>& builder) { describe(builder); };

template <class T>
using NumberOf = std::conditional_t<std::is_enum_v<T>, std::underlying_type<T>, std::type_identity<T>>::type;
/// The alternative of `Value` that holds every number of T.
template <class T, int bits = std::numeric_limits<NumberOf<T>>::digits>
using WholeOf =
    std::conditional_t<bits <= 31, std::int32_t, std::conditional_t<bits <= 63, std::int64_t, std::uint64_t>>;

template <class T>
DataType whole_type_of()
{
    using Limits = std::numeric_limits<NumberOf<T>>;
    DataType type = Limits::digits <= 31 ? FieldType::Int : Limits::digits <= 63 ? FieldType::Long : FieldType::ULong;
    if constexpr (sizeof(T) <= 4) {
        // Files also spell a mask or an id of 32 bits as the signed number of the same bits.
        type.least = Limits::digits == 32 ? INT32_MIN : static_cast<double>(+Limits::min());
        type.greatest = +Limits::max();
    }
    if constexpr (std::is_enum_v<T>) {
        if constexpr (requires(EnumBuilder<T>& builder) { describe(builder); }) {
            EnumBuilder<T> builder(type);
            describe(builder);
        }
    }
    return type;
}

template <class T>
DataType data_type_of()
{
    DataType type;
    if constexpr (WholeMember<T>) {
        type = whole_type_of<T>();
    } else if constexpr (StructMember<T>) {
        type.kind = FieldType::Struct;
        type.members = struct_fields<T>().describe_once([] {
            struct_fields<T>().footprint = Footprint::of<T>();
            if constexpr (std::default_initializable<T>) {
                struct_fields<T>().footprint.untouched = []() -> const void* {
                    static const T untouched = T();
                    return &untouched;
                };
            }
            StructBuilder<T> builder(struct_fields<T>());
            describe(builder);
        });
    } else if constexpr (ListMember<T>) {
        type.kind = FieldType::List;
        type.parts = {data_type_of<typename T::value_type>()};
    } else if constexpr (MapMember<T>) {
        using Key = T::key_type;
        static_assert(WholeMember<Key> || std::same_as<Key, std::string>, "a key is a string, an integer or an enum");
        type.kind = FieldType::Map;
        type.parts = {data_type_of<Key>(), data_type_of<typename T::mapped_type>()};
    } else if constexpr (std::same_as<T, Quat> || std::same_as<T, double>) {
        type.kind = std::same_as<T, Quat> ? FieldType::Quaternion : FieldType::Double;
    } else {
        static_assert(std::is_constructible_v<Value, std::in_place_type_t<T>>,
                      "a field cannot have this type: see FieldsBuilder::field");
        type.kind = static_cast<FieldType>(Value(std::in_place_type<T>).index());
    }
    return type;
}

template <class T>
constexpr bool holds_structs()
{
    if constexpr (StructMember<T>) {
        return true;
    } else if constexpr (ListMember<T>) {
        return holds_structs<typename T::value_type>();
    } else if constexpr (MapMember<T>) {
        return holds_structs<typename T::mapped_type>();
    } else {
        return false;
    }
}

template <class T>
void visit_structs(const void* member, const StructVisit& visit)
{
    if constexpr (StructMember<T>) {
        visit(struct_fields<T>(), member);
    } else {
        for (const auto& item : *static_cast<const T*>(member)) {
            if constexpr (ListMember<T>) {
                detail::visit_structs<typename T::value_type>(&item, visit);
            } else {
                detail::visit_structs<typename T::mapped_type>(&item.second, visit);
            }
        }
    }
}

template <class T>
Value to_value(const T& member)
{
    if constexpr (WholeMember<T>) {
        return static_cast<WholeOf<T>>(member);
    } else if constexpr (StructMember<T>) {
        return struct_fields<T>().get_all(&member);
    } else if constexpr (ListMember<T>) {
        Parts list;
        for (const typename T::value_type& item : member) {
            list.items.push_back(detail::to_value(item));
        }
        return list;
    } else if constexpr (MapMember<T>) {
        // In order of keys, so that an unordered map gives the same hash and file everywhere.
        std::map<typename T::key_type, const typename T::mapped_type*> ordered;
        for (const auto& [key, item] : member) {
            ordered.emplace(key, &item);
        }
        Parts map;
        for (const auto& [key, item] : ordered) {
            map.items.emplace_back(Parts{{detail::to_value(key), detail::to_value(*item)}});
        }
        return map;
    } else if constexpr (std::same_as<T, Quat>) {
        return Vec4(member.x, member.y, member.z, member.w);
    } else {
        return member;
    }
}

template <class T>
void assign_value(T& member, const Value& value, bool edits)
{
    if (std::holds_alternative<std::monostate>(value)) {
        return;
    }
    if constexpr (WholeMember<T>) {
        member = static_cast<T>(static_cast<NumberOf<T>>(std::get<WholeOf<T>>(value)));
    } else if constexpr (StructMember<T>) {
        struct_fields<T>().set_all(&member, value, edits);
    } else if constexpr (ListMember<T>) {
        T old = std::exchange(member, {});
        member.reserve(parts_of(value).size());
        for (const Value& part : parts_of(value)) {
            using Item = T::value_type;
            Item item = edits && member.size() < old.size() ? Item(std::move(old[member.size()])) : Item();
            detail::assign_value(item, part, edits);
            member.push_back(std::move(item));
        }
    } else if constexpr (MapMember<T>) {
        T old = std::exchange(member, {});
        for (const Value& entry : parts_of(value)) {
            typename T::key_type key{};
            detail::assign_value(key, parts_of(entry)[0], edits);
            if (edits) {
                member.insert(old.extract(key));
            }
            detail::assign_value(member[key], parts_of(entry)[1], edits);
        }
    } else if constexpr (std::same_as<T, Quat>) {
        const Vec4 parts = std::get<Vec4>(value);
        member = Quat(parts.w, parts.x, parts.y, parts.z);
    } else {
        member = std::get<T>(value);
    }
}

} // namespace creator::detail
