// CreatorEngine's input maps. It plays on past a name that it does not know, so those are warnings.

#include "presentation/actions/input_map.hpp"

#include <creator/spelling.hpp>
#include <creator/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace creator::presentation {
namespace {

using Respelling = std::pair<std::string_view, std::string_view>;

/// What is left to change in a name once it is in lower case and without spaces.
constexpr std::array<Respelling, 31> respellings{{
    {"arrow", ""},
    {"dpad", ""},
    {"thumbstick", "stick"},
    {"ctrl", "control"},
    {"windows", "super"},
    {"return", "enter"},
    {"numpad+", "numpadplus"},
    {"numpad-", "numpadminus"},
    {"numpad*", "numpadmultiply"},
    {"numpad/", "numpaddivide"},
    {"numpad.", "numpadperiod"},
    {"subtract", "minus"},
    {"numpadadd", "numpadplus"},
    {"decimal", "period"},
    {"spacebar", "space"},
    {"-", "minus"},
    {"=", "equal"},
    {"[", "leftbracket"},
    {"]", "rightbracket"},
    {"\\", "backslash"},
    {";", "semicolon"},
    {"'", "quote"},
    {"`", "backquote"},
    {",", "comma"},
    {".", "period"},
    {"/", "slash"},
    {"leftmenu", "leftalt"},
    {"rightmenu", "rightalt"},
    {"capital", "capslock"},
    {"apostrophe", "quote"},
    {"equals", "equal"},
}};

std::string own_spelling(std::string_view original)
{
    std::string name = fold_case(original);
    std::erase(name, ' ');
    for (const auto& [from, to] : respellings) {
        if (const std::size_t at = name.find(from); at != std::string::npos) {
            return name.replace(at, from.size(), to);
        }
    }
    return name == "shift" || name == "control" || name == "alt" ? "left" + name : name;
}

class OriginalAction {
public:
    OriginalAction(const DataNode& node, const DataReader& reader) : node_(&node), reader_(&reader) {}

    MappedAction read()
    {
        warn_of_misspelt_keys(*reader_, *node_,
                              {"actionName", "actionType", "funName", "inputType", "key0", "key1", "key2", "key3",
                               "keystate", "scpritName"});
        MappedAction action{text("actionName"), {}, {}};
        const std::optional<std::size_t> device = choice("inputType", {"KeyBoard", "GamePad", "Mouse"});
        const std::optional<std::size_t> type = choice("actionType", {"Button", "Value"});
        const bool is_value = type == 1U;
        const std::optional<std::size_t> when = is_value ? 3 : choice("keystate", {"Down", "Pressed", "Released"});
        if (device == 2U) {
            warn("inputType", "a 'Mouse' action does nothing, as in CreatorEngine",
                 "bind the mouse in an .inputmap file");
            return action;
        }
        if (!device || !type || !when) {
            return action;
        }
        if (const std::optional<Binding> found = device == 1U ? pad_binding(is_value) : key_binding(is_value)) {
            action.bindings.push_back(*found);
        }
        if (std::string method = text("funName"); !method.empty()) {
            action.calls.push_back(make_call(static_cast<ActionCall::When>(*when), text("scpritName"),
                                             std::move(method), place_of("funName")));
        }
        return action;
    }

private:
    [[nodiscard]] std::string text(std::string_view key) const { return reader_->get(*node_, key, std::string()); }

    [[nodiscard]] SourceLocation place_of(std::string_view key) const
    {
        const DataNode* entry = node_->find(key);
        return reader_->locate(entry != nullptr ? *entry : *node_);
    }

    void warn(std::string_view key, std::string cause, std::string remedy) const
    {
        reader_->diagnostics().warning(place_of(key), std::move(cause), std::move(remedy));
    }

    void warn_of_value(std::string_view key, std::string remedy) const
    {
        warn(key, fmt::format("'{}' is '{}', so the action does nothing", key, text(key)), std::move(remedy));
    }

    [[nodiscard]] std::optional<std::size_t> choice(std::string_view key,
                                                    std::initializer_list<std::string_view> choices) const
    {
        const auto* found = std::ranges::find(choices, fold_case(text(key)), fold_case);
        if (found == choices.end()) {
            warn_of_value(key, fmt::format("write one of {}", fmt::join(choices.begin(), choices.end(), ", ")));
            return std::nullopt;
        }
        return found - choices.begin();
    }

    [[nodiscard]] std::optional<Binding> pad_binding(bool is_value) const
    {
        std::string name = own_spelling(text("key0"));
        if (is_value && name.ends_with("stick")) {
            name.replace(name.size() - 5, 5, "xy");
        }
        std::optional<Binding> binding = named_binding("Pad." + name);
        if (!binding) {
            warn_of_value("key0", "name a control such as A, Start, DPad Up, Left Shoulder or Left Thumbstick");
        }
        return binding;
    }

    [[nodiscard]] std::optional<Binding> key_binding(bool is_value) const
    {
        Binding binding;
        for (int i = 0; i < (is_value ? 4 : 1); ++i) {
            const std::string key = fmt::format("key{}", i);
            const std::optional<Binding> named = named_binding(own_spelling(text(key)));
            if (!named || named->parts.size() != 1) {
                warn_of_value(key, "name a key such as J, F1, Space, Left Arrow, Left Shift or Numpad 0");
                return std::nullopt;
            }
            binding.parts.push_back(named->parts[0]);
        }
        return binding;
    }

    const DataNode* node_;
    const DataReader* reader_;
};

} // namespace

InputMap read_original_map(const DataNode& root, const DataReader& reader)
{
    InputMap map{reader.get(root, "mapName", std::string()), true, {}};
    warn_of_misspelt_keys(reader, root, {"mapName", "actions"});
    for (const DataNode& node : reader.list(root, "actions")) {
        if (node.kind == DataNode::Kind::Map) {
            map.actions.push_back(OriginalAction(node, reader).read());
        } else {
            reader.refuse(node, "an action, with actionName, inputType, key0 and the rest");
        }
    }
    return map;
}

} // namespace creator::presentation
