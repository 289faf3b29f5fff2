#pragma once

// Starts managed code: the process's one .NET runtime, or a library compiled ahead of time.

#include "scripting/core_exports.hpp"

#include <creator/scripting.hpp>

namespace creator::scripting {

/// The ways into managed code. None throws.
struct ManagedEntries {
    /// Makes a world's managed half. Null after reporting why.
    void* (*open)(Context* context) = nullptr;
    /// Performs `first`, then what `queue` yields, if there is one.
    void (*run)(void* managed, detail::CallQueue* queue, const detail::ScriptCall* first) = nullptr;
    void (*close)(void* managed) = nullptr;
};

/// They last as long as the process. Null after an error. Any thread may call it.
[[nodiscard]] const ManagedEntries* start_runtime(const ScriptOptions& options, Diagnostics& diagnostics);

} // namespace creator::scripting
