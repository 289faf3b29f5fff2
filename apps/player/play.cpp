#include "play.hpp"

#include "error_banner.hpp"
#include "renderer.hpp"
#include "session/game.hpp"
#include "window.hpp"

#include <creator/motion.hpp>
#include <creator/pacer.hpp>
#include <creator/scripting.hpp>
#include <creator/ui.hpp>

#include <SDL_video.h>
#include <imgui.h>

#include <chrono>
#include <filesystem>
#include <stdexcept>
#include <thread>
#include <utility>

namespace creator::player {
namespace {

/// Seconds between the pictures of the display that the window is on.
double refresh_interval()
{
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(SDL_GL_GetCurrentWindow()), &mode);
    return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}

class WindowedGame {
public:
    WindowedGame(session::Game& game, Window& window)
        : game_(&game), world_(&game.world()), window_(&window), pacer_(game.options().dt)
    {
    }

    void play()
    {
        do {
            const int frames = wait_for_turn();
            window_->begin_frame();
            take_input();
            for (int frame = 0; frame < frames && game_->is_running(); ++frame) {
                game_->step(game_->options().dt);
            }
            // Read once, since Ctrl-C can come at any time and the last picture must be saved.
            ended_ = !game_->is_running();
            MotionHistory::of(*world_).set_fraction(ended_ ? 1 : pacer_.fraction());
            draw();
        } while (!ended_);
    }

private:
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;

    /// Gives the number of frames to play, which on a display faster than the game may be none.
    int wait_for_turn()
    {
        const double interval = refresh_interval();
        if (std::exchange(started_, true) && interval * 1.1 < game_->options().dt) {
            // Showing a picture waits for the display, but not in a hidden window or with every driver.
            std::this_thread::sleep_until(last_turn_ + Seconds(interval * 0.8));
            return pacer_.frames_due(take_elapsed());
        }
        const Pacer::Turn turn = pacer_.next(take_elapsed());
        std::this_thread::sleep_for(Seconds(turn.wait));
        return turn.frames;
    }

    double take_elapsed()
    {
        const Clock::time_point before = std::exchange(last_turn_, Clock::now());
        return Seconds(last_turn_ - before).count();
    }

    [[nodiscard]] InputRegion region() const
    {
        return {.size = window_->size(), .has_text_field = is_text_field_shown(*world_)};
    }

    void take_input()
    {
        Input& input = Input::of(*world_);
        input.set_has_window(true);
        if (game_->options().input.empty()) {
            window_->feed(input, region());
        }
        if (window_->close_requested()) {
            world_->request_quit();
        }
    }

    void draw()
    {
        if (game_->options().input.empty()) {
            window_->follow_text_request(Input::of(*world_), region());
        }
        const std::string screenshot = ended_ ? game_->options().screenshot : std::string();
        const bool antialias = !screenshot.empty() || !window_->draws_in_software();
        const View view = renderer_.draw(*world_, window_->pixel_size(), {.antialias = antialias});
        renderer_.draw_overlay(*ImGui::GetBackgroundDrawList(), *world_, view, Vec2(0.0F), window_->size());
#ifdef CREATOR_WITH_SCRIPTING
        if (const ScriptHost* scripts = ScriptHost::of(*world_)) {
            draw_error_banner(scripts->build_errors(), window_->size());
        }
#endif
        Diagnostics diagnostics;
        window_->end_frame(screenshot, diagnostics);
        world_->report(diagnostics);
    }

    session::Game* game_;
    World* world_;
    Window* window_;
    Renderer renderer_;
    Pacer pacer_;
    Clock::time_point last_turn_ = Clock::now();
    bool started_ = false;
    bool ended_ = false;
};

} // namespace

void play_in_window(session::Game& game)
{
    if (!game.is_running() && game.world().error_count() != 0) {
        return;
    }
    Diagnostics diagnostics;
    const ProjectSettings settings = attached_project(game.world())->settings();
    if (const auto window = Window::open({.title = settings.title, .size = settings.window_size}, diagnostics)) {
        try {
            WindowedGame(game, *window).play();
        } catch (const std::runtime_error& error) {
            diagnostics.error({}, error.what(), "update the graphics driver, or pass --headless");
        }
    }
    game.world().report(diagnostics);
}

} // namespace creator::player
