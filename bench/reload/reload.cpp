// From saving a script to the end of the first frame that runs the edit, in a game that plays at 60 frames a second
// with one instance of every class. The baseline is `dotnet build` alone, in Debug, with a warm compiler server.
// Both are medians of wall time.

#include "harness/harness.hpp"
#include "reload/dotnet_build.hpp"
#include "reload/dotnet_watch.hpp"
#include "reload/sample_project.hpp"

#include <creator/scripting.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <thread>

namespace creator::bench {
namespace {

using namespace std::chrono_literals;

struct ProjectSize {
    int files;
    int edits;
    int builds_to_warm;
    int builds;
};

constexpr ProjectSize usual_project{.files = 50, .edits = 15, .builds_to_warm = 16, .builds = 7};
constexpr ProjectSize large_project{.files = 500, .edits = 7, .builds_to_warm = 4, .builds = 3};

/// Nobody edits faster than this.
constexpr auto time_to_first_edit = 5s;
constexpr auto time_between_edits = 500ms;

struct SampleLog : Log {
    std::string revision;
    double scores = 0;

    void print(std::string_view line) override
    {
        if (line.starts_with("score ")) {
            scores += std::stod(std::string(line.substr(line.find(' '))));
        } else {
            revision = line;
        }
    }

    void report(const Diagnostic& diagnostic) override
    {
        if (diagnostic.severity != Severity::Note) {
            Log::report(diagnostic);
        }
    }
};

class SampleGame {
public:
    SampleGame(const SampleProject& project, ScriptOptions options)
        : world_({.log = log_}), host_(ScriptHost::attach(world_, std::move(options)))
    {
        require_no_errors();
        for (int unit = 0; unit < project.files(); ++unit) {
            world_.add_component(world_.create(), *world_.find_type(fmt::format("Unit{}", unit), TypeKind::Script));
        }
    }

    void play_for(std::chrono::milliseconds time)
    {
        for (const auto end = Clock::now() + time; Clock::now() < end;) {
            play_frame();
        }
    }

    void play_until(const std::string& line)
    {
        while (log_->revision != line) {
            play_frame();
        }
    }

    /// Plays a few frames, and ends the world.
    double checksum()
    {
        for (int frame = 0; frame < 10; ++frame) {
            world_.step(1.0 / 60);
        }
        world_.end();
        return log_->scores;
    }

    [[nodiscard]] ReloadCounters reloads() const { return host_.reloads(); }

private:
    using Clock = std::chrono::steady_clock;

    void play_frame()
    {
        std::this_thread::sleep_until(next_frame_);
        next_frame_ = Clock::now() + 16667us;
        world_.step(1.0 / 60);
        require_no_errors();
    }

    void require_no_errors() const
    {
        if (world_.error_count() != 0) {
            throw std::runtime_error("the sample's scripts failed");
        }
    }

    std::shared_ptr<SampleLog> log_ = std::make_shared<SampleLog>();
    World world_;
    ScriptHost& host_;
    Clock::time_point next_frame_;
};

double median_time(std::vector<double> times)
{
    std::ranges::sort(times);
    return times[times.size() / 2];
}

double time_dotnet_build(const ProjectSize& size)
{
    SampleProject project(size.files);
    const DotnetBuild dotnet(project.folder());
    std::vector<double> times;
    for (int round = -size.builds_to_warm; round < size.builds; ++round) {
        project.edit(EditKind::Body);
        const double start = wall_nanoseconds();
        round == -1 ? dotnet.build_and_check_server() : dotnet.build();
        if (round >= 0) {
            times.push_back(wall_nanoseconds() - start);
        }
    }
    require_same(SampleGame(project, {.project = project.folder()}).checksum(),
                 SampleGame(project, {.assembly = dotnet.assembly()}).checksum(), 1e-6);
    return median_time(times);
}

/// `dotnet build` compiles everything whatever the edit, so both kinds share one measurement.
double warm_dotnet_build(const ProjectSize& size)
{
    static std::map<int, double> measured;
    if (!measured.contains(size.files)) {
        measured[size.files] = time_dotnet_build(size);
    }
    return measured[size.files];
}

std::vector<double> time_edits(const ProjectSize& size, EditKind kind)
{
    SampleProject project(size.files);
    SampleGame game(project, {.project = project.folder(), .watch = true});
    std::vector<double> times;
    for (int round = 0; round < size.edits; ++round) {
        game.play_for(round == 0 ? time_to_first_edit : time_between_edits);
        const double start = wall_nanoseconds();
        project.edit(kind);
        game.play_until(project.latest_line());
        times.push_back(wall_nanoseconds() - start);
    }
    if (times.size() != (kind == EditKind::Body ? game.reloads().patched : game.reloads().swapped)) {
        throw std::runtime_error("an edit took the other route");
    }
    return times;
}

Figures measure_reloads(const ProjectSize& size, EditKind kind)
{
    const std::vector<double> times = time_edits(size, kind);
    return {{"ours", median_time(times)},
            {"baseline", warm_dotnet_build(size)},
            {"first_edit", times.front()},
            {"slowest_edit", std::ranges::max(times)}};
}

/// The same edits at the same pace, under .NET's own hot reload.
Figures measure_dotnet_watch(const ProjectSize& size)
{
    SampleProject project(size.files);
    DotnetWatch watch(project);
    std::vector<double> times;
    for (int round = 0; round < size.edits; ++round) {
        std::this_thread::sleep_for(round == 0 ? time_to_first_edit : time_between_edits);
        const double start = wall_nanoseconds();
        project.edit(EditKind::Body);
        watch.await_line(project.latest_line());
        times.push_back(wall_nanoseconds() - start);
    }
    return {{"dotnet_watch", median_time(times)}, {"dotnet_watch_first_edit", times.front()}};
}

const Workload reload_body("reload_body", 0.03, [] {
    Figures figures = measure_reloads(usual_project, EditKind::Body);
    std::ranges::move(measure_dotnet_watch(usual_project), std::back_inserter(figures));
    return figures;
});
const Workload reload_shape("reload_shape", 0.15, [] { return measure_reloads(usual_project, EditKind::Shape); });
const Workload reload_body_large("reload_body_50k", 0.03,
                                 [] { return measure_reloads(large_project, EditKind::Body); });
const Workload reload_shape_large("reload_shape_50k", 0.1,
                                  [] { return measure_reloads(large_project, EditKind::Shape); });

} // namespace
} // namespace creator::bench
