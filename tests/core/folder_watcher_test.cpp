#include "core/folder_walk.hpp"
#include "core/platform/folder_poller.hpp"
#include "core/platform/folder_watcher.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <semaphore>

namespace creator::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

class Watching : public ::testing::Test {
protected:
    static constexpr std::chrono::seconds patience{30};

    [[nodiscard]] std::filesystem::path inside(const char* name) const { return project.path() / name; }
    [[nodiscard]] std::filesystem::path outside(const char* name) const { return elsewhere.path() / name; }

    /// Passes over other paths, such as an editor's temporary files.
    bool lists(const char* name)
    {
        for (auto paths = watcher->take_changes(patience); !paths.empty(); paths = watcher->take_changes(patience)) {
            if (std::ranges::count(paths, inside(name)) != 0) {
                return true;
            }
        }
        return false;
    }

    TempFolder project;
    TempFolder elsewhere;
    std::optional<platform::FolderWatcher> watcher;
};

TEST_F(Watching, ALinkedFileIsFollowedHoweverItIsSaved)
{
    std::filesystem::create_symlink(elsewhere.write("Hero.cs", "1"), inside("Link.cs"));
    std::filesystem::create_hard_link(elsewhere.write("Hard.cs", "1"), inside("Hard.cs"));
    watcher.emplace(project.path());
    elsewhere.write("Hero.cs", "renamed into place");
    EXPECT_TRUE(lists("Link.cs"));
    std::ofstream(outside("Hero.cs")) << "in place";
    EXPECT_TRUE(lists("Link.cs"));
    std::filesystem::remove(outside("Hero.cs"));
    EXPECT_TRUE(lists("Link.cs"));
    elsewhere.write("Hero.cs", "back");
    EXPECT_TRUE(lists("Link.cs"));
    std::ofstream(outside("Hard.cs")) << "in place";
    EXPECT_TRUE(lists("Hard.cs"));
}

TEST_F(Watching, ALinkIsListedTogetherWithItsTargetInTheProject)
{
    std::filesystem::create_symlink(project.write("Lamp.prefab", "1"), inside("Link.prefab"));
    watcher.emplace(project.path());
    std::ofstream(inside("Lamp.prefab")) << "22";
    EXPECT_THAT(watcher->take_changes(), ElementsAre(inside("Lamp.prefab"), inside("Link.prefab")));
}

TEST_F(Watching, ALinkedFolderIsFollowedFromWhenItComesUntilItGoes)
{
    watcher.emplace(project.path());
    std::filesystem::create_directory_symlink(outside("Common"), inside("Shared"));
    EXPECT_TRUE(lists("Shared"));
    elsewhere.write("Common/Deep/Hero.cs", "1");
    EXPECT_TRUE(lists("Shared/Deep/Hero.cs"));
    elsewhere.write("Common/Deep/Hero.cs", "22");
    EXPECT_TRUE(lists("Shared/Deep/Hero.cs"));
    std::filesystem::remove(inside("Shared"));
    EXPECT_TRUE(lists("Shared/Deep/Hero.cs"));
    elsewhere.write("Common/Deep/Hero.cs", "333");
    EXPECT_THAT(watcher->take_changes(), ElementsAre());
}

TEST_F(Watching, AWalkMeetsEachFileOnceWhereverLinksLead)
{
    project.write("Scripts/Own.cs", "");
    elsewhere.write("Common/Hero.cs", "");
    for (const auto& [link, target] : {std::pair(inside("Shared"), outside("Common")),
                                       {inside("Again"), outside("Common")},
                                       {inside("Alias"), inside("Scripts")},
                                       {inside("Above"), project.path().parent_path()},
                                       {outside("Common/Loop"), outside("Common")}}) {
        std::filesystem::create_directory_symlink(target, link);
    }
    std::vector<std::string> files;
    walk_folder(project.path(), project.path(), [&](const std::filesystem::directory_entry& entry) {
        if (!entry.is_directory()) {
            files.push_back(entry.path().filename());
        }
    });
    EXPECT_THAT(files, UnorderedElementsAre("Own.cs", "Hero.cs"));
}

TEST_F(Watching, PollingFindsSavesAdditionsAndDeletionsWithoutEvents)
{
    platform::FileStamps known;
    for (const char* name : {"Saved.cs", "Deleted.cs", "Same.cs"}) {
        const std::filesystem::path file = project.write(name, "1");
        known[file] = platform::stamp_of(file);
    }
    project.write("Saved.cs", "22");
    project.write("New/Added.cs", "1");
    project.write(".creator/Skipped.cs", "1");
    std::filesystem::remove(inside("Deleted.cs"));

    std::counting_semaphore<> news(0);
    platform::FolderPoller poller(project.path(), [&] { news.release(); });
    poller.poll_everything(known);
    ASSERT_TRUE(news.try_acquire_for(patience));
    EXPECT_THAT(poller.take(), ElementsAre(inside("Deleted.cs"), inside("New/Added.cs"), inside("Saved.cs")));
}

} // namespace
} // namespace creator::testing
