#include "ui_events.hpp"

#include "imgui_back_ends.hpp"

#include <algorithm>

namespace creator::player {
namespace {

/// Events of one kind may share a frame, bar the last three.
enum class UiChange : std::uint8_t { None, Motion, Wheel, HeldKeys, Typing, Press, Release, Command };

bool is_modifier(const SDL_Keysym& key)
{
    return key.scancode >= SDL_SCANCODE_LCTRL && key.scancode <= SDL_SCANCODE_RGUI;
}

bool is_repeat(const SDL_Event& event)
{
    return event.type == SDL_KEYDOWN && event.key.repeat != 0;
}

UiChange change_of(const SDL_KeyboardEvent& event, bool game_has_keyboard)
{
    const SDL_Keysym& key = event.keysym;
    const bool is_plain = (key.mod & (KMOD_CTRL | KMOD_ALT)) == 0 && !is_modifier(key);
    if (game_has_keyboard && is_plain) {
        return UiChange::None;
    }
    const bool is_character = key.sym >= ' ' && key.sym != SDLK_DELETE && (key.sym & SDLK_SCANCODE_MASK) == 0;
    if (is_plain && is_character && ImGui::GetIO().WantTextInput) {
        return UiChange::Typing;
    }
    return event.type == SDL_KEYUP || is_modifier(key) ? UiChange::HeldKeys : UiChange::Command;
}

UiChange change_of(const SDL_Event& event, bool game_has_keyboard)
{
    switch (event.type) {
    case SDL_MOUSEMOTION:
        return UiChange::Motion;
    case SDL_MOUSEWHEEL:
        return UiChange::Wheel;
    case SDL_MOUSEBUTTONDOWN:
        return UiChange::Press;
    case SDL_MOUSEBUTTONUP:
        return UiChange::Release;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return change_of(event.key, game_has_keyboard);
    case SDL_TEXTINPUT:
        return game_has_keyboard ? UiChange::None : UiChange::Typing;
    case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_LEAVE) {
            return UiChange::Motion;
        }
        return event.window.event == SDL_WINDOWEVENT_FOCUS_LOST ? UiChange::Release : UiChange::None;
    case SDL_QUIT:
        return UiChange::Command;
    default:
        return UiChange::None;
    }
}

/// A letter's key is the one that types it. Where the layout lacks that letter, as Russian and Greek do, it is the key
/// in its place on a US keyboard. ImGui's back ends go by the place or by the letter, so both are set.
SDL_Keysym by_layout(SDL_Keysym key)
{
    if (key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z && (key.sym < 'a' || key.sym > 'z')) {
        const SDL_Keycode us_letter = 'a' + (key.scancode - SDL_SCANCODE_A);
        key.sym = SDL_GetScancodeFromKey(us_letter) == SDL_SCANCODE_UNKNOWN ? us_letter : SDLK_UNKNOWN;
        key.scancode = SDL_SCANCODE_UNKNOWN;
    }
    if (key.sym >= 'a' && key.sym <= 'z') {
        key.scancode = static_cast<SDL_Scancode>(SDL_SCANCODE_A + (key.sym - 'a'));
    }
    return key;
}

} // namespace

void UiEvents::take(SDL_Event event)
{
    const auto to_ui_units = [this](auto& at) {
        at.x = static_cast<Sint32>(static_cast<float>(at.x) / scale_);
        at.y = static_cast<Sint32>(static_cast<float>(at.y) / scale_);
    };
    if (event.type == SDL_MOUSEMOTION) {
        to_ui_units(event.motion);
    } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
        to_ui_units(event.button);
    }
    // Repeats do not pile up, or a held Ctrl+Z would go on undoing long after it was let go.
    if (!is_repeat(event) || waiting_.empty() || !is_repeat(waiting_.back())) {
        waiting_.push_back(event);
    }
}

std::vector<SDL_Event> UiEvents::feed(const std::optional<InputRegion>& game)
{
    frames_to_settle_ = std::max(frames_to_settle_ - 1, 0);
    key_repeats_ = false;
    std::vector<SDL_Event> fed;
    UiChange last = UiChange::None;
    bool settles = false;
    for (; !waiting_.empty(); waiting_.pop_front()) {
        const SDL_Event& event = waiting_.front();
        const UiChange change = change_of(event, game.has_value());
        const bool is_game_key = change == UiChange::None && (event.type == SDL_KEYDOWN || event.type == SDL_TEXTINPUT);
        const bool is_text_of_last_key = event.type == SDL_TEXTINPUT && !fed.empty() && fed.back().type == SDL_KEYDOWN;
        const bool must_wait = frames_to_settle_ > 0 && (change >= UiChange::Typing || is_game_key);
        const bool may_share = last == UiChange::None || (change == last && change < UiChange::Press) ||
                               (change == UiChange::None && !(is_game_key && settles));
        if (!is_text_of_last_key && (must_wait || !may_share)) {
            break;
        }
        apply(event);
        fed.push_back(event);
        last = change == UiChange::None || is_text_of_last_key ? last : change;

        // A drop target must see the drag for some frames before the button comes up.
        const bool drags = change == UiChange::Motion && std::ranges::count(buttons_, true) != 0;
        const bool is_in_game = game && game->contains(pointer_);
        settles = settles || (change == UiChange::Command && !is_repeat(event)) ||
                  (!is_in_game && (drags || change == UiChange::Release || (game && change == UiChange::Press)));
    }
    frames_to_settle_ = settles ? frames_for_an_effect : frames_to_settle_;
    publish_state();
    return fed;
}

void UiEvents::apply(SDL_Event event)
{
    const Vec2 pinned = pointer_;
    if (event.type == SDL_MOUSEMOTION) {
        pointer_ = {event.motion.x, event.motion.y};
    } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
        constexpr std::array<Uint8, 3> order{SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
        if (const auto button = std::ranges::find(order, event.button.button); button != order.end()) {
            buttons_[button - order.begin()] = event.type == SDL_MOUSEBUTTONDOWN;
        }
        pointer_ = {event.button.x, event.button.y};
        // SDL timed the clicks as they came, while ImGui would time the frames that show them.
        ImGui::GetIO().MouseDoubleClickTime = event.button.clicks > 1 ? FLT_MAX : 0;
    } else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        SDL_Keysym& key = event.key.keysym;
        modifiers_ = key.mod;
        key_repeats_ = key_repeats_ || is_repeat(event);
        const SDL_Scancode place = key.scancode;
        key = meanings_.try_emplace(place, by_layout(key)).first->second;
        key.mod = modifiers_;
        if (event.type == SDL_KEYUP) {
            meanings_.erase(place);
        }
    } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE &&
               std::ranges::count(buttons_, true) == 0) {
        pointer_ = Vec2(-FLT_MAX);
    }
    pointer_ = is_pinned_ ? pinned : pointer_;
    ImGui_ImplSDL2_ProcessEvent(&event);
}

// The back end reads the devices as they are now, which is ahead of the events that wait.
void UiEvents::publish_state() const
{
    ImGuiIO& io = ImGui::GetIO();
    // Keys repeat when the system says so: by ImGui's clock, a tap that spans two slow frames would repeat too.
    io.KeyRepeatDelay = key_repeats_ ? 0 : 1e9F;
    io.KeyRepeatRate = io.DeltaTime / 2;
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(pointer_.x, pointer_.y);
#else
    io.MousePos = {pointer_.x, pointer_.y};
    std::ranges::copy(buttons_, io.MouseDown);
    io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
    io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
    io.KeyAlt = (modifiers_ & KMOD_ALT) != 0;
#endif
}

} // namespace creator::player
