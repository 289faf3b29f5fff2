// Lists cross as text, with a line feed after each item.

#include "presentation/actions/action_bindings.hpp"

#include <creator/input_actions.hpp>

namespace creator::presentation {
namespace {

ActionName action_name(std::string_view map, std::string_view action)
{
    return map.empty() ? ActionName(action) : ActionName(map, action);
}

std::string joined_lines(const std::vector<std::string>& items)
{
    std::string text;
    for (const std::string& item : items) {
        text += item;
        text += '\n';
    }
    return text;
}

std::vector<std::string> split_lines(std::string_view text)
{
    std::vector<std::string> items;
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
        items.emplace_back(text.substr(0, end));
    }
    return items;
}

} // namespace

void bind_actions(HostBindings& bindings)
{
    using Text = std::string_view;
    bindings.function("ActionCalls.Read", [](World& world, Text map, Text action, std::int32_t gamepad) {
        return InputActions::of(world).read(action_name(map, action), static_cast<unsigned>(gamepad));
    });
    bindings.function("ActionCalls.Names", [](World& world) { return joined_lines(InputActions::of(world).names()); });
    bindings.function("ActionCalls.SetMapEnabled", [](World& world, Text map, bool enabled) {
        InputActions::of(world).set_map_enabled(map, enabled);
    });
    bindings.function("ActionCalls.IsMapEnabled",
                      [](World& world, Text map) { return InputActions::of(world).is_map_enabled(map); });
    bindings.function("ActionCalls.Bindings", [](World& world, Text map, Text action) {
        return joined_lines(InputActions::of(world).bindings(action_name(map, action)));
    });
    bindings.function("ActionCalls.Rebind", [](World& world, Text map, Text action, Text lines) {
        InputActions::of(world).rebind(action_name(map, action), split_lines(lines));
    });
    bindings.function("ActionCalls.Reset", [](World& world, Text map, Text action) {
        InputActions::of(world).reset_bindings(action_name(map, action));
    });
    bindings.function("ActionCalls.ResetAll", [](World& world) { InputActions::of(world).reset_bindings(); });
    bindings.function("ActionCalls.Changed", [](World& world) { return InputActions::of(world).changed_bindings(); });
    bindings.function("ActionCalls.Load",
                      [](World& world, Text text) { return InputActions::of(world).load_bindings(text); });
    bindings.function("ActionCalls.Listen",
                      [](World& world, Text map, Text action, std::int32_t binding, std::int32_t part) {
                          InputActions::of(world).listen(action_name(map, action), static_cast<std::size_t>(binding),
                                                         static_cast<std::size_t>(part));
                      });
    bindings.function("ActionCalls.IsListening", [](World& world) { return InputActions::of(world).is_listening(); });
    bindings.function("ActionCalls.CancelListening", [](World& world) { InputActions::of(world).cancel_listening(); });
}

} // namespace creator::presentation
