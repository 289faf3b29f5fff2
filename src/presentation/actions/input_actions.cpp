#include "presentation/actions/played_maps.hpp"

#include <creator/spelling.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace creator {
namespace {

using presentation::Binding;
using presentation::PlayedMap;
using presentation::PlayedMaps;

/// After the devices' input is complete, and before a user interface sees it.
constexpr int listening_order = 10;

Diagnostic unknown_action(PlayedMaps& maps, ActionName name)
{
    std::vector<std::string> known;
    for (const PlayedMap* map : maps.all()) {
        if (name.map.empty() || map == maps.find(name.map)) {
            std::ranges::transform(map->file->actions, std::back_inserter(known), &presentation::MappedAction::name);
        }
    }
    const std::optional<std::string> nearest = nearest_name(name.action, known);
    return {Severity::Warning,
            {},
            name.map.empty() ? fmt::format("no input map has an action '{}'", name.action)
                             : fmt::format("the input map '{}' has no action '{}'", name.map, name.action),
            nearest ? fmt::format("write '{}', if that is meant", *nearest) : "add it to an .inputmap file"};
}

struct OneAction {
    const std::string& map;
    const std::string& name;
    const std::vector<Binding>& bindings;
};

OneAction require_action(PlayedMaps& maps, ActionName name)
{
    const PlayedMap* found = nullptr;
    std::size_t index = 0;
    maps.for_each_action(name, [&](const PlayedMap& map, std::size_t action) {
        if (found != nullptr && found != &map) {
            throw std::invalid_argument(fmt::format("the input maps '{0}' and '{1}' both have '{2}'; write \"{0}/{2}\"",
                                                    found->file->name, map.file->name, name.action));
        }
        index = std::exchange(found, &map) == nullptr ? action : index;
    });
    if (found == nullptr) {
        throw std::invalid_argument(unknown_action(maps, name).message());
    }
    return {found->file->name, found->file->actions[index].name, found->bindings[index]};
}

void change_bindings(PlayedMaps& maps, const std::string& map, const std::string& action, std::vector<Binding> bindings)
{
    PlayedMaps::Changes changes = maps.changes();
    changes[map][action] = std::move(bindings);
    maps.set_changes(std::move(changes));
}

std::optional<PlayedMaps::Changes> parse_changes(std::string_view bytes, Diagnostics& diagnostics)
{
    const std::optional<TextFile> text = decode_text(std::string(bytes), "the kept bindings", diagnostics);
    if (!text) {
        return std::nullopt;
    }
    PlayedMaps::Changes changes;
    if (text->text.find_first_not_of(" \n") == std::string::npos) {
        return changes;
    }
    const std::optional<Document> document = parse_document(*text, Syntax::Yaml, diagnostics);
    const DataReader reader(text->file, diagnostics);
    const auto is_map = [&](const DataNode& node) {
        return node.kind == DataNode::Kind::Map || reader.refuse(node, "maps of actions, as 'Player: {Jump: [Space]}'");
    };
    if (document && is_map(document->root)) {
        for (const DataNode& map : document->root.children) {
            for (const DataNode& action : is_map(map) ? std::span(map.children) : std::span<const DataNode>()) {
                changes[map.key][action.key] = presentation::read_bindings(action, reader);
            }
        }
    }
    return diagnostics.has_errors() ? std::nullopt : std::optional(std::move(changes));
}

} // namespace

InputActions::InputActions() = default;
InputActions::~InputActions() = default;

InputActions& InputActions::of(World& world)
{
    auto& actions = world.resource<InputActions>();
    if (actions.world_ == nullptr) {
        actions.world_ = &world;
        actions.maps_ = std::make_unique<PlayedMaps>(world);
        static_cast<void>(Input::of(world));
        world.add_system("Input actions", Slot::BeforeFrame, listening_order, [&actions](World&, float) {
            actions.has_called_methods_ = false;
            actions.maps_->begin_frame();
            actions.hear();
        });
        on_assets_changed(world, [&actions](World&, std::span<const AssetFile> changed) {
            if (std::ranges::count(changed, input_map_kind, &AssetFile::kind) != 0) {
                actions.maps_->forget_files();
            }
        });
    }
    return actions;
}

ActionState InputActions::read(ActionName name, unsigned gamepad)
{
    presentation::ActionReading reading(world_->resource<Input>(), gamepad);
    const auto add = [&](const PlayedMap& map, std::size_t action) { map.read(action, reading); };
    if (maps_->for_each_action(name, add) == 0 && maps_->is_new_mistake(name) &&
        (name.map.empty() || maps_->find(name.map) != nullptr)) {
        world_->report(unknown_action(*maps_, name));
    }
    return reading.state();
}

std::vector<std::string> InputActions::names()
{
    std::vector<std::string> all;
    for (const PlayedMap* map : maps_->all()) {
        for (const presentation::MappedAction& action : map->file->actions) {
            if (std::string name = map->file->name + '/' + action.name; std::ranges::count(all, name) == 0) {
                all.push_back(std::move(name));
            }
        }
    }
    return all;
}

void InputActions::set_map_enabled(std::string_view map, bool enabled)
{
    if (const PlayedMap* found = maps_->find(map)) {
        found->power->is_on = enabled;
    }
}

bool InputActions::is_map_enabled(std::string_view map)
{
    const PlayedMap* found = maps_->find(map);
    return found != nullptr && found->power->is_on;
}

std::vector<std::string> InputActions::bindings(ActionName name)
{
    const std::vector<Binding>& bound = require_action(*maps_, name).bindings;
    std::vector<std::string> texts(bound.size());
    std::ranges::transform(bound, texts.begin(), presentation::binding_text);
    return texts;
}

void InputActions::rebind(ActionName name, std::span<const std::string> bindings)
{
    const OneAction action = require_action(*maps_, name);
    std::vector<Binding> parsed;
    parsed.reserve(bindings.size());
    for (const std::string& text : bindings) {
        Diagnostics diagnostics;
        std::optional<Binding> binding = presentation::parse_binding(text, {}, diagnostics);
        if (!binding) {
            throw std::invalid_argument(diagnostics[0].message());
        }
        parsed.push_back(std::move(*binding));
    }
    change_bindings(*maps_, action.map, action.name, std::move(parsed));
}

void InputActions::reset_bindings(ActionName name)
{
    const OneAction action = require_action(*maps_, name);
    PlayedMaps::Changes changes = maps_->changes();
    changes[action.map].erase(action.name);
    maps_->set_changes(std::move(changes));
}

void InputActions::reset_bindings()
{
    maps_->set_changes({});
}

std::string InputActions::changed_bindings() const
{
    Document document;
    for (const auto& [map, actions] : maps_->changes()) {
        for (const auto& [action, bindings] : actions) {
            DataNode list = DataNode::list(DataNode::Style::Flow);
            for (const Binding& binding : bindings) {
                list.append(DataNode::of(std::string_view(presentation::binding_text(binding))));
            }
            document.root.entry(map).entry(action).set(std::move(list));
        }
    }
    return maps_->changes().empty() ? std::string() : write_document(document);
}

bool InputActions::load_bindings(std::string_view text)
{
    Diagnostics diagnostics;
    std::optional<PlayedMaps::Changes> changes = parse_changes(text, diagnostics);
    if (changes) {
        maps_->set_changes(std::move(*changes));
    }
    // The text is the player's, so it cannot fail the game.
    for (Diagnostic diagnostic : diagnostics) {
        diagnostic.severity = Severity::Warning;
        world_->report(diagnostic);
    }
    return changes.has_value();
}

void InputActions::listen(ActionName name, std::size_t binding, std::size_t part)
{
    const OneAction action = require_action(*maps_, name);
    if (binding > action.bindings.size() ||
        part >= (binding < action.bindings.size() ? action.bindings[binding].parts.size() : 1)) {
        throw std::invalid_argument(fmt::format("the action '{}' has no part {} of a binding {}; both count from 0",
                                                action.name, static_cast<std::ptrdiff_t>(part),
                                                static_cast<std::ptrdiff_t>(binding)));
    }
    listening_ = {action.map, action.name, binding, part};
}

void InputActions::hear()
{
    const auto control = listening_ ? presentation::take_pushed_control(world_->resource<Input>()) : std::nullopt;
    if (!control || !listening_) {
        return;
    }
    const Listening asked = std::move(*listening_);
    listening_.reset();
    // The map may have been edited meanwhile.
    std::optional<std::vector<Binding>> bindings;
    for (const PlayedMap* map : maps_->all()) {
        const auto action = std::ranges::find(map->file->actions, asked.action, &presentation::MappedAction::name);
        if (map->file->name == asked.map && action != map->file->actions.end()) {
            bindings = map->bindings[action - map->file->actions.begin()];
        }
    }
    if (!bindings || *control == presentation::Control::of(Key::Escape)) {
        return;
    }
    if (asked.binding >= bindings->size()) {
        bindings->push_back({{*control}});
    } else if (auto& parts = (*bindings)[asked.binding].parts; asked.part < parts.size()) {
        parts[asked.part] = *control;
    }
    change_bindings(*maps_, asked.map, asked.action, std::move(*bindings));
}

void InputActions::visit_state(StateVisitor& visitor)
{
    if (!visitor.is_snapshot()) {
        return;
    }
    maps_->visit_switches(visitor);

    std::string changed = changed_bindings();
    visitor.text("bindings", changed);
    if (visitor.restores() && world_->resource<Input>().restores_whole()) {
        Diagnostics diagnostics;
        std::optional<PlayedMaps::Changes> changes = parse_changes(changed, diagnostics);
        visitor.require(changes.has_value(), "bindings");
        maps_->set_changes(std::move(changes).value_or(PlayedMaps::Changes()));
    }

    Listening asked = listening_.value_or(Listening());
    const bool listens = (listening_ || visitor.restores()) && visitor.group("listening", [&] {
        visitor.text("map", asked.map);
        visitor.text("action", asked.action);
        visitor.value("binding", asked.binding);
        visitor.value("part", asked.part);
    });
    if (visitor.restores()) {
        listening_ = listens ? std::optional(std::move(asked)) : std::nullopt;
    }
}

} // namespace creator
