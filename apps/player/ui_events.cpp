#include "ui_events.hpp"

#include <backends/imgui_impl_sdl.h>
#include <imgui.h>

#include <algorithm>

namespace creator::player {
namespace {

enum class UiChange : std::uint8_t { None, Motion, Wheel, Button, KeyUp, KeyDown };

UiChange change_of(const SDL_Event& event)
{
    switch (event.type) {
    case SDL_MOUSEMOTION:
        return UiChange::Motion;
    case SDL_MOUSEWHEEL:
        return UiChange::Wheel;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return UiChange::Button;
    case SDL_KEYUP:
        return UiChange::KeyUp;
    case SDL_KEYDOWN:
        return UiChange::KeyDown;
    default:
        return UiChange::None;
    }
}

/// Whether a frame can show both changes without hiding either, or their order.
bool may_share_frame(const SDL_Event& earlier, const SDL_Event& later)
{
    const UiChange first = change_of(earlier);
    const UiChange second = change_of(later);
    if (first == UiChange::KeyUp && second == UiChange::KeyDown) {
        return earlier.key.keysym.scancode != later.key.keysym.scancode;
    }
    return second == UiChange::None || (first == second && first != UiChange::Button && first != UiChange::KeyDown);
}

} // namespace

void UiEvents::take(const SDL_Event& event)
{
    // ImGui repeats keys itself.
    if (event.type != SDL_KEYDOWN || event.key.repeat == 0) {
        waiting_.push_back(event);
    }
}

void UiEvents::feed()
{
    const SDL_Event* last_change = nullptr;
    auto event = waiting_.begin();
    for (; event != waiting_.end() && (last_change == nullptr || may_share_frame(*last_change, *event)); ++event) {
        apply(*event);
        last_change = change_of(*event) == UiChange::None ? last_change : &*event;
    }
    waiting_.erase(waiting_.begin(), event);

    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = {x_, y_};
    std::ranges::copy(buttons_, io.MouseDown);
    io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
    io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
    io.KeyAlt = (modifiers_ & KMOD_ALT) != 0;
}

void UiEvents::apply(const SDL_Event& event)
{
    const UiChange change = change_of(event);
    if (change == UiChange::Motion) {
        x_ = static_cast<float>(event.motion.x);
        y_ = static_cast<float>(event.motion.y);
    } else if (change == UiChange::Button) {
        constexpr std::array<Uint8, 3> order{SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
        if (const auto button = std::ranges::find(order, event.button.button); button != order.end()) {
            buttons_[button - order.begin()] = event.type == SDL_MOUSEBUTTONDOWN;
        }
        x_ = static_cast<float>(event.button.x);
        y_ = static_cast<float>(event.button.y);
        // SDL timed the clicks as they came, while ImGui would time the frames that show them.
        ImGui::GetIO().MouseDoubleClickTime = event.button.clicks > 1 ? FLT_MAX : 0;
    } else {
        ImGui_ImplSDL2_ProcessEvent(&event);
    }
    if (change == UiChange::KeyDown || change == UiChange::KeyUp) {
        modifiers_ = event.key.keysym.mod;
    } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE &&
               std::ranges::count(buttons_, true) == 0) {
        x_ = y_ = -FLT_MAX;
    }
}

} // namespace creator::player
