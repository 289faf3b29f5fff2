#include "editing/unsaved_guard.hpp"
#include "town.hpp"

#include <random>

namespace creator::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using Question = studio::UnsavedGuard::Question;

class History : public TownTest {
protected:
    /// As another program would, later than any time that the studio has seen.
    void save_elsewhere(const char* name, std::string_view content)
    {
        const auto later = std::filesystem::last_write_time(file(name)) + std::chrono::seconds(2);
        std::filesystem::last_write_time(project.folder.write(name, content), later);
    }
};

void mutate_at_random(DataNode& node, std::mt19937& random)
{
    const std::size_t place = random() % (node.children.size() + 1);
    const auto child = node.children.begin() + static_cast<std::ptrdiff_t>(place);
    const unsigned choice = random() % 6;
    if (child == node.children.end() || choice == 0) {
        node.children.insert(child, DataNode::of(static_cast<std::int32_t>(random() % 3)));
    } else if (choice == 1) {
        node.children.erase(child);
    } else if (choice == 2) {
        std::rotate(node.children.begin(), child, node.children.end());
    } else if (choice == 3) {
        child->text += 'x';
    } else {
        mutate_at_random(*child, random);
    }
}

TEST_F(History, APatchLeadsFromEitherVersionToTheOther)
{
    std::mt19937 random(7);
    for (int round = 0; round < 300; ++round) {
        const DataNode& before = asset().document().root;
        DataNode after = before;
        for (int change = 0; change <= round % 5; ++change) {
            mutate_at_random(*after.find("m_SceneObjects"), random);
        }
        const auto patch = studio::DataPatch::between(before, after);
        DataNode node = before;
        patch.apply(node);
        ASSERT_TRUE(node.same_content(after)) << "round " << round;
        patch.revert(node);
        ASSERT_TRUE(node.same_content(before)) << "round " << round;
    }
}

TEST_F(History, APatchHoldsOnlyWhatDiffers)
{
    Document document = new_scene_document("Wide");
    const DataPath first = add_entity(document, "First");
    for (int i = 0; i < 50; ++i) {
        add_entity(document, "Other");
    }
    const DataNode before = document.root;
    remove_entity(document, first);
    // Each later record is renumbered, which is one value in two versions.
    EXPECT_LT(studio::DataPatch::between(before, document.root).weight(), 200U);
}

TEST_F(History, OneHistoryRunsThroughEveryDocument)
{
    project.folder.write("Idle.xml", "<root/>\n");
    studio::OpenAsset& tree = *documents().open(file("Idle.xml"));
    set_speed(5);
    documents().edit_text(tree, "Add a node", "<root><a/></root>\n");
    EXPECT_EQ(documents().dirty().size(), 2U);

    EXPECT_EQ(workspace->undo(), &tree);
    EXPECT_EQ(tree.text().text, "<root/>\n");
    EXPECT_EQ(documents().undo_label(), "Set speed");
    EXPECT_EQ(workspace->undo(), &asset());
    EXPECT_EQ(speed(), 2);
    EXPECT_TRUE(documents().dirty().empty());
    EXPECT_EQ(workspace->undo(), nullptr);

    workspace->redo();
    workspace->redo();
    ASSERT_TRUE(documents().save_all());
    EXPECT_EQ(project.folder.read("Idle.xml"), "<root><a/></root>\n");
}

TEST_F(History, ADragIsOneStep)
{
    for (const float value : {3.0F, 4.0F, 5.0F}) {
        set_speed(value);
    }
    documents().end_gesture();
    set_speed(6);
    workspace->undo();
    EXPECT_EQ(speed(), 5);
    workspace->undo();
    EXPECT_EQ(speed(), 2);
    workspace->redo();
    EXPECT_EQ(speed(), 5);
}

TEST_F(History, DirtyMeansUnlikeTheLastSave)
{
    set_speed(2);
    EXPECT_FALSE(asset().is_dirty());
    set_speed(3);
    documents().save(asset());
    set_speed(4);
    workspace->undo();
    EXPECT_FALSE(asset().is_dirty());
    workspace->undo();
    EXPECT_TRUE(asset().is_dirty());
    set_speed(9);
    EXPECT_EQ(documents().redo_label(), "");
}

TEST_F(History, AnEditThatThrowsChangesNothing)
{
    EXPECT_FALSE(documents().edit(asset(), "Break", [](Document& document) {
        document.root.erase("m_sceneName");
        remove_entity(document, {9, 9});
    }));
    EXPECT_EQ(text(), town_scene);
    EXPECT_THAT(project.log->reports, Contains(HasSubstr("'Break' failed")));
}

TEST_F(History, UndoOpensTheSceneThatItChanges)
{
    set_speed(5);
    documents().save_all();
    ASSERT_TRUE(workspace->open_scene(file("Lamp.prefab")));
    workspace->undo();
    EXPECT_EQ(asset().name(), "Town.creator");
    EXPECT_EQ(speed(), 2);
}

TEST_F(History, AFileSavedElsewhereIsTakenIn)
{
    save_elsewhere("Town.creator", town_scene);
    documents().follow_files();
    EXPECT_EQ(documents().undo_label(), "");

    std::string changed = town_scene;
    save_elsewhere("Town.creator", changed.replace(changed.find("speed: 2"), 8, "speed: 8"));
    documents().follow_files();
    workspace->update(0);
    EXPECT_EQ(speed(), 8);
    EXPECT_FALSE(asset().is_dirty());
    workspace->undo();
    EXPECT_EQ(text(), town_scene);
    EXPECT_TRUE(asset().is_dirty());
}

TEST_F(History, LeavingUnsavedWorkAsksFirst)
{
    studio::UnsavedGuard guard(documents());
    int left = 0;
    const auto leave = [&] { guard.leave({&asset()}, [&] { ++left; }); };
    leave();
    EXPECT_EQ(left, 1);

    set_speed(5);
    leave();
    EXPECT_EQ(guard.question(), Question::Unsaved);
    guard.answer_cancel();
    EXPECT_EQ(left, 1);
    EXPECT_TRUE(asset().is_dirty());

    leave();
    guard.answer_discard();
    EXPECT_EQ(left, 2);
    EXPECT_EQ(text(), town_scene);
    EXPECT_EQ(project.folder.read("Town.creator"), town_scene);

    workspace->undo();
    leave();
    guard.answer_save();
    EXPECT_EQ(left, 3);
    EXPECT_THAT(project.folder.read("Town.creator"), HasSubstr("speed: 5"));
}

TEST_F(History, AFailedSaveDoesNotLeave)
{
    project.folder.write("Gone/Lamp.prefab", lamp_prefab);
    ASSERT_TRUE(workspace->open_scene(file("Gone/Lamp.prefab")));
    edits().create({});
    std::filesystem::remove_all(file("Gone"));
    project.folder.write("Gone", "a file where the folder was");
    studio::UnsavedGuard guard(documents());
    guard.leave({&asset()}, [] { FAIL() << "the edit would be lost"; });
    guard.answer_save();
    ASSERT_EQ(guard.question(), Question::Missing);
    guard.answer_save();
    EXPECT_TRUE(asset().is_dirty());
    EXPECT_THAT(project.log->reports, Contains(HasSubstr("error")));
}

TEST_F(History, SavingOverAnothersWorkAsksFirst)
{
    studio::UnsavedGuard guard(documents());
    const std::string theirs = std::string(town_scene) + "m_theirs: 1\n";
    set_speed(5);
    save_elsewhere("Town.creator", theirs);
    guard.save_all();
    ASSERT_EQ(guard.question(), Question::Conflict);
    EXPECT_EQ(project.folder.read("Town.creator"), theirs);
    guard.answer_discard();
    EXPECT_EQ(text(), theirs);

    workspace->update(0);
    set_speed(6);
    save_elsewhere("Town.creator", town_scene);
    guard.save_all();
    guard.answer_save();
    EXPECT_THAT(project.folder.read("Town.creator"), HasSubstr("speed: 6"));
}

TEST_F(History, SavingAMovedFileAsksAndCanFollowIt)
{
    studio::UnsavedGuard guard(documents());
    project.folder.write("Twin.creator", town_scene);
    save_elsewhere("Twin.creator", town_scene);
    set_speed(6);
    std::filesystem::create_directory(file("Levels"));
    std::filesystem::rename(file("Town.creator"), file("Levels/City.creator"));

    guard.save_all();
    ASSERT_EQ(guard.question(), Question::Missing);
    EXPECT_EQ(guard.moved_to(), file("Levels/City.creator"));
    guard.answer_follow();
    EXPECT_EQ(guard.question(), Question::None);
    EXPECT_FALSE(std::filesystem::exists(file("Town.creator")));
    EXPECT_THAT(project.folder.read("Levels/City.creator"), HasSubstr("speed: 6"));
    EXPECT_EQ(project.folder.read("Twin.creator"), town_scene);
}

TEST_F(History, SavingDeletedFilesAsksAboutEach)
{
    studio::UnsavedGuard guard(documents());
    set_speed(5);
    documents().edit_text(*documents().create(file("Trees/Idle.xml"), "<root/>"), "Edit", "<root></root>");
    std::filesystem::remove(file("Town.creator"));
    std::filesystem::remove_all(file("Trees"));

    guard.save_all();
    ASSERT_EQ(guard.question(), Question::Missing);
    EXPECT_EQ(guard.moved_to(), std::nullopt);
    guard.answer_cancel();
    EXPECT_EQ(documents().dirty().size(), 2U);

    bool left = false;
    guard.leave(documents().dirty(), [&] { left = true; });
    guard.answer_save();
    EXPECT_EQ(guard.assets().front()->name(), "Town.creator");
    guard.answer_discard();
    ASSERT_EQ(guard.question(), Question::Missing);
    guard.answer_save();
    EXPECT_TRUE(left);
    EXPECT_FALSE(std::filesystem::exists(file("Town.creator")));
    EXPECT_EQ(project.folder.read("Trees/Idle.xml"), "<root></root>");
}

TEST_F(History, ANewAssetNeverReplacesAFile)
{
    EXPECT_EQ(documents().create(file("Town.creator"), "m_name: x\n"), nullptr);
    EXPECT_EQ(project.folder.read("Town.creator"), town_scene);
    ASSERT_NE(documents().create(file("Levels/Cave.creator"), write_document(new_scene_document("Cave"))), nullptr);
    EXPECT_EQ(workspace->project().matches(AssetKind::Scene, "Cave").size(), 1U);
}

} // namespace
} // namespace creator::testing
