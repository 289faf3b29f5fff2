#pragma once

#include "fuzz/targets.hpp"

#include <creator/snapshot.hpp>

namespace creator::fuzz {

/// A file of the same names, with right checksums, whose state `change` has had.
[[nodiscard]] std::vector<std::byte> forge(const Snapshot& snapshot,
                                           const std::function<void(std::string& state)>& change);

/// Loads a file into a game that is running, and plays on. Throws if a refusal changed that game, or if what was loaded
/// cannot be saved again. Gives whether it was loaded.
bool load_and_play(World& world, std::span<const std::byte> file);

/// Reads the bytes as a file, and then as edits to the state of a good one, which no checksum stops.
[[nodiscard]] std::span<const Target> snapshot_targets();

} // namespace creator::fuzz
