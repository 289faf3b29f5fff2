#include "reload/watched_game.hpp"

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(SwappingNodes, ATreeKeepsItsPlaceItsBlackboardAndItsNodesFields)
{
    const TempFolder folder;
    folder.write("Errand.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="Errand">
        <Sequence><Plan/><Walk pace="3"/></Sequence></BehaviorTree></root>)");
    folder.write("Hero.prefab", "PrefabNode:\n  - m_name: Hero\n    m_components:\n"
                                "      - {BehaviorTreeComponent: 0, name: Errand}\n");
    const auto save = [&](const std::string& walk_header) {
        folder.write("Nodes.cs", R"(using CreatorEngine;
            public class Plan : ActionNode {
                public override NodeStatus Tick(float dt, BlackBoard board) { Log("plan"); board.SetInt("goal", 9); return NodeStatus.Success; }
            }
            )" + walk_header + R"(
                InPort<int> pace; int walked;
                public override void OnStart(BlackBoard board) => Log("start");
                public override void OnAbort(BlackBoard board) => Log("abort");
                public override void OnReloaded() => Log("reloaded");
                public override NodeStatus Tick(float dt, BlackBoard board) {
                    if (dt > 0) Log($"{Name} {Entity.Name} {walked += pace.Value} {board.GetInt("goal")}");
                    return NodeStatus.Running;
                }
            })");
    };
    save("public class Walk : ActionNode {");
    WatchedGame game(folder);
    game.world().instantiate(game.world().load_prefab("Hero"));
    EXPECT_EQ(game.frame(), "plan\nstart\nWalk Hero 3 9");

    save(R"(public class Walk : ActionNode { [Port(Default = "1")] InPort<float> placedFirst;)");
    EXPECT_THAT(game.await_reload(), AllOf(HasSubstr("by swap"), Not(HasSubstr("warning")), Not(HasSubstr("error"))));
    EXPECT_EQ(game.frame(), "reloaded\nWalk Hero 6 9");

    save("public abstract class Walk : ActionNode {");
    EXPECT_THAT(game.await_reload(), HasSubstr("the script Walk is gone"));
    save("public class Walk : ActionNode {");
    game.await_reload();
    EXPECT_THAT(game.frame(), HasSubstr("Walk Hero 9 9"));
    EXPECT_EQ(game.host().count_old_contexts(), 0);
}

} // namespace
} // namespace creator::testing
