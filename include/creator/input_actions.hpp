#pragma once

// Input by what it means: actions, which input maps bind to controls. docs/input.md has the files and the notation.

#include <creator/asset_kind.hpp>
#include <creator/behaviour.hpp>
#include <creator/input.hpp>

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace creator {

namespace presentation {
class PlayedMaps;
}

/// `.inputmap` files, and CreatorEngine's `InputMap/*.json`.
extern const AssetKind input_map_kind;

/// "Jump", in every map that has it, or "Player/Jump" in one. It does not own the text.
struct ActionName {
    /// A map's name, file or GUID. Empty is every map.
    std::string_view map;
    std::string_view action;

    constexpr ActionName(std::string_view of_map, std::string_view name) : map(of_map), action(name) {}
    constexpr ActionName(std::string_view name) : action(name.substr(name.rfind('/') + 1))
    {
        map = name.substr(0, action.size() == name.size() ? 0 : name.size() - action.size() - 1);
    }
    constexpr ActionName(const char* name) : ActionName(std::string_view(name)) {}
    ActionName(const std::string& name) : ActionName(std::string_view(name)) {}
};

/// An action in this frame.
struct ActionState {
    /// That of the binding which is pushed furthest, with +Y up. A button or an axis is in x.
    Vec2 value{0.0F};
    /// Whether any of its controls is held, or pushed at least halfway.
    bool is_down = false;
    bool was_pressed = false;
    bool was_released = false;
};

/// A world's actions, from the input maps of its project. Bindings are text, such as "Space", "A/D" or "Pad.LeftXY".
///
/// `read` and the map switches warn once of a name that does not exist. The others throw std::invalid_argument for
/// that, for an action that several maps have, and for a binding that is none.
class InputActions {
public:
    [[nodiscard]] static InputActions& of(World& world);
    InputActions();
    ~InputActions();
    InputActions(const InputActions&) = delete;
    InputActions& operator=(const InputActions&) = delete;

    /// `gamepad` is the one that "Pad." stands for. What the user interface took does not count.
    [[nodiscard]] ActionState read(ActionName name, unsigned gamepad = 0);
    /// Each as "Map/Action", in the order of the files.
    [[nodiscard]] std::vector<std::string> names();

    /// Maps start enabled. One falls silent at once, and its held actions are released in the next frame. It returns
    /// in the next frame, without a press for what is held then.
    void set_map_enabled(std::string_view map, bool enabled);
    [[nodiscard]] bool is_map_enabled(std::string_view map);

    [[nodiscard]] std::vector<std::string> bindings(ActionName name);
    /// They replace those of the file until they are reset, also when the file changes.
    void rebind(ActionName name, std::span<const std::string> bindings);
    void reset_bindings(ActionName name);
    void reset_bindings();
    /// The bindings that were changed, as text to keep.
    [[nodiscard]] std::string changed_bindings() const;
    /// Puts such text in the place of all changes. False, with a warning, changes nothing.
    bool load_bindings(std::string_view text);

    /// From the next frame on, takes the first control that is pressed and makes it this part of this binding. The
    /// parts of "A/D/S/W" count from 0. The binding after the last is a new one. Escape cancels.
    void listen(ActionName name, std::size_t binding = 0, std::size_t part = 0);
    [[nodiscard]] bool is_listening() const { return listening_.has_value(); }
    void cancel_listening() { listening_.reset(); }

    static constexpr std::string_view state_name = "Input actions";
    /// No part of the hash. The bindings come back only if `Input::restores_whole`.
    void visit_state(StateVisitor& visitor);

private:
    friend struct PlayerInput;

    struct Listening {
        std::string map;
        std::string action;
        std::uint64_t binding = 0;
        std::uint64_t part = 0;
    };

    void hear();

    World* world_ = nullptr;
    std::unique_ptr<presentation::PlayedMaps> maps_;
    std::optional<Listening> listening_;
    bool has_called_methods_ = false;
};

/// `PlayerInputComponent` in files. Before any script's `Update`, it calls the methods that its map names on the
/// scripts of its entity.
struct PlayerInput : Behaviour {
    /// Empty and "None" are no map.
    std::string map = "None";
    std::int32_t gamepad = 0;

    void update(float dt) override;
};

/// Claims `PlayerInputComponent`, as the `creator` command does. Without it the name is the host's.
void register_player_input(World& world);

} // namespace creator
