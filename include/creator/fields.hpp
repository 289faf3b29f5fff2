#pragma once

// The one description of data, in C++ and C# alike, and the values that it describes.

#include <creator/handles.hpp>
#include <creator/math.hpp>

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace creator {

/// Up to Entity, each has the number of its alternative in `Value`.
enum class FieldType : std::uint8_t {
    /// For a port that takes whatever it is given.
    Any,
    Bool,
    Int,
    Float,
    String,
    Vector2,
    Vector3,
    Vector4,
    Entity,
    /// Held as a Vec4: x, y, z, w or r, g, b, a.
    Quaternion,
    Color,
    /// 64 bits: signed, unsigned and real.
    Long,
    ULong,
    Double,
    /// C#'s decimal, held as its digits.
    Decimal,
    /// Held as the component's entity.
    Component,
    /// Held as the asset's name or GUID. Empty is none.
    Asset,
    /// Held as `Parts`.
    Struct,
    List,
    Map,
};

struct Parts;
/// An empty value stands for a part that is not given, and so stays as it is.
using Value = std::variant<std::monostate, bool, std::int32_t, float, std::string, Vec2, Vec3, Vec4, EntityRef,
                           std::int64_t, std::uint64_t, double, Parts>;

/// A list's items; a map's entries, each the parts key and item; or a struct's members in order, or none for a null
/// object.
struct Parts {
    std::vector<Value> items;

    bool operator==(const Parts& other) const;
};

/// A name that stands for a whole number, or one of the texts that a port takes.
struct Choice {
    std::string name;
    /// An unsigned one bit for bit.
    std::int64_t value = 0;

    bool operator==(const Choice&) const = default;
};

struct Interval {
    double least = 0;
    double greatest = 0;

    bool operator==(const Interval&) const = default;
};

struct FieldInfo;

/// Describes a scalar, enum, reference, struct, list or map, for files, the inspector, the hash and snapshots.
struct DataType {
    DataType(FieldType of = FieldType::Any) : kind(of) {}

    FieldType kind;
    /// Whether an enum's choices combine.
    bool is_flags = false;
    /// The numbers that it takes, within those of its kind.
    double least = -std::numeric_limits<double>::infinity();
    double greatest = std::numeric_limits<double>::infinity();
    /// The numbers that editors offer. Another in a file is read all the same, with a warning.
    std::optional<Interval> slider;
    /// A whole number with choices is an enum. For a Component or a data asset, they name the types that count as one.
    std::vector<Choice> choices;
    /// For an Asset its kind, such as "prefab". For a Component, what messages call it.
    std::string name;
    /// A list's item, or a map's key and item. A key is text or a whole number.
    std::vector<DataType> parts;
    /// A struct's fields, which may lead back to it. They last as long as the world that described them.
    const std::vector<FieldInfo>* members = nullptr;

    [[nodiscard]] bool has_parts() const { return kind >= FieldType::Struct; }
    /// Itself or, through lists and maps, their items.
    [[nodiscard]] DataType& innermost() { return parts.empty() ? *this : parts.back().innermost(); }
    bool operator==(const DataType& other) const;
};

/// One field of a component or a struct.
struct FieldInfo {
    /// The path to its key in files: "a.b" is the key b of the map under a.
    std::string name;
    DataType type = FieldType::Float;
    /// Read where a file lacks `name`.
    std::vector<std::string> former_names = {};
    /// For editors: what the field means, and a heading above its row.
    std::string tooltip = {};
    std::string header = {};
};

/// None unless the value holds `Parts`.
[[nodiscard]] std::span<const Value> parts_of(const Value& value);
/// Zero, empty, null or the identity. A struct's members are not given, so they keep their initializers.
[[nodiscard]] Value default_value(const DataType& type);
/// Whether the type can hold the value, at every depth. Whole numbers are converted to their type's alternative.
[[nodiscard]] bool conform(const DataType& type, Value& value);
/// A copy in which each entity, at any depth, has been replaced.
[[nodiscard]] Value replace_entities(const Value& value, const std::function<Value(EntityRef)>& replacement);

/// A flag, number, enum or text as files spell it, and the reverse. Nothing if the type cannot hold it.
[[nodiscard]] std::string to_text(const DataType& type, const Value& value);
[[nodiscard]] std::optional<Value> from_text(const DataType& type, std::string_view text);

// A path leads from a field to a part of it: "waves[2].count", or "bonus[Fire]" for an item of a map.

/// The field that a path starts with, or null.
[[nodiscard]] const FieldInfo* find_field(std::span<const FieldInfo> fields, std::string_view path);

/// The place that a path leads to inside a value.
struct ValuePart {
    const DataType* type = nullptr;
    Value* value = nullptr;
};
/// Follows the rest of a path, after the field's name. Both are null if it leads nowhere.
[[nodiscard]] ValuePart find_part(const DataType& type, Value& value, std::string_view rest);

} // namespace creator
