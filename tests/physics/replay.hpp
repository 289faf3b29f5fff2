#pragma once

// Compares restored games with unbroken ones. A `Game` is a `Yard` that is made from a seed with no entities, and has
// `build()`, and `act()`, which does something random.

#include "physics/yard.hpp"
#include "scene/snapshots/snapshot_data.hpp"

#include <creator/hasher.hpp>
#include <creator/snapshot.hpp>

namespace creator::testing {

/// All that a game has seen, in order. It is a part of the hash.
struct Witness {
    static constexpr std::string_view state_name = "witness";

    template <class... T>
    void see(const T&... plain)
    {
        Hasher hasher;
        hasher.add(digest);
        (hasher.add_bytes(&plain, sizeof plain), ...);
        digest = hasher.value();
    }
    void visit_state(StateVisitor& visitor) { visitor.value("digest", digest); }

    std::uint64_t digest = 0;
};

inline std::vector<EntityRef> entities_named(const World& world, std::string_view name)
{
    std::vector<EntityRef> found;
    for (EntityRef entity = world.first_child({}); entity; entity = world.next_in_subtree(entity, {})) {
        if (world.name(entity) == name) {
            found.push_back(entity);
        }
    }
    return found;
}

/// Null if there is none.
inline EntityRef any_named(World& world, std::string_view name)
{
    const std::vector<EntityRef> found = entities_named(world, name);
    return found.empty() ? EntityRef() : found[world.random().below(static_cast<std::uint32_t>(found.size()))];
}

inline Snapshot snapshot_of(World& world)
{
    Diagnostics problems;
    const std::optional<Snapshot> snapshot = Snapshot::take(world, problems);
    EXPECT_EQ(printed(problems), "");
    return snapshot.value();
}

inline Snapshot read_snapshot(std::span<const std::byte> file)
{
    Diagnostics problems;
    return Snapshot::from_bytes(file, "save", problems).value();
}

inline void restore_whole(const Snapshot& snapshot, World& world)
{
    Diagnostics problems;
    EXPECT_TRUE(snapshot.restore(world, problems));
    EXPECT_EQ(printed(problems), "");
}

/// Frames have none, one or two steps. What it does afterwards is still pending at a snapshot.
template <class Game>
std::uint64_t play_frame(Game& game)
{
    constexpr std::array lengths{1.0 / 60, 1.0 / 144, 1.0 / 50, 1.0 / 31, 1.0 / 60};
    game.world.step(lengths.at(game.world.time().frame % lengths.size()));
    if (game.world.random().below(3) == 0) {
        game.act();
    }
    return game.world.hash();
}

/// Cuts a game at random frames, and goes on from each cut in a new world and in the one that played on.
template <class Game>
void expect_exact_replays(std::uint64_t seed, std::size_t frames, std::size_t cuts, std::size_t stretch)
{
    SCOPED_TRACE("seed " + std::to_string(seed));
    Game unbroken(seed);
    unbroken.build();
    std::vector<std::uint64_t> hashes{unbroken.world.hash()};
    std::generate_n(std::back_inserter(hashes), frames + stretch, [&] { return play_frame(unbroken); });

    Random random(seed);
    std::vector<std::size_t> cut_at(cuts);
    std::generate(cut_at.begin() + 1, cut_at.end(), [&] { return random.below(static_cast<std::uint32_t>(frames)); });
    Game running(seed);
    running.build();
    std::map<std::size_t, Snapshot> snapshots;
    for (std::size_t frame = 0; frame < frames; ++frame) {
        if (std::ranges::count(cut_at, frame) != 0) {
            snapshots.emplace(frame, snapshot_of(running.world));
        }
        ASSERT_EQ(play_frame(running), hashes[frame + 1]) << "saving has changed frame " << frame + 1;
    }
    for (const std::size_t cut : cut_at) {
        Game fresh(seed + 1);
        restore_whole(read_snapshot(snapshots.at(cut).to_bytes()), fresh.world);
        restore_whole(snapshots.at(cut), running.world);
        for (Game* game : {&fresh, &running}) {
            SCOPED_TRACE((game == &fresh ? "resumed at " : "rewound to ") + std::to_string(cut));
            ASSERT_FALSE(was_physics_rebuilt(game->world));
            ASSERT_EQ(game->world.hash(), hashes[cut]);
            for (std::size_t frame = cut + 1; frame <= cut + stretch; ++frame) {
                ASSERT_EQ(play_frame(*game), hashes[frame]) << "frame " << frame;
            }
        }
    }
}

/// The snapshot after `change(bytes)` of the entry at the end of a path, with checksums that fit.
template <class Change>
Snapshot crafted(const Snapshot& snapshot, std::initializer_list<std::string_view> path, const Change& change)
{
    Diagnostics problems;
    const auto data = detail::parse_snapshot(snapshot.to_bytes(), "save", problems);
    std::span<char> rest(data->state);
    const auto take_number = [&] {
        std::uint32_t number = static_cast<unsigned char>(rest[0]);
        rest = rest.subspan(1);
        if (number == detail::long_number) {
            std::memcpy(&number, rest.data(), sizeof number);
            rest = rest.subspan(sizeof number);
        }
        return number;
    };
    for (const std::string_view name : path) {
        for (bool is_found = false; !is_found;) {
            is_found = data->names.at(take_number()) == name;
            const std::uint32_t size = take_number();
            rest = is_found ? rest.first(size) : rest.subspan(size);
        }
    }
    change(rest);
    return read_snapshot(detail::file_bytes_of(*data));
}

/// Overwrites a byte, or four with a number that is likely to do harm.
inline void damage(std::span<char> bytes, Random& random)
{
    constexpr std::array<std::uint32_t, 10> harmful{0,          1,          40,         0xFFFFFFFF, 0x7FFFFFFF,
                                                    0x7F800000, 0x7F7FFFFF, 0x58000000, 0xD3000000, 0x4B000000};
    const std::size_t at = random.below(static_cast<std::uint32_t>(bytes.size() - 3));
    if (random.below(2) == 0) {
        bytes[at] = static_cast<char>(random.below(2) == 0 ? random.below(256) : random.below(4));
    } else {
        std::memcpy(&bytes[at], &harmful.at(random.below(harmful.size())), 4);
    }
}

} // namespace creator::testing
