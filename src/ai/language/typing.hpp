#pragma once

#include "ai/language/expression.hpp"

#include <span>

namespace creator::ai {

/// What is known of a value before the tree plays.
struct KnownType {
    /// None if it could be anything.
    ValueType type = ValueType::None;
    /// A text that is no number.
    bool is_word = false;

    friend bool operator==(const KnownType&, const KnownType&) = default;
};

struct KnownKey {
    KnownType known;
    /// Only scripts write it, so what they assign decides its type.
    bool is_inferred = false;
};

/// Gives the inferred keys their types. `keys` go by slot.
void infer_key_types(std::span<Expression> expressions, std::span<KnownKey> keys, StringPool& strings);

/// Gives the first mistake of type. A text that is assigned to a key of a vector or an entity becomes that value.
[[nodiscard]] std::optional<ExpressionMistake> check_types(Expression& expression, std::span<KnownKey> keys,
                                                           StringPool& strings);

} // namespace creator::ai
