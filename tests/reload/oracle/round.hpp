#pragma once

#include "reload/oracle/case.hpp"
#include "reload/watched_game.hpp"

#include <map>
#include <span>

namespace creator::oracle {

struct Family {
    std::string_view name;
    std::unique_ptr<Case> (*make)(Dice&);
};

struct Tally {
    int programs = 0;
    int edits = 0;
    int patches = 0;
    int swaps = 0;
    /// By edit: those that lost state, and said so.
    std::map<std::string_view, int> warned;
    int silent = 0;
    /// Errors, losses where nothing need be lost, and everyday edits that were not patched.
    int other_failures = 0;
};

/// Loads a set of cases, then edits some and plays all, again and again. Each failure is printed with its source.
/// The seed alone decides the programs, and their edits up to the first loss.
void play_round(testing::WatchedGame& game, const testing::TempFolder& folder, std::span<const Family> families,
                std::uint32_t seed, Tally& tally);

} // namespace creator::oracle
