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

/// Any state of a layer, or -1.
using StateIndex = std::int16_t;
static_assert(max_layer_states <= INT16_MAX && max_parameters <= UINT16_MAX);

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
    /// -1 is none.
    float progress = -1;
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
    StateRequest request;
    /// The behaviour, of the program's, that has had `Enter` and is due an `Exit`.
    std::int32_t entered = -1;
    /// A state was entered since behaviours were last told.
    bool changed : 1 = false;
    bool fading : 1 = false;
    /// The fade starts from a stored pose, because it interrupted another.
    bool frozen : 1 = false;
    bool ended : 1 = false;
    bool in_use : 1 = true;
    /// No transition can pass until a parameter changes.
    bool settled : 1 = false;
    /// The last step passed an event.
    bool has_events : 1 = false;
    /// The state that the layer started in, until behaviours have been told of it.
    StateIndex untold_initial = -1;
    StateIndex transition_owner = -1;
    std::int32_t transition = -1;
    float weight = 1;
    /// It outlasts `fading` by one step, so that its last events can be delivered.
    Playback previous;
    double fade_elapsed = 0;
    float fade_length = 0;
    /// How much of the layer the frozen pose fills: less than 1 if a state without a clip had a part in it.
    float frozen_share = 0;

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

/// The part of an animator that scripts use directly. Its address is the `Animator`'s, and its memory outlives that.
struct ScriptedAnimator {
    /// Null once the animator is gone.
    ComponentRef self;
    const ProgramParameter* declared = nullptr;
    /// In `few_values`, if they fit.
    ParameterBits* first_value = nullptr;
    std::array<ParameterBits, 5> few_values{};
    std::uint16_t value_count = 0;
    /// Since the last step.
    bool parameters_changed = true;
};

/// A program, as the animators of one store share it.
struct PlayedProgram {
    std::shared_ptr<const AnimatorProgram> program;
    AnimatorStore* store = nullptr;
    std::size_t players = 0;
};

/// Clip time that `Animator::stop_animation` holds back.
struct Hold {
    double left = 0;
    double held = 0;
};

struct RootMoves {
    GroundMove last;
    GroundMove untaken;
    /// If the first layer's fade interrupted another: the travel of each second then, which it fades from.
    std::optional<GroundMove> frozen_travel;
};

/// What only some animators need. One keeps it from its first need on.
struct AnimatorExtras {
    /// If there are several.
    std::vector<LayerState> layers;
    /// If they do not fit `few_values`.
    std::vector<ParameterBits> values;
    /// By layer, if any clip has events.
    std::vector<LayerEvents> events;
    /// Slots of the world's behaviours, one for each of the program's.
    std::vector<std::uint32_t> behaviours;
    /// For the states of each layer in turn, from the first wait on.
    std::vector<StateVisits> visits;
    RootMoves moves;
    Hold hold;
};

/// All that one animator does not share, in three cache lines. Steps of different animators touch nothing in common.
struct alignas(64) AnimatorInstance final : Animator, ScriptedAnimator {
    static AnimatorInstance& of(Animator& animator) { return static_cast<AnimatorInstance&>(animator); }
    static const AnimatorInstance& of(const Animator& animator)
    {
        return static_cast<const AnimatorInstance&>(animator);
    }

    [[nodiscard]] const AnimatorProgram& code() const { return *played->program; }
    [[nodiscard]] AnimatorStore& store() const { return *played->store; }
    [[nodiscard]] std::span<ParameterBits> values() const { return {first_value, value_count}; }
    [[nodiscard]] float float_value(std::int32_t parameter) const { return std::bit_cast<float>(values()[parameter]); }
    [[nodiscard]] std::span<LayerState> layers()
    {
        return {layer_total > 1 ? extras->layers.data() : &only_layer, layer_total};
    }
    [[nodiscard]] std::span<const LayerState> layers() const { return const_cast<AnimatorInstance*>(this)->layers(); }
    [[nodiscard]] std::span<StateVisits> visits() const { return extras ? extras->visits : std::span<StateVisits>(); }
    /// Starts to count visits, unless it does.
    std::span<StateVisits> count_visits()
    {
        make_extras().visits.resize(code().states_before(layer_total));
        return extras->visits;
    }
    [[nodiscard]] StateVisits& visits_of(std::size_t layer, std::int32_t state)
    {
        return count_visits()[code().states_before(layer) + static_cast<std::size_t>(state)];
    }
    [[nodiscard]] Hold hold() const { return was_held ? extras->hold : Hold{}; }
    Hold& make_hold()
    {
        was_held = true;
        return make_extras().hold;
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

    float time_scale = 1;
    std::uint8_t layer_total = 0;
    bool posed : 1 = true;
    /// Whether `pose->matrices` shows the last step, and whether that step made it.
    bool pose_current : 1 = false;
    bool posed_in_step : 1 = false;
    bool followers_current : 1 = false;
    /// Whether each of its behaviours has had its chance to be constructed.
    bool behaviours_offered : 1 = false;
    /// Whether the program came from the component's record, and so follows changes to files.
    bool follows_record : 1 = false;
    bool was_held : 1 = false;
    /// Null while its place is free.
    PlayedProgram* played = nullptr;
    std::unique_ptr<PoseBuffers> pose;
    std::unique_ptr<AnimatorExtras> extras;
    /// Unless there are several.
    LayerState only_layer;
};
static_assert(sizeof(AnimatorInstance) <= 192);

} // namespace creator::detail
