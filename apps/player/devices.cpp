#include "devices.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

namespace creator::player {
namespace {

static_assert(static_cast<int>(Key::A) == SDL_SCANCODE_A && static_cast<int>(Key::Up) == SDL_SCANCODE_UP &&
              static_cast<int>(Key::Backslash) == SDL_SCANCODE_BACKSLASH &&
              static_cast<int>(Key::NumpadPeriod) == SDL_SCANCODE_KP_PERIOD &&
              static_cast<int>(Key::RightSuper) == SDL_SCANCODE_RGUI);
static_assert(static_cast<int>(GamepadButton::Right) == SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
static_assert(static_cast<int>(GamepadAxis::RightTrigger) == SDL_CONTROLLER_AXIS_TRIGGERRIGHT);

/// A motor is told again in each frame, so it stops this soon after the game does.
constexpr Uint32 rumble_milliseconds = 250;

/// In the order of MouseButton.
constexpr std::array<Uint8, 5> sdl_mouse_buttons = {SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE, SDL_BUTTON_X1,
                                                    SDL_BUTTON_X2};

std::optional<Key> key_of(int scancode)
{
    const bool named = (scancode >= SDL_SCANCODE_A && scancode <= SDL_SCANCODE_KP_PERIOD) ||
                       (scancode >= SDL_SCANCODE_LCTRL && scancode <= SDL_SCANCODE_RGUI);
    return named ? std::optional(static_cast<Key>(scancode)) : std::nullopt;
}

/// AltGr types characters, and on Windows comes with a Ctrl.
bool pastes(const SDL_Keysym& key)
{
    const bool is_v =
        key.sym == 'v' || (key.scancode == SDL_SCANCODE_V && SDL_GetScancodeFromKey('v') == SDL_SCANCODE_UNKNOWN);
    return is_v && (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0 && (key.mod & KMOD_ALT) == 0;
}

void feed_text(Input& input, const SDL_Event& event)
{
    if (event.type == SDL_TEXTINPUT) {
        input.type(event.text.text);
    } else if (event.type == SDL_TEXTEDITING) {
        input.compose(event.edit.text);
    } else if (event.type == SDL_KEYDOWN) {
        if (const auto key = key_of(event.key.keysym.scancode); key && event.key.repeat != 0) {
            input.repeat(*key);
        }
        if (pastes(event.key.keysym)) {
            input.type(std::unique_ptr<char, void (*)(void*)>(SDL_GetClipboardText(), SDL_free).get());
        }
    }
}

void feed_key(Input& input, const SDL_Event& event)
{
    if ((event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) && event.key.repeat == 0) {
        if (const auto key = key_of(event.key.keysym.scancode)) {
            input.set(*key, event.type == SDL_KEYDOWN);
        }
    }
}

void feed_mouse(Input& input, const SDL_Event& event, const InputRegion& region, bool has_pointer)
{
    if (event.type == SDL_MOUSEMOTION && has_pointer) {
        input.move_mouse_by(Vec2(event.motion.xrel, event.motion.yrel));
    } else if (event.type == SDL_MOUSEMOTION) {
        input.move_mouse(Vec2(event.motion.x, event.motion.y) - region.origin);
    } else if (region.mouse && event.type == SDL_MOUSEWHEEL) {
        input.turn_wheel(event.wheel.preciseY);
    } else if (region.mouse && (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)) {
        const auto found = std::ranges::find(sdl_mouse_buttons, event.button.button);
        if (found != sdl_mouse_buttons.end()) {
            input.set(static_cast<MouseButton>(found - sdl_mouse_buttons.begin()), event.type == SDL_MOUSEBUTTONDOWN);
        }
    }
}

void release_what_is_not_held(Input& input, const InputRegion& region)
{
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    for (int scancode = 0; scancode < static_cast<int>(Button::first_mouse); ++scancode) {
        if (!region.keyboard || keys[scancode] == 0) {
            input.set(static_cast<Key>(scancode), false);
        }
    }
    const Uint32 buttons = region.mouse ? SDL_GetMouseState(nullptr, nullptr) : 0;
    for (std::size_t i = 0; i < sdl_mouse_buttons.size(); ++i) {
        if ((buttons & SDL_BUTTON(sdl_mouse_buttons[i])) == 0) {
            input.set(static_cast<MouseButton>(i), false);
        }
    }
}

float read_axis(SDL_GameController* gamepad, GamepadAxis axis)
{
    const auto sdl_axis = static_cast<SDL_GameControllerAxis>(axis);
    return gamepad == nullptr ? 0.0F : SDL_GameControllerGetAxis(gamepad, sdl_axis) / float{SDL_JOYSTICK_AXIS_MAX};
}

void feed_stick(Input& input, unsigned number, SDL_GameController* gamepad, GamepadAxis x, GamepadAxis y)
{
    const Vec2 raw(read_axis(gamepad, x), -read_axis(gamepad, y));
    const float length = glm::length(raw);
    const float push = std::min((length - stick_dead_zone) / (1 - stick_dead_zone), 1.0F);
    const Vec2 stick = push > 0 ? raw / length * push : Vec2(0.0F);
    input.set_axis(x, stick.x, number);
    input.set_axis(y, stick.y, number);
}

} // namespace

bool wants_text(const Input& input, const InputRegion& region)
{
    const bool may_focus = input.was_pressed(MouseButton::Left) || input.was_pressed(Key::Tab);
    return region.keyboard && (input.text_request() || (region.has_text_field && may_focus));
}

Devices::~Devices()
{
    for (SDL_GameController* gamepad : gamepads_) {
        if (gamepad != nullptr) {
            SDL_GameControllerClose(gamepad);
        }
    }
}

void Devices::take(const SDL_Event& event)
{
    if (event.type == SDL_CONTROLLERDEVICEADDED) {
        connect(event.cdevice.which);
    } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
        disconnect(event.cdevice.which);
    } else {
        events_.push_back(event);
    }
}

void Devices::connect(int device)
{
    const auto free = std::ranges::find(gamepads_, nullptr);
    if (free != gamepads_.end() && gamepad_of(SDL_JoystickGetDeviceInstanceID(device)) == max_gamepads) {
        *free = SDL_GameControllerOpen(device);
    }
}

void Devices::disconnect(SDL_JoystickID id)
{
    if (const unsigned number = gamepad_of(id); number < max_gamepads) {
        SDL_GameControllerClose(gamepads_[number]);
        gamepads_[number] = nullptr;
    }
}

unsigned Devices::gamepad_of(SDL_JoystickID id) const
{
    const auto found = std::ranges::find_if(gamepads_, [id](SDL_GameController* gamepad) {
        return gamepad != nullptr && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(gamepad)) == id;
    });
    return static_cast<unsigned>(found - gamepads_.begin());
}

// Each device replays its events, which keeps taps shorter than a frame, and then lets go of whatever is not held,
// which covers releases that happened while the game was not listening.
void Devices::feed(Input& input, const InputRegion& region, bool has_pointer)
{
    input.set_has_window(true);
    input.set_screen_size(region.size);
    if (!wants_text(input, region)) {
        input.compose({});
    }
    for (const SDL_Event& event : events_) {
        feed_mouse(input, event, region, has_pointer);
        if (region.keyboard) {
            feed_key(input, event);
        }
        if (wants_text(input, region)) {
            feed_text(input, event);
        }
    }
    release_what_is_not_held(input, region);
    feed_gamepads(input, region.keyboard);
    run_motors(input, region.keyboard);
    if (const std::string copied = input.take_copied_text(); !copied.empty()) {
        SDL_SetClipboardText(copied.c_str());
    }
}

void Devices::run_motors(const Input& input, bool listening)
{
    for (unsigned number = 0; number < max_gamepads; ++number) {
        const Rumble rumble = listening ? input.rumble(number) : Rumble();
        const bool runs = rumble.seconds > 0;
        if ((std::exchange(is_rumbling_[number], runs) || runs) && gamepads_[number] != nullptr) {
            SDL_GameControllerRumble(gamepads_[number], static_cast<Uint16>(rumble.low * SDL_MAX_UINT16),
                                     static_cast<Uint16>(rumble.high * SDL_MAX_UINT16), rumble_milliseconds);
        }
    }
}

void Devices::feed_gamepads(Input& input, bool listening) const
{
    for (const SDL_Event& event : events_) {
        const bool down = event.type == SDL_CONTROLLERBUTTONDOWN;
        if (listening && (down || event.type == SDL_CONTROLLERBUTTONUP) &&
            event.cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT) {
            input.set({static_cast<GamepadButton>(event.cbutton.button), gamepad_of(event.cbutton.which)}, down);
        }
    }
    for (unsigned number = 0; number < max_gamepads; ++number) {
        SDL_GameController* gamepad = listening ? gamepads_[number] : nullptr;
        for (int button = 0; button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT; ++button) {
            if (gamepad == nullptr ||
                SDL_GameControllerGetButton(gamepad, static_cast<SDL_GameControllerButton>(button)) == 0) {
                input.set({static_cast<GamepadButton>(button), number}, false);
            }
        }
        feed_stick(input, number, gamepad, GamepadAxis::LeftX, GamepadAxis::LeftY);
        feed_stick(input, number, gamepad, GamepadAxis::RightX, GamepadAxis::RightY);
        for (const GamepadAxis trigger : {GamepadAxis::LeftTrigger, GamepadAxis::RightTrigger}) {
            input.set_axis(trigger, read_axis(gamepad, trigger), number);
        }
    }
}

} // namespace creator::player
