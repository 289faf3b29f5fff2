#include "cli/command.hpp"

#ifdef CREATOR_WITH_STUDIO

#include "player/imgui_texture.hpp"
#include "player/renderer.hpp"
#include "player/window.hpp"
#include "session/setup.hpp"
#include "session/sound.hpp"
#include "session/terminal.hpp"

#include <creator/files.hpp>
#include <creator/motion.hpp>
#include <creator/studio.hpp>
#include <creator/ui.hpp>

#include <SDL_events.h>
#include <imgui.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdio>
#include <thread>
#include <utility>

namespace creator::cli {
namespace {

/// Prints as `creator run` does, and remembers whether there was an error.
class StudioLog final : public Log {
public:
    void report(const Diagnostic& diagnostic) override
    {
        has_errors = has_errors || diagnostic.severity == Severity::Error;
        Log::report(diagnostic);
    }
    void report_all(const Diagnostics& diagnostics)
    {
        for (const Diagnostic& diagnostic : diagnostics) {
            report(diagnostic);
        }
    }

    bool has_errors = false;
};

/// Shows the studio's viewport with the player's renderer.
class StudioScreen {
public:
    explicit StudioScreen(player::Window& window) : antialias(!window.draws_in_software()), window_(&window) {}

    void serve(StudioOptions& options)
    {
        options.draw_viewport = [this](World& world, const ViewportFrame& frame) { draw(world, frame); };
        options.pick = [this](World& world, const Ray& ray) { return renderer_.pick(world, ray); };
        options.bounds = [this](World& world, EntityRef root) {
            const std::optional<player::Bounds> box = renderer_.bounds(world, root);
            return box ? std::optional(BoundingSphere{box->center(), box->radius()}) : std::nullopt;
        };
    }

    bool antialias;

private:
    void draw(World& world, const ViewportFrame& frame)
    {
        const View view = renderer_.draw_to_texture(world, frame.size * window_->density(),
                                                    {.view = frame.view,
                                                     .grid = frame.view.has_value(),
                                                     .selected = frame.selected,
                                                     .lines = frame.lines,
                                                     .antialias = antialias});
        ImGui::Image(player::to_imgui_texture(renderer_.texture()), {frame.size.x, frame.size.y}, {0, 1}, {1, 0});
        if (!frame.view) {
            renderer_.draw_overlay(*ImGui::GetWindowDrawList(), world, view, frame.origin, frame.size);
        }
        if (!world.is_dormant()) {
            window_->feed(Input::of(world), {frame.origin, frame.size, frame.game_has_keyboard, frame.game_has_mouse,
                                             is_text_field_shown(world)});
        }
    }

    player::Window* window_;
    player::Renderer renderer_;
};

/// Draws quickly while something is going on, and a few times a second otherwise.
class StudioPace {
public:
    /// Waits for the next frame's turn, and gives the seconds since the last.
    double wait(bool is_busy)
    {
        std::this_thread::sleep_until(last_ + shortest_frame);
        const bool has_input =
            SDL_WaitEventTimeout(nullptr, is_busy || frames_to_rest_ > 0 ? 0 : resting_frame_ms) != 0;
        frames_to_rest_ = is_busy || has_input ? frames_before_rest : std::max(frames_to_rest_ - 1, 0);
        const Clock::time_point previous = std::exchange(last_, Clock::now());
        return std::chrono::duration<double>(last_ - previous).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds shortest_frame{8};
    static constexpr int resting_frame_ms = 200;
    static constexpr int frames_before_rest = 30;

    Clock::time_point last_ = Clock::now();
    int frames_to_rest_ = frames_before_rest;
};

class StudioCommand final : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.option("DIR", "", folder_, "The project's folder");
        arguments.option("--scene", "NAME", scene_, "The scene to edit. Default: the settings' first, else Main");
        arguments.option("--open", "FILE", files_,
                         "Also open a prefab, tree, blackboard or controller; may be repeated");
        arguments.option("--select", "NAME", selected_, "Select the entity of this name");
        arguments.flag("--play", plays_, "Start playing at once");
        arguments.flag("--wait-for-debugger", waits_for_debugger_, "Run no script until a .NET debugger attaches");
        arguments.option("--size", "WxH", size_, "The window's size in pixels. Default: 1600x900 times the scale");
        arguments.option("--scale", "FACTOR", scale_,
                         "How large all is drawn, from 0.5 to 4. Default: 2 on a 4K screen, 1 up to 1440p");
        arguments.option("--rewind-memory", "MB", rewind_megabytes_,
                         "The memory for the timeline. Default: 512; 0 turns it off");
        arguments.option("--frames", "N", frames_, "Close after this many frames of 1/60 s, saving nothing");
        arguments.option("--screenshot", "FILE", screenshot_, "Save the last frame as PNG");
    }

    int run() override
    {
        player::WindowOptions shape{.title = "Creator Studio", .use = player::WindowUse::Tool};
        if (!read_shape(shape)) {
            return exit_usage;
        }
        Diagnostics diagnostics;
        if (const std::error_code error = screenshot_.empty() ? std::error_code() : OutputFile::probe(screenshot_)) {
            diagnostics.add(write_error(screenshot_, error));
        }
        project_ = session::open_project(folder_, diagnostics);
        const std::vector<std::filesystem::path> files =
            project_ ? files_to_open(diagnostics) : std::vector<std::filesystem::path>();
        const auto window = diagnostics.has_errors() ? nullptr : open_window(shape, diagnostics);
        log_->report_all(diagnostics);
        if (window) {
            edit(*window, files);
        }
        return log_->has_errors ? exit_error : exit_ok;
    }

private:
    bool read_shape(player::WindowOptions& shape) const
    {
        if (!size_.empty()) {
            glm::ivec2& size = shape.size.emplace();
            // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): five digits cannot overflow.
            if (char rest = 0; std::sscanf(size_.c_str(), "%5dx%5d%c", &size.x, &size.y, &rest) != 2 ||
                               std::min(size.x, size.y) < 200 || std::max(size.x, size.y) > 16384) {
                log_->report(
                    {Severity::Error, {}, "--size is '" + size_ + "'", "give 200 to 16384 pixels a side, as 1600x900"});
                return false;
            }
        }
        if (!scale_.empty()) {
            float& scale = shape.scale.emplace();
            const char* end = scale_.data() + scale_.size();
            if (std::from_chars(scale_.data(), end, scale).ptr != end || !(scale >= 0.5F && scale <= 4)) {
                log_->report(
                    {Severity::Error, {}, "--scale is '" + scale_ + "'", "give a number from 0.5 to 4, as 1.5"});
                return false;
            }
        }
        return true;
    }

    static std::unique_ptr<player::Window> open_window(const player::WindowOptions& shape, Diagnostics& diagnostics)
    {
        Diagnostics problems;
        auto window = player::Window::open(shape, problems);
        for (Diagnostic problem : problems) {
            problem.remedy = "the studio needs a desktop and a driver with OpenGL 3.3, such as Mesa";
            diagnostics.add(std::move(problem));
        }
        return window;
    }

    std::vector<std::filesystem::path> files_to_open(Diagnostics& diagnostics) const
    {
        std::optional<AssetFile> scene = scene_.empty() ? session::default_scene(*project_)
                                                        : project_->find(AssetKind::Scene, scene_, {}, diagnostics);
        if (const auto scenes = project_->assets(AssetKind::Scene); !scene && !scenes.empty()) {
            scene = scenes.front();
        }
        std::vector<std::filesystem::path> files;
        if (scene) {
            files.push_back(scene->path);
        }
        for (const std::string& name : files_) {
            if (const std::optional<AssetFile> asset = find_asset(name, diagnostics)) {
                const bool replaces_scene = asset->kind == AssetKind::Scene || asset->kind == AssetKind::Prefab;
                if (replaces_scene && std::exchange(scene, std::nullopt)) {
                    files.erase(files.begin());
                }
                files.push_back(asset->path);
            }
        }
        return files;
    }

    /// By its path from here, or by any name that the project knows it by.
    std::optional<AssetFile> find_asset(const std::string& name, Diagnostics& diagnostics) const
    {
        for (const AssetFile& asset : project_->assets()) {
            if (std::error_code missing; std::filesystem::equivalent(asset.path, name, missing)) {
                return asset;
            }
        }
        if (const std::optional<AssetKind> kind = project_->kind_of(name)) {
            return project_->find(*kind, name, {}, diagnostics);
        }
        diagnostics.error({}, "'" + name + "' names no kind of asset", "give the file's name with its extension");
        return std::nullopt;
    }

    void edit(player::Window& window, const std::vector<std::filesystem::path>& files)
    {
        session::catch_interrupts();
        StudioScreen screen(window);
        StudioOptions options{.project = project_, .log = log_};
        options.make_world = [this](WorldOptions world) {
            world.jobs = jobs_;
            std::unique_ptr<World> made = session::make_world(
                project_, std::move(world), {.watch = true, .wait_for_debugger = waits_for_debugger_});
            session::make_heard(*made);
            return made;
        };
        if (rewind_megabytes_) {
            options.rewind_bytes = std::min<std::size_t>(*rewind_megabytes_, SIZE_MAX >> 20) << 20;
        }
        screen.serve(options);
        Studio::apply_theme();
        Studio studio(std::move(options));
        for (const std::filesystem::path& file : files) {
            studio.open(file);
        }
        if (!selected_.empty()) {
            studio.select(studio.world().find(selected_));
            if (!studio.selection()) {
                log_->report({Severity::Error, {}, "no entity is called '" + selected_ + "'", "check --select"});
            }
        }
        if (plays_) {
            studio.play();
        }
        show_frames(window, screen, studio);
    }

    void show_frames(player::Window& window, StudioScreen& screen, Studio& studio)
    {
        StudioPace pace;
        std::string title;
        bool was_interrupted = false;
        for (std::uint64_t frame = 1;; ++frame) {
            const bool is_busy = studio.is_playing() || ImGui::IsAnyItemActive() || window.has_waiting_input();
            const double seconds = frames_ ? 1.0 / 60 : pace.wait(is_busy);
            window.begin_frame();
            if (window.close_requested() || (session::was_interrupted() && !std::exchange(was_interrupted, true))) {
                studio.request_close();
            }
            studio.update(seconds);
            const bool is_last = studio.should_close() || (frames_ && frame >= *frames_);
            screen.antialias = screen.antialias || is_last;
            if (is_last) {
                MotionHistory::of(studio.world()).set_fraction(1);
            }
            studio.draw();
            Diagnostics diagnostics;
            window.end_frame(is_last ? screenshot_ : "", diagnostics);
            log_->report_all(diagnostics);
            if (is_last) {
                return;
            }
            if (std::string current = studio.title(); current != title) {
                title = std::move(current);
                window.set_title(title + " - Creator Studio");
            }
        }
    }

    std::string folder_;
    std::string scene_;
    std::vector<std::string> files_;
    std::string selected_;
    std::string size_;
    std::string scale_;
    std::optional<std::uint64_t> frames_;
    std::optional<std::uint64_t> rewind_megabytes_;
    std::string screenshot_;
    bool plays_ = false;
    bool waits_for_debugger_ = false;
    std::shared_ptr<StudioLog> log_ = std::make_shared<StudioLog>();
    std::shared_ptr<Project> project_;
    std::shared_ptr<JobSystem> jobs_ = make_job_system(0);
};

const Subcommand studio_entry("studio", "Open the editor", Subcommand::make<StudioCommand>);

} // namespace
} // namespace creator::cli

#endif
