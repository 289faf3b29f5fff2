// Uses the product from outside the checkout, as an engine author would.

#include "support/files.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>

#include <stdexcept>

namespace creator::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

Finished must(const std::vector<std::string>& command)
{
    Finished done = Process(command).finish(std::chrono::seconds(1000));
    if (done.status != 0) {
        throw std::runtime_error(::testing::PrintToString(command) + " failed:\n" + done.out + done.err);
    }
    return done;
}

/// Copies a project out of the checkout, and builds it in its folder `build`. None plays sound, so none needs OpenAL.
fs::path build_outside(const fs::path& source, const fs::path& copy, const std::string& option)
{
    fs::copy(source_folder() / source, copy, fs::copy_options::recursive);
    must({"cmake", "-S", copy, "-B", copy / "build", "-G", "Ninja", "-DCMAKE_CXX_COMPILER=" CREATOR_CXX_COMPILER,
          "-DCMAKE_UNITY_BUILD=ON", "-DCREATOR_openal_LIBRARY=OFF", option});
    must({"cmake", "--build", copy / "build"});
    return copy / "build";
}

/// An installation that has been moved since.
class Installed : public ::testing::Test {
protected:
    static const fs::path& home()
    {
        static const TempFolder folder;
        if (!fs::exists(folder.path() / "moved here")) {
            must({"cmake", "--install", build_folder(), "--prefix", folder.path() / "first"});
            fs::rename(folder.path() / "first", folder.path() / "moved here");
        }
        return folder.path();
    }
    static fs::path prefix() { return home() / "moved here"; }
    static fs::path build_example(const std::string& name)
    {
        return build_outside("examples/" + name, home() / name, "-DCMAKE_PREFIX_PATH=" + prefix().string()) / name;
    }
};

TEST_F(Installed, TheCommandWorksAndThePackageNamesNoPathOfTheBuildMachine)
{
    must({prefix() / "bin/creator", "new", home() / "game"});
    EXPECT_THAT(read_file(home() / "game/Game.csproj"), HasSubstr("moved here/lib/creator"));
    EXPECT_NE(must({prefix() / "bin/creator", "run", home() / "game", "--headless", "--frames", "2"}).out, "");
    EXPECT_TRUE(fs::exists(prefix() / "share/doc/creator-runtime/docs/../examples/arena/project.settings"));
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(prefix())) {
        if (entry.path().extension() == ".cmake") {
            EXPECT_THAT(read_file(entry), Not(ContainsRegex("[\";: ]" + source_folder().string() + '/'))) << entry;
            EXPECT_THAT(read_file(entry), Not(ContainsRegex("[\";:]/[^\";]*\\.(so|a)[\";>.]"))) << entry;
        }
    }
}

TEST_F(Installed, TheEmbeddingExampleMixesCppAndCSharp)
{
    EXPECT_THAT(lines_of(must({build_example("embed")}).out),
                ElementsAre("[game] Drone takes off", "[radio] Drone: recharged", "[draw] Drone at 0.0 3.0 4.0",
                            "[draw] Rotor at 0.0 3.5 4.0", "[radio] Drone: recharged", "[draw] Drone at 0.0 3.0 8.0",
                            "[draw] Rotor at 0.0 3.5 8.0"));
}

TEST_F(Installed, ThePhysicsExampleGivesScriptsContactsAndARaycast)
{
    EXPECT_THAT(lines_of(must({build_example("physics")}).out),
                ElementsAre("Floor is 4 m below", "entered Gate", "left Gate", "landed on Floor", "took off from Floor",
                            "landed on Floor"));
}

TEST(FetchContent, ACppOnlyHostNeedsNoDotnetAssimpOrSdl)
{
    const TempFolder folder;
    const fs::path repository = folder.path() / "repository";
    fs::create_directory(repository);
    for (const char* part : {"CMakeLists.txt", "cmake", "include", "src", "apps"}) {
        fs::copy(source_folder() / part, repository / part, fs::copy_options::recursive);
    }
    must({"git", "-C", repository, "init", "--initial-branch=main"});
    must({"git", "-C", repository, "add", "."});
    must({"git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c",
          "commit.gpgsign=false", "commit", "-m", "Import"});

    const fs::path build = build_outside("tests/embedding/consumer", folder.path() / "host",
                                         "-DCREATOR_URL=file://" + repository.string());
    folder.write("game/Greeter.prefab",
                 "PrefabNode:\n  - m_components: [{ScriptComponent: 0, m_scriptType: Greeter, greeting: hello}]\n");
    EXPECT_EQ(must({build / "consumer", folder.path() / "game"}).out, "hello\n");
    const std::string cache = read_file(build / "CMakeCache.txt");
    for (const char* sought : {"DOTNET", "assimp", "sdl2"}) {
        EXPECT_THAT(cache, Not(HasSubstr(sought)));
    }
}

} // namespace
} // namespace creator::testing
