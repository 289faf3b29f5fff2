#include "animation/files/controller_reader.hpp"

#include "animation/files/key_reader.hpp"

#include <creator/project.hpp>
#include <creator/spelling.hpp>

#include <fmt/format.h>

namespace creator {
namespace animation {
namespace {

/// Reads each map of a list with `read`.
template <class Read>
auto read_each(const KeyReader& keys, const DataNode& parent, Spellings key, Read read)
{
    std::vector<decltype(read(keys, parent))> items;
    for (const DataNode* node : keys.maps(parent, key)) {
        items.push_back(read(keys, *node));
    }
    return items;
}

AnimatorParameter read_parameter(const KeyReader& keys, const DataNode& node)
{
    keys.expect_only(node, "a parameter",
                     {"param_name", "name", "param_vType", "vType", "fValue", "iValue", "bValue", "tValue"});
    const auto type =
        static_cast<ParameterType>(keys.choice(node, {"param_vType", "vType"}, {"Float", "Int", "Bool", "Trigger"}, 0));
    return {.name = keys.text(node, {"param_name", "name"}),
            .type = type,
            .float_value = keys.get(node, {"fValue"}, 0.0F),
            .int_value = keys.get(node, {"iValue"}, 0),
            .bool_value = keys.flag(node, {type == ParameterType::Trigger ? "tValue" : "bValue"}, false),
            .line = node.line};
}

/// CreatorEngine plays a number that it does not know as a test that fails, and ignores it on a trigger.
Comparison read_comparison(const KeyReader& keys, const DataNode& node)
{
    constexpr auto none = static_cast<std::int32_t>(Comparison::None);
    Diagnostics ignored;
    const std::int32_t number = KeyReader({}, ignored).get(node, {"cType"}, 0);
    if (number < 0 || number > none) {
        return Comparison::None;
    }
    return static_cast<Comparison>(
        keys.choice(node, {"cType"}, {"Greater", "Less", "Equal", "NotEqual", "True", "False", "None"}, none));
}

TransitionCondition read_condition(const KeyReader& keys, const DataNode& node)
{
    keys.expect_only(node, "a condition",
                     {"valueName", "cType", "fValue", "iValue", "bValue", "tValue", "CompareParameter"});
    const DataNode* nested = keys.map(node, {"CompareParameter"});
    const DataNode& values = nested != nullptr ? *nested : node;
    return {.parameter = keys.text(node, {"valueName"}),
            .comparison = read_comparison(keys, node),
            .float_value = keys.get(values, {"fValue"}, 0.0F),
            .int_value = keys.get(values, {"iValue"}, 0),
            .line = node.line};
}

AnimatorTransition read_transition(const KeyReader& keys, const DataNode& node)
{
    keys.expect_only(node, "a transition",
                     {"nextStateName", "curStateName", "conditions", "matchAll", "hasExitTime", "exitTime", "blendTime",
                      "transName", "m_name"});
    if (const DataNode* time = node.find("exitTime"); time != nullptr && node.find("hasExitTime") == nullptr) {
        keys.data().diagnostics().warning(keys.data().locate(*time), "'exitTime' counts only with 'hasExitTime'",
                                          "add hasExitTime: true");
    }
    const AnimatorTransition defaults;
    return {.destination = keys.text(node, {"nextStateName"}),
            .conditions = read_each(keys, node, {"conditions"}, read_condition),
            .match_all = keys.flag(node, {"matchAll"}, false),
            .has_exit_time = keys.flag(node, {"hasExitTime"}, false),
            .exit_time = keys.get(node, {"exitTime"}, defaults.exit_time),
            .blend_time = keys.get(node, {"blendTime"}, defaults.blend_time),
            .name = keys.text(node, {"transName", "m_name"}),
            .line = node.line};
}

ClipReference read_clip_reference(const KeyReader& keys, const DataNode& node)
{
    return {keys.get(node, {"animationIndex", "AnimationIndex"}, -1), keys.text(node, {"clipName"})};
}

BlendPoint read_blend_point(const KeyReader& keys, const DataNode& node)
{
    keys.expect_only(node, "a blend tree's point", {"clipName", "animationIndex", "AnimationIndex", "x", "y"});
    return {read_clip_reference(keys, node), {keys.get(node, {"x"}, 0.0F), keys.get(node, {"y"}, 0.0F)}};
}

AnimatorState read_state(const KeyReader& keys, const DataNode& node)
{
    keys.expect_only(node, "a state",
                     {"state_name", "m_name", "clipName", "animationIndex", "AnimationIndex", "blendTree",
                      "transitions", "Transitions", "behaviourName", "m_isAny", "animationSpeed", "useMultipler",
                      "multiplerAnimationSpeed", "animationSpeedParameterName", "index", "position"});
    AnimatorState state{.name = keys.text(node, {"state_name", "m_name"}),
                        .clip = read_clip_reference(keys, node),
                        .transitions = read_each(keys, node, {"transitions", "Transitions"}, read_transition),
                        .behaviour = keys.text(node, {"behaviourName"}),
                        .is_any = keys.flag(node, {"m_isAny"}, false),
                        .speed = keys.get(node, {"animationSpeed"}, 1.0F),
                        .use_multiplier = keys.flag(node, {"useMultipler"}, false),
                        .multiplier = keys.get(node, {"multiplerAnimationSpeed"}, 1.0F),
                        .speed_parameter = keys.text(node, {"animationSpeedParameterName"}),
                        .line = node.line};
    if (state.speed_parameter == "None") {
        state.speed_parameter.clear();
    }
    if (const DataNode* tree = keys.map(node, {"blendTree"})) {
        keys.expect_only(*tree, "a blend tree", {"parameter", "parameterY", "points"});
        state.blend_tree = BlendTree{keys.text(*tree, {"parameter"}), keys.text(*tree, {"parameterY"}),
                                     read_each(keys, *tree, {"points"}, read_blend_point)};
    }
    return state;
}

AvatarMask read_mask(const KeyReader& keys, const DataNode& node)
{
    keys.expect_only(node, "a mask", {"m_branches", "isHumanoid", "useAll", "useUpper", "useLower", "m_BoneMasks"});
    AvatarMask mask{.humanoid = keys.flag(node, {"isHumanoid"}, false),
                    .use_all = keys.flag(node, {"useAll"}, false),
                    .use_upper = keys.flag(node, {"useUpper"}, true),
                    .use_lower = keys.flag(node, {"useLower"}, true)};
    for (const DataNode* bone : keys.maps(node, {"m_BoneMasks"})) {
        mask.joints.push_back(keys.flag(*bone, {"isEnabled"}, true));
    }
    for (const DataNode& branch : keys.data().list(node, "m_branches")) {
        keys.data().read(branch, mask.branches.emplace_back());
    }
    return mask;
}

AnimatorLayer read_layer(const KeyReader& keys, const DataNode& node)
{
    keys.expect_only(node, "a layer",
                     {"controller_name", "name", "StateVec", "m_curState", "weight", "additive", "useController",
                      "useMask", "m_avatarMask", "m_anyState", "m_nodeEditor"});
    AnimatorLayer layer{.name = keys.text(node, {"controller_name", "name"}),
                        .states = read_each(keys, node, {"StateVec"}, read_state),
                        .weight = keys.get(node, {"weight"}, 1.0F),
                        .additive = keys.flag(node, {"additive"}, false),
                        .plays_clips = keys.flag(node, {"useController"}, true),
                        .line = node.line};
    const DataNode* initial = node.find("m_curState");
    const bool is_copy = initial != nullptr && initial->kind == DataNode::Kind::Map;
    layer.initial_state = is_copy ? keys.text(*initial, {"m_name", "state_name"}) : keys.text(node, {"m_curState"});
    if (const DataNode* mask = keys.map(node, {"m_avatarMask"});
        mask != nullptr && keys.flag(node, {"useMask"}, true)) {
        layer.mask = read_mask(keys, *mask);
    }
    return layer;
}

NamedFile read_named_file(const KeyReader& keys, const DataNode& node, std::string_view key)
{
    const DataNode* value = node.find(key);
    return {keys.text(node, {key}), keys.data().locate(value != nullptr ? *value : node)};
}

ClipEntry read_clip(const KeyReader& keys, const DataNode& node)
{
    keys.expect_only(node, "a clip", {"m_name", "m_isLoop", "m_length", "m_source", "m_sourceClip", "m_keyFrameEvent"});
    ClipEntry clip{{.name = keys.text(node, {"m_name"}),
                    .looping = keys.flag(node, {"m_isLoop"}, true),
                    .source_clip = keys.text(node, {"m_sourceClip"})},
                   read_named_file(keys, node, "m_source")};
    if (const DataNode* length = KeyReader::find(node, {"m_length"})) {
        if (float seconds = 0; keys.data().read(*length, seconds) && clip.settings.length.emplace(seconds) <= 0) {
            keys.data().diagnostics().error(
                keys.data().locate(*length),
                fmt::format("clip '{}' has the length {}", clip.settings.name, length->text),
                "give m_length in seconds, above 0");
        }
    }
    for (const DataNode* event : keys.maps(node, {"m_keyFrameEvent"})) {
        keys.expect_only(*event, "an event", {"m_funName", "key", "frameKey", "m_eventName", "m_scriptName"});
        if (std::string method = keys.text(*event, {"m_funName"}); !method.empty()) {
            clip.settings.events.push_back({std::move(method), keys.get(*event, {"key"}, 0.0F)});
        } else {
            keys.data().diagnostics().warning(keys.data().locate(*event),
                                              fmt::format("an event of clip '{}' names no method", clip.settings.name),
                                              "set m_funName, or remove the event");
        }
    }
    return clip;
}

std::vector<ClipEntry> read_clips(const KeyReader& keys, const DataNode& node)
{
    const DataNode* skeleton = keys.map(node, {"m_Skeleton"});
    return read_each(keys, skeleton != nullptr ? *skeleton : node, {"m_animations", "Clips"}, read_clip);
}

} // namespace

ControllerFile read_controller_file(const Document& document, Diagnostics& diagnostics)
{
    if (document.root.find("Controllers") == nullptr) {
        diagnostics.error({document.file, 1, 1}, "this is no animator controller: it has no key 'Controllers'",
                          "list its layers under that key");
    }
    warn_of_misspelt_keys({document.file, diagnostics}, document.root, {"Controllers", "Parameters", "Clips"});
    return {read_controller(document.root, document.file, diagnostics),
            read_clips(KeyReader(document.file, diagnostics), document.root)};
}

AnimatorRecord read_animator_record(const DataNode& record, const std::string& file, Diagnostics& diagnostics)
{
    const KeyReader keys(file, diagnostics);
    AnimatorRecord read{{.controller = std::make_shared<AnimatorController>(read_controller(record, file, diagnostics)),
                         .default_clip = keys.get(record, {"m_AnimIndexChosen"}, 0),
                         .root_motion = static_cast<RootMotionMode>(
                             keys.choice(record, {"m_rootMotion"}, {"Off", "Extract", "Apply"}, 0)),
                         .root_joint = keys.text(record, {"m_rootJoint"}),
                         .root_rotation = keys.flag(record, {"m_rootRotation"}, false),
                         .where = keys.data().locate(record)},
                        read_clips(keys, record),
                        read_named_file(keys, record, "m_Motion"),
                        read_named_file(keys, record, "m_controller")};
    if (is_reference(read.controller.reference) && !read.setup.controller->layers.empty()) {
        diagnostics.warning(
            read.controller.where,
            fmt::format("the Animator names the controller '{}' and also embeds one", read.controller.reference),
            "remove one of them; the named one plays");
    }
    return read;
}

} // namespace animation

AnimatorController read_controller(const DataNode& node, const std::string& file, Diagnostics& diagnostics)
{
    const animation::KeyReader keys(file, diagnostics);
    return {animation::read_each(keys, node, {"Parameters"}, animation::read_parameter),
            animation::read_each(keys, node, {"Controllers", "m_animationControllers"}, animation::read_layer), file};
}

} // namespace creator
