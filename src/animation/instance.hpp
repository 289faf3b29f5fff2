#pragma once

#include "animation/program.hpp"

#include <creator/animator.hpp>

#include <bit>
#include <memory>
#include <memory_resource>
#include <optional>
#include <vector>

namespace creator::detail {

class AnimatorStore;

/// Events of one clip that are not delivered yet, counted over all passes. They run backward if `next` is the greater.
struct EventRun {
    std::int64_t next = 0;
    std::int64_t end = 0;
    std::int32_t clip = -1;

    [[nodiscard]] bool empty() const { return next == end; }
};

/// Those of a clock's last step. There are two if a blend tree's lead changed at the end of a pass.
using EventRuns = std::array<EventRun, 2>;

struct LayerEvents {
    EventRuns current;
    EventRuns previous;

    [[nodiscard]] bool empty() const
    {
        return current[0].empty() && current[1].empty() && previous[0].empty() && previous[1].empty();
    }
};

/// A state's clock. Phases count passes through the clip: up from 0, or down from 1 in backward play.
struct Playback {
    /// Runs on past the ends even if the clip does not loop: `within_ends` clamps it.
    double phase = 0;
    /// Where the last step began, and the phase that it gained each second.
    double from = 0;
    double rate = 0;
    std::int32_t state = -1;
    /// Which of the state's clips gives this pass its events.
    std::uint8_t lead = 0;
    /// It has not moved yet, so an event at its start is still to come.
    bool fresh = true;
    /// The way that it last moved, or is about to.
    bool backward = false;
};

/// A `play` or `cross_fade` that waits for the next step.
struct StateRequest {
    std::int32_t state = -1;
    float seconds = 0;
    std::optional<float> progress;
};

/// What waits need to know of a state, since they may look only once it is over.
struct StateVisits {
    std::uint32_t entries = 0;
    /// How far the entry before the last had played when the last restarted it. Infinite if another state came between.
    float cut_at = 0;
    /// The progress of the last wait that the last entry ended, or -1, and the frame of that.
    float waited = -1;
    std::uint32_t waited_frame = 0;
};

struct LayerState {
    Playback current;
    /// It outlasts `fading` by one step, so that its last events can be delivered.
    Playback previous;
    double fade_elapsed = 0;
    float fade_length = 0;
    float weight = 1;
    /// How much of the layer the frozen pose fills: less than 1 if a state without a clip had a part in it.
    float frozen_share = 0;
    StateRequest request;
    std::int32_t transition_owner = -1;
    std::int32_t transition = -1;
    /// The behaviour, of the program's, that has had `Enter` and is due an `Exit`.
    std::int32_t entered = -1;
    /// The state that the layer started in, until behaviours have been told of it.
    std::int32_t untold_initial = -1;
    /// A state was entered since behaviours were last told.
    bool changed = false;
    bool fading = false;
    /// The fade starts from a stored pose, because it interrupted another.
    bool frozen = false;
    bool ended = false;
    bool in_use = true;
    /// No transition can pass until a parameter changes.
    bool settled = false;

    /// The current state's share.
    [[nodiscard]] float blend() const { return fading ? static_cast<float>(fade_elapsed / fade_length) : 1; }
};

/// An entity that moves with a joint.
struct JointFollower {
    static constexpr std::int32_t unrelated = -2;

    EntityRef entity;
    EntityRef parent;
    std::int32_t joint = 0;
    /// The joint that `parent` follows, -1 if it is the animator's entity, or `unrelated`.
    std::int32_t parent_joint = -1;
};

/// Made when an animator is first posed.
struct PoseBuffers {
    std::vector<Mat4> matrices;
    std::vector<Mat4> skinning;
    /// One pose for each layer, once a fade has been interrupted. Until then its memory is reserved and untouched.
    std::pmr::vector<PoseBlock> frozen;
    /// Kept only while there are followers.
    std::vector<PoseBlock> locals;
    /// Parents first.
    std::vector<JointFollower> followers;
    bool skinning_wanted = false;
    bool skinning_current = false;
    /// A layer's weight or use has been set since `matrices` was computed.
    bool weights_changed = false;
};

/// An animator's parameters, in one cache line that scripts use directly. It outlives its animator.
struct alignas(64) ParameterSet {
    /// Null once the animator is gone.
    ComponentRef component;
    Animator* animator = nullptr;
    const ProgramParameter* declared = nullptr;
    /// In `few`, if they fit.
    ParameterBits* values = nullptr;
    std::uint32_t count = 0;
    /// Since the last step.
    bool changed = true;
    std::array<ParameterBits, 6> few{};
};

struct RootMoves {
    GroundMove last;
    GroundMove untaken;
    /// If the first layer's fade interrupted another: the travel of each second then, which it fades from.
    std::optional<GroundMove> frozen_travel;
};

/// What only some programs need. An animator keeps it from the first such program on.
struct AnimatorExtras {
    /// If there are several.
    std::vector<LayerState> layers;
    /// If they do not fit the `ParameterSet`.
    std::vector<ParameterBits> values;
    /// By layer, if any clip has events.
    std::vector<LayerEvents> events;
    /// Slots of the world's behaviours, one for each of the program's.
    std::vector<std::uint32_t> behaviours;
    RootMoves moves;
};

/// All that one animator does not share, in four cache lines. Steps of different animators touch nothing in common.
struct alignas(64) AnimatorInstance final : Animator {
    static AnimatorInstance& of(Animator& animator) { return static_cast<AnimatorInstance&>(animator); }
    static const AnimatorInstance& of(const Animator& animator)
    {
        return static_cast<const AnimatorInstance&>(animator);
    }

    [[nodiscard]] std::span<ParameterBits> values() const { return {parameters->values, parameters->count}; }
    [[nodiscard]] float float_value(std::int32_t parameter) const { return std::bit_cast<float>(values()[parameter]); }
    [[nodiscard]] StateVisits& visits_of(std::size_t layer, std::int32_t state)
    {
        return visits[code->states_before(layer) + static_cast<std::size_t>(state)];
    }
    [[nodiscard]] std::span<std::uint32_t> behaviours() const
    {
        return extras ? extras->behaviours : std::span<std::uint32_t>();
    }
    void drop_behaviours() const
    {
        if (extras) {
            extras->behaviours.clear();
        }
    }
    [[nodiscard]] RootMoves moves() const { return extras ? extras->moves : RootMoves{}; }
    AnimatorExtras& make_extras() { return *(extras ? extras : extras = std::make_unique<AnimatorExtras>()); }

    /// Null while its place is free.
    std::shared_ptr<const AnimatorProgram> code;
    ParameterSet* parameters = nullptr;
    ComponentRef self;
    /// In `only_layer`, unless there are several.
    std::span<LayerState> layers;
    std::unique_ptr<PoseBuffers> pose;
    std::unique_ptr<AnimatorExtras> extras;
    double hold_left = 0;
    double held = 0;
    float time_scale = 1;
    bool posed = true;
    /// Whether `pose->matrices` shows the last step, and whether that step made it.
    bool pose_current = false;
    bool posed_in_step = false;
    bool followers_current = false;
    /// Whether each of its behaviours has had its chance to be constructed.
    bool behaviours_offered = false;
    /// Whether the program came from the component's record, and so follows changes to files.
    bool follows_record = false;
    std::uint32_t id = 0;
    EntityRef owner;
    AnimatorStore* store = nullptr;
    /// For the states of each layer in turn, from the store.
    std::span<StateVisits> visits;
    LayerState only_layer;
};

} // namespace creator::detail
