#include "editing/unsaved_guard.hpp"
#include "town.hpp"

#include <map>

namespace creator::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using CopiedFile = studio::Recovery::Copy::File;

class Recovering : public TownTest {
protected:
    /// Ends the studio as a kill would, with only what is on the disk now, and starts another.
    void die_and_start()
    {
        std::filesystem::rename(file(".creator"), file(".at-death"));
        workspace.reset();
        std::filesystem::remove_all(file(".creator"));
        std::filesystem::rename(file(".at-death"), file(".creator"));
        start();
    }
    void start()
    {
        workspace.emplace(project.options());
        workspace->open_scene(file("Town.creator"));
    }
    void edit_and_wait(float value)
    {
        set_speed(value);
        wait();
    }
    void wait()
    {
        for (int frame = 0; frame < 21; ++frame) {
            workspace->update(0.25);
        }
    }
    [[nodiscard]] studio::Recovery& recovery() { return workspace->recovery(); }
    [[nodiscard]] bool has_copies() const { return !std::filesystem::is_empty(file(".creator/recovery")); }
};

TEST_F(Recovering, EditsOfEveryKindComeBackUnsaved)
{
    const std::map<std::string, std::string> files{{"Idle.bt", "NodeList: [] # none\n"},
                                                   {"Mind.blackboard", "Mind: []\n"},
                                                   {"Odd \"name\"\n.prefab", lamp_prefab},
                                                   {"Fox.json", "{\"Controllers\": []}\n"},
                                                   {"Idle.xml", "<root/>\n"}};
    for (const auto& [name, content] : files) {
        studio::OpenAsset& made = *documents().create(file(name.c_str()), content);
        made.is_text() ? documents().edit_text(made, "Edit", "<root>대문</root>\n")
                       : documents().edit(made, "Edit", [](Document& document) { document.root.entry("x").set(1); });
    }
    edit_and_wait(5);
    const auto unsaved = [&] {
        std::map<std::string, std::string> texts;
        for (const studio::OpenAsset* dirty : documents().dirty()) {
            texts[dirty->name()] = dirty->unsaved_edits().text;
            EXPECT_FALSE(dirty->has_conflict());
        }
        return texts;
    };
    const auto before = unsaved();
    ASSERT_THAT(before, SizeIs(6));

    die_and_start();
    EXPECT_THAT(unsaved(), IsEmpty());
    EXPECT_THAT(recovery().answer_restore(), SizeIs(6));
    EXPECT_EQ(unsaved(), before);
    for (const auto& [name, content] : files) {
        EXPECT_EQ(project.folder.read(name), content);
    }

    die_and_start();
    recovery().answer_restore();
    EXPECT_EQ(unsaved(), before);
    EXPECT_THAT(recovery().offer(), IsEmpty());
    ASSERT_TRUE(documents().save_all());
    workspace->update(0);
    EXPECT_FALSE(has_copies());
}

TEST_F(Recovering, PlayCopiesTheLatestEditBeforeAnyScriptRuns)
{
    set_speed(5);
    workspace->update(0);
    set_speed(6);
    workspace->play();
    die_and_start();
    recovery().answer_restore();
    EXPECT_THAT(text(), HasSubstr("speed: 6"));
    workspace->undo();
    EXPECT_EQ(text(), town_scene);
}

TEST_F(Recovering, UndoneAndDiscardedEditsAreNotOffered)
{
    edit_and_wait(5);
    workspace->undo();
    workspace->update(0);
    EXPECT_FALSE(has_copies());
    edit_and_wait(6);
    documents().discard(asset());
    workspace.reset();
    EXPECT_FALSE(has_copies());
}

TEST_F(Recovering, LaterKeepsTheOfferAndDiscardEndsIt)
{
    edit_and_wait(5);
    die_and_start();
    recovery().answer_later();
    EXPECT_THAT(recovery().offer(), IsEmpty());
    start();
    ASSERT_THAT(recovery().offer(), SizeIs(1));
    recovery().answer_discard();
    EXPECT_FALSE(has_copies());
    EXPECT_EQ(text(), town_scene);
}

TEST_F(Recovering, AFileThatChangedSinceIsNotOverwrittenUnasked)
{
    edit_and_wait(5);
    const std::string theirs = std::string(town_scene) + "m_theirs: 1\n";
    project.folder.write("Town.creator", theirs);
    for (int death = 0; death < 2; ++death) {
        die_and_start();
        ASSERT_THAT(recovery().offer(), SizeIs(1));
        EXPECT_EQ(recovery().offer()[0].file, CopiedFile::Changed);
        recovery().answer_restore();
    }
    studio::UnsavedGuard guard(documents());
    guard.save_all();
    EXPECT_EQ(guard.question(), studio::UnsavedGuard::Question::Conflict);
    EXPECT_EQ(project.folder.read("Town.creator"), theirs);
}

TEST_F(Recovering, EditsOutliveAFileThatIsBrokenOrGone)
{
    edit_and_wait(5);
    project.folder.write("Town.creator", "<<<<<<< ours\n[");
    die_and_start();
    ASSERT_THAT(recovery().answer_restore(), SizeIs(1));
    EXPECT_TRUE(documents().dirty().at(0)->has_conflict());

    std::filesystem::remove(file("Town.creator"));
    die_and_start();
    EXPECT_EQ(recovery().offer()[0].file, CopiedFile::Missing);
    recovery().answer_restore();
    ASSERT_TRUE(workspace->open_scene(file("Town.creator")));
    EXPECT_EQ(speed(), 5);
    EXPECT_TRUE(asset().is_dirty());
}

TEST_F(Recovering, TwoStudiosKeepTheirCopiesApart)
{
    edit_and_wait(5);
    {
        studio::Workspace second(project.options());
        EXPECT_THAT(second.recovery().offer(), IsEmpty());
        ASSERT_TRUE(second.open_scene(file("Town.creator")));
        second.edits().create({.name = "Well"});
    }
    die_and_start();
    ASSERT_THAT(recovery().offer(), SizeIs(1));
    EXPECT_THAT(recovery().offer()[0].edits.text, HasSubstr("speed: 5"));

    studio::Workspace third(project.options());
    ASSERT_THAT(third.recovery().offer(), SizeIs(1));
    EXPECT_THAT(third.recovery().offer()[0].edits.text, HasSubstr("Well"));
}

TEST_F(Recovering, ADamagedCopyIsNamedAndKept)
{
    const auto copy = project.folder.write(".creator/recovery/1/0001.unsaved", "creator-recovery-1 7 99 \"A.bt\"\ncut");
    start();
    EXPECT_THAT(recovery().offer(), IsEmpty());
    EXPECT_THAT(project.log->reports, Contains(HasSubstr("0001.unsaved: warning")));
    EXPECT_TRUE(std::filesystem::exists(copy));
}

TEST_F(Recovering, AFolderThatTakesNoCopyGivesOneWarningAndIsTriedAgain)
{
    project.folder.write(".creator", "a file");
    edit_and_wait(5);
    edit_and_wait(6);
    EXPECT_THAT(project.log->reports, Contains(HasSubstr("no recovery copy")).Times(1));
    std::filesystem::remove(file(".creator"));
    wait();
    EXPECT_TRUE(has_copies());
}

} // namespace
} // namespace creator::testing
