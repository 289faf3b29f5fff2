#pragma once

#include "support/files.hpp"
#include "support/recording_log.hpp"

#include <creator/input.hpp>
#include <creator/project.hpp>
#include <creator/ui.hpp>
#include <creator/ui_drawing.hpp>
#include <creator/visuals.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace creator {

inline void PrintTo(const UIRect& rect, std::ostream* out)
{
    *out << fmt::format("({}, {}, {}, {})", rect.x, rect.y, rect.width, rect.height);
}

namespace testing {

/// A world with the UI, whose screen has a pixel to each unit.
struct Stage : ::testing::Test {
    static Modules modules() { return {presentation_module(), ui_module()}; }

    /// Opens a scene of these entities, after the project's other files are written. It plays no frame.
    void open(const std::string& entities)
    {
        folder.write("Main.creator", "m_Entities:\n  - {m_name: Main}\n" + entities);
        Diagnostics diagnostics;
        project = Project::open(folder.path(), diagnostics, modules());
        attach_project(world, project);
        world.open_scene(project->load_scene("Main", diagnostics));
        world.report(diagnostics);
        input().set_screen_size({1920, 1080});
    }

    /// A line of a scene. `parent` and `index` count from 1.
    static std::string entity(int index, std::string_view name, int parent, std::string_view components)
    {
        return fmt::format("  - {{m_name: {}, m_index: {}, m_instanceID: {}, m_parentIndex: {}, m_components: [{}]}}\n",
                           name, index, index, parent, components);
    }

    /// A RectTransform's record, from the top left corner.
    static std::string box(float x, float y, float width, float height)
    {
        return fmt::format("{{RectTransformComponent: 0, m_place: TopLeft, m_anchoredPosition: {{x: {}, y: {}}}, "
                           "m_sizeDelta: {{x: {}, y: {}}}}}, ",
                           x, y, width, height);
    }

    Input& input() { return Input::of(world); }
    UIRect rect(std::string_view name) { return ui_placement(world, world.find(name)).value().rect; }
    std::string focus() { return std::string(world.name(ui_focus(world))); }
    std::uint64_t layouts() { return ui_module().counters(world).front().value; }

    template <class T>
    T& get(std::string_view name)
    {
        return *world.get<T>(world.find(name));
    }

    void step(int frames = 1)
    {
        for (int frame = 0; frame < frames; ++frame) {
            world.step(1.0 / 60);
            for (const UIEvent& event : ui_events(world)) {
                if (event.kind != UIEvent::Kind::Focused) {
                    told += fmt::format("{}{} ", event.kind == UIEvent::Kind::Submitted ? "!" : "",
                                        world.name(event.control));
                }
            }
        }
    }

    /// Gives whether the UI took it.
    bool tap(Button button)
    {
        input().set(button, true);
        step();
        const bool is_taken = input().is_taken(button);
        input().set(button, false);
        step();
        return is_taken;
    }

    bool click(Vec2 pixel)
    {
        input().move_mouse(pixel);
        return tap(MouseButton::Left);
    }

    std::vector<UIQuad> quads()
    {
        std::vector<UIQuad> all;
        for (const UIDrawList& list : ui_draw_lists(world)) {
            all.insert(all.end(), list.quads.begin(), list.quads.end());
        }
        return all;
    }

    TempFolder folder;
    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    std::shared_ptr<Project> project;
    World world{{.log = log}};
    /// The names of the controls that were clicked or changed, and with "!" submitted.
    std::string told;
};

} // namespace testing
} // namespace creator
