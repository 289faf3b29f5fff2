#include "navigation/navigator.hpp"
#include "park.hpp"
#include "physics/replay.hpp"

namespace creator::testing {
namespace {

/// A crowd and a character on nine tiles, with doors that move and walls that are not always baked.
struct Fair : Park {
    explicit Fair(std::uint64_t seed) : Park({.seed = seed})
    {
        witness.see(0);
        world.add_system("Play", Slot::AfterUpdate, 0, [this](World&, float) {
            act();
            witness.see(way(spot(), spot()), random_nav_point(world, spot(), 4).value_or(Vec3(0)));
            for (const Vec3 corner : corners) {
                witness.see(corner);
            }
        });
    }

    Vec3 spot() { return {world.random().range(-9, 9), 0, world.random().range(-9, 9)}; }

    void build()
    {
        lawn().cell_size = 0.25F;
        fence();
        for (int i = 0; i < 3; ++i) {
            world.add<NavObstacle>(at("Door", i == 0 ? Vec3(0) : spot()))->half_extents = {0.3F, 1, 1.2F};
        }
        for (int i = 0; i < 16; ++i) {
            walker(spot()).set_destination(spot());
        }
        const EntityRef character = hero({-5, 0, 0}).entity();
        world.set_name(character, "Walker");
        world.add<NavAgent>(character)->set_destination({5, 0, 5});
    }

    void act()
    {
        const EntityRef entity = any_named(world, "Walker");
        const EntityRef door = any_named(world, "Door");
        NavAgent& agent = *world.get<NavAgent>(entity);
        switch (world.random().below(40)) {
        case 0:
            return world.set_enabled(door, !world.is_active(door));
        case 1:
            return world.set_local_position(door, spot());
        case 2:
            block("Wall", spot(), {0.5F, 2, 0.5F});
            return;
        case 3:
            return world.random().below(3) == 0 ? world.get<NavMeshSurface>(world.find("Lawn"))->bake() : void();
        case 4:
            return world.set_local_position(entity, spot());
        case 5:
            return world.set_enabled(entity, !world.is_active(entity));
        case 6:
            return world.destroy(entity);
        case 7:
            walker(spot()).set_destination(spot());
            return;
        case 8:
            return agent.stop();
        case 9:
        case 10:
        case 11:
            witness.see(agent.set_destination(spot()));
            return;
        default:
            witness.see(agent.remaining_distance());
        }
    }

    Witness& witness = world.resource<Witness>();
};

TEST(ARestoredCrowd, GoesOnBitForBit)
{
    expect_exact_replays<Fair>(1, 150, 4, 30);
}

TEST(ARestoredCrowd, SurvivesACraftedSave)
{
    Fair game(3);
    game.build();
    game.play(0.2);
    const Snapshot whole = snapshot_of(game.world);
    Random random(1);
    std::array<int, 2> outcomes{};
    for (int round = 0; round < 20; ++round) {
        Diagnostics problems;
        const Snapshot damaged =
            crafted(whole, {"resources", "navigation"}, [&](std::span<char> bytes) { damage(bytes, random); });
        // The running mesh would stand in for the saved one.
        Fair fresh(3);
        const bool is_taken = damaged.restore(fresh.world, problems);
        ++outcomes.at(is_taken ? 1 : 0);
        fresh.play(is_taken ? 0.05 : 0);
    }
    EXPECT_THAT(outcomes, ::testing::Each(::testing::Gt(0)));
}

TEST(AMesh, LinksItsPolygonsAlikeHoweverItWasCarvedBefore)
{
    const auto links_after = [](std::initializer_list<Vec3> visits) {
        Park park;
        park.lawn(20).cell_size = 0.25F;
        const EntityRef cart = park.at("Cart", {0, 50, 0});
        park.world.add<NavObstacle>(cart);
        for (const Vec3 place : visits) {
            park.world.set_local_position(cart, place);
            park.play(0.02);
        }
        park.world.set_enabled(cart, false);
        park.play(0.02);
        const dtNavMesh& mesh = navigation::Navigator::of(park.world).finder_for(0)->mesh().detour();
        std::vector<dtPolyRef> links;
        for (int index = 0; index < mesh.getMaxTiles(); ++index) {
            const dtMeshTile& tile = *mesh.getTile(index);
            for (int i = 0; tile.header != nullptr && i < tile.header->polyCount; ++i) {
                for (unsigned link = tile.polys[i].firstLink; link != DT_NULL_LINK; link = tile.links[link].next) {
                    links.push_back(tile.links[link].ref);
                }
            }
        }
        return links;
    };
    EXPECT_EQ(links_after({}), links_after({{8, 0, 8}, {-8, 0, 8}, {8, 0, -8}, {-8, 0, -8}}));
}

TEST(ARewind, BakesNothingAgainAcrossADoorThatOpened)
{
    Park park;
    park.lawn();
    park.fence();
    const EntityRef door = park.at("Door", Vec3(0));
    park.world.add<NavObstacle>(door)->half_extents = {0.3F, 1, 1.2F};
    park.play(0.1);
    const Snapshot shut = snapshot_of(park.world);
    park.world.set_enabled(door, false);
    park.play(0.1);
    const Snapshot open = snapshot_of(park.world);

    const std::uint64_t baked = park.tiles_baked();
    restore_whole(shut, park.world);
    EXPECT_EQ(park.way({-5, 0, 0}, {5, 0, 0}), PathStatus::Partial);
    restore_whole(open, park.world);
    EXPECT_EQ(park.way({-5, 0, 0}, {5, 0, 0}), PathStatus::Complete);
    park.play(0.1);
    EXPECT_EQ(park.tiles_baked(), baked);
}

TEST(SnapshotsInMemory, ShareTheCollidersThatTheirFilesHold)
{
    Park park;
    NavMeshSurface& lawn = park.lawn();
    park.world.add<NavMeshSurface>(park.at("Wide", Vec3(0)))->agent_radius = 1.5F;
    park.fence();
    park.world.add<SphereCollider>(park.at("Boulder", {5, 0, 5}));
    park.play(0.1);
    const auto terrain = [&] { return navigation::Navigator::of(park.world).finder_for(0)->mesh().terrain(); };
    const auto boulder = terrain()->colliders.back();
    const std::size_t boulder_bytes = boulder->corners.size() * sizeof(Vec3);
    const Snapshot open = snapshot_of(park.world);
    EXPECT_LT(open.size(), boulder_bytes);
    EXPECT_GT(open.to_bytes().size(), open.size() + (2 * boulder_bytes));

    park.block("Wall", {0, 1.5F, 0}, {0.25F, 1.5F, 2});
    lawn.bake();
    ASSERT_EQ(park.way({-5, 0, 0}, {5, 0, 0}), PathStatus::Partial);
    EXPECT_THAT(terrain()->colliders, ::testing::Contains(boulder));

    Park other;
    restore_whole(read_snapshot(open.to_bytes()), other.world);
    restore_whole(open, park.world);
    for (Park* each : {&park, &other}) {
        EXPECT_EQ(each->way({-5, 0, 0}, {5, 0, 0}), PathStatus::Complete);
        EXPECT_EQ(each->way({-5, 0, 0}, {5, 0, 0}, 1.5F), PathStatus::Partial);
    }
}

TEST(ARestoredAgent, FindsItsPathAgainOnOtherPolygons)
{
    Park first;
    first.lawn();
    first.fence();
    NavAgent& agent = first.walker({-5, 0, 5});
    agent.set_destination({5, 0, 5});
    first.play(0.5);

    Park second;
    restore_whole(crafted(snapshot_of(first.world), {"resources", "navigation", "ground", "ground", "tiles"},
                          [](std::span<char> fingerprint) { ++fingerprint[0]; }),
                  second.world);
    const NavAgent& restored = *second.world.get<NavAgent>(agent.entity());
    EXPECT_THAT(restored.path(), IsEmpty());
    second.play(5);
    EXPECT_TRUE(restored.has_arrived());
    EXPECT_THAT(second.place_of(restored), IsWithin(0.2F, Vec3(5, 0, 5)));
}

} // namespace
} // namespace creator::testing
