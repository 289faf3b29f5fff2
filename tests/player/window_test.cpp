#include "screen.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

#include <optional>

namespace creator::testing {
namespace {

using ::testing::HasSubstr;

/// The camera looks straight down from 10 m, and sees 20 m from top to bottom. The sun slants towards +X.
constexpr const char* seen_from_above = R"(m_SceneObjects:
  - {m_name: Main, m_index: 0, m_parentIndex: 0}
  - m_name: Camera
    m_index: 1
    m_transform: {position: {y: 10}, rotation: {x: 0.70711, y: 0, z: 0, w: 0.70711}}
    m_components:
      - {CameraComponent: 0, m_pCamera: {m_fov: 90}, m_background: {r: 0, g: 0, b: 1, a: 1}}
  - m_name: Sun
    m_index: 2
    m_transform: {rotation: {x: 0.2706, y: 0.65328, z: -0.2706, w: 0.65328}}
    m_components: [{LightComponent: 0}]
  - m_name: Floor
    m_index: 3
    m_components: [{ShapeRenderer: 0, m_shape: Plane, m_size: {x: 16, y: 1, z: 16}}]
)";

/// The fraction of the way across the picture at which a point on the ground shows.
constexpr float across(float x)
{
    return 0.5F + (x / 20 * 720 / 1280);
}

class WindowTest : public ::testing::Test {
protected:
    void SetUp() override
    {
        if (Process({"sh", "-c", "command -v Xvfb && command -v xdotool"}).finish().status != 0) {
            GTEST_SKIP() << "these tests need Xvfb and xdotool";
        }
        display.emplace();
    }

    void write_scene(const std::string& more) const { project.write("Main.creator", seen_from_above + more); }

    void write_script(const std::string& members) const
    {
        write_scene("  - {m_name: Probe, m_index: 4, m_components: [{ScriptComponent: 0, m_scriptType: Probe}]}\n");
        project.write("Probe.cs",
                      "using System.Numerics; using CreatorEngine; public class Probe : Behaviour {" + members + "}");
    }

    Picture take_picture(std::vector<std::string> options = {})
    {
        const std::filesystem::path file = project.path() / "picture.png";
        options.insert(options.begin(),
                       {creator_command(), "run", project.path(), "--frames", "2", "--screenshot", file});
        last_run = display->run(options);
        return Picture(file);
    }

    TempFolder project;
    std::optional<VirtualDisplay> display;
    Finished last_run;
};

TEST_F(WindowTest, DrawsShapesWithTheirShadows)
{
    write_scene(R"(  - m_name: Ball
    m_index: 4
    m_transform: {position: {y: 4}}
    m_components: [{ShapeRenderer: 0, m_shape: Sphere, m_size: {x: 2, y: 2, z: 2}, m_color: {r: 1, g: 0, b: 0}}]
)");
    const Picture picture = take_picture();
    EXPECT_EQ(last_run.status, 0) << last_run.err;
    EXPECT_EQ(picture.at(0.02F, 0.5F), Vec3(0, 0, 1));
    EXPECT_GT(picture.at(0.5F, 0.5F).r, 0.6F);
    EXPECT_LT(picture.at(0.5F, 0.5F).g, 0.1F);
    EXPECT_LT(picture.at(across(4), 0.5F).g, picture.at(across(-4), 0.5F).g - 0.2F);
}

TEST_F(WindowTest, AScreenshotThatCannotBeWrittenIsAnError)
{
    const Finished run = display->run(
        {creator_command(), "run", project.path(), "--frames", "1", "--screenshot", project.path() / "no/such.png"});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, HasSubstr("such.png: error: cannot write the file"));
}

TEST(Window, ADriverWithoutOpenGlIsAnErrorThatHeadlessRunsNeverMeet)
{
    const TempFolder project;
    std::vector<std::string> line = {
        "env", "SDL_VIDEODRIVER=dummy", creator_command(), "run", project.path(), "--frames", "1"};
    const Finished windowed = Process(line).finish();
    EXPECT_EQ(windowed.status, 1);
    EXPECT_THAT(windowed.err, HasSubstr("pass --headless"));
    line.emplace_back("--headless");
    EXPECT_EQ(Process(line).finish().status, 0);
}

#ifdef CREATOR_WITH_IMPORT
TEST_F(WindowTest, EachInstanceOfATexturedModelHasItsOwnPose)
{
    std::filesystem::copy(source_folder() / "examples/arena/Models/Hero.glb", project.path());
    for (const std::string clip : {"Idle", "Die"}) {
        project.write(clip + ".json",
                      R"({"Controllers": [{"StateVec": [{"state_name": "Only", "animationSpeed": 100, "clipName": ")" +
                          clip + R"("}]}], "Clips": [{"m_name": "Die", "m_isLoop": false}]})");
    }
    write_scene(R"(  - m_name: Standing
    m_index: 4
    m_transform: {position: {x: -3}, scale: {x: 3, y: 3, z: 3}}
    m_components: [{Animator: 0, m_Motion: Hero.glb, m_controller: Idle}]
  - m_name: Fallen
    m_index: 5
    m_transform: {position: {x: 3}, scale: {x: 3, y: 3, z: 3}}
    m_components: [{Animator: 0, m_Motion: Hero.glb, m_controller: Die}]
)");
    const Picture picture = take_picture();
    EXPECT_EQ(last_run.status, 0) << last_run.err;
    // The one that has fallen on its back shows its blue tunic behind where it stood.
    const Vec3 tunic(0.15F, 0.45F, 0.8F);
    EXPECT_GT(picture.count(tunic, {across(1), 0.58F}, {across(5), 0.8F}), 300);
    EXPECT_LT(picture.count(tunic, {across(-5), 0.62F}, {across(-1), 0.8F}), 10);
}
#endif

#ifdef CREATOR_WITH_SCRIPTING
TEST_F(WindowTest, ShowsWhatScriptsDraw)
{
    write_script(R"(public override void Update(float dt) {
        Hud.Bar(0.5f, ScreenPlace.TopLeft, new(400, 72), Color.Red);
        Hud.Text("한글", ScreenPlace.BottomRight, 72, Color.Green);
        DebugDraw.Line(new(-5, 1, -3.0125f), new(5, 1, -3.0125f), Color.Black);
    })");
    const Picture picture = take_picture();
    EXPECT_EQ(last_run.status, 0) << last_run.err;
    EXPECT_EQ(picture.at(0.1F, 0.05F), Vec3(1, 0, 0));
    EXPECT_EQ(picture.count({1, 0, 0}, {0.17F, 0}), 0);
    EXPECT_GT(picture.count({0, 1, 0}, {0.85F, 0.88F}), 300);
    EXPECT_GT(picture.count({0, 0, 0}, {across(-5), 0.6F}, {across(5), 0.7F}), 200);
}

TEST_F(WindowTest, CompileErrorsShowOverTheGame)
{
    write_script("int broken");
    const Picture picture = take_picture({"--watch"});
    EXPECT_THAT(last_run.err, HasSubstr("Probe.cs:1:"));
    EXPECT_GT(picture.at(0.99F, 0.01F).r, 0.15F);
    EXPECT_GT(picture.count({1, 1, 1}, {0, 0}, {0.2F, 0.1F}), 10);
    EXPECT_EQ(picture.at(0.02F, 0.5F), Vec3(0, 0, 1));
}

TEST_F(WindowTest, RealInputReachesScriptsAndItsRecordingReplaysWithoutAWindow)
{
    write_script(R"(public override void Update(float dt) {
        if (Time.FrameCount == 2) Log("ready");
        if (Input.WasPressed(Key.W)) Log($"W in frame {Time.FrameCount}");
        if (Input.WasPressed(MouseButton.Left)) {
            Vector3 point = Camera.Main!.ScreenPointToRay(Input.MousePosition).HitGround()!.Value;
            Log($"clicked {point.X:0.0} {point.Z:0.0}");
        }
        if (Input.WasReleased(Key.Q)) Application.Quit();
    })");
    const std::filesystem::path recording = project.path() / "input.txt";
    Process game(display->command({creator_command(), "run", project.path(), "--record", recording}));
    game.wait_for("ready");
    ASSERT_EQ(display->run({"xdotool", "mousemove", "820", "180", "sleep", "0.3", "key", "w"}).status, 0);
    game.wait_for("W in frame");
    ASSERT_EQ(display->run({"xdotool", "click", "1", "key", "q"}).status, 0);
    const Finished live = game.finish();
    EXPECT_EQ(live.status, 0) << live.err;
    EXPECT_THAT(live.out, HasSubstr("clicked 5.0 5.0"));

    const Finished replay =
        run_creator({"run", project.path(), "--headless", "--input", recording, "--frames", "99999"});
    EXPECT_EQ(replay.out, live.out);
}
#endif

} // namespace
} // namespace creator::testing
