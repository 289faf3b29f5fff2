#include "core/platform/folder_watcher.hpp"
#include "documents.hpp"

#include <creator/animation_assets.hpp>
#include <creator/project.hpp>
#include <creator/tree_files.hpp>
#include <creator/visuals.hpp>
#include <creator/world.hpp>

#include <fstream>
#include <future>
#include <thread>

namespace creator::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string prefab_named(const std::string& name)
{
    return "PrefabNode:\n  - m_name: " + name + "\n";
}

class Projects : public ::testing::Test {
protected:
    Project& open() { return *(project = Project::open(folder.path(), diagnostics)); }

    /// The path below the root, or what went wrong.
    std::string found(AssetKind kind, const std::string& reference) const
    {
        Diagnostics problems;
        const std::optional<AssetFile> file = project->find(kind, reference, {"from", 3, 1}, problems);
        return file ? file->path.lexically_relative(folder.path()).generic_string() : printed(problems);
    }

    std::string save(const std::string& name, const std::string& text) const
    {
        return refresh(folder.write(name, text));
    }

    std::string refresh(const fs::path& file) const
    {
        Diagnostics problems;
        project->refresh({&file, 1}, problems);
        return printed(problems);
    }

    TempFolder folder;
    Diagnostics diagnostics;
    std::shared_ptr<Project> project;
};

TEST_F(Projects, FindByNameStemPathOrGuidWithinAKind)
{
    folder.write("ai/tempBoss.bt", "");
    folder.write("tempBoss.PREFAB", "");
    folder.write("Rig.fbx", "");
    folder.write("Rig.fbx.meta", "guid: AAAAAAAA-0000-0000-0000-000000000001\n");
    folder.write("\u1100\u1161\u11BC 1.png", "");
    open();
    for (const char* reference : {"tempBoss", "tempBoss.bt", "TEMPBOSS", "ai/tempBoss", "ai\\tempBoss.bt",
                                  "0cd5ce35-dc9a-5182-af22-392f8d240740", "{0CD5CE35-DC9A-5182-AF22-392F8D240740}"}) {
        EXPECT_EQ(found(tree_kind, reference), "ai/tempBoss.bt");
    }
    EXPECT_EQ(found(AssetKind::Prefab, "tempBoss.prefab"), "tempBoss.PREFAB");
    EXPECT_EQ(found(model_kind, "aaaaaaaa-0000-0000-0000-000000000001"), "Rig.fbx");
    EXPECT_EQ(found(model_kind, guid_of_file_name("Rig.fbx")), "Rig.fbx");
    EXPECT_EQ(project->matches(texture_kind, "강 1").size(), 1U);
    EXPECT_THAT(found(tree_kind, "tempBos"),
                HasSubstr("from:3:1: error: there is no tree named 'tempBos'; did you mean 'tempBoss'?"));
    EXPECT_EQ(printed(diagnostics), "");
}

TEST_F(Projects, AnAmbiguousReferenceNamesBothFiles)
{
    folder.write("Orc.prefab", "");
    folder.write("old/Orc.prefab", "");
    folder.write("old/orc.prefab", "");
    open();
    EXPECT_THAT(found(AssetKind::Prefab, "Orc.prefab"), AllOf(HasSubstr((folder.path() / "Orc.prefab").string()),
                                                              HasSubstr("old/Orc.prefab"), HasSubstr("ambiguous")));
    EXPECT_EQ(found(AssetKind::Prefab, "./Orc"), "Orc.prefab");
    EXPECT_EQ(found(AssetKind::Prefab, "orc"), "old/orc.prefab");
}

TEST_F(Projects, BinAndObjAreSkippedOnlyAtTheTopOrBesideAProjectFile)
{
    for (const char* name : {"obj/a.prefab", "Models/obj/b.prefab", "Props/bin/c.prefab", "Tool/bin/d.prefab",
                             "Tool/Tool.CSPROJ", "Tool/Art/obj/e.prefab"}) {
        folder.write(name, "");
    }
    std::string stems;
    for (const AssetFile& file : open().assets()) {
        stems += file.stem;
    }
    EXPECT_EQ(stems, "bce");
}

TEST_F(Projects, OtherFilesAreNoAssets)
{
    for (const char* name :
         {"bin/a.prefab", "obj/a.prefab", ".git/a.prefab", "._a.prefab", "a.prefab~", "empty.json"}) {
        folder.write(name, "");
    }
    folder.write("pads.json", R"({"Controllers": [{"name": "pad"}]})");
    folder.write("notes.xml", "<root><note/></root>");
    folder.write("cut.json", R"({"Controllers": [{"StateVec": [)");
    folder.write(".bt", "");
    std::vector<std::string> names;
    for (const AssetFile& file : open().assets()) {
        names.push_back(file.path.filename().string());
    }
    EXPECT_THAT(names, ElementsAre(".bt", "cut.json"));
    EXPECT_THAT(found(controller_kind, "pads"), HasSubstr("holds something else"));
}

TEST_F(Projects, NothingOutsideIsReachable)
{
    const TempFolder outside;
    const fs::path secret = outside.write("Secret.prefab", prefab_named("Secret"));
    const fs::path inner = folder.write("trees/a.xml", "");
    fs::create_symlink(secret, folder.path() / "Link.prefab");
    fs::create_directory_symlink(outside.path(), folder.path() / "linked");
    fs::create_directory_symlink(folder.path(), folder.path() / "loop");
    EXPECT_THAT(open().assets(), IsEmpty());
    EXPECT_THAT(printed(diagnostics), HasSubstr("Link.prefab: warning: this link leads outside the project"));

    EXPECT_THAT(found(AssetKind::Prefab, secret.string()), HasSubstr("outside the project"));
    EXPECT_THAT(found(AssetKind::Prefab, secret.lexically_relative(folder.path()).string()),
                HasSubstr("outside the project"));
    for (const std::string& relative : {secret.string(), std::string("..\\..\\x"),
                                        std::string("../linked/Secret.prefab"), std::string("../Link.prefab")}) {
        EXPECT_FALSE(project->resolve(inner, relative, {}, diagnostics)) << relative;
    }
    EXPECT_EQ(project->resolve(inner, "../b.xml", {}, diagnostics), folder.path() / "b.xml");
}

TEST_F(Projects, ABrokenMetaFileIsAWarning)
{
    folder.write("Rig.glb", "");
    folder.write("Rig.glb.meta", "guid: [\n");
    EXPECT_EQ(open().assets().at(0).guid, guid_of_file_name("Rig.glb"));
    EXPECT_THAT(printed(diagnostics), AllOf(HasSubstr("Rig.glb.meta:2:1: warning"), HasSubstr("GUID of its name")));
}

TEST_F(Projects, ThreadsShareOneCompiledAsset)
{
    folder.write("A.prefab", prefab_named("A"));
    open();
    const auto load = [&](const char* name) {
        Diagnostics own;
        return project->load_prefab(name, own);
    };
    auto other = std::async(std::launch::async, load, "A.prefab");
    const auto prefab = load("A");
    EXPECT_NE(prefab, nullptr);
    EXPECT_EQ(other.get(), prefab);
}

TEST_F(Projects, EachCallerLearnsWhyALoadFails)
{
    folder.write("A.prefab", "PrefabNode: [");
    open();
    EXPECT_EQ(project->load_prefab("A", diagnostics), nullptr);
    EXPECT_EQ(project->load_prefab("A", diagnostics), nullptr);
    EXPECT_EQ(diagnostics.error_count(), 2U);
    save("A.prefab", prefab_named("Mended"));
    EXPECT_NE(project->load_prefab("A", diagnostics), nullptr);
}

TEST_F(Projects, ASavedPrefabAppliesToLaterInstancesAndABrokenOneDoesNot)
{
    folder.write("A.prefab", prefab_named("First"));
    open();
    World world;
    attach_project(world, project);
    const auto spawn = [&] { return world.instantiate(world.load_prefab("A")); };
    const EntityRef first = spawn();

    EXPECT_THAT(save("A.prefab", prefab_named("Second")), HasSubstr("reloaded this prefab"));
    EXPECT_EQ(world.name(spawn()), "Second");
    EXPECT_EQ(world.name(first), "First");

    EXPECT_THAT(save("A.prefab", "PrefabNode: ["), AllOf(HasSubstr("error"), HasSubstr("last good version stays")));
    EXPECT_EQ(world.name(spawn()), "Second");
    fs::remove(folder.path() / "A.prefab");
    EXPECT_THAT(refresh(folder.path() / "A.prefab"), HasSubstr("is gone"));
    EXPECT_EQ(world.name(spawn()), "Second");
    save("moved/A.prefab", prefab_named("Third"));
    EXPECT_EQ(world.name(spawn()), "Third");
    EXPECT_EQ(world.error_count(), 0U);
}

TEST_F(Projects, EveryWorldHearsOfWhatDependsOnASavedFile)
{
    folder.write("Outer.glb", "");
    folder.write("Inner.prefab", prefab_named("One"));
    const fs::path extra = folder.write("extra.bin", "x");
    const AssetFile outer = open().matches(model_kind, "Outer").at(0);
    const auto load = [&] {
        return *project->load<std::string>(outer, diagnostics, [extra](AssetLoad& own) {
            own.depend_on(extra);
            return std::make_shared<const std::string>(
                own.project().load_prefab("Inner", own.diagnostics())->entities[0].name + read_file(extra));
        });
    };
    EXPECT_NE(project->load_prefab("Inner", diagnostics), nullptr);
    EXPECT_EQ(load(), "Onex");

    std::array<World, 2> worlds;
    std::vector<std::string> heard;
    for (World& world : worlds) {
        attach_project(world, project);
        on_assets_changed(world, [&](World&, std::span<const AssetFile> files) {
            std::ranges::transform(files, std::back_inserter(heard), &AssetFile::stem);
        });
    }
    save("extra.bin", "y");
    EXPECT_EQ(load(), "Oney");
    worlds[0].step(0);
    save("Inner.prefab", prefab_named("Two"));
    EXPECT_EQ(load(), "Twoy");
    worlds[1].step(0);
    worlds[1].step(0);
    EXPECT_THAT(heard, ElementsAre("Outer", "Inner", "Outer"));
}

TEST_F(Projects, WatchingTakesInSavesBetweenFrames)
{
    folder.write("A.prefab", prefab_named("First"));
    open().watch();
    const auto log = std::make_shared<RecordingLog>();
    World world({.log = log});
    attach_project(world, project);
    EXPECT_EQ(world.load_prefab("A")->entities[0].name, "First");
    folder.write("A.prefab", prefab_named("Second"));
    for (int frame = 0; frame < 5000 && log->reports.empty(); ++frame) {
        std::this_thread::sleep_for(2ms);
        world.step(0);
    }
    EXPECT_EQ(world.load_prefab("A")->entities[0].name, "Second");
}

TEST_F(Projects, AWatchedProjectFindsAPrefabAsSoonAsItIsSaved)
{
    open().watch();
    folder.write("New.prefab", prefab_named("Fresh"));
    Diagnostics found;
    const std::shared_ptr<const Prefab> prefab = project->load_prefab("New", found);
    ASSERT_NE(prefab, nullptr);
    EXPECT_EQ(prefab->entities[0].name, "Fresh");
}

TEST_F(Projects, ASaveThatItsEditorAnnouncesIsReloadedOnce)
{
    folder.write("A.prefab", prefab_named("First"));
    open().watch();
    Diagnostics found;
    ASSERT_NE(project->load_prefab("A", found), nullptr);
    EXPECT_THAT(save("A.prefab", prefab_named("Second")), HasSubstr("reloaded this prefab"));
    const std::shared_ptr<const Prefab> second = project->load_prefab("A", found);
    // Asking for what is missing takes in all that the watcher has seen.
    EXPECT_EQ(project->load_prefab("Missing", found), nullptr);
    EXPECT_EQ(project->load_prefab("A", found), second);
}

TEST(FolderWatcher, SeesWritesRenamesAndMovedFolders)
{
    const TempFolder folder;
    const TempFolder elsewhere;
    const fs::path& root = folder.path();
    folder.write("obj/keep", "");
    elsewhere.write("pack/deep/b", "");
    platform::FolderWatcher watcher(root);
    {
        std::ofstream half_written(root / "a");
        folder.write("obj/ignored", "");
        EXPECT_THAT(watcher.take_changes(), IsEmpty());
    }
    EXPECT_THAT(watcher.take_changes(10s), ElementsAre(root / "a"));

    fs::rename(elsewhere.path() / "pack", root / "pack");
    EXPECT_THAT(watcher.take_changes(10s), ElementsAre(root / "pack/deep/b"));
    fs::rename(root / "pack", root / "renamed");
    EXPECT_THAT(watcher.take_changes(10s), ElementsAre(root / "pack/deep/b", root / "renamed/deep/b"));
    folder.write("renamed/deep/b", "saved by rename");
    EXPECT_THAT(watcher.take_changes(10s), Contains(root / "renamed/deep/b"));

    watcher.interrupt();
    EXPECT_THAT(watcher.take_changes(1h), IsEmpty());
}

} // namespace
} // namespace creator::testing
