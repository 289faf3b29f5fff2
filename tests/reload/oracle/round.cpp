#include "reload/oracle/round.hpp"

#include "support/process.hpp"

#include <fmt/format.h>

namespace creator::oracle {
namespace {

constexpr std::size_t cases_in_a_round = 24;
constexpr int saves_in_a_round = 16;

/// No game time passes while the compiler works, so the cases count only the frames that take some.
constexpr std::string_view prelude = R"(using CreatorEngine;
public abstract class Probe : Behaviour {
    protected virtual void Begin() { }
    protected virtual void Tick() { }
    public override void Start() => Begin();
    public override void Update(float dt) { if (dt > 0) Tick(); }
    protected void Say(object text) => Log($"{GetType().Name} {text}");
    protected static List<T> Drain<T>(PriorityQueue<T, T> queue) {
        List<T> items = [];
        while (queue.Count > 0) items.Add(queue.Dequeue());
        foreach (T item in items) queue.Enqueue(item, item);
        return items;
    }
}
)";

struct Player {
    std::string name;
    std::unique_ptr<Case> model;
    /// Each shifts the places of a class's other members, and the names that the compiler gives to their lambdas.
    int unused_members = 0;
    EntityRef entity;
    bool is_playing = true;
    std::string source_before;
    Edit edit;

    [[nodiscard]] std::string source() const
    {
        std::string more;
        for (int member = unused_members; member > 0; --member) {
            more += fmt::format(
                fmt::runtime(member % 2 == 0 ? "public Func<int> Spare{0}() => () => {0}; " : "public long spare{0}; "),
                member);
        }
        return replaced(fill(model->source(), {{"more", more}}), "@", name) + "\n";
    }
};

class Round {
public:
    Round(testing::WatchedGame& game, const testing::TempFolder& folder, std::uint32_t seed, Tally& tally)
        : game_(game), folder_(folder), seed_(seed), dice_(seed), tally_(tally)
    {
    }

    void play(std::span<const Family> families)
    {
        for (std::size_t index = 0; index < cases_in_a_round; ++index) {
            players_.push_back({.name = fmt::format("Case{}x{:02}", seed_, index),
                                .model = families[index % families.size()].make(dice_)});
        }
        tally_.programs += static_cast<int>(players_.size());
        if (!save()) {
            return;
        }
        for (Player& player : players_) {
            player.entity = game_.spawn(player.name);
        }
        compare({});
        int saves = 0;
        while (saves < saves_in_a_round && edit_and_compare()) {
            ++saves;
        }
        std::ranges::for_each(game_.world().children({}), [&](EntityRef entity) { game_.world().destroy(entity); });
        game_.frame();
    }

private:
    /// One edit that needs a swap would hide what a patch makes of the others, so most saves rework one case at most.
    /// False if the round cannot go on.
    bool edit_and_compare()
    {
        const bool reworks_many = dice_.one_in(6);
        const Player* const reworked = reworks_many || dice_.one_in(2) ? nullptr : &dice_.pick(players_);
        bool must_patch = true;
        int edits = 0;
        for (Player& player : players_) {
            player.source_before = player.source();
            player.edit = {};
            if (!player.is_playing) {
                continue;
            }
            if (&player == reworked || (reworks_many && dice_.one_in(2))) {
                player.edit = player.model->rework(dice_).value_or(Edit{});
                must_patch = false;
            } else if (dice_.one_in(3)) {
                player.edit = player.model->tune(dice_);
                must_patch = must_patch && !player.edit.may_swap;
            }
            if (reworks_many && dice_.one_in(2)) {
                ++player.unused_members;
                must_patch = false;
            }
            edits += player.source() != player.source_before ? 1 : 0;
        }
        if (edits == 0) {
            return true;
        }
        const auto swaps_before = game_.host().reloads().swapped;
        const std::optional<std::string> reports = save();
        if (!reports) {
            return false;
        }
        const bool is_swap = game_.host().reloads().swapped != swaps_before;
        tally_.edits += edits;
        ++(is_swap ? tally_.swaps : tally_.patches);
        if (is_swap && must_patch && !game_.is_optimised()) {
            ++tally_.other_failures;
            fmt::print("seed {}: everyday edits were not patched\n{}\n\n", seed_, *reports);
            for (const Player& player : players_) {
                if (player.source() != player.source_before) {
                    fmt::print("-- before\n{}-- after\n{}\n", player.source_before, player.source());
                }
            }
        }
        compare(*reports);
        return true;
    }

    /// Gives the diagnostics, or nothing if the save was refused.
    std::optional<std::string> save()
    {
        const std::string all = std::string(prelude) + joined(players_, "", std::mem_fn(&Player::source));
        std::map<std::string, std::string> files{{"Game.cs", all}};
        // In files of their own, most programs stay as they are while others are swapped.
        if (seed_ % 2 == 1) {
            files = {{"Game.cs", std::string(prelude)}, {"Ballast.cs", testing::ballast(seed_)}};
            for (const Player& player : players_) {
                files[player.name + ".cs"] = "using CreatorEngine;\n" + player.source();
            }
        }
        testing::save_together(folder_, files);
        const auto failed_before = game_.host().reloads().failed;
        std::string reports = game_.await_reload();
        if (game_.host().reloads().failed != failed_before) {
            ++tally_.other_failures;
            fmt::print("seed {}: a save was refused\n{}\n-- the programs\n{}\n", seed_, reports, all);
            return std::nullopt;
        }
        return reports;
    }

    void compare(const std::string& reports_of_reload)
    {
        const std::size_t frames = 1 + dice_.below(3);
        for (std::size_t frame = 0; frame < frames; ++frame) {
            game_.world().step(0.1);
        }
        const Lines printed = testing::lines_of(game_.take_lines());
        const Lines reports = testing::lines_of(reports_of_reload + "\n" + game_.take_reports());
        for (Player& player : players_) {
            if (!player.is_playing) {
                continue;
            }
            Lines expected;
            for (std::size_t frame = 0; frame < frames; ++frame) {
                std::ranges::move(player.model->tick(), std::back_inserter(expected));
            }
            Lines actual;
            for (const std::string& line : printed) {
                if (line.starts_with(player.name)) {
                    actual.push_back(line.substr(player.name.size() + 1));
                }
            }
            if (actual != expected) {
                judge(player, expected, actual, reports);
                player.is_playing = false;
                game_.world().destroy(player.entity);
            }
        }
    }

    void judge(const Player& player, const Lines& expected, const Lines& actual, const Lines& reports)
    {
        Lines about;
        std::ranges::copy_if(reports, std::back_inserter(about), [&](const std::string& report) {
            return report.find(player.name) != std::string::npos || report.starts_with("note: reloaded");
        });
        // The compiler's warnings tell of no loss.
        const bool is_warned = std::ranges::any_of(about, [](const std::string& report) {
            return report.find("warning: ") != std::string::npos && report.find("warning: CS") == std::string::npos;
        });
        if (is_warned && (player.edit.may_lose || game_.is_optimised()) &&
            player.model->is_tidy_loss(expected, actual)) {
            ++tally_.warned[player.edit.what];
            return;
        }
        ++(is_warned ? tally_.other_failures : tally_.silent);
        const auto text = [](const Lines& lines, std::string_view separator) {
            return joined(lines, separator, std::identity());
        };
        fmt::print(
            "seed {}: {} in {}, after the edit \"{}\"\nexpected: {}\nprinted:  {}\n{}\n-- before\n{}-- after\n{}\n",
            seed_, is_warned ? "a needless or untidy loss" : "a silent difference", player.name, player.edit.what,
            text(expected, " | "), text(actual, " | "), text(about, "\n"), player.source_before, player.source());
    }

    testing::WatchedGame& game_;
    const testing::TempFolder& folder_;
    std::uint32_t seed_;
    Dice dice_;
    Tally& tally_;
    std::vector<Player> players_;
};

} // namespace

void play_round(testing::WatchedGame& game, const testing::TempFolder& folder, std::span<const Family> families,
                std::uint32_t seed, Tally& tally)
{
    Round(game, folder, seed, tally).play(families);
}

} // namespace creator::oracle
