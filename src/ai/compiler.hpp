#pragma once

#include "ai/node_registry.hpp"
#include "ai/problems.hpp"
#include "ai/program.hpp"

#include <optional>

namespace creator::ai {

/// The descriptions must outlive what is compiled from them.
struct CompileInput {
    /// Null compiles a blackboard alone.
    const TreeDescription* tree = nullptr;
    const BlackboardDescription* blackboard = nullptr;
    /// Overrides the description's main tree.
    std::string_view main;
    /// Null lets unknown types pass. The program is then good only for its `placed` nodes.
    const NodeRegistry* types = nullptr;
    /// Also reports the mistakes of the file's trees that the main one does not use.
    bool all_trees = false;
};

/// Fills and freezes an empty layout, even after an error. Gives no program after an error, or without a tree.
[[nodiscard]] std::optional<Program> compile(const CompileInput& input, BoardLayout& layout, Plan* plan,
                                             StringPool& strings, Problems& problems);

} // namespace creator::ai
