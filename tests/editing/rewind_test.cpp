#include "editing/rewind.hpp"
#include "town.hpp"

#include <fmt/format.h>

#include <random>

namespace creator::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* pilot_scene = R"(m_Entities:
  - {m_name: Sky, m_index: 0}
  - {m_name: Pilot, m_index: 1, m_components: [{ScriptComponent: 0, m_scriptType: Pilot}]}
)";

/// Does something of everything, each at a key.
struct Pilot : Behaviour {
    float speed = 1;
    /// No snapshot can hold it.
    int secret = 0;

    void update(float dt) override
    {
        const Input& input = Input::of(world());
        SaveSlots slots(world());
        const Vec3 way(input.is_down(Key::D) ? speed : 0, world().random().range(0.0F, 1.0F),
                       slots.exists("a") ? 1 : 0);
        world().set_world_position(entity(), world().world_position(entity()) + (way * dt));
        world().print(fmt::format("frame {}", world().time().frame));
        secret = input.is_down(Key::U) ? 1 : 0;
        if (input.was_pressed(Key::Space)) {
            world().instantiate(world().load_prefab("Lamp"));
        } else if (input.was_pressed(Key::S)) {
            slots.save("a");
        } else if (input.was_pressed(Key::L) && slots.exists("a")) {
            slots.load("a");
        } else if (input.was_pressed(Key::K)) {
            world().request_scene("Sky");
        } else if (input.was_pressed(Key::T)) {
            throw std::runtime_error("stalled");
        }
    }
};

class Rewinding : public ::testing::Test {
protected:
    void begin(studio::FrameNumber spacing = 7, std::size_t budget = std::size_t{64} << 20)
    {
        project.folder.write("Sky.creator", pilot_scene);
        project.folder.write("Lamp.prefab", lamp_prefab);
        project.set_up = [this](World& world) {
            register_script<Pilot>(world, "Pilot").field("speed", &Pilot::speed);
            SaveSlots(world).set_folder(saves.path());
        };
        StudioOptions options = project.options();
        options.rewind_bytes = budget;
        workspace.emplace(options);
        ASSERT_TRUE(workspace->open_scene(project.folder.path() / "Sky.creator"));
        workspace->play();
        rewind().set_spacing(spacing);
        hashes = {world().hash()};
    }

    [[nodiscard]] World& world() const { return workspace->world(); }
    [[nodiscard]] studio::Rewind& rewind() const { return *workspace->rewind(); }
    [[nodiscard]] EntityRef pilot() const { return world().find("Pilot"); }
    [[nodiscard]] float pilot_x() const { return world().world_position(pilot()).x; }
    void set_speed(float speed) const
    {
        workspace->edits().set_field(world().first_component(pilot()), {"speed", FieldType::Float}, speed);
    }

    /// Live, with a key held. It notes each frame's hash.
    void play(int frames, std::optional<Key> key = {})
    {
        for (int frame = 0; frame < frames; ++frame) {
            if (key) {
                Input::of(world()).set(*key, true);
            }
            workspace->update(1.0 / 60);
            hashes.resize(rewind().moment());
            hashes.push_back(world().hash());
        }
        Input::of(world()).release_all();
    }
    void go_to(studio::FrameNumber frame)
    {
        workspace->rewind_to(frame);
        while (rewind().is_seeking()) {
            workspace->update(0);
        }
    }
    void replay()
    {
        workspace->set_paused(false);
        while (!workspace->is_paused()) {
            workspace->update(1.0 / 60);
        }
    }
    void expect_every_frame_as_it_was()
    {
        for (studio::FrameNumber frame = hashes.size(); frame-- > 0;) {
            go_to(frame);
            ASSERT_EQ(world().hash(), hashes[frame]) << "frame " << frame;
            ASSERT_TRUE(rewind().is_exact());
        }
    }
    void save_lamp_as(const char* name)
    {
        const std::filesystem::path file = project.folder.path() / "Lamp.prefab";
        project.folder.write("Lamp.prefab", fmt::format("PrefabNode: [{{m_name: {}}}]\n", name));
        Diagnostics diagnostics;
        workspace->project().refresh({&file, 1}, diagnostics);
    }

    TempFolder saves;
    StudioProject project;
    std::optional<studio::Workspace> workspace;
    std::vector<std::uint64_t> hashes;
};

TEST_F(Rewinding, ARandomGameComesBackAtAnyFrameInAnyOrderAndSaysNothingTwice)
{
    begin();
    std::mt19937 random(1);
    constexpr std::array keys{Key::D, Key::D, Key::Space, Key::S, Key::L, Key::K, Key::A};
    for (int turn = 0; turn < 60; ++turn) {
        play(1 + static_cast<int>(random() % 4), keys.at(random() % keys.size()));
        if (random() % 5 == 0) {
            set_speed(static_cast<float>(turn));
            workspace->edits().create({.name = "Cloud"});
            hashes.back() = world().hash();
        }
    }
    const std::uint64_t said = workspace->console().revision();
    for (int jump = 0; jump < 150; ++jump) {
        const studio::FrameNumber frame = random() % hashes.size();
        go_to(frame);
        ASSERT_EQ(world().hash(), hashes[frame]) << "frame " << frame;
    }
    EXPECT_EQ(workspace->console().revision(), said);

    go_to(0);
    replay();
    EXPECT_EQ(rewind().moment(), hashes.size() - 1);
    EXPECT_EQ(world().hash(), hashes.back());
}

TEST_F(Rewinding, AReplayIgnoresTheUsersKeysAndPausesAtItsEnd)
{
    begin();
    play(10);
    play(20, Key::D);
    go_to(15);
    EXPECT_TRUE(workspace->is_paused());
    Input::of(world()).set(Key::Space, true);
    workspace->step();
    workspace->update(1.0 / 60);
    EXPECT_EQ(world().hash(), hashes[16]);
    EXPECT_EQ(project.log->lines.back(), "frame 16");
    replay();
    EXPECT_EQ(world().hash(), hashes[30]);
    EXPECT_FALSE(workspace->is_rewound());
}

TEST_F(Rewinding, TakingOverDropsTheOldFuture)
{
    begin();
    play(30, Key::D);
    go_to(10);
    workspace->go_live();
    Input::of(world()).release_all();
    play(5, Key::Space);
    EXPECT_EQ(rewind().tape().last(), 15U);
    EXPECT_FLOAT_EQ(pilot_x(), 10.0F / 60);
    EXPECT_EQ(outline_of(world()), "Pilot,Lamp(Bulb)");
    expect_every_frame_as_it_was();
}

TEST_F(Rewinding, AnEditInThePastChangesWhatTheRecordedInputLeadsTo)
{
    begin();
    play(30, Key::D);
    go_to(10);
    set_speed(3);
    go_to(30);
    EXPECT_FLOAT_EQ(pilot_x(), 70.0F / 60);
    go_to(9);
    EXPECT_EQ(world().hash(), hashes[9]);
    EXPECT_EQ(workspace->documents().undo_label(), "");
    replay();
    EXPECT_FLOAT_EQ(pilot_x(), 70.0F / 60);
}

TEST_F(Rewinding, TheSelectionOutlastsMomentsThatLackIt)
{
    begin();
    play(5);
    play(5, Key::Space);
    workspace->select(world().find("Bulb"));
    go_to(2);
    EXPECT_EQ(workspace->selection(), EntityRef());
    go_to(8);
    EXPECT_EQ(world().name(workspace->selection()), "Bulb");
    EXPECT_TRUE(workspace->record_of(world().first_component(pilot())));
}

TEST_F(Rewinding, RecordedFramesWriteNoSlotAndLoadWhatWasLoadedThen)
{
    begin();
    play(10, Key::D);
    play(10, Key::S);
    play(10, Key::L);
    play(10, Key::S);
    SaveSlots(world()).finish();
    const std::filesystem::path file = std::filesystem::directory_iterator(saves.path())->path();
    const std::uint64_t saved = studio::fingerprint_of(file);
    expect_every_frame_as_it_was();
    replay();
    EXPECT_EQ(world().hash(), hashes.back());
    workspace->stop();
    EXPECT_EQ(studio::fingerprint_of(file), saved);
}

TEST_F(Rewinding, AReloadKeepsThePastAndChangesTheReplay)
{
    begin(10);
    play(12);
    play(8, Key::Space);
    save_lamp_as("Torch");
    play(5);
    go_to(20);
    EXPECT_TRUE(rewind().is_exact());
    EXPECT_EQ(outline_of(world()), "Pilot,Lamp(Bulb)");
    go_to(15);
    EXPECT_FALSE(rewind().is_exact());
    go_to(25);
    EXPECT_EQ(world().hash(), hashes[25]);

    go_to(10);
    replay();
    EXPECT_EQ(outline_of(world()), "Pilot,Torch");
    go_to(15);
    EXPECT_TRUE(rewind().is_exact());
    EXPECT_EQ(outline_of(world()), "Pilot,Torch");
}

TEST_F(Rewinding, AReloadThatArrivesWhileScrubbingRewritesNothing)
{
    begin(10);
    play(19);
    play(6, Key::Space);
    go_to(5);
    save_lamp_as("Torch");
    go_to(20);
    EXPECT_EQ(outline_of(world()), "Pilot,Lamp(Bulb)");
    go_to(25);
    EXPECT_EQ(world().hash(), hashes[25]);
}

TEST_F(Rewinding, AnErrorOffersTheFrameBeforeWhileThatExists)
{
    begin();
    play(11);
    play(5, Key::T);
    const auto offers = [this] {
        std::vector<std::uint64_t> frames;
        for (const studio::ConsoleEntry& entry : workspace->console().entries()) {
            if (entry.frame_before) {
                frames.push_back(*entry.frame_before);
            }
        }
        return frames;
    };
    EXPECT_THAT(offers(), ElementsAre(11));
    go_to(13);
    go_to(11);
    EXPECT_TRUE(world().is_ticking(world().first_component(pilot())));
    EXPECT_EQ(workspace->console().count(Severity::Error), 1U);
    workspace->go_live();
    EXPECT_THAT(offers(), IsEmpty());

    workspace->stop();
    workspace->console().report({Severity::Warning, {}, "the studio's own", {}});
    EXPECT_EQ(workspace->console().count(Severity::Error), 1U);
    workspace->play();
    EXPECT_EQ(workspace->console().count(Severity::Error), 0U);
    EXPECT_EQ(workspace->console().count(Severity::Warning), 1U);
}

TEST_F(Rewinding, OldSnapshotsAreThinnedAndTheStartStays)
{
    begin(1);
    const std::size_t budget = 30 * rewind().tape().bytes();
    begin(1, budget);
    play(300, Key::D);
    EXPECT_LE(rewind().tape().bytes(), budget);
    const auto keys_in = [&](studio::FrameNumber from, studio::FrameNumber to) {
        return std::distance(rewind().tape().keys().lower_bound(from), rewind().tape().keys().upper_bound(to));
    };
    EXPECT_GT(keys_in(200, 300), 2 * keys_in(1, 100));
    for (const studio::FrameNumber frame : {0, 77, 299}) {
        go_to(frame);
        EXPECT_EQ(world().hash(), hashes[frame]);
    }
}

TEST_F(Rewinding, InputThatOutgrowsTheBudgetMovesTheStart)
{
    begin();
    const std::size_t budget = 30 * rewind().tape().bytes();
    begin(7, budget);
    while (rewind().tape().first() == 0 && hashes.size() < 5000) {
        Input::of(world()).move_mouse(Vec2(static_cast<float>(hashes.size())));
        play(1);
        ASSERT_LE(rewind().tape().bytes(), budget);
    }
    go_to(0);
    EXPECT_GT(rewind().moment(), 0U);
    replay();
    EXPECT_EQ(world().hash(), hashes.back());
}

TEST_F(Rewinding, AGameThatCannotBeSavedPlaysOnAndIsToldOnce)
{
    begin();
    play(5);
    play(130, Key::U);
    EXPECT_THAT(rewind().problem(), HasSubstr("Pilot"));
    EXPECT_EQ(workspace->console().count(Severity::Warning), 1U);
    EXPECT_EQ(workspace->console().count(Severity::Error), 0U);
    play(70);
    EXPECT_EQ(rewind().problem(), "");
    go_to(100);
    EXPECT_EQ(world().hash(), hashes[100]);
}

TEST_F(Rewinding, WithTooLittleMemoryOrNoneNothingIsKept)
{
    for (const std::size_t budget : {0, 100}) {
        begin(1, budget);
        play(10, Key::D);
        go_to(3);
        EXPECT_EQ(world().time().frame, 10U);
        EXPECT_EQ(rewind().problem().find("memory") != std::string::npos, budget != 0);
    }
}

} // namespace
} // namespace creator::testing
