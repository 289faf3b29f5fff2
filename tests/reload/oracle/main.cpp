// Edits generated programs while they play, and fails unless each prints what its model says or warns of a loss.

#include "reload/oracle/round.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <array>

namespace {

using namespace creator::oracle;

constexpr std::array<Family, 8> all_families{{
    {"statements", make_statements},
    {"base_calls", make_base_calls},
    {"lambdas", make_lambdas},
    {"coroutines", make_coroutine},
    {"fields", make_fields},
    {"enums", make_enums},
    {"containers", make_container},
    {"statics", make_statics},
}};

int run(int argc, char** argv)
{
    std::uint32_t rounds = 100;
    std::uint32_t first_seed = 1;
    std::map<std::string, Family> by_name;
    for (const Family& family : all_families) {
        by_name.emplace(family.name, family);
    }
    Lines only;
    CLI::App app("Edits generated programs while they play, and compares what they print with their models.");
    app.add_option("--rounds", rounds, "How many sets of programs to play")->capture_default_str();
    app.add_option("--seed", first_seed, "The seed of the first round; the others count on from it")
        ->capture_default_str();
    app.add_option("--only", only, "The families of programs to make")->check(CLI::IsMember(by_name));
    bool is_optimised = false;
    app.add_flag("--optimised", is_optimised, "Swaps optimised code on every save, which may warn of more losses");
    CLI11_PARSE(app, argc, argv);
    std::vector<Family> families;
    std::ranges::copy_if(all_families, std::back_inserter(families), [&](const Family& family) {
        return only.empty() || std::ranges::count(only, family.name) > 0;
    });

    const creator::testing::TempFolder folder;
    folder.write("Scripts/Game.cs", "public class Idle : CreatorEngine.Behaviour;");
    creator::testing::WatchedGame game(folder, is_optimised);
    Tally tally;
    for (std::uint32_t round = 1; round <= rounds; ++round) {
        play_round(game, folder, families, first_seed + round - 1, tally);
        if (round % 10 == 0 || round == rounds) {
            fmt::print("{} programs, {} edits in {} patches and {} swaps: {} silent differences, {} other failures\n",
                       tally.programs, tally.edits, tally.patches, tally.swaps, tally.silent, tally.other_failures);
        }
        std::fflush(stdout);
    }
    for (const auto& [edit, count] : tally.warned) {
        fmt::print("{} warned losses: {}\n", count, edit);
    }
    return tally.silent + tally.other_failures == 0 ? 0 : 1;
}

} // namespace

int main(int argc, char** argv)
{
    try {
        return run(argc, argv);
    } catch (const std::exception& problem) {
        fmt::print(stderr, "error: {}\n", problem.what());
        return 1;
    }
}
