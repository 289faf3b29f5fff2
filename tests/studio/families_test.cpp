#include "editing/fixture.hpp"
#include "studio/panels/shell.hpp"

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

class ModuleFamilies : public ::testing::Test {
protected:
    studio::Shell& open_with(Modules modules)
    {
        Diagnostics diagnostics;
        const std::shared_ptr<Project> project = Project::open(folder.path(), diagnostics, std::move(modules));
        const auto make_world = [project](const WorldOptions& options) {
            auto world = std::make_shared<World>(options);
            attach_project(*world, project);
            return world;
        };
        const auto open_source = [this](const SourceLocation& where) { shown_files.push_back(where.file); };
        return shell.emplace(
            StudioOptions{.project = project, .make_world = make_world, .open_source = open_source, .log = log});
    }

    [[nodiscard]] std::vector<std::string> new_extensions() const
    {
        std::vector<std::string> extensions;
        for (const studio::AssetTemplate& kind : shell->families.templates()) {
            extensions.push_back(kind.extension);
        }
        return extensions;
    }

    TempFolder folder;
    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    std::vector<std::string> shown_files;
    std::optional<studio::Shell> shell;
};

TEST_F(ModuleFamilies, OnlyThoseOfTheProjectsModulesAreActive)
{
    using ::testing::ElementsAre;
    Modules modules = default_modules();
    open_with(modules);
    EXPECT_THAT(new_extensions(),
                ElementsAre(".creator", ".prefab", ".xml", ".bt", ".blackboard", ".json", ".inputmap"));
    std::erase_if(modules, [](const Module& listed) { return listed.name == "ai"; });
    open_with(modules);
    EXPECT_THAT(new_extensions(), ElementsAre(".creator", ".prefab", ".json", ".inputmap"));
}

TEST_F(ModuleFamilies, AKindWithoutAnEditorIsShownAsText)
{
    const AssetKind outline{.name = "outline",
                            .extensions = ".outline",
                            .check = [](const TextFile&, const CheckScope&, Diagnostics&) { return DataNode::map(); },
                            .format = [](const TextFile& text, Diagnostics&) { return std::optional(text.text); }};
    folder.write("Act.outline", "{ [ no YAML\n");
    open_with({{.name = "story", .asset_kinds = {outline}}});
    const std::filesystem::path file = folder.path() / "Act.outline";
    EXPECT_TRUE(shell->open(file));
    EXPECT_THAT(shown_files, ::testing::ElementsAre(file.string()));
    EXPECT_TRUE(shell->tabs.empty());

    EXPECT_FALSE(shell->open(folder.path() / "Guard.bt"));
    EXPECT_THAT(log->reports, ::testing::ElementsAre(::testing::HasSubstr("a settings file or an outline")));
}

} // namespace
} // namespace creator::testing
