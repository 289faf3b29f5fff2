// What a release holds, and how it replaces the one before. These projects have no scripts.

#include "publish/game_fixture.hpp"

#include <map>

namespace creator::testing {
namespace {

class ReleaseContents : public GameFixture {
protected:
    ReleaseContents() { write("Hero.prefab", "PrefabNode:\n  - m_name: Hero\n"); }

    static std::map<std::string, std::uintmax_t> sizes_below(const fs::path& folder)
    {
        std::map<std::string, std::uintmax_t> sizes;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
            if (!entry.is_directory() || is_empty(entry.path())) {
                sizes[entry.path().lexically_relative(folder)] = entry.is_directory() ? 0 : entry.file_size();
            }
        }
        return sizes;
    }
};

TEST_F(ReleaseContents, AreTheAssetsWhatTheyNameAndData)
{
    write("Hero.prefab.meta", "guid: 11111111-2222-3333-4444-555555555555\n");
    write("Trees/Main.xml", R"(<root BTCPP_format="4"><include path="../Shared/part.xml"/>
        <BehaviorTree ID="Main"><SubTree ID="Part"/></BehaviorTree></root>)");
    write("Shared/part.xml",
          R"(<root BTCPP_format="4"><BehaviorTree ID="Part"><AlwaysSuccess/></BehaviorTree></root>)");
    write("Models/obj/rock.obj", "mtllib rock.mtl\nusemtl stone\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write("Models/obj/rock.mtl", "newmtl stone\nmap_Kd ../stone.psd\n");
    for (const char* name :
         {"Models/stone.psd", "Models/draft.psd", "Data/bin/level.dll", "Data/.env", "signing.pfx", "Notes/a.txt",
          "Notes/b.txt", "Hero.cs.bak", "settings.json", "Sounds/steps.csv", "obj/x.png"}) {
        write(name, "x");
    }
    create_directory(project / "Data/mods");

    const Finished published = publish({"--include", "Sounds/"});
    ASSERT_THAT(published, Prints(HasSubstr("published")));
    std::vector<std::string> expected{"Data/bin/level.dll", "Data/mods",           "Hero.prefab",
                                      "Hero.prefab.meta",   "Models/obj/rock.obj", "Shared/part.xml",
                                      "Sounds/steps.csv",   "Trees/Main.xml",      "project.settings"};
#ifdef CREATOR_WITH_IMPORT
    expected.insert(expected.end(), {"Models/obj/rock.mtl", "Models/stone.psd"});
    EXPECT_THAT(published.err, HasSubstr("left out 7 files: Data/.env, Hero.cs.bak, settings.json, signing.pfx, "
                                         "Models/draft.psd, Notes/a.txt and 1 like it"));
#endif
    std::vector<std::string> shipped;
    for (const auto& [name, size] : sizes_below(out / "assets")) {
        shipped.push_back(name);
    }
    EXPECT_THAT(shipped, UnorderedElementsAreArray(expected));
    EXPECT_THAT(play(), Prints(""));
}

TEST_F(ReleaseContents, DataThatCannotBeShippedIsAnError)
{
    write("Data/levels/one.txt", "x");
    create_symlink(work.write("secret.txt", "x"), project / "Data/secret.txt");
    create_directory_symlink("..", project / "Data/levels/up");
    EXPECT_THAT(publish({"--include", "../secret.txt", "--include", "Gone"}),
                FailsWith(AllOf(HasSubstr("Data/secret.txt: error: this leads outside"),
                                HasSubstr("levels/up: error: this link leads to a folder that holds it"),
                                HasSubstr("../secret.txt: error: this is no path below"),
                                HasSubstr("Gone: error: this is missing"))));
    EXPECT_FALSE(exists(out));
}

TEST_F(ReleaseContents, PublishingAgainReplacesOnlyItsOwnFiles)
{
    write("Data/notes/old.txt", "old");
    write("Data/turns", "into a folder");
    ASSERT_EQ(publish().status, 0);
    work.write("out/assets/Data/save.dat", "progress");
    remove_all(project / "Data");
    write("Data/turns/into a folder", "new");
    ASSERT_EQ(publish().status, 0);
    EXPECT_THAT(sizes_below(out / "assets/Data"), ElementsAre(Pair("save.dat", 8), Pair("turns/into a folder", 3)));

    write("Data/save.dat", "other");
    EXPECT_THAT(publish(), FailsWith(HasSubstr("save.dat: error: this file is in the way")));
    EXPECT_EQ(work.read("out/assets/Data/save.dat"), "progress");
}

TEST_F(ReleaseContents, AFailureHalfwayLeavesTheOldRelease)
{
    write("Data/level.txt", "old");
    ASSERT_EQ(publish().status, 0);
    work.write("out/assets/Data/saves/slot", "progress");
    const auto before = sizes_below(out);

    write("Data/level.txt", "newer");
    std::vector<std::string> on_full_disk = command({"publish", project, "-o", out});
    on_full_disk.insert(on_full_disk.begin(), {"sh", "-c", "trap '' XFSZ; ulimit -f 100; exec \"$@\"", "sh"});
    EXPECT_THAT(Process(on_full_disk).finish(), FailsWith(HasSubstr("out: error: publishing failed")));
    EXPECT_EQ(sizes_below(out), before);

    write("Data/saves", "a file where the player has a folder");
    EXPECT_THAT(publish(), FailsWith(HasSubstr("publishing failed")));
    EXPECT_EQ(sizes_below(out), before);
    EXPECT_THAT(play(), Prints(""));
}

TEST_F(ReleaseContents, AFolderThatPublishDidNotMakeIsRefused)
{
    work.write("out/thesis.txt", "years of work");
    for (const fs::path& target : {out, out / "thesis.txt", project, project / "Props/bin", work.path()}) {
        EXPECT_THAT(run_creator({"publish", project, "-o", target}),
                    FailsWith(HasSubstr(target.string() + ": error: ")));
        EXPECT_FALSE(exists(target / "game"));
    }
    EXPECT_EQ(work.read("out/thesis.txt"), "years of work");
}

} // namespace
} // namespace creator::testing
