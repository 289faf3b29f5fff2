#include "support/files.hpp"

#include <creator/project.hpp>

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

using ::testing::HasSubstr;

class Settings : public ::testing::Test {
protected:
    std::shared_ptr<Project> open(std::string_view text)
    {
        folder.write(settings_file_name, text);
        diagnostics = {};
        return Project::open(folder.path(), diagnostics, modules);
    }

    std::string problem_with(std::string_view text)
    {
        const bool opened = open(text) != nullptr;
        EXPECT_NE(opened, diagnostics.has_errors());
        return diagnostics.size() == 1 ? to_string(diagnostics[0]) : std::to_string(diagnostics.size());
    }

    TempFolder folder;
    Diagnostics diagnostics;
    Modules modules{{.name = "water", .settings = {{{"level", FieldType::Float}, 1.0F}, {{"tide", FieldType::Bool}}}},
                    {.name = "boats", .needs = {"water"}}};
};

TEST_F(Settings, HaveDefaultsWithoutAFileAndInAnEmptyOne)
{
    const ProjectSettings absent = Project::open(folder.path() / ".", diagnostics, modules)->settings();
    EXPECT_EQ(absent.name, folder.path().filename().string());
    EXPECT_EQ(absent.title, absent.name);
    EXPECT_EQ(absent.window_size, glm::ivec2(1280, 720));
    EXPECT_EQ(absent.fixed_step, 0.02);
    EXPECT_EQ(absent.get("water.level"), Value(1.0F));
    EXPECT_EQ(absent.get("water.tide"), Value());
    for (const char* text : {"", "# nothing\n", "window: ~\ntitle:\n"}) {
        const std::shared_ptr<Project> project = open(text);
        ASSERT_TRUE(project && diagnostics.empty()) << text;
        EXPECT_EQ(project->settings().values, absent.values);
    }
}

TEST_F(Settings, AreReadWithThoseOfModules)
{
    const auto project = open("name: Caves\nfirstScene: Menu\nfixedStep: 0.01\nwindow: {width: 640}\n"
                              "modules: {boats: false}\nwater: {level: 2.5}\n");
    ASSERT_TRUE(project && diagnostics.empty());
    const ProjectSettings settings = project->settings();
    EXPECT_EQ(settings.title, "Caves");
    EXPECT_EQ(settings.first_scene, "Menu");
    EXPECT_EQ(settings.fixed_step, 0.01);
    EXPECT_EQ(settings.window_size, glm::ivec2(640, 720));
    EXPECT_EQ(settings.get("water.level"), Value(2.5F));
    ASSERT_EQ(project->modules().size(), 1U);
    EXPECT_EQ(project->modules()[0].name, "water");
}

TEST_F(Settings, MistakesAreLocated)
{
    EXPECT_THAT(problem_with("title: A\nfixedStep: 0\n"), HasSubstr("project.settings:2:12: error"));
    EXPECT_THAT(problem_with("window:\n  width: wide\n"), HasSubstr("project.settings:2:10: error"));
    EXPECT_THAT(problem_with("window: 800x600\n"), HasSubstr("width, height"));
    EXPECT_THAT(problem_with("modules: [water]\n"), HasSubstr("project.settings:1:10: error"));
    EXPECT_THAT(problem_with("name: ../other\n"), HasSubstr("project.settings:1:7: error"));
    EXPECT_THAT(problem_with("- a\n"), HasSubstr("project.settings:1:1: error"));
    EXPECT_THAT(problem_with("modules: {water: false}\n"), HasSubstr("but boats needs it"));
    EXPECT_THAT(problem_with("modules: {baots: false}\n"), HasSubstr("did you mean 'boats'?"));
    EXPECT_THAT(problem_with("vsync: true\n"), HasSubstr("warning: nothing reads the key 'vsync'"));
}

TEST_F(Settings, FollowSavesThatHaveNoMistake)
{
    const auto project = open("fixedStep: 0.1\n");
    for (const char* text : {"fixedStep: 0.5\n", "fixedStep: soon\n"}) {
        project->refresh(std::vector{folder.write(settings_file_name, text)}, diagnostics);
        EXPECT_EQ(project->settings().fixed_step, 0.5);
    }
    EXPECT_EQ(diagnostics.error_count(), 1U);
}

} // namespace
} // namespace creator::testing
