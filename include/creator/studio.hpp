#pragma once

// The studio's panels, for a host to draw in its own Dear ImGui frame. They use no window system and no graphics API.

#include <creator/overlay.hpp>
#include <creator/project.hpp>
#include <creator/visuals.hpp>
#include <creator/world.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace creator {

/// Makes a world with these options, with the project attached and the host's types, systems and scripts in it, but no
/// scene. The studio asks for one dormant world to edit in, and for a new world for each play.
using WorldFactory = std::function<std::shared_ptr<World>(const WorldOptions&)>;

/// What the viewport asks its host to show.
struct ViewportFrame {
    /// Where the picture goes, in ImGui's coordinates.
    Vec2 origin{0.0F};
    Vec2 size{0.0F};
    /// The editor's camera. Empty asks for the game's own, with its screen text.
    std::optional<View> view;
    /// To be highlighted.
    EntityRef selected;
    /// Marks for cameras and lights.
    std::span<const DebugLine> lines;
    /// Whether the game should get the user's keys, and their mouse.
    bool game_has_keyboard = false;
    bool game_has_mouse = false;
};

struct BoundingSphere {
    Vec3 center{0.0F};
    float radius = 0;
};

/// Only `project` and `make_world` are required.
struct StudioOptions {
    std::shared_ptr<Project> project;
    WorldFactory make_world;
    /// Renders the world and adds the picture to the current ImGui window, with `ImGui::Image`. The cursor is at
    /// `ViewportFrame::origin`. This is also the place to feed a playing world's `Input`.
    std::function<void(World&, const ViewportFrame&)> draw_viewport;
    /// The entity that a ray meets first. Empty: the one whose origin is nearest to the pointer.
    std::function<EntityRef(World&, const Ray&)> pick;
    /// Around what is drawn for a subtree, or for the scene if the entity is null. Empty: around entities' origins.
    std::function<std::optional<BoundingSphere>(World&, EntityRef)> bounds;
    /// Shows a file at a line, in a text editor. Empty: the studio shows the lines itself.
    std::function<void(const SourceLocation&)> open_source;
    /// Gets a copy of all that the console does.
    std::shared_ptr<Log> log;
    /// The memory that a play's snapshots and input may take, for the timeline. 0 turns that off.
    std::size_t rewind_bytes = std::size_t{512} << 20;
};

enum class StudioPanel : std::uint8_t {
    /// The menus and the play controls, in one row.
    Toolbar,
    Hierarchy,
    Inspector,
    Assets,
    Console,
    Viewport,
    /// A tab for each open tree, blackboard and controller.
    Editors,
    /// Takes the playing game back in time, in one row.
    Timeline,
};

/// An editor for one project. Call `update`, then either `draw` or `draw_panel`s, in each ImGui frame.
class Studio {
public:
    /// Throws std::invalid_argument if a required option is missing.
    explicit Studio(StudioOptions options);
    ~Studio();
    Studio(const Studio&) = delete;
    Studio& operator=(const Studio&) = delete;

    /// Gives the current ImGui context the studio's look. The panels work with any style.
    static void apply_theme();

    /// Opens an asset in its editor; leaving a scene with unsaved edits asks first. False, with an error in the
    /// console, if it cannot be read.
    bool open(const std::filesystem::path& file);

    /// Steps the world by `seconds` of real time, takes the keyboard shortcuts and draws any open question.
    void update(double seconds);
    /// Fills ImGui's main viewport with every panel, in the default layout.
    void draw();
    /// Fills the current ImGui window with one panel, for a layout of the host's own.
    void draw_panel(StudioPanel panel);

    /// The playing world, else the edited one. Playing and stopping replace it.
    [[nodiscard]] World& world() const;
    [[nodiscard]] EntityRef selection() const;
    void select(EntityRef entity);
    [[nodiscard]] bool is_playing() const;
    void play();
    void stop();
    /// Changes the playing world now, and again whenever the timeline passes this moment. A change that is made in
    /// any other way is missing from replays. `change` should hold only handles and values.
    void change_game(std::function<void(World&)> change);

    /// For a window's title: the project, the scene, and a star if anything is unsaved.
    [[nodiscard]] std::string title() const;
    /// Makes `should_close` true, once the user has said what to do with any unsaved work.
    void request_close();
    [[nodiscard]] bool should_close() const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace creator
