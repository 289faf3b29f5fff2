// Swaps a game's scripts many times, and fails if state is lost, old code stays or memory grows.

#include "support/files.hpp"

#include <creator/scripting.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <thread>
#include <tuple>

namespace {

using namespace creator;

constexpr int swaps_to_settle = 100;
constexpr double allowed_megabytes = 5;

constexpr std::string_view script = R"cs(using CreatorEngine;

public record Item(string Name, int Weight);

public class Hero : Behaviour
{{
    static readonly List<Hero> all = new();
    readonly Dictionary<Item, int> bag = new();
    event Action? Reloaded;
    int reloads;
    public List<int> Added{0} = [{0}];

    public override void Awake()
    {{
        all.Add(this);
        bag[new("arrow", 1)] = 7;
        Reloaded += Count;
        Wait();
    }}

    public override void OnReloaded()
    {{
        Reloaded!();
        Wait();
        Log($"{{reloads}} {{Added{0}[0]}} {{bag[new("arrow", 1)]}} {{all.Single() == this}}");
    }}

    void Count() => reloads++;
    async void Wait() => await Scope.Delay(1e6f);
}}
)cs";

struct LastLine : Log {
    std::string line;

    void print(std::string_view text) override { line = text; }

    void report(const Diagnostic& diagnostic) override
    {
        const bool is_expected = diagnostic.cause.starts_with("Hero.Added") || diagnostic.severity == Severity::Note;
        if (!is_expected) {
            Log::report(diagnostic);
        }
    }
};

double resident_megabytes()
{
    // Pages that are free, but that the allocator keeps for later, are no growth.
    malloc_trim(0);
    double total_pages = 0;
    double resident_pages = 0;
    std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
    return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

/// The JIT keeps megabytes of scratch memory for a few seconds after it has worked.
double megabytes_at_rest(ScriptHost& host)
{
    double least = resident_megabytes();
    for (int wait = 0; wait < 5; ++wait) {
        std::this_thread::sleep_for(std::chrono::seconds(1));
        std::ignore = host.count_old_contexts();
        least = std::min(least, resident_megabytes());
    }
    return least;
}

bool play_until_generation(World& world, std::uint32_t generation)
{
    while (ScriptHost::of(world)->generation() < generation && world.error_count() == 0) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        world.step(1.0 / 60);
    }
    return world.error_count() == 0;
}

} // namespace

int main(int argc, char** argv)
{
    const int swaps = argc > 1 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 1000;
    if (swaps <= swaps_to_settle) {
        fmt::print(stderr, "usage: reload_soak [SWAPS], more than {}; the default is 1000\n", swaps_to_settle);
        return 2;
    }
    const creator::testing::TempFolder folder;
    folder.write("Hero.cs", fmt::format(script, 0));
    const auto log = std::make_shared<LastLine>();
    World world({.log = log});
    ScriptHost& host = ScriptHost::attach(world, {.project = folder.path(), .watch = true});
    if (world.error_count() != 0) {
        return 1;
    }
    world.add_component(world.create("Hero"), *world.find_type("Hero", TypeKind::Script));

    double settled = 0;
    double growth = 0;
    std::uint32_t survivors = 0;
    for (int swap = 1; swap <= swaps; ++swap) {
        folder.write("Hero.cs", fmt::format(script, swap));
        if (!play_until_generation(world, swap + 1) || log->line != fmt::format("{0} {0} 7 True", swap)) {
            fmt::print(stderr, "error: swap {} went wrong; the script last printed '{}'\n", swap, log->line);
            return 1;
        }
        if (swap % swaps_to_settle == 0 || swap == swaps) {
            survivors = host.count_old_contexts();
            const double now =
                swap == swaps_to_settle || swap == swaps ? megabytes_at_rest(host) : resident_megabytes();
            settled = swap == swaps_to_settle ? now : settled;
            growth = now - settled;
            fmt::print("{} swaps: {} old contexts alive, {:.1f} MB resident ({:+.1f})\n", swap, survivors, now, growth);
            std::fflush(stdout);
        }
    }
    if (survivors != 0 || growth >= allowed_megabytes) {
        fmt::print(stderr, "error: no context may stay, and memory may grow by under {} MB\n", allowed_megabytes);
        return 1;
    }
    return 0;
}
