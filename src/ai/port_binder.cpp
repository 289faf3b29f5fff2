#include "ai/port_binder.hpp"

#include "ai/literals.hpp"

#include <creator/spelling.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace creator::ai {
namespace {

constexpr std::string_view autoremap_port = "_autoremap";

/// The key of "{key}" or "{=}".
std::optional<std::string_view> key_in(std::string_view text, std::string_view port)
{
    text = trim(text);
    if (text == "=" || text == "{=}") {
        return port;
    }
    if (text.size() < 3 || !text.starts_with('{') || !text.ends_with('}')) {
        return std::nullopt;
    }
    return trim(text.substr(1, text.size() - 2));
}

const PortBinding* find_binding(const TreeNode& node, std::string_view name)
{
    const auto found = std::ranges::find(node.ports, name, &PortBinding::name);
    return found == node.ports.end() ? nullptr : &*found;
}

const PortInfo* find_port(std::span<const PortInfo> ports, std::string_view name)
{
    const auto found = std::ranges::find(ports, name, &PortInfo::name);
    return found == ports.end() ? nullptr : &*found;
}

std::string remedy_for_port(std::string_view name, std::span<const PortInfo> ports)
{
    std::vector<std::string> names;
    std::string list;
    for (const PortInfo& port : ports) {
        names.push_back(port.name);
        list += (list.empty() ? "" : ", ") + port.name;
    }
    names.insert(names.end(), node_conditions.begin(), node_conditions.end());
    if (const std::optional<std::string> nearest = nearest_name(name, names)) {
        return fmt::format("did you mean '{}'?", *nearest);
    }
    return ports.empty() ? "remove it: this node has no ports" : "its ports are " + list;
}

} // namespace

void PortBinder::declare(const BlackboardDescription& blackboard)
{
    blackboard_ = &blackboard;
    for (const BlackboardDescription::Entry& entry : blackboard.entries) {
        if (layout_.find(0, entry.key).slot != none) {
            continue;
        }
        const Cell initial = authored_cell(entry.value, entry.type, strings_);
        const std::uint32_t slot = layout_.add_slot(0, entry.key, initial.type());
        if (slot == none) {
            problems_.error_at(entry.where,
                               fmt::format("the blackboard is past the limit of {} keys", limits::blackboard_keys),
                               "keep bulk data in a script");
            return;
        }
        layout_.slot(slot).initial = initial;
        facts(slot) = {true, blackboard.file.empty() ? "the blackboard" : blackboard.file};
    }
}

std::uint32_t PortBinder::open_scope(NodeSite site, std::string_view tree, std::uint32_t scope, const NodeType* model)
{
    const TreeNode& node = *site.node;
    const PortBinding* flag = find_binding(node, autoremap_port);
    const bool autoremap = flag != nullptr && parse(site, flag->name, flag->text, ValueType::Bool).payload[0] != 0;
    const std::uint32_t inner = layout_.add_scope(scope, node.name.empty() ? tree : node.name, autoremap);
    const std::span<const PortInfo> ports = model != nullptr ? std::span(model->ports) : std::span<const PortInfo>();
    for (const PortBinding& binding : node.ports) {
        const PortInfo* port = find_port(ports, binding.name);
        if (&binding == flag || is_node_condition(binding.name) ||
            (binding.text.empty() && port != nullptr && port->key_type() != ValueType::String)) {
            continue;
        }
        if (port == nullptr && !ports.empty()) {
            problems_.warning(site, fmt::format("the model of {} has no port '{}'", describe(node), binding.name),
                              remedy_for_port(binding.name, ports));
        }
        remap(site, scope, inner, port != nullptr ? *port : PortInfo{binding.name}, binding.text);
    }
    for (const PortInfo& port : ports) {
        if (autoremap || layout_.find(inner, port.name).slot != none) {
            continue;
        }
        if (port.default_text) {
            remap(site, scope, inner, port, *port.default_text);
        } else if (port.direction != PortDirection::Output) {
            problems_.error(
                site, fmt::format("{} does not bind its port '{}', which has no default", describe(node), port.name),
                fmt::format("give '{}' a value or a {{key}}", port.name));
        }
    }
    return inner;
}

void PortBinder::remap(NodeSite site, std::uint32_t outer, std::uint32_t inner, const PortInfo& port,
                       const std::string& text)
{
    if (const std::optional<std::string_view> key = key_in(text, port.name)) {
        if (const std::uint32_t slot = use_key(site, outer, *key, port); slot != none) {
            layout_.alias(inner, port.name, slot);
        }
    } else if (const std::uint32_t slot = layout_.add_slot(inner, port.name, port.key_type()); has_room(site, slot)) {
        facts(slot) = {true, "the model of " + describe(*site.node)};
        late_literals_.push_back({site, port.name, text, slot});
    }
}

void PortBinder::bind_last_node(bool open)
{
    NodeDetails& details = program_.details.back();
    const NodeSite site{program_.placed.back().tree, program_.placed.back().node};
    std::vector<PortInfo> ports = details.definition->type.ports;
    if (details.definition->has_cases) {
        const bool required = ports[1].required;
        ports.resize(1);
        while (ports.size() < site.node->children.size()) {
            ports.push_back({.name = fmt::format("case_{}", ports.size()), .required = required});
            if (!required && find_binding(*site.node, ports.back().name) == nullptr) {
                problems_.warning(
                    site,
                    fmt::format("{} lacks '{}', so that child never plays", describe(*site.node), ports.back().name),
                    "give the case a value");
            }
        }
    }
    details.first_port = static_cast<std::uint32_t>(program_.ports.size());
    details.port_count = static_cast<std::uint32_t>(ports.size());
    for (const PortInfo& port : ports) {
        const PortBinding* binding = find_binding(*site.node, port.name);
        if (details.definition->has_code && &port == ports.data()) {
            program_.ports.emplace_back();
            details.code = bind_code(site, port, binding);
        } else {
            bind_port(site, port, binding, details.definition->keyed && &port == ports.data());
        }
    }
    if (const std::uint32_t slot = details.definition->watches_key ? program_.ports.back().slot : none; slot != none) {
        layout_.slot(slot).is_watched = true;
    }
    for (const PortBinding& binding : site.node->ports) {
        if (find_port(ports, binding.name) == nullptr && !is_node_condition(binding.name) &&
            binding.name != autoremap_port) {
            bind_unknown(site, binding, ports, open);
        }
    }
}

std::uint32_t PortBinder::bind_code(NodeSite site, const PortInfo& port, const PortBinding* binding)
{
    const bool is_test = program_.details.back().definition->type.kind != NodeKind::Action;
    if (binding != nullptr && !trim(binding->text).empty()) {
        return bind_expression(*binding, is_test);
    }
    problems_.error(site, fmt::format("{} lacks its port '{}'", describe(*site.node), port.name),
                    fmt::format("set '{}' to a script such as {}", port.name, is_test ? "health > 30" : "ammo := 6"));
    return none;
}

void PortBinder::bind_port(NodeSite site, const PortInfo& port, const PortBinding* binding, bool names_key)
{
    const NodeDetails& details = program_.details.back();
    program_.ports.push_back({.type = port.key_type()});
    // Groot2 writes every port, and leaves empty those that are not set.
    const bool takes_text = port.direction == PortDirection::Input && !names_key && port.type.choices.empty() &&
                            (port.key_type() == ValueType::String || port.key_type() == ValueType::None);
    if (binding != nullptr && binding->text.empty() && !takes_text) {
        binding = nullptr;
    }
    if (binding == nullptr && port.required) {
        problems_.error(site, fmt::format("{} lacks its port '{}'", describe(*site.node), port.name),
                        fmt::format("set '{}' to {} or a {{key}}", port.name, literal_example(port.key_type())));
    }
    // The default of a C++ port is its member's own value.
    const bool has_default = port.default_text && details.definition->port_members.empty();
    if (has_default && !key_in(*port.default_text, port.name)) {
        bind_literal(site, port, *port.default_text);
    }
    if (binding == nullptr && !has_default) {
        return;
    }
    const std::string& text = binding != nullptr ? binding->text : *port.default_text;
    if (const std::optional<std::string_view> key = key_in(text, port.name); key || names_key) {
        program_.ports.back().slot = use_key(site, details.scope, key.value_or(trim(text)), port);
        if (names_key) {
            program_.ports.back().text = strings_.pin(key.value_or(trim(text)));
        }
    } else if (binding != nullptr && port.direction == PortDirection::Output) {
        problems_.error(
            site,
            fmt::format("the output '{}' of {} is bound to the literal '{}'", port.name, describe(*site.node), text),
            fmt::format("name a key, as in {{{}}}", trim(text)));
    } else if (binding != nullptr) {
        bind_literal(site, port, text);
    }
}

void PortBinder::bind_literal(NodeSite site, const PortInfo& port, const std::string& text)
{
    const NodeDetails& details = program_.details.back();
    BoundPort& bound = program_.ports.back();
    bound.literal = parse(site, port.name, text, port.key_type());
    bound.text = strings_.pin(text);
    if (!port.type.choices.empty() && std::ranges::count(port.type.choices, text, &Choice::name) == 0) {
        std::vector<std::string_view> names;
        names.reserve(port.type.choices.size());
        for (const Choice& choice : port.type.choices) {
            names.push_back(choice.name);
        }
        problems_.error(site, fmt::format("the port '{}' of {} cannot be '{}'", port.name, describe(*site.node), text),
                        fmt::format("write one of {}", fmt::join(names, ", ")));
    }
    const std::uint32_t partner = program_.ports[details.first_port].slot;
    if (port.key_type() == ValueType::None && details.definition->type.built_in && partner != none) {
        const bool compared = details.definition->type.ports[0].direction == PortDirection::Input;
        late_literals_.push_back(
            {site, port.name, text, partner, static_cast<std::uint32_t>(program_.ports.size() - 1), compared});
    }
}

void PortBinder::bind_unknown(NodeSite site, const PortBinding& binding, std::span<const PortInfo> ports, bool open)
{
    if (!open) {
        problems_.error(site, fmt::format("{} has no port '{}'", describe(*site.node), binding.name),
                        remedy_for_port(binding.name, ports));
    } else if (const std::optional<std::string_view> key = key_in(binding.text, binding.name)) {
        use_key(site, program_.details.back().scope, *key, {binding.name, FieldType::Any, PortDirection::InOut});
    }
}

std::uint32_t PortBinder::use_key(NodeSite site, std::uint32_t scope, std::string_view key, const PortInfo& port)
{
    const std::uint32_t slot = layout_.find_or_add(scope, key, ValueType::None).slot;
    if (has_room(site, slot)) {
        facts(slot).has_value |= port.direction != PortDirection::Input;
        uses_.push_back({site, port.name, slot, port.key_type(), port.direction});
    }
    return slot;
}

bool PortBinder::has_room(NodeSite site, std::uint32_t slot)
{
    if (slot == none) {
        problems_.error_at(site.tree->where,
                           fmt::format("the tree is past the limit of {} keys", limits::blackboard_keys),
                           "use fewer keys or fewer subtrees");
    }
    return slot != none;
}

Cell PortBinder::parse(NodeSite site, std::string_view port, const std::string& text, ValueType type)
{
    const std::optional<Value> value = parse_literal(text, type);
    if (!value) {
        problems_.error(site,
                        fmt::format("the port '{}' of {} has the type {}, which '{}' is not", port,
                                    describe(*site.node), to_string(type), text),
                        fmt::format("write {}", literal_example(type)));
        return {};
    }
    return authored_cell(*value, type, strings_);
}

PortBinder::KeyFacts& PortBinder::facts(std::uint32_t slot)
{
    facts_.resize(layout_.slot_count());
    return facts_[slot];
}

} // namespace creator::ai
