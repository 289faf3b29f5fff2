// Files that are whole, damaged and forged, and the slots that hold them.

#include "cuts.hpp"
#include "fuzz/snapshot_target.hpp"
#include "scene/snapshots/world_image.hpp"

#include <cstring>

namespace creator::testing {
namespace {

namespace fs = std::filesystem;

class SnapshotFile : public ::testing::Test {
protected:
    SnapshotFile()
    {
        fuzz::start_saved_game(*game);
        game.play(50);
    }

    /// What reading says of a file that it must refuse.
    static std::string refusal_of(const fs::path& file)
    {
        Diagnostics diagnostics;
        EXPECT_FALSE(Snapshot::read(file, diagnostics));
        EXPECT_THAT(printed(diagnostics), ::testing::StartsWith(file.string() + ": error: "));
        return printed(diagnostics);
    }

    TempFolder folder;
    Played game{open_game(), 3};
};

TEST_F(SnapshotFile, TellsItsLabelAndTimeFromItsStart)
{
    Diagnostics diagnostics;
    const fs::path file = folder.path() / "slot";
    ASSERT_TRUE(Snapshot::take(*game, diagnostics, "성문 앞").value().write(file, diagnostics));
    const SnapshotInfo info = Snapshot::read_info(file, diagnostics).value();
    EXPECT_EQ(std::tie(info.label, info.frame, info.elapsed), std::tuple("성문 앞", 50U, game->time().elapsed));
    EXPECT_EQ(info.scene, game->scene_name());
    EXPECT_GT(info.saved_at_milliseconds, 1'700'000'000'000);
    EXPECT_FALSE(Snapshot::take(*game, diagnostics, std::string(limits::snapshot_label + 1, 'x')));
}

TEST_F(SnapshotFile, IsRefusedWhereverItIsCutOrChanged)
{
    const std::vector<std::byte> whole = game.take().to_bytes();
    for (std::size_t at = 0; at < whole.size(); at += at < 200 ? 1 : 37) {
        Diagnostics diagnostics;
        std::vector<std::byte> changed = whole;
        changed[at] ^= std::byte{0x10};
        ASSERT_FALSE(Snapshot::from_bytes(changed, "", diagnostics)) << at;
        ASSERT_FALSE(Snapshot::from_bytes(std::span(whole).first(at), "", diagnostics)) << at;
        ASSERT_EQ(diagnostics.error_count(), 2U);
    }
}

TEST_F(SnapshotFile, SaysWhatIsWrongWithIt)
{
    Diagnostics diagnostics;
    const fs::path file = folder.path() / "slot";
    ASSERT_TRUE(game.take().write(file, diagnostics));
    std::string bytes = read_file(file);
    EXPECT_THAT(refusal_of(folder.write("cut", bytes.substr(0, bytes.size() - 9))), HasSubstr("cut short"));
    EXPECT_THAT(refusal_of(folder.write("text", "PrefabNode: []")), HasSubstr("this is no snapshot"));
    EXPECT_THAT(refusal_of(folder.path() / "none"), HasSubstr("No such file"));
    EXPECT_THAT(refusal_of(folder.path()), HasSubstr("cannot read"));
    bytes[8] = 2;
    EXPECT_THAT(refusal_of(folder.write("later", bytes)), HasSubstr("format version 2"));
    fs::resize_file(file, limits::snapshot_bytes + 1);
    EXPECT_THAT(refusal_of(file), HasSubstr("and a snapshot at most"));
}

TEST(ForgedSnapshot, IsRefusedForACycleOrABadIndexBeforeAnythingChanges)
{
    using detail::SavedEntity;
    const Played game;
    const EntityRef parent = game->create("Parent");
    const EntityRef child = game->create("Child", parent);
    const Vec3 mark(123.5F, 456.5F, 789.5F);
    game->set_local_position(parent, mark);
    const Snapshot snapshot = game.take();
    const EntityHandle handle = game->handle(child);
    for (const auto& [member, wrong] : std::initializer_list<std::pair<std::uint32_t SavedEntity::*, std::uint32_t>>{
             {&SavedEntity::parent, child.index},
             {&SavedEntity::parent, parent.index},
             {&SavedEntity::parent, 99},
             {&SavedEntity::slot, child.index},
             {&SavedEntity::slot, 0},
             {&SavedEntity::instance, 1}}) {
        const auto file = fuzz::forge(snapshot, [&, member = member, wrong = wrong](std::string& state) {
            const std::size_t at =
                state.find({reinterpret_cast<const char*>(&mark), sizeof mark}) - offsetof(SavedEntity, transform);
            SavedEntity entity{};
            std::memcpy(static_cast<void*>(&entity), &state.at(at), sizeof entity);
            entity.*member = wrong;
            std::memcpy(&state[at], &entity, sizeof entity);
        });
        EXPECT_FALSE(fuzz::load_and_play(*game, file)) << wrong;
        EXPECT_TRUE(game->is_alive(handle));
    }
}

TEST_F(SnapshotFile, WithRightChecksumsAndRandomChangesIsRefusedOrPlays)
{
    expect_forgeries_to_do_no_harm(game, Random(5), 300 * test_effort());
    EXPECT_NO_THROW(fuzz::snapshot_targets().front().run("abcdefghi"));
}

class Slots : public SnapshotFile {
protected:
    Slots() { slots.set_folder(folder.path() / "saves"); }

    SaveSlots slots{*game};
};

TEST_F(Slots, ActBetweenFramesAndAnswerAtOnce)
{
    std::vector<std::string> outcomes;
    slots.set_listener([&](const SlotOutcome& outcome) {
        outcomes.push_back(outcome.slot + (outcome.is_load ? " loaded" : " saved") + outcome.error);
    });
    EXPECT_FALSE(slots.exists("a"));
    game->add_system("Saver", Slot::AfterUpdate, 0, [&](World& world, float) {
        if (world.time().frame == 51) {
            EXPECT_TRUE(slots.save("a", "first") && slots.exists("a"));
            EXPECT_EQ(slots.info("a").value().label, "first");
        }
    });
    game.play(1);
    const std::uint64_t hash = game->hash();
    EXPECT_TRUE(slots.load("a"));
    game.play(1);
    EXPECT_EQ(game->time().frame, 51U);
    EXPECT_EQ(game->hash(), hash);
    EXPECT_THAT(outcomes, ::testing::ElementsAre("a saved", "a loaded"));

    EXPECT_TRUE(slots.save("b") && slots.load("b") && slots.remove("b"));
    EXPECT_FALSE(slots.exists("b") || slots.remove("b"));
    slots.finish();
    EXPECT_THAT(game.log->reports, ::testing::IsEmpty());
    EXPECT_EQ(slots.list().size(), 1U);
    EXPECT_FALSE(slots.load("b"));
    EXPECT_THAT(game.log->reports, ::testing::ElementsAre(HasSubstr("nothing is saved in the slot 'b'")));
}

TEST_F(Slots, TakeAnyTextAsANameAndNoneAsAPath)
{
    const std::set<std::string> names{"../out",
                                      "/abs",
                                      "a/b",
                                      "..",
                                      "a\\b",
                                      "%41",
                                      "A",
                                      "슬롯 1",
                                      std::string("a\0b", 3),
                                      std::string(limits::slot_name, '/')};
    for (const std::string& name : names) {
        EXPECT_TRUE(slots.save(name));
    }
    EXPECT_FALSE(slots.save("") || slots.save(std::string(limits::slot_name + 1, 'a')));
    game->end();
    EXPECT_EQ(game->error_count(), 2U);

    folder.write("saves/notes.save", "no snapshot");
    folder.write("saves/%.save", "");
    const Played later;
    SaveSlots(*later).set_folder(slots.folder());
    std::set<std::string> listed;
    for (const SaveSlot& slot : SaveSlots(*later).list()) {
        listed.insert(slot.name);
    }
    EXPECT_EQ(listed, names);
    EXPECT_EQ(std::distance(fs::recursive_directory_iterator(folder.path()), {}), std::ssize(names) + 3);
}

TEST_F(Slots, LeaveTheFolderAloneWhileTheyPretend)
{
    slots.save("real");
    slots.finish();
    slots.pretend(slots.list());
    EXPECT_TRUE(slots.remove("real") && slots.save("made up"));
    game.play(5);
    EXPECT_THAT(slots.list(), ::testing::ElementsAre(::testing::Field(&SaveSlot::name, "made up")));
    slots.load("made up");
    game.play(1);
    EXPECT_EQ(game->time().frame, 51U);
    slots.pretend(std::nullopt);
    EXPECT_THAT(slots.list(), ::testing::ElementsAre(::testing::Field(&SaveSlot::name, "real")));
    EXPECT_EQ(slots.changes(), 3U);
}

TEST_F(Slots, KeepTheOldFileWhenASaveFails)
{
    struct Hidden {
        int secret = 0;
    };
    register_component<Hidden>(*game, "Hidden");
    slots.save("a", "old");
    slots.finish();
    game->add<Hidden>(game->create())->secret = 1;
    slots.save("a", "new");
    slots.finish();
    EXPECT_THAT(game.log->reports, ::testing::ElementsAre(HasSubstr("the game cannot be saved: Hidden")));
    EXPECT_EQ(slots.info("a").value().label, "old");
}

TEST_F(Slots, ReportAFileThatCannotBeWrittenOrRead)
{
    folder.write("saves/broken.save", "CRSNAP\r\n");
    fs::create_directory(folder.path() / "saves/taken.save");
    const std::uint64_t hash = game->hash();
    slots.save("taken");
    slots.load("broken");
    slots.finish();
    EXPECT_THAT(game.log->reports, ::testing::ElementsAre(HasSubstr("taken.save: error"),
                                                          HasSubstr("broken.save: error: the snapshot is cut short")));
    EXPECT_EQ(game->hash(), hash);
}

} // namespace
} // namespace creator::testing
