#include "support/files.hpp"
#include "support/recording_log.hpp"

#include <creator/bindings.hpp>
#include <creator/check.hpp>
#include <creator/project.hpp>
#include <creator/publish.hpp>
#include <creator/scripting.hpp>
#include <creator/world.hpp>

#include <gmock/gmock.h>

#include <thread>

namespace creator {

Module tally_module();

namespace testing {
namespace {

using namespace ::testing;

/// A project with the prefab Clerk, open in a world that has these modules.
struct Game {
    explicit Game(const Modules& modules, const std::string& script = "")
    {
        folder.write("Clerk.prefab", "PrefabNode:\n  - m_name: Clerk\n    m_components:\n"
                                     "      - {TallyCounter: 0, m_step: 3, m_label: sheep}\n"
                                     "      - {ScriptComponent: 0, m_scriptType: Counting}\n");
        folder.write("Flock.tally", "1  2\n3");
        if (!script.empty()) {
            folder.write("Counting.cs", script);
        }
        Diagnostics problems;
        attach_project(world, Project::open(folder.path(), problems, modules));
    }

    /// Spawns a clerk, and gives all that was printed by the end of its frames.
    std::vector<std::string> play(int frames)
    {
        world.instantiate(world.load_prefab("Clerk"));
        for (int i = 0; i < frames; ++i) {
            world.step(0.125);
        }
        return log->lines;
    }

    TempFolder folder;
    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    World world{{.log = log}};
};

/// It compiles only with the module Tally, and without Animation.
const std::string script_with_own_animator = R"(using CreatorEngine;
using Mine;
namespace Mine { public static class Animator { public const string Kind = "mine"; } }
public class Counting : Behaviour
{
    public override void Start() { GetComponent<TallyCounter>()!.Count(); Log($"{Animator.Kind} {Tally.Total}"); }
})";

TEST(AModule, BindsToCSharpAndEntersItWithoutAllocating)
{
    Modules modules = default_modules();
    modules.push_back(tally_module());
    Game game(modules);
    const ScriptHost& scripts = ScriptHost::attach(game.world, {.assembly = COUNTING_ASSEMBLY});
    EXPECT_THAT(game.play(4), ElementsAre("sheep 3 1", "sheep 6 2"));
    EXPECT_EQ(scripts.last_frame().managed_bytes, 0U);
    EXPECT_THAT(game.log->reports, IsEmpty());
}

TEST(AModule, DescribesItsComponentsFields)
{
    const Game game({tally_module()});
    const std::vector<FieldInfo>& fields = game.world.find_type("TallyCounter", TypeKind::Component)->info().fields;
    ASSERT_THAT(fields, ElementsAre(Field(&FieldInfo::name, "m_step"), Field(&FieldInfo::name, "m_label")));
    EXPECT_EQ(fields[0].type.greatest, 10);
}

TEST(AModule, HasItsStateInTheHash)
{
    // The component ends the same in each world, and only the score differs.
    const auto hash_after_counting_by = [](std::int32_t step) {
        Game game({tally_module()});
        ScriptHost::attach(game.world, {.assembly = COUNTING_ASSEMBLY});
        game.play(0);
        const ComponentRef counter = game.world.first_component(game.world.find("Clerk"));
        game.world.set_field(counter, "m_step", step);
        game.world.step(0.125);
        game.world.set_field(counter, "m_step", 1);
        return game.world.hash();
    };
    EXPECT_EQ(hash_after_counting_by(2), hash_after_counting_by(2));
    EXPECT_NE(hash_after_counting_by(2), hash_after_counting_by(5));
}

TEST(AModule, ChecksAndFormatsItsAssets)
{
    const Modules modules{tally_module()};
    Game game(modules);
    const auto file = game.folder.path() / "Flock.tally";
    EXPECT_TRUE(attached_project(game.world)->kind_of(file));
    Diagnostics problems;
    EXPECT_TRUE(check_file(file, problems, modules).find("marks")->same_content(DataNode::of(3)));
    EXPECT_EQ(format_file(file, problems, true, modules), true);
    EXPECT_EQ(game.folder.read("Flock.tally"), "1\n2\n3\n");
    EXPECT_TRUE(problems.empty());
    check_file(game.folder.write("Flock.tally", "1\nmany"), problems, modules);
    ASSERT_EQ(problems.error_count(), 1U);
    EXPECT_THAT(to_string(*problems.begin()), HasSubstr("Flock.tally:2:1: error: 'many'"));
}

TEST(AModule, ThatDoesNotMatchItsCSharpIsRefusedWithTheScriptsThatUseIt)
{
    struct ShortRound {
        std::int64_t total;
        const std::array<bool, 2>* flags;
    };
    Game matching({tally_module()});
    ScriptHost::attach(matching.world, {.assembly = COUNTING_ASSEMBLY});
    Module wrong = tally_module();
    wrong.bind = [](HostBindings& bindings) {
        bindings.function("TallyCounter.Count", [](EntityRef) {})
            .direct("Tally.ReadTotal", [](World*) { return 0; })
            .direct("TallyModule.Connect", [](World*, std::uint32_t) {})
            .record<ShortRound>("Round");
    };
    Game game({wrong});
    ScriptHost::attach(game.world, {.assembly = COUNTING_ASSEMBLY});
    EXPECT_THAT(game.log->reports,
                ElementsAre(AllOf(ContainsRegex("Tally.cs:[0-9]+:1: error: "),
                                  HasSubstr("is direct int(nint) in C++, but direct long(nint) in C#")),
                            HasSubstr("has bound 'TallyModule.Connect' to another direct function"),
                            HasSubstr("is record {long, byte[2]*} in C++, but record {long, ulong} in C#"),
                            HasSubstr("uses the module Tally")));
    EXPECT_THAT(matching.play(1), ElementsAre("sheep 3 1"));
}

TEST(AHost, BindsDirectlyToScriptsThroughASwapButKeepsItsManagedHalfOutOfThem)
{
    const auto script = [](const std::string& more) {
        return R"(using CreatorEngine; using CreatorEngine.Hosting;
public unsafe class Counting : Behaviour
{
    [HostFunction("twice")] internal static delegate* unmanaged<long, long> Twice;
    public override void Start() => Log($"{Twice(Tally.Total + 2)}");
    public override void OnReloaded() => Log($"{Twice(21)}");
})" + more;
    };
    Game game({tally_module()}, script(""));
    const auto bindings = std::make_shared<HostBindings>();
    bindings->direct("twice", [](std::int64_t number) { return 2 * number; });
    ScriptHost& scripts =
        ScriptHost::attach(game.world, {.project = game.folder.path(), .watch = true, .bindings = bindings});
    const auto save = [&](const std::string& more) {
        const auto answers = [&] { return scripts.generation() + scripts.reloads().failed; };
        const std::uint32_t before = answers();
        game.folder.write("Counting.cs", script(more));
        while (answers() == before) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
            game.world.step(0);
        }
    };
    game.play(1);
    save("class Added : Behaviour;");
    EXPECT_THAT(game.log->lines, ElementsAre("4", "42"));
    EXPECT_THAT(game.log->reports, ElementsAre(HasSubstr("reloaded scripts by swap")));
    save("[HostModule] class Half : ScriptModule { public Half(WorldBridge world) { } }");
    EXPECT_THAT(game.log->reports, Contains(ContainsRegex("Counting.cs:7:1: error: .* must outlive reloads")));
    EXPECT_EQ(scripts.generation(), 2U);
}

TEST(AWorldWithoutAModule, HasNeitherItsAssetsNorItsCSharp)
{
    Game game(default_modules(), script_with_own_animator);
    EXPECT_FALSE(attached_project(game.world)->kind_of("Flock.tally"));
    const ScriptHost& scripts = ScriptHost::attach(game.world, {.project = game.folder.path()});
    EXPECT_EQ(scripts.generation(), 0U);
    EXPECT_THAT(game.log->reports, AllOf(Contains(ContainsRegex("CS0246.*'TallyCounter'")),
                                         Contains(ContainsRegex("CS0104.*'Animator'"))));
}

TEST(AWorldWithoutAModule, RefusesAnAssemblyThatUsesIt)
{
    Game other({tally_module()});
    ScriptHost::attach(other.world, {.assembly = COUNTING_ASSEMBLY});
    Game game({});
    EXPECT_EQ(ScriptHost::attach(game.world, {.assembly = COUNTING_ASSEMBLY}).generation(), 0U);
    EXPECT_THAT(game.log->reports, ElementsAre(HasSubstr("Counting.dll: error: this code uses the module Tally")));
    EXPECT_THAT(installed_modules(game.world), IsEmpty());
}

TEST(AWorldWithoutAModule, LeavesItsNamesToTheGameWhenPlayedAndPublished)
{
    const Modules modules{tally_module()};
    Game game(modules, script_with_own_animator);
    ScriptHost::attach(game.world, {.project = game.folder.path()});
    EXPECT_THAT(game.play(1), ElementsAre("mine 3"));

    const TempFolder release;
    Diagnostics problems;
    ASSERT_TRUE(publish_game(
        {.scripts = {.project = game.folder.path()}, .output = release.path(), .form = ScriptForm::AheadOfTime},
        problems, modules))
        << to_string(*problems.begin());
    EXPECT_TRUE(problems.empty());
    EXPECT_EQ(release.read("assets/Flock.tally"), "1  2\n3");
    Game published(modules);
    ScriptHost::attach(published.world, {.library = release.path()});
    EXPECT_THAT(published.play(1), ElementsAre("mine 3"));
    Game lacking(default_modules());
    ScriptHost::attach(lacking.world, {.library = release.path()});
    EXPECT_THAT(lacking.log->reports, ElementsAre(HasSubstr("uses the module Tally")));
}

} // namespace
} // namespace testing
} // namespace creator
