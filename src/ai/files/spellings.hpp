#pragma once

// Words of .bt and .blackboard files that their readers and writers share.

#include <array>
#include <string_view>

namespace creator::ai {

/// By the `Type` key, in CreatorEngine's current numbering.
inline constexpr std::array<std::string_view, 10> bt_type_names{
    "Composite", "Decorator",          "Sequence",  "Selector", "WeightedSelector",
    "Inverter",  "ConditionDecorator", "Condition", "Parallel", "Action"};

/// What a script node of each `NodeKind` is called in `Name`.
inline constexpr std::array<std::string_view, 6> bt_kind_names{"Action",    "Condition", "ConditionDecorator",
                                                               "Decorator", "Composite", "SubTree"};

/// Where a blackboard's entry has its value, by `ValueType`.
inline constexpr std::array<std::string_view, 10> board_value_keys{
    "",          "BoolValue", "IntValue",  "FloatValue",  "StringValue",
    "Vec2Value", "Vec3Value", "Vec4Value", "StringValue", "StringValue"};

} // namespace creator::ai
