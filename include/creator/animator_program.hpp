#pragma once

#include <creator/animator_controller.hpp>
#include <creator/model.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace creator {

namespace detail {
class ClipCache;
}

/// Calls a method on the scripts of the animator's entity and of its parent.
struct ClipEvent {
    std::string method;
    /// A fraction of the clip, from 0 to 1.
    float key = 0;
};

/// How one animator plays one clip.
struct ClipSettings {
    /// Picks the model's clip of this name. If there is none, the clip at the same index plays.
    std::string name;
    bool looping = true;
    /// Seconds; used when no model gives the length.
    std::optional<float> length;
    std::vector<ClipEvent> events;
    /// Another model to take the clip from.
    std::shared_ptr<const Model> source;
    /// The clip's name there, if it is not `name`.
    std::string source_clip;
};

enum class RootMotionMode : std::uint8_t {
    /// The root joint moves as the clip has it.
    Off,
    /// Its travel over the ground is taken out of the pose, for a host or script to consume.
    Extract,
    /// The same, and the animator moves its own entity by it.
    Apply,
};

/// Everything that animators of one kind share.
struct AnimatorSetup {
    /// Null, or without layers: each clip is a state of its own name, `default_clip` plays, and no event fires.
    std::shared_ptr<const AnimatorController> controller;
    /// Null: the state machine runs without poses.
    std::shared_ptr<const Model> model;
    /// By clip index. The model's other clips follow in their order; they loop and have no events.
    std::vector<ClipSettings> clips;
    std::int32_t default_clip = 0;
    RootMotionMode root_motion = RootMotionMode::Off;
    /// Empty: the topmost joint whose position a clip changes.
    std::string root_joint;
    /// Whether turning about the up axis is root motion too.
    bool root_rotation = false;
    /// For diagnostics.
    SourceLocation where;
};

/// A compiled `AnimatorSetup`. It never changes, and any number of animators and worlds may share it.
struct AnimatorProgram;

/// The sizes and accuracy of one compiled clip.
struct ClipStatistics {
    std::string name;
    float length = 0;
    std::size_t frames = 0;
    std::size_t bytes = 0;
    /// The farthest that a joint is from where the source keys put it, in model units.
    float worst_error = 0;
};

/// Programs from one compiler share the clips that they have in common.
class AnimatorCompiler {
public:
    AnimatorCompiler();

    /// Null if the controller has errors. A model that does not fit is reported, and plays as far as it does fit.
    [[nodiscard]] std::shared_ptr<const AnimatorProgram> compile(AnimatorSetup setup, Diagnostics& diagnostics);

private:
    std::shared_ptr<detail::ClipCache> clips_;
};

/// What a program was compiled from. Its `controller` is never null.
[[nodiscard]] const AnimatorSetup& setup_of(const AnimatorProgram& program);
/// Measures each clip, in index order, at every source key and between them.
[[nodiscard]] std::vector<ClipStatistics> measure_clips(const AnimatorProgram& program);

} // namespace creator
