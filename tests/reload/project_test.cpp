#include "reload/watched_game.hpp"

#include "scripting/compile/script_code.hpp"
#include "support/process.hpp"

#include <fmt/format.h>

#include <array>
#include <csignal>
#include <sstream>
#include <thread>
#include <tuple>

namespace creator::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view hero_prefab =
    "PrefabNode:\n  - m_name: Hero\n    m_components:\n      - {ScriptComponent: 0, m_scriptType: Hero, gold: 8}\n";

std::string hero_logging(std::string_view expression)
{
    return fmt::format(R"(using CreatorEngine;
        public class Hero : Behaviour {{
            [SerializeField] int gold;
            public override void Awake() => gold++;
            public override void Update(float dt) => Log($"{{{}}} {{gold}}");
        }})",
                       expression);
}

/// Samples.dll as it would be with another word in its source.
std::string later_samples()
{
    using namespace std::string_view_literals;
    constexpr std::string_view before = "f\0i\0r\0s\0t"sv;
    std::string bytes = read_file(CREATOR_SAMPLES);
    return bytes.replace(bytes.find(before), before.size(), "l\0a\0t\0e\0r"sv);
}

/// Counts how often the SDK is looked for, which is how often the compiler is started.
struct CountedCompiles {
    int starts = 0;
    Diagnostics diagnostics;

    std::optional<scripting::CompiledScripts> compile(const TempFolder& folder)
    {
        const auto find = [this] {
            ++starts;
            return find_dotnet(true, diagnostics);
        };
        return scripting::compile_scripts(
            {.project = folder.path(), .find_dotnet = find, .managed_folder = default_managed_folder()}, diagnostics);
    }
};

std::vector<int> children_of(int process)
{
    std::vector<int> children;
    for (const fs::directory_entry& thread : fs::directory_iterator(fmt::format("/proc/{}/task", process))) {
        std::istringstream list(read_file(thread.path() / "children"));
        for (int child = 0; list >> child;) {
            children.push_back(child);
        }
    }
    return children;
}

bool has_ended(int process)
{
    std::error_code gone;
    return fs::read_symlink(fmt::format("/proc/{}/exe", process), gone).empty();
}

TEST(ScriptCache, AnUnchangedProjectIsNotCompiledAgain)
{
    const TempFolder folder;
    CountedCompiles compiles;
    folder.write("Hero.cs", hero_logging("1") + "class Idle { int unused; }");
    const std::string first = compiles.compile(folder).value().assembly;
    folder.write("Hero.cs", folder.read("Hero.cs"));
    EXPECT_EQ(compiles.compile(folder).value().assembly, first);
    EXPECT_EQ(compiles.starts, 1);
    EXPECT_EQ(compiles.diagnostics.size(), 2) << "the warning comes from the cache too";

    const fs::path entry = fs::directory_iterator(folder.path() / ".creator/scripts")->path();
    folder.write(entry, folder.read(entry).replace(1000, 4, "junk"));
    EXPECT_EQ(compiles.compile(folder).value().assembly, first);
    EXPECT_EQ(compiles.starts, 2);
}

TEST(ScriptCache, TwoRunsAtOnceAndAnUnwritableCacheWork)
{
    const TempFolder shared;
    const TempFolder unwritable;
    unwritable.write(".creator/scripts", "a file, so that no folder can be made");
    const auto run = [](const TempFolder& folder) {
        return std::vector<std::string>{
            creator_command(), "run", folder.path().string(), "--headless", "--spawn", "Hero", "--frames", "1"};
    };
    for (const TempFolder* folder : {&shared, &unwritable}) {
        folder->write("Hero.cs", hero_logging("1"));
        folder->write("Hero.prefab", hero_prefab);
    }
    std::array games{Process(run(shared)), Process(run(shared)), Process(run(unwritable))};
    for (Process& game : games) {
        const Finished finished = game.finish();
        EXPECT_EQ(finished.status, 0) << finished.err;
        EXPECT_EQ(finished.out, "1 9\n");
    }
}

TEST(ScriptCompiler, WithoutAnSdkTheErrorSaysHowToGetOne)
{
    const TempFolder folder;
    folder.write("Hero.cs", "");
    Diagnostics diagnostics;
    EXPECT_FALSE(scripting::compile_scripts({.project = folder.path()}, diagnostics));
    EXPECT_THAT(printed(diagnostics), HasSubstr("install the .NET 10 SDK"));
}

TEST(ScriptCompiler, ItIsReplacedIfItDiesAndDiesWithTheGame)
{
    const TempFolder folder;
    folder.write("Hero.cs", hero_logging("Environment.ProcessId"));
    folder.write("Hero.prefab", hero_prefab);
    Process game({creator_command(), "run", folder.path().string(), "--headless", "--watch", "--spawn", "Hero"});
    const int game_id = std::stoi(game.wait_for(" 9"));
    kill(children_of(game_id).at(0), SIGKILL);
    folder.write("Hero.cs", hero_logging("\"again\""));
    game.wait_for("again 9");

    const int compiler = children_of(game_id).at(0);
    game.send_signal(SIGKILL);
    // The compiler shares the game's standard error, which therefore ends only with both.
    game.finish(std::chrono::seconds(60));
    EXPECT_TRUE(has_ended(compiler));
}

TEST(WatchedProject, ScriptsThatComeLateOrStartBrokenStillStart)
{
    const TempFolder folder;
    folder.write("Hero.prefab", hero_prefab);
    WatchedGame game(folder);
    game.world().instantiate(game.world().load_prefab("Hero"));
    game.frame();
    EXPECT_FALSE(game.host().is_running());

    folder.write("Hero.cs", "class {");
    EXPECT_THAT(game.await_reload(), HasSubstr("Hero.cs:1:7: error"));
    folder.write("Hero.cs", hero_logging("1"));
    EXPECT_THAT(game.await_reload(), HasSubstr("loaded scripts in"));
    game.take_lines();
    EXPECT_EQ(game.frame(), "1 9");

    fs::remove(folder.path() / "Hero.cs");
    EXPECT_THAT(game.await_reload(), HasSubstr("the script Hero is gone"));
    game.world().instantiate(game.world().load_prefab("Hero"));
    folder.write("Hero.cs", hero_logging("2"));
    game.await_reload();
    game.take_lines();
    EXPECT_EQ(game.frame(), "2 9\n2 9");
}

TEST(WatchedProject, CodeFromTheCacheIsPatched)
{
    const TempFolder folder;
    folder.write("Hero.cs", hero_logging("1"));
    std::ignore = WatchedGame(folder).frame();
    WatchedGame game(folder);
    game.spawn("Hero");
    folder.write("Hero.cs", hero_logging("2"));
    EXPECT_THAT(game.await_reload(), HasSubstr("by patch"));
    game.take_lines();
    EXPECT_EQ(game.frame(), "2 1");
}

TEST(WatchedProject, OptimisedScriptsAreAlwaysSwapped)
{
    const TempFolder folder;
    const std::string is_optimised =
        "!GetType().Assembly.GetCustomAttributes(false).OfType<System.Diagnostics.DebuggableAttribute>().Single()"
        ".IsJITOptimizerDisabled";
    folder.write("Hero.cs", hero_logging("1"));
    WatchedGame game(folder, true);
    game.spawn("Hero");
    folder.write("Hero.cs", hero_logging(is_optimised));
    EXPECT_THAT(game.await_reload(), AllOf(HasSubstr("by swap"), HasSubstr("optimised code cannot be patched")));
    game.take_lines();
    EXPECT_EQ(game.frame(), "True 1");
}

TEST(WatchedProject, AHostCanAskForAReloadWithoutWatching)
{
    const TempFolder folder;
    folder.write("Hero.cs", hero_logging("1"));
    const auto log = std::make_shared<RecordingLog>();
    World world({.log = log});
    ScriptHost& host = ScriptHost::attach(world, {.project = folder.path()});
    world.add_component(world.create(), *world.find_type("Hero", TypeKind::Script));
    folder.write("Hero.cs", hero_logging("2"));
    host.request_reload();
    while (host.generation() == 1 && world.error_count() == 0) {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
        world.step(0);
    }
    EXPECT_EQ(log->lines.back(), "2 1");
}

TEST(PrebuiltScripts, ABrokenFileDoesNotSpoilTheNext)
{
    const TempFolder folder;
    const fs::path assembly = folder.write("out/Hero.dll", read_file(CREATOR_SAMPLES));
    const std::string second = later_samples();
    WatchedGame game(folder, false, assembly);
    game.spawn("Counter");
    EXPECT_EQ(game.frame(), "first 1");

    for (const std::string& broken : {second.substr(0, second.size() - 100), std::string("MZ")}) {
        folder.write("out/Hero.dll", broken);
        EXPECT_THAT(game.await_reload(),
                    HasSubstr("Hero.dll: error: this is not a .NET assembly, or only part of one"));
        game.take_lines();
        EXPECT_EQ(game.frame(), "first 1");
    }
    folder.write("out/Hero.dll", second);
    EXPECT_THAT(game.await_reload(), HasSubstr("by swap"));
    game.take_lines();
    EXPECT_EQ(game.frame(), "later 1");
    EXPECT_EQ(game.host().count_old_contexts(), 0);
}

TEST(PrebuiltScripts, ASwapListsWhatItCannotMatch)
{
    const TempFolder folder;
    WatchedGame game(folder, false, folder.write("out/Hero.dll", read_file(CREATOR_SAMPLES)));
    game.spawn("Sentry");
    game.frame();
    folder.write("out/Hero.dll", later_samples());
    EXPECT_THAT(game.await_reload(),
                ::testing::AllOf(HasSubstr("cancelled a call of Sentry.Start, and whatever awaits it: it cannot be "
                                           "matched in a prebuilt assembly"),
                                 HasSubstr("Sentry.count was not carried: it held a lambda from Sentry.Start"),
                                 HasSubstr("the static initializers of Sentry ran again")));
    EXPECT_EQ(game.frame(), "relieved");
    EXPECT_EQ(game.host().count_old_contexts(), 0);
}

TEST(ReferencedAssemblies, TheirGenericClassesKeepTheStaticsOfAScriptsType)
{
    const TempFolder folder;
    folder.write("Samples.dll", read_file(CREATOR_SAMPLES));
    folder.write("Game.csproj", R"(<Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup><Reference Include="Samples" HintPath="Samples.dll"/></ItemGroup></Project>)");
    const std::string source = R"(public class Hero : CreatorEngine.Behaviour {
        public override void Awake() => Latest<Hero>.Value = this;
        public override void Update(float dt) => Log($"{Latest<Hero>.Value == this}"); })";
    folder.write("Hero.cs", source);
    WatchedGame game(folder);
    game.spawn("Hero");
    game.frame();
    folder.write("Hero.cs", source + " class Added { }");
    game.await_reload();
    game.take_lines();
    EXPECT_EQ(game.frame(), "True");
    EXPECT_EQ(game.host().count_old_contexts(), 0);
}

TEST(ReferencedAssemblies, TheyOutliveSwapsAndReloadWithTheirState)
{
    const TempFolder folder;
    folder.write("libs/Samples.dll", read_file(CREATOR_SAMPLES));
    folder.write("Game.csproj", R"xml(<Project Sdk="Microsoft.NET.Sdk">
        <PropertyGroup><Libs>libs</Libs><DefineConstants>$(DefineConstants);WITH_LEDGER</DefineConstants></PropertyGroup>
        <ItemGroup><Reference Include="Samples"><HintPath>$(Libs)\Samples.dll</HintPath></Reference></ItemGroup>
    </Project>)xml");
    const std::string source = R"(#if WITH_LEDGER
        public class Hero : CreatorEngine.Behaviour {
            readonly Ledger ledger = new();
            public override void Awake() => ledger.Add(5);
            public override void Update(float dt) => Log($"{Ledger.Version()} {ledger.Total} {Ledger.Entries}");
        }
        #endif
    )";
    folder.write("Hero.cs", source);
    WatchedGame game(folder);
    game.spawn("Hero");
    EXPECT_EQ(game.frame(), "first 5 1");

    folder.write("Hero.cs", source + "class Extra { }");
    game.await_reload();
    folder.write("libs/Samples.dll", later_samples());
    EXPECT_THAT(game.await_reload(), AllOf(HasSubstr("references changed"), Not(HasSubstr("warning"))));
    game.take_lines();
    EXPECT_EQ(game.frame(), "later 5 1");
    EXPECT_EQ(game.host().count_old_contexts(), 0);
}

} // namespace
} // namespace creator::testing
