// .inputmap files.

#include "presentation/actions/input_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace creator::presentation {
namespace {

/// In the order of ActionCall::When.
constexpr std::array<std::string_view, 4> call_keys{"pressed", "held", "released", "value"};

void read_own_call(const DataNode& entry, ActionCall::When when, const DataReader& reader, MappedAction& action)
{
    std::string name;
    if (!reader.read(entry, name)) {
        return;
    }
    if (name.empty() || name.ends_with('.') || name.find_first_of(" (") != std::string::npos) {
        reader.refuse(entry, "a method's name, such as Jump or Hero.Jump");
        return;
    }
    const std::size_t dot = name.rfind('.');
    action.calls.push_back(make_call(when, dot == std::string::npos ? "" : name.substr(0, dot), name.substr(dot + 1),
                                     reader.locate(entry)));
}

MappedAction read_own_action(const DataNode& node, const DataReader& reader)
{
    MappedAction action{node.key, {}, {}};
    if (node.kind != DataNode::Kind::Map) {
        action.bindings = read_bindings(node, reader);
        return action;
    }
    for (const DataNode& entry : node.children) {
        if (const auto key = std::ranges::find(call_keys, entry.key); key != call_keys.end()) {
            read_own_call(entry, static_cast<ActionCall::When>(key - call_keys.begin()), reader, action);
        } else if (entry.key == "bind") {
            action.bindings = read_bindings(entry, reader);
        } else {
            reader.diagnostics().error(
                reader.locate(entry), fmt::format("an action has no key '{}'", entry.key),
                "write bind, pressed, held, released or value, and put several bindings between [ and ]");
        }
    }
    std::ranges::stable_sort(action.calls, {}, &ActionCall::when);
    return action;
}

} // namespace

std::vector<Binding> read_bindings(const DataNode& node, const DataReader& reader)
{
    std::vector<Binding> bindings;
    for (const DataNode& item : node.kind == DataNode::Kind::List ? std::span(node.children) : std::span(&node, 1)) {
        if (std::string text; reader.read(item, text)) {
            if (text.find(',') != std::string::npos) {
                reader.refuse(item, "several bindings between brackets, as [Space, Pad.A], and numbers as 0.5");
            } else if (auto binding = parse_binding(text, reader.locate(item), reader.diagnostics())) {
                bindings.push_back(std::move(*binding));
            }
        }
    }
    return bindings;
}

InputMap read_own_map(const DataNode& root, const DataReader& reader)
{
    InputMap map;
    const DataNode* actions = root.find("actions");
    if (actions == nullptr || (actions->kind != DataNode::Kind::Map && actions->kind != DataNode::Kind::Null)) {
        reader.diagnostics().error(reader.locate(actions != nullptr ? *actions : root),
                                   "an input map needs a map of 'actions'",
                                   "write 'actions:', and indented below it lines such as 'Jump: [Space, Pad.A]'");
        return map;
    }
    for (const DataNode& entry : root.children) {
        if (entry.key != "actions" && entry.key != "m_formatVersion") {
            reader.diagnostics().warning(reader.locate(entry), fmt::format("nothing reads '{}'", entry.key),
                                         "indent it below 'actions', if it is one");
        }
    }
    std::set<std::string_view> names;
    for (const DataNode& node : actions->children) {
        if (node.key.empty() || node.key.find('/') != std::string::npos) {
            reader.diagnostics().error(reader.locate(node), fmt::format("'{}' cannot name an action", node.key),
                                       "choose a name without a slash");
        } else if (!names.insert(node.key).second) {
            reader.diagnostics().error(reader.locate(node), fmt::format("the action '{}' comes twice", node.key),
                                       "list all its bindings in one place");
        } else {
            map.actions.push_back(read_own_action(node, reader));
        }
    }
    return map;
}

} // namespace creator::presentation
