#pragma once

#include "support/files.hpp"
#include "support/recording_log.hpp"

#include <creator/behaviour.hpp>
#include <creator/project.hpp>
#include <creator/scripting.hpp>

#include <gmock/gmock.h>

#include <utility>

namespace creator::testing {

using Lines = std::vector<std::string>;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

inline std::filesystem::path test_assembly(const std::string& name)
{
    return std::filesystem::path(TEST_ASSEMBLIES) / (name + ".dll");
}

/// A world that runs the classes of scripts/.
struct ScriptedWorld {
    explicit ScriptedWorld(WorldOptions options = {}) : world(with_log(std::move(options))) {}

    ScriptHost& attach(ScriptOptions options = {})
    {
        if (options.host_assemblies.empty() && options.library.empty() && options.project.empty()) {
            options.assembly = test_assembly("TestScripts");
        }
        return ScriptHost::attach(world, std::move(options));
    }

    /// Makes an entity with these scripts, which wake at once.
    EntityRef spawn(const std::string& name, const Lines& scripts, EntityRef parent = {})
    {
        EntityTemplate entity{.name = name};
        for (const std::string& script : scripts) {
            entity.components.push_back({script, TypeKind::Script, true, DataNode::map()});
        }
        return world.instantiate(std::make_shared<Prefab>(Prefab{name, name + ".prefab", {entity}}),
                                 {.parent = parent});
    }

    /// Makes the world find its prefabs and scenes among these files.
    void use_files(const std::vector<std::pair<std::string, std::string>>& files)
    {
        for (const auto& [name, text] : files) {
            folder.write(name, text);
        }
        Diagnostics problems;
        set_prefab_source(world, Project::open(folder.path(), problems));
    }

    /// Plays frames, and gives the lines printed since the last call.
    Lines play(int frames = 1, double seconds = 1.0 / 60)
    {
        for (int i = 0; i < frames; ++i) {
            world.step(seconds);
        }
        return std::exchange(log->lines, {});
    }

    /// The diagnostics since the last call.
    Lines reports() const { return std::exchange(log->reports, {}); }

    WorldOptions with_log(WorldOptions options) const
    {
        options.log = log;
        return options;
    }

    TempFolder folder;
    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    World world;
};

/// Fails a test that leaves a diagnostic unread.
class ScriptTest : public ::testing::Test, public ScriptedWorld {
protected:
    void SetUp() override { scripts = &attach(); }
    void TearDown() override
    {
        world.end();
        EXPECT_THAT(reports(), IsEmpty());
    }

    /// What one script prints in its first frames.
    Lines run(const std::string& script, int frames = 1)
    {
        spawn("Subject", {script});
        return play(frames);
    }

    ScriptHost* scripts = nullptr;
};

} // namespace creator::testing
