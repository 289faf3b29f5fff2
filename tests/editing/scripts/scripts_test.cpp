#include "editing/asset_files.hpp"
#include "editing/rewind.hpp"
#include "editing/scene_edits.hpp"
#include "editing/workspace.hpp"
#include "session/setup.hpp"
#include "support/files.hpp"
#include "support/recording_log.hpp"

#include <creator/data_assets.hpp>
#include <creator/scripting.hpp>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <thread>

namespace creator::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr const char* counter_scene = R"(m_SceneObjects:
  - {m_name: Main, m_index: 0, m_childrenIndices: [1]}
  - m_name: Counter
    m_index: 1
    m_parentIndex: 0
    m_components:
      - {ScriptComponent: 0, m_scriptType: Counter, step: 2, limit: 40}
)";

std::string counter_script(std::string_view word, std::string_view more_members = "")
{
    return fmt::format(R"(using CreatorEngine;
public class Counter : Behaviour
{{
    static int total;
    static event Action? Ticked;
    [SerializeField] int step = 1;
    {}
    public override void Start() => Ticked += Count;
    public override void Update(float dt) => Ticked?.Invoke();
    void Count() => Log($"{} {{total += step}}");
}}
)",
                       more_members, word);
}

class StudioScripts : public ::testing::Test {
protected:
    void SetUp() override
    {
        folder.write("Main.creator", counter_scene);
        folder.write("Counter.cs", counter_script("old"));
        Diagnostics diagnostics;
        const std::shared_ptr<Project> project = session::open_project(folder.path(), diagnostics);
        const auto make_world = [project](const WorldOptions& options) {
            return session::make_world(project, options, {.watch = true});
        };
        workspace.emplace(StudioOptions{.project = project, .make_world = make_world, .log = log});
        ASSERT_TRUE(workspace->open_scene(folder.path() / "Main.creator"));
    }

    [[nodiscard]] ComponentRef counter() const
    {
        return workspace->world().first_component(workspace->world().find("Counter"));
    }
    [[nodiscard]] Value field(const char* name) const { return workspace->world().get_field(counter(), name); }

    bool update_until(const std::function<bool()>& done)
    {
        for (int wait = 0; wait < 6000 && !done(); ++wait) {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
            workspace->update(1.0 / 60);
        }
        return done();
    }

    std::vector<std::string> play_three_frames()
    {
        log->lines.clear();
        workspace->play();
        for (int frame = 0; frame < 3; ++frame) {
            workspace->update(1.0 / 60);
        }
        workspace->stop();
        return log->lines;
    }

    TempFolder folder;
    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    std::optional<studio::Workspace> workspace;
};

TEST_F(StudioScripts, StaticsStartAfreshInEachPlay)
{
    for (int play = 0; play < 3; ++play) {
        EXPECT_THAT(play_three_frames(), ElementsAre("old 2", "old 4", "old 6"));
    }
    EXPECT_THAT(log->reports, Contains(HasSubstr("entered play in")).Times(3));
}

TEST_F(StudioScripts, TheFramesBeforeAThrowPlayAgainWithTheMendedScript)
{
    folder.write("Counter.cs",
                 counter_script("old", "public override void LateUpdate(float dt) => _ = 1 / (8 - total);"));
    workspace->play();
    for (int frame = 0; frame < 6; ++frame) {
        workspace->update(1.0 / 60);
    }
    const auto& entries = workspace->console().entries();
    const auto error = std::ranges::find(entries, Severity::Error, &studio::ConsoleEntry::severity);
    ASSERT_NE(error, entries.end());
    ASSERT_EQ(error->frame_before, 3U);
    const auto replay = [this] {
        workspace->rewind_to(3);
        log->lines.clear();
        for (workspace->set_paused(false); !workspace->is_paused();) {
            workspace->update(1.0 / 60);
        }
        return log->lines;
    };
    ASSERT_THAT(replay(), ElementsAre("old 8"));

    // The new field takes a swap, so the old snapshots hold objects of another class.
    folder.write("Counter.cs", counter_script("new", "public int added;"));
    ASSERT_TRUE(update_until([&] { return replay().back() == "new 12"; }));
    EXPECT_THAT(replay(), ElementsAre("new 8", "new 10", "new 12"));
}

TEST_F(StudioScripts, TheCodeOfEarlierPlaysIsCollected)
{
    folder.write("Counter.cs", counter_script("new", R"(public override void Awake()
    {
        for (int i = 0; i < 5; i++) { GC.Collect(); GC.WaitForPendingFinalizers(); }
        Log($"{AppDomain.CurrentDomain.GetAssemblies().Count(a => a.GetName().Name == GetType().Assembly.GetName().Name)}");
    })"));
    const int copies_at_first = std::stoi(play_three_frames().at(0));
    for (int play = 0; play < 4; ++play) {
        play_three_frames();
    }
    EXPECT_LE(std::stoi(play_three_frames().at(0)), copies_at_first + 1);
}

TEST_F(StudioScripts, CompileErrorsLeaveTheConsoleOnceMendedAndNewScriptsCompile)
{
    const auto errors = [&] { return workspace->console().count(Severity::Error); };
    workspace->console().report({Severity::Error, {}, "another problem", {}});
    folder.write("Counter.cs", counter_script("old", "int broken = missing;"));
    ASSERT_TRUE(update_until([&] { return errors() == 2; }));
    folder.write("Door.cs", studio::new_script_text("Door", false));
    folder.write("Loot.cs", studio::new_script_text("Loot", true));
    folder.write("Counter.cs", counter_script("old"));
    ASSERT_TRUE(update_until([&] { return find_data_class(workspace->world(), "Loot") != nullptr; }));
    workspace->update(0);
    EXPECT_EQ(errors(), 1U);
}

TEST_F(StudioScripts, AnEditIsUndoneAfterAReloadAndTheCodeStaysNew)
{
    workspace->edits().set_field(counter(), {"step", FieldType::Int}, 5);
    folder.write("Counter.cs", counter_script("new", "[SerializeField] int limit = 1;"));
    // The file's value for the new field applies at once.
    ASSERT_TRUE(update_until([&] { return field("limit") == Value(40); }));
    EXPECT_EQ(field("step"), Value(5));
    workspace->undo();
    EXPECT_EQ(field("step"), Value(2));
    EXPECT_THAT(play_three_frames(), ElementsAre("new 2", "new 4", "new 6"));
    workspace->redo();
    EXPECT_THAT(play_three_frames(), ElementsAre("new 5", "new 10", "new 15"));
}

TEST_F(StudioScripts, AReloadWhilePlayingReachesBothWorldsAndAnErrorHoldsPlayBack)
{
    workspace->play();
    workspace->edits().set_field(counter(), {"step", FieldType::Int}, 0);
    folder.write("Counter.cs", counter_script("new", "[SerializeField] int limit = 1;"));
    ASSERT_TRUE(update_until([&] { return !log->lines.empty() && log->lines.back() == "new 0"; }));
    workspace->undo();
    workspace->update(1.0 / 60);
    EXPECT_EQ(log->lines.back(), "new 2");
    workspace->stop();
    ASSERT_TRUE(update_until([&] { return field("limit") == Value(40); }));

    folder.write("Counter.cs", counter_script("new", "oops"));
    ASSERT_TRUE(update_until([&] { return workspace->has_script_errors(); }));
    workspace->play();
    EXPECT_FALSE(workspace->is_playing());
    EXPECT_THAT(log->reports, Contains(HasSubstr("Counter.cs:8")));
}

} // namespace
} // namespace creator::testing
