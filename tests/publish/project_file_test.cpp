// What MSBuild brings from a .csproj.

#include "publish/game_fixture.hpp"

#include "scripting/compile/sources.hpp"
#include "support/recording_log.hpp"

#include <creator/scripting.hpp>

namespace creator::testing {
namespace {

class ProjectFile : public GameFixture {
protected:
    ProjectFile()
    {
        write_hero("");
        write("nuget.config", R"(<configuration><config><add key="globalPackagesFolder" value="../packages"/></config>
            <packageSources><clear/><add key="local" value="../feed"/></packageSources></configuration>)");
        create_directory(work.path() / "feed");
        environment = {"NUGET_PACKAGES=" + (work.path() / "packages").string()};
    }

    void pack(const std::string& id, const std::string& dependencies, const char* file, const fs::path& place) const
    {
        work.write(
            fs::path(id) / (id + ".nuspec"),
            fmt::format("<package><metadata><id>{}</id><version>1.0.0</version><authors>Tests</authors><description>"
                        "Test</description><dependencies>{}</dependencies></metadata></package>",
                        id, dependencies));
        copy_library(file, id / place / file);
        ASSERT_THAT(Process({"env", "-C", work.path() / id, TEST_CMAKE, "-E", "tar", "cf",
                             "../feed/" + id + ".1.0.0.nupkg", "--format=zip", id + ".nuspec", *place.begin()})
                        .finish(),
                    Prints(""));
    }

    scripting::Sources read()
    {
        const auto find = [this] {
            ++evaluations;
            Diagnostics none;
            return find_dotnet(true, none);
        };
        return scripting::read_sources(
            {.project = project, .find_dotnet = find, .managed_folder = default_managed_folder()});
    }

    int evaluations = 0;
};

TEST_F(ProjectFile, PackagesProjectsAndConditionsPlayWatchedAndPublished)
{
    pack("Outer", "<dependency id='Inner' version='1.0.0'/>", "Outer.dll", "lib/net10.0");
    pack("Inner", "<dependency id='Native' version='1.0.0'/>", "Inner.dll", "lib/net10.0");
    pack("Native", "", "libanswer.so", "runtimes/linux/native");
    const char* library = "<Project Sdk='Microsoft.NET.Sdk'><PropertyGroup><TargetFramework>net10.0</TargetFramework>"
                          "</PropertyGroup></Project>";
    work.write("Rules/Rules.csproj", library);
    work.write("Rules/Rules.cs", "public static class Rules { public static string Word => \"first\"; }");
    write("Inside/Inside.csproj", library);
    write("Inside/Inside.cs", "public class Inside;");
    write_csproj(
        R"xml(<PropertyGroup Condition="'$(Configuration)' == 'Release'"><DefineConstants>$(DefineConstants);CHOSEN</DefineConstants></PropertyGroup>
        <ItemGroup><PackageReference Include="Outer" Version="1.0.0"/><Using Include="System.Math" Static="true"/>
        <ProjectReference Include="../Rules/Rules.csproj;Inside/Inside.csproj"/>
        <Reference Include="CreatorEngine" HintPath="/another/machine/CreatorEngine.dll"/></ItemGroup>)xml");
    write("Hero.cs", R"(#if CHOSEN && NETCOREAPP3_1_OR_GREATER && !DEBUG
        public class Hero : CreatorEngine.Behaviour {
            public override void Update(float dt) => Log($"{Rules.Word} {Abs(-Outer.Answer)} {typeof(Inside).Assembly.GetName().Name}");
        }
        #endif
    )");
    {
        Process game(command({"run", project, "--headless", "--watch", "--spawn", "Hero", "--dt", "0.1"}));
        game.wait_for("first 42 Inside");
        work.write("Rules/Rules.cs", "public static class Rules { public static string Word => later; }");
        game.wait_for("Rules.cs:1:58: error: CS0103");
        work.write("Rules/Rules.cs", "public static class Rules { public static string Word => \"later\"; }");
        game.wait_for("later 42 Inside");
    }
    ASSERT_THAT(publish({"--with-runtime"}), Prints(HasSubstr("published")));
    EXPECT_FALSE(exists(project / "obj") || exists(work.path() / "Rules/obj"));
    remove_all(project);
    remove_all(work.path() / "packages");
    EXPECT_THAT(play(), Prints("later 42 Inside\n"));
}

TEST_F(ProjectFile, IsEvaluatedAgainOnlyAfterAChange)
{
    read();
    EXPECT_EQ(evaluations, 0);
    write_csproj(R"xml(<Import Project="own.props" Condition="Exists('own.props')"/>
        <PropertyGroup><DefineConstants>$(DefineConstants);$(CREATOR_TEST_SYMBOL)</DefineConstants></PropertyGroup>
        <ItemGroup><Reference Include="plugins/*.dll"/></ItemGroup>)xml");
    const std::uint64_t first = read().key;
    EXPECT_EQ(read().key, first);
    write("Other.cs", "");
    read();
    EXPECT_EQ(evaluations, 1);

    write("own.props", "<Project><PropertyGroup><DefineConstants>OWN</DefineConstants></PropertyGroup></Project>");
    EXPECT_THAT(read().defines, Contains("OWN"));
    copy_library("Inner.dll", project.filename() / "plugins/Inner.dll");
    EXPECT_THAT(read().references, ElementsAre(project / "plugins/Inner.dll"));
    setenv("CREATOR_TEST_SYMBOL", "FROM_OUTSIDE", 1);
    EXPECT_THAT(read().defines, Contains("FROM_OUTSIDE"));
    unsetenv("CREATOR_TEST_SYMBOL");
}

TEST_F(ProjectFile, IsEvaluatedOnceWhereTheProjectCannotBeWritten)
{
    write(".creator", "a file, so that no folder can be made");
    reference_outer();
    read();
    EXPECT_THAT(read().libraries, UnorderedElementsAre(project / "libs/Outer.dll", project / "libs/Inner.dll",
                                                       project / "libs/libanswer.so"));
    EXPECT_EQ(evaluations, 1);
}

TEST_F(ProjectFile, MayLieInAFolderWhoseNameMeansSomethingToMsBuild)
{
    project.replace_filename("Bob's%20game; $(old), @2");
    write_hero("");
    write_csproj("");
    EXPECT_EQ(printed(read().problems), "");
    EXPECT_THAT(read().defines, Contains("RELEASE"));
    EXPECT_EQ(evaluations, 1);
}

TEST_F(ProjectFile, MistakesAreLocated)
{
    const std::pair<const char*, const char*> mistakes[] = {
        {"<ItemGroup>\n<Reference Include='libs\\Gone.dll'/></ItemGroup>",
         "Game.csproj:3:1: error: .*Gone.dll does not exist"},
        {"<ItemGroup>\n\n<PackageReference Include='No.Such' Version='1.0.0'/></ItemGroup>",
         "Game.csproj:4:1: error: NU1101"},
        {"<ItemGroup>\n<ProjectReference Include='../Gone/Gone.csproj'/></ItemGroup>",
         "Game.csproj:3:1: error: .*Gone.csproj does not exist"},
        {"<ItemGroup Condition='1 ='/>", "Game.csproj:2:12: error: MSB4"},
        {"<ItemGroup>", "Game.csproj:3:3: error: MSB4025"},
    };
    for (const auto& [body, error] : mistakes) {
        write_csproj(body);
        EXPECT_THAT(printed(read().problems), ContainsRegex(error));
    }
}

} // namespace
} // namespace creator::testing
