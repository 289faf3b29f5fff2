#include "scripting/compile/script_code.hpp"

#include "scripting/compile/background_builder.hpp"
#include "scripting/compile/wire.hpp"

#include <fmt/format.h>

#include <cstring>
#include <set>

namespace creator::scripting {
namespace {

/// As in managed/CreatorEngine/Reload/ReloadModule.cs.
enum class ReloaderOperation : std::uint8_t { Load, Patch, TakeWarnings, CountOldContexts };

struct ReloaderReply {
    /// 1 if code was applied, or a count.
    std::uint32_t value = 0;
    /// Whether old code has yet to leave or to be reported.
    bool is_unloading = false;
    Diagnostics diagnostics;
};

WireWriter reloader_request(ReloaderOperation operation)
{
    return std::move(WireWriter().number(static_cast<std::size_t>(operation)));
}

} // namespace

class ScriptCode::State {
public:
    State(CodeOptions options, ReloaderCall reloader)
        : options_(std::move(options)), reloader_(std::move(reloader)), builder_(options_)
    {
    }

    bool load(Diagnostics& diagnostics)
    {
        const FinishedBuild* first = builder_.build_first();
        if (first == nullptr) {
            return true;
        }
        const bool loaded = apply(*first, diagnostics);
        builder_.answer(loaded ? BuildOutcome::Applied : BuildOutcome::Refused);
        return loaded;
    }

    void update(Diagnostics& diagnostics)
    {
        if (const FinishedBuild* finished = builder_.finished()) {
            builder_.answer(reload(*finished, diagnostics));
        } else if (is_unloading_ && Clock::now() >= next_unload_check_) {
            diagnostics.append(call(reloader_request(ReloaderOperation::TakeWarnings)).diagnostics);
        }
    }

    std::uint32_t count_old_contexts()
    {
        return counts_.generation > 0 ? call(reloader_request(ReloaderOperation::CountOldContexts)).value : 0;
    }

    BackgroundBuilder& builder() { return builder_; }
    [[nodiscard]] const ReloadCounts& counts() const { return counts_; }
    [[nodiscard]] const Diagnostics& errors() const { return errors_; }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds unload_check_interval{100};
    /// A build that has waited longer for its frame met a paused game, which is no part of the reload's time.
    static constexpr std::chrono::milliseconds longest_frame{250};

    BuildOutcome reload(const FinishedBuild& finished, Diagnostics& diagnostics)
    {
        const bool is_patch = finished.build.kind == Build::Kind::Patch;
        const bool is_first = counts_.generation == 0;
        const Clock::duration waited = Clock::now() - finished.finished;
        const Clock::time_point began = finished.began + (waited > longest_frame ? waited : Clock::duration());
        if (!apply(finished, diagnostics)) {
            if (is_patch || (finished.build.kind == Build::Kind::Overlay && !errors_.has_errors())) {
                return BuildOutcome::NeedsWholeBuild;
            }
            ++counts_.failed;
            note(diagnostics, is_first ? "scripts were not loaded" : "scripts were not reloaded: the old code goes on");
            return BuildOutcome::Refused;
        }
        const auto took = std::chrono::ceil<std::chrono::milliseconds>(Clock::now() - began).count();
        if (is_first) {
            note(diagnostics, fmt::format("loaded scripts in {} ms", took));
            return BuildOutcome::Applied;
        }
        ++(is_patch ? counts_.patched : counts_.swapped);
        note(diagnostics, fmt::format("reloaded scripts by {} in {} ms: {}", is_patch ? "patch" : "swap", took,
                                      finished.build.reason));
        return BuildOutcome::Applied;
    }

    static void note(Diagnostics& diagnostics, std::string text)
    {
        diagnostics.add({Severity::Note, {}, std::move(text)});
    }

    bool apply(const FinishedBuild& finished, Diagnostics& diagnostics)
    {
        errors_ = {};
        report_build(finished.build, diagnostics);
        if (finished.build.kind == Build::Kind::Failed) {
            return false;
        }
        const ReloaderReply reply = call(request_to_apply(finished));
        for (const Diagnostic& diagnostic : reply.diagnostics) {
            report(diagnostic, diagnostics);
        }
        counts_.generation += reply.value;
        return reply.value != 0;
    }

    /// A warning is shown when it appears, not on every save. Only a whole build tells which have gone.
    void report_build(const Build& build, Diagnostics& diagnostics)
    {
        const auto shown = warnings_shown_;
        if (build.kind == Build::Kind::Assembly) {
            warnings_shown_.clear();
        }
        for (const Diagnostic& diagnostic : build.diagnostics) {
            const std::pair key(diagnostic.where.file, diagnostic.cause);
            if (diagnostic.severity == Severity::Error || !shown.contains(key)) {
                report(diagnostic, diagnostics);
            }
            warnings_shown_.insert(key);
        }
    }

    void report(const Diagnostic& diagnostic, Diagnostics& diagnostics)
    {
        diagnostics.add(diagnostic);
        if (diagnostic.severity == Severity::Error) {
            errors_.add(diagnostic);
        }
    }

    [[nodiscard]] WireWriter request_to_apply(const FinishedBuild& finished) const
    {
        if (finished.build.kind == Build::Kind::Patch) {
            return std::move(reloader_request(ReloaderOperation::Patch).bytes(finished.build.code));
        }
        WireWriter request = reloader_request(ReloaderOperation::Load);
        request.number(options_.watch || counts_.generation > 0 ? 1 : 0).bytes(options_.prebuilt.string());
        request.bytes(finished.build.code).bytes(finished.build.symbols);
        request.bytes(std::to_string(finished.sources.references_stamp)).number(finished.sources.libraries.size());
        for (const std::filesystem::path& library : finished.sources.libraries) {
            request.bytes(library.string());
        }
        request.number(finished.build.kind == Build::Kind::Overlay ? 1 : 0);
        return request;
    }

    ReloaderReply call(const WireWriter& request)
    {
        const std::byte* answer = reloader_(std::as_bytes(std::span(request.message())));
        if (answer == nullptr) {
            return {};
        }
        std::uint32_t size = 0;
        std::memcpy(&size, answer, sizeof size);
        WireReader reader({reinterpret_cast<const char*>(answer) + sizeof size, size});
        ReloaderReply reply{reader.number(), reader.number() != 0, reader.diagnostics()};
        is_unloading_ = reply.is_unloading;
        next_unload_check_ = Clock::now() + unload_check_interval;
        return reply;
    }

    CodeOptions options_;
    ReloaderCall reloader_;
    ReloadCounts counts_;
    Diagnostics errors_;
    std::set<std::pair<std::string, std::string>> warnings_shown_;
    bool is_unloading_ = false;
    Clock::time_point next_unload_check_;
    BackgroundBuilder builder_;
};

ScriptCode::ScriptCode(CodeOptions options, ReloaderCall reloader)
    : state_(std::make_unique<State>(std::move(options), std::move(reloader)))
{
}

ScriptCode::~ScriptCode() = default;

bool ScriptCode::load(Diagnostics& diagnostics)
{
    return state_->load(diagnostics);
}

void ScriptCode::update(Diagnostics& diagnostics)
{
    state_->update(diagnostics);
}

void ScriptCode::request_reload()
{
    state_->builder().request();
}

const ReloadCounts& ScriptCode::counts() const
{
    return state_->counts();
}

const Diagnostics& ScriptCode::errors() const
{
    return state_->errors();
}

std::uint32_t ScriptCode::count_old_contexts()
{
    return state_->count_old_contexts();
}

} // namespace creator::scripting
