#pragma once

#include "editing/console.hpp"
#include "editing/documents.hpp"
#include "editing/recovery.hpp"
#include "editing/scene_edits.hpp"

#include <creator/studio.hpp>
#include <creator/world.hpp>

namespace creator::studio {

class LinkEdits;
class Rewind;

/// All that the studio works on, with no drawing: documents, worlds, play and the selection.
class Workspace {
public:
    /// Uses the options' `project`, `make_world`, `log` and `rewind_bytes`.
    explicit Workspace(const StudioOptions& options);
    ~Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    [[nodiscard]] Project& project() const { return *project_; }
    [[nodiscard]] Console& console() const { return *console_; }
    [[nodiscard]] Documents& documents() { return documents_; }
    [[nodiscard]] Recovery& recovery() { return recovery_; }

    /// Call it once a frame. The edited world follows its document, or the playing world steps.
    void update(double seconds);

    // The edited scene

    /// Stops playing and edits this scene or prefab. False, after reporting why, if it cannot be read.
    bool open_scene(const std::filesystem::path& file);
    /// The same for a file that holds the same entities, which stay selected.
    bool go_on_in(const std::filesystem::path& file);
    void close_scene();
    /// Grows whenever other entities come to be edited.
    [[nodiscard]] std::uint64_t scenes_opened() const { return scenes_opened_; }
    [[nodiscard]] EditedScene& scene() const { return *scene_; }
    /// Changes the edited scene or, while playing, the playing world alone.
    [[nodiscard]] SceneEdits& edits() const;
    /// The edits of the edited scene, with the commands for its instances.
    [[nodiscard]] LinkEdits& links() const { return *edits_; }
    /// The scene or prefab that is being edited, or null.
    [[nodiscard]] OpenAsset* scene_asset() const;
    /// Where that document holds a component of `world()`. Nothing if it was not built from there.
    [[nodiscard]] std::optional<DataPath> record_of(ComponentRef component) const;
    /// What `follower` changes is part of the same step.
    void on_text_stored(RecordFollower follower) { record_followers_.push_back(std::move(follower)); }

    /// As those of `Documents`, but the scene that a step belongs to is opened, and the world follows at once.
    OpenAsset* undo();
    OpenAsset* redo();

    // Worlds

    /// The playing world, else the dormant one that shows the edited scene.
    [[nodiscard]] World& world() const;
    /// Changes whenever `world()` is replaced or restored, or any of it is built again, which may make handles into it
    /// worthless.
    [[nodiscard]] std::uint64_t world_serial() const;
    /// Whether the saved scripts fail to build.
    [[nodiscard]] bool has_script_errors() const;
    /// Live entities of `world()`, in the order chosen. The selection follows them across edits, play and stop.
    [[nodiscard]] std::vector<EntityRef> selected() const;
    /// The last of those, which the inspector shows. Null if there is none.
    [[nodiscard]] EntityRef selection() const;
    void select(EntityRef entity);
    void select_all(std::span<const EntityRef> entities);
    /// Adds an entity to the selection, or takes it out.
    void toggle_selected(EntityRef entity);
    /// Names an entity of the edited scene across edits, play and stop. 0 for any other entity.
    [[nodiscard]] std::uint64_t key_of(EntityRef entity) const;
    /// The entity of `world()` with that key, or null.
    [[nodiscard]] EntityRef find(std::uint64_t key) const;

    // Playing

    /// Plays the edited scene, unsaved edits included, in a new world. Refused, saying so, if scripts do not build.
    void play();
    /// Ends that world. Call it outside `update`.
    void stop();
    [[nodiscard]] bool is_playing() const { return playing_ != nullptr; }
    /// During a step, it takes effect when the frame ends.
    void set_paused(bool paused) { paused_ = paused && is_playing(); }
    [[nodiscard]] bool is_paused() const { return paused_; }
    /// Pauses, playing first if need be, and has the next `update` play one frame.
    void step();
    /// Multiplies the time that the game is given, whatever its scripts do with theirs.
    void set_speed(float speed);
    [[nodiscard]] float speed() const { return speed_; }
    /// For any change of the playing world but those of `edits`, so that it comes again in a replay.
    void change_game(GameChange change);
    /// Has `listener` called before the first frame of a play, after each, and after a restore. It must live as long as
    /// this is updated.
    void on_frame(std::function<void()> listener) { listeners_.push_back(std::move(listener)); }

    // Going back in time

    /// Null unless it is playing.
    [[nodiscard]] Rewind* rewind() const;
    /// Pauses, and has the next updates take the game there. Going on then plays the recorded frames, and pauses after
    /// the last.
    void rewind_to(std::uint64_t frame);
    void rewind_by(std::int64_t frames);
    /// Whether the next frame is a recorded one, so that the user's input is not the game's.
    [[nodiscard]] bool is_rewound() const;
    /// For listeners: whether the frame was played only to reach another.
    [[nodiscard]] bool is_seeking() const { return is_seeking_; }
    /// Forgets the later frames, and plays on with the user's input.
    void go_live();
    [[nodiscard]] std::uint64_t takeovers() const { return takeovers_; }

private:
    void tell_listeners() const;
    OpenAsset* follow_step(OpenAsset* changed);
    void play_for(double seconds);
    void seek_for_a_while();
    void step_game();
    /// False if that stopped the game.
    bool run_guarded(const std::function<void()>& work);
    void hold_sound(bool is_held) const;
    void warn_of_unsaved_assets();
    void withdraw_mended_errors();

    std::shared_ptr<Project> project_;
    WorldFactory make_world_;
    std::shared_ptr<Console> console_;
    Documents documents_;
    Recovery recovery_;
    std::unique_ptr<EditedScene> scene_;
    std::vector<RecordFollower> record_followers_;
    std::unique_ptr<LinkEdits> edits_;
    struct Game;
    std::unique_ptr<Game> playing_;
    std::vector<std::function<void()>> listeners_;
    std::vector<std::uint64_t> selected_keys_;
    /// The errors of the scripts' last build.
    Diagnostics script_errors_;
    std::size_t rewind_bytes_;
    std::uint64_t world_changes_ = 0;
    std::uint64_t scenes_opened_ = 0;
    std::uint64_t takeovers_ = 0;
    double since_file_check_ = 0;
    std::uint32_t script_generation_ = 0;
    float speed_ = 1;
    bool paused_ = false;
    bool step_due_ = false;
    bool is_seeking_ = false;
};

} // namespace creator::studio
