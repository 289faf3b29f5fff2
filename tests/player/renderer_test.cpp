#include "player/renderer.hpp"
#include "player/window.hpp"
#include "screen.hpp"
#include "support/files.hpp"
#include "support/recording_log.hpp"

#include <creator/motion.hpp>
#include <creator/project.hpp>

#include <SDL_stdinc.h>
#include <gtest/gtest.h>
#include <stb_image_write.h>

#include <array>
#include <cstdlib>

namespace creator::testing {
namespace {

/// Draws in this process. The camera looks straight down from 10 m, and sees 20 m each way, with +Z up the picture.
class RendererTest : public ::testing::Test {
protected:
    struct Screen {
        VirtualDisplay display;
        std::unique_ptr<player::Window> window;
        std::optional<player::Renderer> renderer;
    };

    static void SetUpTestSuite()
    {
        if (Process({"sh", "-c", "command -v Xvfb"}).finish().status != 0) {
            return;
        }
        screen = std::make_unique<Screen>();
        const char* outer = std::getenv("DISPLAY");
        const std::string outer_display = outer != nullptr ? outer : "";
        SDL_setenv("DISPLAY", screen->display.name().c_str(), 1);
        Diagnostics problems;
        screen->window = player::Window::open({.size = glm::ivec2(320)}, problems);
        SDL_setenv("DISPLAY", outer_display.c_str(), 1);
        ASSERT_NE(screen->window, nullptr);
        screen->renderer.emplace();
    }
    static void TearDownTestSuite() { screen.reset(); }

    void SetUp() override
    {
        if (!screen) {
            GTEST_SKIP() << "these tests need Xvfb";
        }
        register_visuals(world);
        project = Project::open(folder.path(), diagnostics);
        attach_project(world, project);
        world.set_local_transform(camera, {{0, 10, 0}, from_angles({90, 0, 0})});
        *world.add<Camera>(camera) = {.field_of_view = 90, .background = {0, 0, 0, 1}};
    }

    Shape& add_floor()
    {
        return *world.add<Shape>(floor) = {.kind = ShapeKind::Plane, .size = Vec3(20), .color = Vec4(1)};
    }

    /// Four squares: `first` and green above, blue and yellow below.
    void save_texture(std::array<std::uint8_t, 3> first)
    {
        const std::array<std::array<std::uint8_t, 3>, 4> colors = {first, {0, 255, 0}, {0, 0, 255}, {255, 255, 0}};
        std::array<std::array<std::uint8_t, 3>, 256> pixels{};
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            pixels[i] = colors[(i / 128 * 2) + (i % 16 / 8)];
        }
        const std::filesystem::path file = folder.path() / "Squares.png";
        stbi_flip_vertically_on_write(0);
        stbi_write_png(file.string().c_str(), 16, 16, 3, pixels.data(), 16 * 3);
        project->refresh(std::vector{file}, diagnostics);
    }

    Picture draw()
    {
        const std::filesystem::path file = pictures.path() / "picture.png";
        screen->window->begin_frame();
        screen->renderer->draw(world, screen->window->pixel_size(), {.antialias = false});
        screen->window->end_frame(file, diagnostics);
        return Picture(file);
    }

    static Vec3 on_ground(const Picture& picture, float x, float z)
    {
        return picture.at(0.5F + (x / 20), 0.5F - (z / 20));
    }
    /// The initials of the channels that are bright there.
    static std::string hue(const Picture& picture, float x, float z)
    {
        const Vec3 color = on_ground(picture, x, z);
        return std::string(color.r > 0.5F ? "r" : "") + (color.g > 0.5F ? "g" : "") + (color.b > 0.5F ? "b" : "");
    }

    static inline std::unique_ptr<Screen> screen;
    TempFolder folder;
    TempFolder pictures;
    Diagnostics diagnostics;
    std::shared_ptr<Project> project;
    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    World world{{.log = log}};
    EntityRef camera = world.create();
    EntityRef floor = world.create();
};

TEST_F(RendererTest, OneFloorIsLitByEachOfEightyOneTorches)
{
    add_floor();
    *world.add<Light>(world.create()) = {.intensity = 0, .ambient = Vec4(0.0F)};
    std::vector<Vec3> places;
    for (int x = -8; x <= 8; x += 2) {
        for (int z = -8; z <= 8; z += 2) {
            const EntityRef torch = world.create();
            world.set_world_position(torch, places.emplace_back(x, 0.2F, z));
            *world.add<Light>(torch) = {.kind = LightKind::Point, .color = {x < z, x >= z, 0, 1}, .range = 1};
        }
    }
    const Picture picture = draw();
    for (const Vec3 place : places) {
        EXPECT_EQ(hue(picture, place.x, place.z), place.x < place.z ? "r" : "g") << place.x << ", " << place.z;
        EXPECT_EQ(on_ground(picture, place.x + 1, place.z + 1), Vec3(0.0F));
    }
}

TEST_F(RendererTest, ATextureIsFittedTiledShiftedAndReloaded)
{
    save_texture({255, 0, 0});
    Shape& shape = add_floor();
    shape.texture = "Squares";
    const auto corners = [&](float x, float z, float side) {
        const Picture picture = draw();
        return hue(picture, x, z) + ' ' + hue(picture, x + side, z) + ' ' + hue(picture, x, z - side);
    };
    EXPECT_EQ(corners(-5, 5, 10), "r g b");
    shape.tiling = {2, 2};
    EXPECT_EQ(corners(2.5F, -2.5F, 5), "r g b");
    shape.tiling = {1, 1};
    shape.tile_size = 4;
    EXPECT_EQ(corners(-1, 1, 2), "r g b");
    shape.texture_offset.x = 0.5F;
    EXPECT_EQ(corners(-1, 1, 2), "g r rg");
    save_texture({255, 0, 255});
    EXPECT_EQ(corners(-1, 1, 2), "g rb rg");
    EXPECT_TRUE(log->reports.empty());
}

TEST_F(RendererTest, ATexturesAlphaFadesOnlyAShapeThatIsSeeThrough)
{
    const std::array<std::uint8_t, 4> faint_white = {255, 255, 255, 64};
    const std::filesystem::path file = folder.path() / "Faint.png";
    stbi_write_png(file.string().c_str(), 1, 1, 4, faint_white.data(), 4);
    project->refresh(std::vector{file}, diagnostics);
    Shape& shape = add_floor();
    shape.texture = "Faint";
    shape.glow = 1;
    const float solid = on_ground(draw(), 0, 0).r;
    EXPECT_GT(solid, 0.9F);
    shape.color.a = 0.8F;
    EXPECT_NEAR(on_ground(draw(), 0, 0).r, solid * 0.8F * 0.25F, 0.02F);
}

TEST_F(RendererTest, ATextureStandsUprightOnTheSideOfEachShape)
{
    save_texture({255, 0, 0});
    world.set_local_transform(camera, {{0, 0, -14}});
    Shape& shape = *world.add<Shape>(floor) = {.size = Vec3(8), .color = Vec4(1), .glow = 1, .texture = "Squares"};
    for (const ShapeKind kind : {ShapeKind::Box, ShapeKind::Sphere, ShapeKind::Capsule, ShapeKind::Cone}) {
        shape.kind = kind;
        const Picture picture = draw();
        EXPECT_EQ(hue(picture, -0.6F, 1) + hue(picture, 0.6F, 1) + hue(picture, -0.6F, -1), "rgb") << int(kind);
    }
}

TEST_F(RendererTest, AMissingOrBrokenTextureWarnsOnceAndShowsSquares)
{
    project->refresh(std::vector{folder.write("Broken.png", "no image")}, diagnostics);
    Shape& shape = add_floor();
    for (const char* name : {"Lost", "Broken"}) {
        shape.texture = name;
        log->reports.clear();
        draw();
        const Picture picture = draw();
        EXPECT_EQ(hue(picture, -7.5F, 7.5F) + ' ' + hue(picture, -2.5F, 7.5F), "rb rgb");
        EXPECT_EQ(log->reports.size(), 1);
    }
    EXPECT_EQ(world.error_count(), 0);
}

TEST_F(RendererTest, AnHdrTextureIsDrawnAndADdsOneSaysHowToConvertIt)
{
    const std::string green = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x01\x80\x01\x81";
    project->refresh(std::vector{folder.write("Sky.hdr", green), folder.write("Wall.dds", "DDS |")}, diagnostics);
    Shape& shape = add_floor();
    shape.texture = "Sky";
    EXPECT_EQ(hue(draw(), 0, 0), "g");
    shape.texture = "Wall";
    draw();
    EXPECT_THAT(log->reports, ::testing::ElementsAre(::testing::HasSubstr("mogrify -format png")));
}

TEST_F(RendererTest, ShapesAndTheCameraAreDrawnBetweenFrames)
{
    *world.add<Shape>(floor) = {.kind = ShapeKind::Plane, .color = {1, 0, 0, 1}, .glow = 1};
    world.add_system("Game", Slot::AfterUpdate, 0, [&](World&, float) {
        world.set_local_position(floor, {8, 0, 0});
        world.set_local_position(camera, {0, 10, -4});
    });
    MotionHistory::of(world).set_fraction(0.5F);
    world.step(0.15);
    EXPECT_EQ(hue(draw(), 4, 2), "r");
    MotionHistory::of(world).set_fraction(1);
    EXPECT_EQ(hue(draw(), 8, 4), "r");
}

} // namespace
} // namespace creator::testing
