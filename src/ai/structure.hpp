#pragma once

#include "ai/problems.hpp"

#include <optional>
#include <unordered_map>

namespace creator::ai {

using NodeIndex = std::unordered_map<std::uint32_t, const TreeNode*>;

/// Checks that the nodes' links make one tree, and warns of the nodes outside it. Gives the nodes by id, or nothing
/// after an error.
[[nodiscard]] std::optional<NodeIndex> check_structure(const TreeDefinition& tree, Problems& problems);

} // namespace creator::ai
