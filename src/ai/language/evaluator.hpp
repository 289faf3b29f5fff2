#pragma once

#include "ai/language/expression.hpp"

namespace creator::ai {

class Executor;

/// Runs an expression of the executor's current node. Gives a test's answer, and true for any other expression.
/// Gives nothing, with one warning for the node, if it had to stop; what it had assigned by then stays.
[[nodiscard]] std::optional<bool> evaluate(const Executor& executor, const Expression& expression);

/// Equal but for the rounding of a Float.
[[nodiscard]] bool is_nearly_equal(double a, double b);

} // namespace creator::ai
