#pragma once

#include <creator/handles.hpp>
#include <creator/math.hpp>

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace creator {

enum class FieldType : std::uint8_t { Bool, Int, Float, String, Vector2, Vector3, Vector4, Entity, Quaternion, Color };

/// The value of a field. Quaternions (x, y, z, w) and colours (r, g, b, a) are held as Vec4.
using Value = std::variant<std::monostate, bool, std::int32_t, float, std::string, Vec2, Vec3, Vec4, EntityRef>;

/// One field of a component. `name` is its key in files.
struct FieldInfo {
    std::string name;
    FieldType type = FieldType::Float;
    /// For an Int that is one of a set: the names of 0, 1 and so on. Files hold a name or its number.
    std::vector<std::string> choices = {};
    /// The values that an Int can hold.
    std::int32_t least = INT32_MIN;
    std::int32_t greatest = INT32_MAX;

    /// False only for a number beyond those.
    [[nodiscard]] bool is_in_range(const Value& value) const
    {
        const auto* number = std::get_if<std::int32_t>(&value);
        return number == nullptr || (*number >= least && *number <= greatest);
    }
};

/// Zero, empty, null or the identity, in the alternative that holds `type`.
[[nodiscard]] Value default_value(FieldType type);

} // namespace creator
