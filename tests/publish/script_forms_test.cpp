// Scripts play as under `run`, compiled ahead of time or with the runtime.

#include "publish/game_fixture.hpp"
#include "support/recording_log.hpp"

#include <creator/scripting.hpp>
#include <creator/world.hpp>

namespace creator::testing {
namespace {

class PublishedScripts : public GameFixture {
protected:
    PublishedScripts()
    {
        reference_outer();
        write("Data/motto.txt", "onward");
    }

    void write_hero_that_logs(std::string_view expression) const
    {
        write_hero(fmt::format(
            R"(Log($"{{{}}} {{Outer.Answer}} {{File.ReadAllText(Path.Join(Application.DataFolder, "motto.txt"))}}");
            File.AppendAllText(Path.Join(Task.Run(() => Application.SaveFolder).Result, "plays"), "x");)",
            expression));
    }
};

TEST_F(PublishedScripts, WithoutWarningsAreCompiledAheadOfTime)
{
    write_hero_that_logs("System.Runtime.CompilerServices.RuntimeFeature.IsDynamicCodeSupported");
    EXPECT_THAT(run(), Prints("True 42 onward\n"));
    ASSERT_THAT(publish(), Prints(HasSubstr("published")));
    remove_all(project);
    EXPECT_THAT(play(), Prints("False 42 onward\n"));
    EXPECT_FALSE(exists(out / "dotnet"));
    EXPECT_EQ(work.read("home/creator-games/our 게임/plays"), "xx");

    EXPECT_THAT(play({"--save-folder", work.path() / "other/saves"}), Prints(Not("")));
    EXPECT_EQ(work.read("other/saves/plays"), "x");
}

TEST_F(PublishedScripts, ThatNeedReflectionCarryTheRuntime)
{
    write_hero_that_logs(
        R"(Activator.CreateInstance(Type.GetType("System.Text.String" + Entity.Name.Replace("Hero", "Builder"))!, "made"))");
    write("project.settings", "name: Deep Caves\r\n");
    const Finished published = publish();
    ASSERT_THAT(published, Prints(HasSubstr("published")));
    EXPECT_THAT(lines_of(published.err),
                AllOf(Contains(HasSubstr("Hero.cs:3:1: note: the release carries the .NET runtime")),
                      Contains(HasSubstr(" IL2")).Times(1)));
    remove_all(project);
    EXPECT_THAT(play(), Prints("made 42 onward\n"));
    EXPECT_EQ(work.read("home/creator-games/Deep Caves/plays"), "x");

    const auto log = std::make_shared<RecordingLog>();
    World host({.log = log});
    ScriptHost::attach(host, {.library = out / "libgame.so", .save_folder = work.path() / "host"});
    host.add_component(host.create("Hero"), *host.find_type("Hero", TypeKind::Script));
    host.step(0);
    EXPECT_THAT(log->lines, ElementsAre("made 42 onward"));
    EXPECT_EQ(work.read("host/plays"), "x");
}

TEST_F(PublishedScripts, EitherFormCanBeForced)
{
    write_hero_that_logs("1");
    environment = {"CppCompilerAndLinker=/no/linker"};
    EXPECT_EQ(publish({"--ahead-of-time", "--with-runtime"}).status, 2);
    EXPECT_THAT(publish({"--ahead-of-time"}), FailsWith(HasSubstr("needs clang or gcc")));
    EXPECT_THAT(publish({"--with-runtime"}).err, Not(HasSubstr("ahead of time")));
    EXPECT_THAT(play(), Prints("1 42 onward\n"));
    EXPECT_THAT(publish().err, HasSubstr("carries the .NET runtime, as compiling ahead of time failed"));
}

TEST_F(PublishedScripts, ANameThatIsAPathIsRefused)
{
    remove(project / "Game.csproj");
    write("project.settings", "name: ../other");
    EXPECT_THAT(publish(), FailsWith(HasSubstr("project.settings:1:7: error")));
}

} // namespace
} // namespace creator::testing
