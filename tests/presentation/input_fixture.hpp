#pragma once

#include "support/files.hpp"
#include "support/recording_log.hpp"

#include <creator/input_actions.hpp>
#include <creator/project.hpp>
#include <creator/visuals.hpp>

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace creator::testing {

inline constexpr std::string_view hero_map = R"(actions:
  Jump: [Space, Pad.A]
  Fire: [Pad.RightTrigger, Mouse.Wheel-]
  Lean: [q/e, Pad.RightX * -1]
  Move: [WASD, Pad.LeftXY]
  Look: Mouse.XY * 0.5 -0.25
)";

/// A world on a project that has `hero_map`, in which each frame is looked at.
class ActionsWorld {
public:
    explicit ActionsWorld(const TempFolder& folder)
    {
        Diagnostics diagnostics;
        project = Project::open(folder.path(), diagnostics, {presentation_module()});
        register_player_input(world);
        attach_project(world, project);
        world.add_system("Look", Slot::AfterUpdate, 0, [this](World&, float) { seen_ = look_ ? look_() : ""; });
    }

    /// Plays a frame, and gives what `look` says in it.
    std::string step(std::function<std::string()> look = {})
    {
        look_ = std::move(look);
        world.step(0.01);
        return seen_;
    }

    /// Down, pressed and released, with a dash for each that is not so, and the value.
    std::string describe(ActionName name, unsigned gamepad = 0)
    {
        const ActionState state = actions.read(name, gamepad);
        return fmt::format("{}{}{} {:.3} {:.3}", state.is_down ? 'd' : '-', state.was_pressed ? 'p' : '-',
                           state.was_released ? 'r' : '-', state.value.x, state.value.y);
    }

    std::string step(const char* action, unsigned gamepad = 0)
    {
        return step([=, this] { return describe(action, gamepad); });
    }

    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    std::shared_ptr<Project> project;
    World world{{.log = log}};
    Input& input = Input::of(world);
    InputActions& actions = InputActions::of(world);

private:
    std::function<std::string()> look_;
    std::string seen_;
};

struct HeroFolder {
    HeroFolder() { folder.write("Hero.inputmap", hero_map); }

    TempFolder folder;
};

class ActionsTest : public ::testing::Test, public HeroFolder, public ActionsWorld {
protected:
    ActionsTest() : ActionsWorld(folder) {}

    /// Writes a file, and has the project take it in.
    void save(const std::string& name, std::string_view text)
    {
        const std::array changed{folder.write(name, text)};
        Diagnostics diagnostics;
        project->refresh(changed, diagnostics);
        world.report(diagnostics);
        step();
    }
};

} // namespace creator::testing
