#pragma once

#include "core/platform/process.hpp"
#include "scripting/compile/build.hpp"
#include "scripting/compile/build_cache.hpp"
#include "scripting/compile/sources.hpp"

#include <mutex>

namespace creator::scripting {

/// Makes builds: from the cache, from a prebuilt assembly, or with the compiler's process, which it starts when
/// first needed and again if it dies. One thread at a time may use it, `stop` aside.
class Compiler {
public:
    explicit Compiler(const CodeOptions& options);

    /// Gives a whole assembly, from the cache if it is there.
    [[nodiscard]] Build build_or_recall(const Sources& sources);
    /// `may_patch` says that the last successful build is the one running.
    [[nodiscard]] Build build(const Sources& sources, bool may_patch);
    /// Caches a whole assembly.
    void remember(const Sources& sources, const Build& build) const;
    /// Whether the process has compiled, and so is warm and has something to patch.
    [[nodiscard]] bool is_started() const { return process_ != nullptr; }
    /// Ends the process. The next build starts another.
    void rest();
    /// Makes this and all later builds fail at once.
    void stop();

private:
    [[nodiscard]] bool is_optimised() const
    {
        return !options_.debuggable && (!options_.watch || options_.always_swap);
    }
    [[nodiscard]] std::vector<std::filesystem::path> provided_assemblies() const;
    [[nodiscard]] std::uint64_t cache_key(const Sources& sources) const;
    [[nodiscard]] std::string request_for(const Sources& sources, bool may_patch) const;
    Build compile(const std::string& request);
    bool start(Diagnostics& diagnostics);
    [[nodiscard]] std::optional<std::string> exchange(const std::string& request) const;

    const CodeOptions& options_;
    BuildCache cache_;
    /// Guards `stopped_`, and changes to `process_`.
    std::mutex mutex_;
    bool stopped_ = false;
    std::unique_ptr<platform::ChildProcess> process_;
};

} // namespace creator::scripting
