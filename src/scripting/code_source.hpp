#pragma once

#include <creator/scripting.hpp>

#include <memory>

namespace creator::scripting {

class Context;

/// Brings a project's or a prebuilt assembly's code into a world, and replaces it there.
class CodeSource {
public:
    virtual ~CodeSource() = default;

    /// Loads the first generation, waiting for a build if it needs one.
    virtual void load() = 0;
    /// Applies a finished reload, at the start of each frame.
    virtual void before_frame() = 0;
    virtual void request_reload() = 0;
    [[nodiscard]] virtual ReloadCounters counters() const = 0;
    [[nodiscard]] virtual std::uint32_t count_old_contexts() = 0;
    [[nodiscard]] virtual const Diagnostics& build_errors() const = 0;
};

/// For a context whose options name a project or an assembly. It is destroyed when the world ends.
std::unique_ptr<CodeSource> make_code_source(Context& context);

} // namespace creator::scripting
