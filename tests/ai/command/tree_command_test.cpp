#include "support/files.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class TreeCommand : public ::testing::Test {
protected:
    Finished run(const std::string& nodes, std::vector<std::string> options = {}) const
    {
        const std::string file = folder.write("guard.xml", "<root BTCPP_format='4'><BehaviorTree ID='Guard'>" + nodes +
                                                               "</BehaviorTree></root>");
        options.insert(options.begin(), {"tree", file});
        return run_creator(options);
    }

    const std::string guard =
        "<ReactiveFallback><Sequence><Condition ID='IsNear' name='near'/><flee speed='{pace}'/></Sequence>"
        "<WeightedSelector weights='3'><patrol/></WeightedSelector></ReactiveFallback>";
    TempFolder folder;
};

TEST_F(TreeCommand, DrawsTheTree)
{
    const Finished done = run(guard);
    EXPECT_EQ(done.out, "ReactiveFallback\n"
                        "├─ Sequence\n"
                        "│  ├─ IsNear? 'near'\n"
                        "│  └─ flee speed={pace}\n"
                        "└─ WeightedSelector\n"
                        "   └─ [3] patrol\n");
    EXPECT_EQ(done.err, "");
}

TEST_F(TreeCommand, ExportsGraphviz)
{
    EXPECT_THAT(run("<Inverter><Say text='\"\\'/></Inverter>", {"--dot"}).out,
                AllOf(HasSubstr("digraph \"Guard\" {"), HasSubstr(R"(n1 [label="Say\ntext=\"\\", shape=box];)"),
                      HasSubstr("n0 -> n1;")));
}

TEST_F(TreeCommand, SimulatesLeavesByName)
{
    const Finished done = run(guard, {"--ticks", "2", "--leaf", "near=FS", "--leaf", "flee=R", "--leaf", "patrol=R"});
    EXPECT_EQ(done.out, "near:F patrol:R => R\nnear:S flee:R patrol:abort => R\n");
    EXPECT_EQ(done.err, "");
    EXPECT_EQ(done.status, 0);
}

TEST_F(TreeCommand, SimulatesTimeAndABlackboard)
{
    const std::string board = folder.write("Nap.blackboard", "Nap: [{key: time, value: {Type: 3, FloatValue: 1000}}]");
    EXPECT_EQ(run("<Sleep msec='{time}'/>", {"--ticks", "3", "--dt", "0.5", "--blackboard", board}).out,
              "=> R\n=> R\n=> S\n");
}

TEST_F(TreeCommand, TellsOfLeavesThatDoNotMatch)
{
    const Finished done = run("<Go/>", {"--ticks", "1", "--leaf", "Og=F"});
    EXPECT_EQ(done.out, "Go:S => S\n");
    EXPECT_THAT(done.err, AllOf(HasSubstr("'Go' has no --leaf"), HasSubstr("no leaf or condition is called 'Og'")));
}

TEST_F(TreeCommand, RefusesWrongCallsAndWrongTrees)
{
    EXPECT_EQ(run(guard, {"--ticks", "1", "--leaf", "near=yes"}).status, 2);
    EXPECT_EQ(run(guard, {"--leaf", "near=S"}).status, 2);
    EXPECT_EQ(run(guard, {"--ticks", "1", "--dot"}).status, 2);
    EXPECT_EQ(run("<Sleep/>").status, 1);
    EXPECT_EQ(run("<Own><Go/></Own>", {"--ticks", "1"}).status, 1);
    EXPECT_EQ(run_creator({"tree", folder.path() / "missing.bt"}).status, 1);
}

} // namespace
} // namespace creator::testing
