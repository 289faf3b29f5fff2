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

/// A state's clock. Phases count passes through the clip: up from 0, or down from 1 in backward play.
struct Playback {
    /// Runs on past the ends even if the clip does not loop: `within_ends` clamps it.
    double phase = 0;
    /// Where the last step began, and the phase that it gained each second.
    double from = 0;
    double rate = 0;
    /// Of the last step. There are two if a blend tree's lead changed at the end of a pass.
    std::array<EventRun, 2> events;
    std::int32_t state = -1;
    /// Which of the state's clips gives this pass its events.
    std::uint8_t lead = 0;
    /// It has not moved yet, so an event at its start is still to come.
    bool fresh = true;
    /// The way that it last moved, or is about to.
    bool backward = false;

    [[nodiscard]] bool has_events() const { return !events[0].empty() || !events[1].empty(); }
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
    /// One pose for each layer.
    std::vector<PoseBlock> frozen;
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

/// All that one animator does not share. Steps of different animators touch nothing in common.
struct AnimatorInstance final : Animator {
    AnimatorInstance(ParameterSet& set, std::pmr::memory_resource* pool)
        : parameters(&set), layers(pool), many_values(pool), behaviours(pool), visits(pool)
    {
    }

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

    std::shared_ptr<const AnimatorProgram> code;
    ParameterSet* parameters;
    ComponentRef self;
    float time_scale = 1;
    bool posed = true;
    /// Whether `pose->matrices` shows the last step, and whether that step made it.
    bool pose_current = false;
    bool posed_in_step = false;
    bool followers_current = false;
    std::pmr::vector<LayerState> layers;
    double hold_left = 0;
    double held = 0;
    std::unique_ptr<PoseBuffers> pose;
    std::pmr::vector<ParameterBits> many_values;
    /// Slots of the world's behaviours, one for each of the program's.
    std::pmr::vector<std::uint32_t> behaviours;
    /// Whether each of those has had its chance to be constructed.
    bool behaviours_offered = false;
    /// Whether the program came from the component's record, and so follows changes to files.
    bool follows_record = false;
    std::uint32_t id = 0;
    EntityRef owner;
    AnimatorStore* store = nullptr;
    GroundMove last_move;
    GroundMove untaken_move;
    /// If the first layer's fade interrupted another: the travel of each second then, which it fades from.
    std::optional<GroundMove> frozen_travel;
    /// For the states of each layer in turn.
    std::pmr::vector<StateVisits> visits;
};

} // namespace creator::detail
