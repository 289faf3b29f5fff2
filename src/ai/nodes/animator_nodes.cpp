#include "ai/nodes/built_in.hpp"

#include <creator/animator.hpp>

#include <fmt/format.h>

namespace creator::ai {
namespace {

/// The animator of the tree's entity or, as in CreatorEngine's prefabs, of one below it.
struct AnimatorUser {
    EntityRef holder;

    Animator* animator(NodeContext& context)
    {
        const World& world = context.world();
        if (auto* known = world.get<Animator>(holder)) {
            return known;
        }
        const EntityRef root = context.entity();
        for (holder = root; holder; holder = world.next_in_subtree(holder, root)) {
            if (auto* found = world.get<Animator>(holder)) {
                return found;
            }
        }
        Executor::of(context).warn("finds no Animator on the entity or below it", "it fails instead; add an Animator");
        return nullptr;
    }
};

template <bool (*act)(Animator&, Name, NodeContext&)>
struct AnimatorCommand : AnimatorUser {
    NodeStatus tick(NodeContext& context)
    {
        Animator* found = animator(context);
        return found != nullptr && act(*found, port_text(context, 0), context) ? NodeStatus::Success
                                                                               : NodeStatus::Failure;
    }
};

std::size_t layer_port(NodeContext& context)
{
    return static_cast<std::size_t>(port_value<std::int32_t>(context, 2));
}

bool set_bool_parameter(Animator& animator, Name name, NodeContext& context)
{
    return animator.set_bool(name, port_value<std::uint32_t>(context, 1) != 0);
}

bool set_int_parameter(Animator& animator, Name name, NodeContext& context)
{
    return animator.set_int(name, port_value<std::int32_t>(context, 1));
}

bool set_float_parameter(Animator& animator, Name name, NodeContext& context)
{
    return animator.set_float(name, port_value<float>(context, 1));
}

bool set_trigger_parameter(Animator& animator, Name name, NodeContext& /*context*/)
{
    return animator.set_trigger(name);
}

bool play_named_state(Animator& animator, Name name, NodeContext& context)
{
    return animator.cross_fade(name, port_value<float>(context, 1) / 1000, layer_port(context));
}

struct WaitForStateNode : AnimatorUser {
    StateWait wait;

    void on_start(NodeContext& /*context*/) { wait = {}; }

    NodeStatus tick(NodeContext& context)
    {
        Animator* found = animator(context);
        if (found == nullptr) {
            return NodeStatus::Failure;
        }
        const Name state = port_text(context, 0);
        const std::size_t layer = layer_port(context);
        if (!found->has_state(state, layer)) {
            Executor::of(context).warn(
                fmt::format("waits for the state '{}', which layer {} does not have", state.text, layer),
                "it fails instead; name a state of the controller");
            return NodeStatus::Failure;
        }
        return found->wait_for(wait, state, layer, port_value<float>(context, 1)) ? NodeStatus::Success
                                                                                  : NodeStatus::Running;
    }
};

template <bool (*act)(Animator&, Name, NodeContext&)>
void add_parameter_setter(NodeList& nodes, ValueType type)
{
    add_built_in<NodeKind::Action, AnimatorCommand<act>>(
        nodes, fmt::format("SetAnimator{}", to_string(type)),
        fmt::format("Sets one of the animator's {} parameters.", to_string(type)),
        {required_port("parameter", FieldType::String), required_port("value", static_cast<FieldType>(type))});
}

} // namespace

void add_animator_nodes(NodeList& nodes)
{
    constexpr NodeKind action = NodeKind::Action;
    add_parameter_setter<set_bool_parameter>(nodes, ValueType::Bool);
    add_parameter_setter<set_int_parameter>(nodes, ValueType::Int);
    add_parameter_setter<set_float_parameter>(nodes, ValueType::Float);
    add_built_in<action, AnimatorCommand<set_trigger_parameter>>(nodes, "SetAnimatorTrigger",
                                                                 "Sets a trigger of the animator.",
                                                                 {required_port("parameter", FieldType::String)});
    const PortInfo state = required_port("state", FieldType::String);
    const PortInfo layer = optional_port("layer", FieldType::Int, "0");
    add_built_in<action, AnimatorCommand<play_named_state>>(
        nodes, "PlayAnimatorState", "Sends the animator to a state.",
        {state, optional_port("fade_msec", FieldType::Float, "0"), layer})
        .validate = refuse_negative;
    add_built_in<action, WaitForStateNode>(nodes, "WaitForAnimatorState",
                                           "Runs until the animator has reached a progress in a state, or has left it.",
                                           {state, optional_port("progress", FieldType::Float, "0"), layer})
        .validate = refuse_negative;
}

} // namespace creator::ai
