#include "fuzz/snapshot_target.hpp"

#include "fuzz/saved_game.hpp"
#include "scene/snapshots/snapshot_data.hpp"

#include <array>
#include <cstring>

namespace creator::fuzz {
namespace {

struct DiscardingLog : Log {
    void print(std::string_view /*line*/) override {}
    void report(const Diagnostic& /*diagnostic*/) override {}
};

std::unique_ptr<World> running_game()
{
    Diagnostics unused;
    static const std::shared_ptr<Project> project = Project::open(SAVED_GAME, unused);
    auto world = make_saved_game(project, {.max_entities = 1024, .log = std::make_shared<DiscardingLog>()});
    start_saved_game(*world);
    for (int frame = 0; frame < 40; ++frame) {
        world->step(1.0 / 30);
    }
    return world;
}

void snapshot_file(std::string_view bytes)
{
    static const std::unique_ptr<World> world = running_game();
    Diagnostics unused;
    static const std::optional<Snapshot> good = Snapshot::take(*world, unused);
    require(good && good->restore(*world, unused), "the game goes back to its start");
    static_cast<void>(Snapshot::from_bytes(detail::bytes_of(bytes), "input", unused));
    load_and_play(*world, forge(*good, [&](std::string& state) {
        // Each edit is a place in two bytes, and the byte to put there.
        for (; bytes.size() >= 3; bytes.remove_prefix(3)) {
            std::uint16_t place = 0;
            std::memcpy(&place, bytes.data(), sizeof place);
            state[place % state.size()] = bytes[2];
        }
    }));
}

} // namespace

std::vector<std::byte> forge(const Snapshot& snapshot, const std::function<void(std::string&)>& change)
{
    Diagnostics unused;
    const std::shared_ptr<detail::SnapshotData> data = detail::parse_snapshot(snapshot.to_bytes(), "", unused);
    change(data->state);
    return detail::file_bytes_of(*data);
}

bool load_and_play(World& world, std::span<const std::byte> file)
{
    const std::uint64_t before = world.hash();
    Diagnostics diagnostics;
    const std::optional<Snapshot> read = Snapshot::from_bytes(file, "input", diagnostics);
    if (!read || !read->restore(world, diagnostics)) {
        require(diagnostics.has_errors(), "a refusal says why");
        require(world.hash() == before, "a refusal leaves the game as it was");
        return false;
    }
    for (int frame = 0; frame < 3; ++frame) {
        world.step(1.0 / 30);
    }
    static_cast<void>(world.hash());
    require(Snapshot::take(world, diagnostics).has_value(), "what was loaded can be saved");
    return true;
}

std::span<const Target> snapshot_targets()
{
    static constexpr std::array<Target, 1> all{{{"snapshot", snapshot_file}}};
    return all;
}

} // namespace creator::fuzz
