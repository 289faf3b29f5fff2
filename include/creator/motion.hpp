#pragma once

// Drawing between two frames, for a display that is faster than the game. None of this is the game's state.

#include <creator/overlay.hpp>
#include <creator/visuals.hpp>

#include <functional>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

namespace creator {

class Animator;

/// How a world looked before its last frame. It keeps nothing, and costs nothing, while the fraction stays 1.
class MotionHistory {
public:
    [[nodiscard]] static MotionHistory& of(World& world);

    /// Where pictures lie from now on: 0 is the frame before the last, and 1 the last. Call it between frames.
    void set_fraction(float fraction);

    /// The entity and its descendants were put where they are in this frame, and did not travel there.
    void mark_teleported(EntityRef entity);
    /// Has each such mark passed on, whether or not pictures lie between frames.
    void on_teleported(std::function<void(EntityRef)> listener) { listeners_.push_back(std::move(listener)); }
    /// For physics: code moved a body that moves by itself this many metres. That counts as a teleport, unless the
    /// body moved about as far in the frame before, as one does that is steered by such writes.
    void mark_placed(EntityRef entity, float distance);

private:
    friend class Moment;

    struct Place {
        EntityRef entity;
        EntityRef parent;
        Transform local;
        /// How far it had moved in the frame before, in its parent's space.
        float stride = 0;
        /// The `round_` that it is from.
        std::uint64_t round = 0;
        bool teleported = false;
        float placed = 0;
    };
    struct Pose {
        EntityRef entity;
        /// Null if it has not been remembered yet.
        const void* model = nullptr;
        std::vector<Mat4> matrices;
        int unseen_frames = 0;
    };

    void remember();
    void remember_places();
    void remember_poses();
    [[nodiscard]] bool is_current() const;
    /// Null for an entity that was not active then.
    [[nodiscard]] Place* place_of(EntityRef entity);

    World* world_ = nullptr;
    float fraction_ = 1;
    int frames_to_remember_ = 0;
    /// Counts frames, remembered or not.
    std::uint64_t round_ = 1;
    std::uint64_t frame_ = 0;
    std::uint32_t scene_ = 0;
    /// By entity index.
    std::vector<Place> places_;
    /// Those that were drawn.
    std::unordered_map<const Animator*, Pose> poses_;
    EntityRef camera_;
    float field_of_view_ = 0;
    /// Those that lasted one frame.
    std::vector<DebugLine> lines_;
    /// Those that were in the world.
    std::vector<ScreenItem> items_;
    bool has_system_ = false;
    std::vector<std::function<void(EntityRef)>> listeners_;
};

/// A world as one picture shows it. What is new, newly active, reparented or teleported, and everything after a scene
/// switch or a restore, is as in the last frame. Keep one for all pictures, since it reuses its memory.
class Moment {
public:
    /// At the fraction of the world's `MotionHistory`, or else the last frame exactly. Its answers are valid until
    /// the next call, or until the world changes.
    void begin(World& world, bool between_frames = true);

    /// These are in world space.
    [[nodiscard]] Mat4 matrix(EntityRef entity);
    [[nodiscard]] Vec3 position(EntityRef entity) { return matrix(entity)[3]; }
    [[nodiscard]] Quat rotation(EntityRef entity);
    /// Empty unless the entity has a camera.
    [[nodiscard]] std::optional<View> view(EntityRef camera);
    /// In place of `Animator::skinning_matrices`. Valid until the next call.
    [[nodiscard]] std::span<const Mat4> skinning_matrices(Animator& animator);
    /// With the lines, and the items over points of the world, that scripts draw anew in each frame.
    [[nodiscard]] const Overlay& overlay();

private:
    struct Blend {
        Mat4 matrix{1.0F};
        Quat local_rotation{1.0F, 0.0F, 0.0F, 0.0F};
        std::uint64_t picture = 0;
        /// Whether it differs from the last frame. If not, the two above are not set.
        bool moved = false;
        /// Whether it or an ancestor has no way from the frame before.
        bool cut = false;
    };

    const Blend& blend_of(EntityRef entity);
    [[nodiscard]] Blend blend_below(EntityRef entity, EntityRef parent, const Blend& above) const;
    [[nodiscard]] bool has_jumped(const MotionHistory::Place& before, Vec3 position) const;

    World* world_ = nullptr;
    MotionHistory* history_ = nullptr;
    float fraction_ = 1;
    /// The metres that anything may plausibly cover from rest in the last frame.
    float reach_ = 0;
    std::uint64_t picture_ = 0;
    /// By entity index.
    std::vector<Blend> blends_;
    std::vector<EntityRef> chain_;
    std::vector<Mat4> pose_;
    Overlay overlay_;
    bool has_overlay_ = false;
};

} // namespace creator
