#include "park.hpp"
#include "physics/replay.hpp"

#include <creator/document.hpp>
#include <creator/tree_files.hpp>

#include <numbers>

namespace creator::testing {
namespace {

TEST(ANavAgent, WalksRoundAWallAtItsSpeedAndFacesItsWayAtAnyFrameRate)
{
    for (const int rate : {5, 30, 144}) {
        Park park;
        park.lawn();
        park.block("Wall", {0, 1, 0}, {0.5F, 1, 4});
        NavAgent& agent = park.walker({-5, 0, 0});
        ASSERT_EQ(agent.set_destination({5, 0, 0}), PathStatus::Complete);
        EXPECT_NEAR(agent.remaining_distance(), 14.2F, 0.7F);
        std::vector<DebugLine> lines;
        add_nav_path_lines(park.world, agent.entity(), lines);
        EXPECT_EQ(lines.size() + 1, agent.path().size());

        park.play(3.6, rate, [&] { EXPECT_LE(glm::length(agent.velocity()), 3.501F); });
        EXPECT_FALSE(agent.has_arrived()) << rate;
        park.play(1.4, rate);
        EXPECT_TRUE(agent.has_arrived()) << rate;
        EXPECT_THAT(park.place_of(agent), IsWithin(0.15F, Vec3(5, 0, 0)));
        EXPECT_GT(park.world.world_direction(agent.entity(), {0, 0, 1}).x, 0.5F);
        agent.set_destination({5, 0, 0});
        EXPECT_TRUE(agent.has_arrived()) << "asked for the same place again";
    }
}

TEST(ANavAgent, WalksAlongTheSeamOfTwoTiles)
{
    for (const float z : {0.0F, 6e-7F, -6e-7F, 1e-7F}) {
        Park park;
        park.lawn();
        NavAgent& agent = park.walker({-7, 0, z});
        agent.set_destination({7, 0, -z});
        park.play(4.5);
        EXPECT_TRUE(agent.has_arrived()) << z;
    }
}

TEST(ANavAgent, FeedsACharacterAndLeavesItAloneAfterwards)
{
    Park park;
    park.lawn();
    park.fence();
    CharacterController& hero = park.hero({-5, 4, 5});
    NavAgent& agent = *park.world.add<NavAgent>(hero.entity());
    EXPECT_EQ(agent.set_destination({5, 0, 5}), PathStatus::None) << "it has yet to land";
    park.play(7);
    EXPECT_TRUE(agent.has_arrived());
    EXPECT_THAT(park.place_of(agent), IsWithin(0.2F, Vec3(5, 0, 5)));

    hero.move({1, 0, 0});
    park.play(1);
    EXPECT_THAT(park.place_of(agent), IsWithin(0.25F, Vec3(6, 0, 5)));
    agent.set_destination({5, 0, -8});
    park.play(1);
    park.world.set_enabled(agent.component(), false);
    park.play(0.1);
    EXPECT_THAT(hero.velocity(), IsWithin(0.01F, Vec3(0.0F)));
    EXPECT_THAT(park.log->reports, IsEmpty());
}

TEST(ANavAgent, TurnsACharacterThatDoesNotTurnItself)
{
    const auto facing = [](float own_rate, float agents_speed) {
        Park park;
        park.lawn();
        CharacterController& character = park.hero();
        character.edit().turn_rate = own_rate;
        NavAgent& agent = *park.world.add<NavAgent>(character.entity());
        agent.turn_speed = agents_speed;
        agent.set_destination({8, 0, 0});
        park.play(0.5);
        return park.world.world_direction(agent.entity(), {0, 0, 1}).x;
    };
    EXPECT_GT(facing(0, 720), 0.99F);
    EXPECT_EQ(facing(0, 0), 0);
    EXPECT_LT(facing(0.1F, 720), 0.1F);
}

TEST(ANavAgent, TakesANewStoppingDistanceAndHeightOnItsWay)
{
    Park park;
    park.lawn();
    NavAgent& agent = park.walker({-5, 0, 0});
    agent.set_destination({5, 0, 0});
    park.play(0.2);
    agent.stopping_distance = 5;
    agent.base_offset = 4;
    park.play(2);
    EXPECT_TRUE(agent.has_arrived());
    EXPECT_THAT(park.place_of(agent), IsWithin(0.1F, Vec3(0, 4, 0)));
    EXPECT_THAT(park.log->reports, IsEmpty());
}

TEST(ANavAgent, WarnsOfABodyThatPhysicsMovesToo)
{
    Park park;
    park.lawn();
    park.world.add<NavAgent>(park.body("Kinematic", {3, 0.5F, 0}, {.kinematic = true}));
    park.world.add<NavAgent>(park.body("Dynamic", {0, 0.5F, 0}));
    park.play(0.1);
    EXPECT_THAT(park.log->reports, ::testing::ElementsAre(::testing::HasSubstr("'Dynamic', its body is dynamic")));
}

TEST(ANavAgent, WaitsAtAShutDoorAndGoesOnWhenItOpens)
{
    Park park;
    park.lawn();
    park.fence();
    const EntityRef door = park.block("Door", {0, 9, 0}, {0.02F, 1, 1});
    park.world.add<NavObstacle>(door)->half_extents = {0.02F, 1, 1};
    NavAgent& agent = park.walker({-5, 0, 0});
    EXPECT_EQ(agent.set_destination({5, 0, 0}), PathStatus::Complete);
    park.play(0.5);
    park.world.set_local_position(door, {0, 1, 0});
    park.play(3);
    EXPECT_EQ(agent.path_status(), PathStatus::Partial);
    EXPECT_FALSE(agent.is_moving() || agent.has_arrived());
    EXPECT_THAT(park.place_of(agent), IsWithin(0.3F, Vec3(-0.7F, 0, 0)));

    park.world.set_enabled(door, false);
    EXPECT_EQ(park.way({-5, 0, 0}, {5, 0, 0}), PathStatus::Complete);
    park.play(3);
    EXPECT_TRUE(agent.has_arrived());
}

TEST(ANavAgent, FindsANewWayAfterATeleportAndOutlivesItsSurface)
{
    Park park;
    const ComponentRef surface = park.lawn().component();
    park.fence();
    NavAgent& agent = park.walker({-1, 0, 6});
    agent.set_destination({-5, 0, 6});
    park.play(0.1);
    park.world.set_world_position(agent.entity(), {0.9F, 0, 6});
    park.play(1);
    EXPECT_GT(park.place_of(agent).x, 0.5F);

    park.world.destroy(surface);
    park.play(0.1);
    EXPECT_EQ(agent.path_status(), PathStatus::None);
    EXPECT_THAT(park.log->reports, ElementsAre(HasSubstr("there is no mesh to walk on")));
    park.world.add<NavMeshSurface>(park.at("Surface", {}));
    park.play(6);
    EXPECT_TRUE(agent.has_arrived());
}

TEST(ANavAgent, RefusesValuesThatAreNoNumbers)
{
    Park park;
    park.lawn(3);
    NavAgent& agent = park.walker({});
    agent.speed = std::numeric_limits<float>::quiet_NaN();
    EXPECT_EQ(agent.set_destination(Vec3(std::numeric_limits<float>::infinity())), PathStatus::None);
    EXPECT_EQ(agent.speed, 3.5F);
    EXPECT_THAT(park.log->reports, ElementsAre(HasSubstr("m_speed cannot be"), HasSubstr("is refused")));
}

float least_gap(const Park& park, const std::vector<NavAgent*>& agents)
{
    float least = 1000;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            least = std::min(least, glm::distance(park.place_of(*agents[i]), park.place_of(*agents[j])));
        }
    }
    return least;
}

TEST(NavAgents, SwapPlacesAcrossARingWithoutPassingThroughEachOther)
{
    for (const auto& [count, gap] : {std::pair(2, 0.95F), std::pair(4, 0.85F), std::pair(20, 0.7F)}) {
        Park park;
        park.lawn();
        std::vector<NavAgent*> agents;
        for (int i = 0; i < count; ++i) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / static_cast<float>(count);
            const Vec3 start = Vec3(std::cos(angle), 0, std::sin(angle)) * 7.0F;
            agents.push_back(&park.walker(start));
            agents.back()->set_destination(-start);
        }
        float least = 1000;
        park.play(10, 60, [&] { least = std::min(least, least_gap(park, agents)); });
        EXPECT_GT(least, gap) << count;
        for (const NavAgent* agent : agents) {
            EXPECT_TRUE(agent->has_arrived()) << count;
            EXPECT_THAT(park.place_of(*agent), IsWithin(1.1F, agent->destination()));
        }
    }
}

TEST(NavAgents, CrossInADoorwayAndGatherAroundOneGoal)
{
    Park park;
    park.lawn();
    park.fence();
    std::vector<NavAgent*> agents;
    for (int i = 0; i < 16; ++i) {
        const float side = i % 2 == 0 ? 6 : -6;
        agents.push_back(&park.walker({side, 0, 0}));
        agents.back()->set_destination({-side, 0, 3});
    }
    park.play(20);
    EXPECT_GT(least_gap(park, agents), 0.9F);
    for (const NavAgent* agent : agents) {
        EXPECT_TRUE(agent->has_arrived());
        EXPECT_THAT(park.place_of(*agent), IsWithin(3.5F, agent->destination()));
    }
}

TEST(NavAgents, SqueezePastEachOtherInAPassageForOne)
{
    Park park;
    park.world.add<NavMeshSurface>(park.block("Plank", {0, -0.5F, 0}, {8, 0.5F, 0.7F}));
    NavAgent& east = park.walker({-6, 0, 0});
    NavAgent& west = park.walker({6, 0, 0});
    east.set_destination({6, 0, 0});
    west.set_destination({-6, 0, 0});
    park.play(8);
    EXPECT_TRUE(east.has_arrived() && west.has_arrived());
}

TEST(NavAgents, ReachWhatTheirPathsPromiseAmongRandomBoxesAndNeverJump)
{
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        Park park({.seed = seed});
        park.lawn(14);
        Random& random = park.world.random();
        for (int i = 0; i < 30; ++i) {
            const Vec3 place{random.range(-14, 14), 0, random.range(-14, 14)};
            const EntityRef box = park.block("Box", place, Vec3{random.range(0.1F, 2), 4, random.range(0.1F, 1)});
            park.world.set_local_rotation(box, glm::angleAxis(random.range(0, 3), Vec3(0, 1, 0)));
        }
        NavAgent& agent = park.walker(*nearest_nav_point(park.world, {0, -1, 0}, 10));
        for (int walk = 0; walk < 12; ++walk) {
            Vec3 before = park.place_of(agent);
            ASSERT_EQ(agent.set_destination(*random_nav_point(park.world, before, 40)), PathStatus::Complete) << seed;
            park.play((agent.remaining_distance() / agent.speed * 1.15) + 0.7, 30, [&] {
                EXPECT_LE(glm::distance(std::exchange(before, park.place_of(agent)), park.place_of(agent)), 0.13F);
            });
            ASSERT_TRUE(agent.has_arrived()) << seed << ' ' << walk;
            EXPECT_THAT(park.place_of(agent), IsWithin(0.15F, agent.destination()));
        }
    }
}

TEST(NavAgents, GiveTheSameHashOnAnyNumberOfThreads)
{
    const auto hash = [](unsigned threads, float reach) {
        Park park({.jobs = make_job_system(threads)});
        park.lawn(20);
        park.fence();
        for (int i = 0; i < 600; ++i) {
            park.walker(*random_nav_point(park.world, {}, 20))
                .set_destination(*random_nav_point(park.world, {}, reach));
        }
        park.play(0.1);
        park.world.add<NavObstacle>(park.at("Door", {}));
        park.play(0.1);
        return park.world.hash();
    };
    const std::uint64_t alone = hash(1, 20);
    EXPECT_EQ(alone, hash(4, 20));
    EXPECT_NE(alone, hash(1, 19));
}

struct ANavTree : ::testing::Test {
    TreeAgent plant(const std::string& nodes)
    {
        park.lawn();
        park.fence();
        Diagnostics problems;
        const TextFile file{
            "Guard.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="Guard">)" + nodes + "</BehaviorTree></root>", {}};
        auto description = std::make_shared<TreeDescription>(read_xml_tree(file, nullptr, problems));
        park.world.report(problems);
        const TreeAgent tree = Trees(park.world).add(agent.entity(), std::move(description));
        tree.blackboard().set_entity("prey", prey);
        tree.blackboard().set_bool("on", true);
        return tree;
    }

    void TearDown() override { EXPECT_THAT(park.log->reports, IsEmpty()); }

    Park park;
    NavAgent& agent = park.walker({-5, 0, 5});
    EntityRef prey = park.at("Prey", {5, 0, 5});
};

TEST_F(ANavTree, StopsItsAgentWhenAbortedUnlessAnotherLeafHasTakenOver)
{
    const TreeAgent tree = plant(R"(<ReactiveSequence><CompareBlackboard key="on" value="true"/><ReactiveFallback>
        <ReactiveSequence><Nav.CanSee target="{prey}"/><Nav.MoveToEntity target="{prey}"/></ReactiveSequence>
        <Nav.MoveTo goal="-5;0;-9"/></ReactiveFallback></ReactiveSequence>)");
    park.play(0.5);
    EXPECT_EQ(agent.destination(), Vec3(-5, 0, -9));
    park.world.set_local_position(prey, {-8, 0, 9});
    park.world.step(0.02);
    EXPECT_TRUE(agent.is_moving());
    EXPECT_EQ(agent.destination(), Vec3(-8, 0, 9));

    tree.blackboard().set_bool("on", false);
    const Vec3 stood = park.place_of(agent);
    park.play(0.5);
    EXPECT_EQ(park.place_of(agent), stood);
}

TEST_F(ANavTree, KeepsItsErrandThroughARestore)
{
    const EntityRef walker = agent.entity();
    plant(R"(<Nav.MoveTo goal="-5;0;-9"/>)");
    park.play(0.3);
    const std::uint32_t orders = agent.orders();
    restore_whole(snapshot_of(park.world), park.world);
    const NavAgent& restored = *park.world.get<NavAgent>(walker);
    park.play(0.1);
    EXPECT_TRUE(restored.is_moving());
    EXPECT_EQ(restored.orders(), orders) << "the leaf knows that the order is its own";
}

TEST_F(ANavTree, FollowsAnEntityAndFailsWhereItCannotGo)
{
    const TreeAgent tree = plant(R"(<Nav.MoveToEntity target="{prey}" distance="2"/>)");
    const auto finish = [&] {
        do {
            park.world.step(0.02);
        } while (tree.status() == NodeStatus::Running && park.world.time().elapsed < 60);
        return tree.status();
    };
    park.play(1);
    park.world.set_local_position(prey, {7, 0, -7});
    EXPECT_EQ(finish(), NodeStatus::Success);
    EXPECT_NEAR(glm::distance(park.place_of(agent), park.where(prey)), 2, 0.1);
    park.world.set_local_position(prey, {11, 0, 0});
    EXPECT_EQ(finish(), NodeStatus::Success) << "out of reach, but near enough";
    park.world.set_local_position(prey, {30, 0, 5});
    EXPECT_EQ(finish(), NodeStatus::Failure);
    park.world.destroy(prey);
    park.play(0.1);
    EXPECT_EQ(tree.status(), NodeStatus::Failure);
    EXPECT_FALSE(agent.is_moving());
}

TEST_F(ANavTree, SeesWithinItsRangeAndAngleAndPastItsOwnAndTheTargetsColliders)
{
    const TreeAgent tree = plant(R"(<Nav.CanSee target="{prey}" range="4" angle="90"/>)");
    park.block("Body", {0, 1, 0}, Vec3(0.5F), prey);
    park.block("Shield", {0, 1, 0.5F}, Vec3(0.2F), agent.entity());
    for (const auto& [offset, status] :
         {std::pair(Vec3(0, 0, 3), NodeStatus::Success), std::pair(Vec3(0, 0, 4.5F), NodeStatus::Failure),
          std::pair(Vec3(2, 0, 1), NodeStatus::Failure)}) {
        park.world.set_local_position(prey, park.place_of(agent) + offset);
        park.world.step(0.02);
        EXPECT_EQ(tree.status(), status);
    }
}

} // namespace
} // namespace creator::testing
