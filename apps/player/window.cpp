#include "window.hpp"

#include "devices.hpp"
#include "fonts.hpp"
#include "imgui_back_ends.hpp"
#include "pointer_capture.hpp"
#include "ui_events.hpp"

#include <creator/files.hpp>

#include <epoxy/gl.h>
#include <fmt/format.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

namespace creator::player {
namespace {

constexpr const char* headless_remedy = "run on a desktop, or pass --headless to play without a window";

constexpr float font_height = 16;

bool is_set(const char* variable)
{
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0';
}

/// When it reaches no display, SDL quietly falls back on a driver that shows nothing.
bool driver_is_blind()
{
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    return (driver == "offscreen" || driver == "dummy") && !is_set("SDL_VIDEODRIVER");
}

bool save_framebuffer(glm::ivec2 size, const std::filesystem::path& path, Diagnostics& diagnostics)
{
    const int stride = size.x * 3;
    std::vector<unsigned char> pixels(static_cast<std::size_t>(stride) * size.y);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());

    OutputFile file(path);
    const auto append = [](void* output, void* data, int count) {
        static_cast<OutputFile*>(output)->write({static_cast<const char*>(data), static_cast<std::size_t>(count)});
    };
    stbi_flip_vertically_on_write(1);
    const bool encoded = stbi_write_png_to_func(append, &file, size.x, size.y, 3, pixels.data(), stride) != 0;
    if (const std::error_code error = encoded ? file.commit() : std::make_error_code(std::errc::not_enough_memory)) {
        diagnostics.add(write_error(path, error));
        return false;
    }
    return true;
}

} // namespace

bool has_display()
{
#if defined(_WIN32) || defined(__APPLE__)
    return true;
#else
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") || is_set("SDL_VIDEODRIVER");
#endif
}

float automatic_scale(glm::ivec2 screen_size)
{
    const float halves = std::floor(static_cast<float>(std::min(screen_size.x, screen_size.y)) / 540);
    return std::clamp(halves / 2, 1.0F, 4.0F);
}

struct Window::State {
    SDL_Window* window = nullptr;
    SDL_GLContext context = nullptr;
    ImGuiContext* imgui = nullptr;
    std::unique_ptr<Devices> devices = std::make_unique<Devices>();
    float scale = 1;
    /// A tool's.
    std::optional<UiEvents> ui;
    /// The picture of the game that had the keyboard in the last frame.
    std::optional<InputRegion> game;
    PointerCapture capture;
    bool game_wants_text = false;
    bool close_requested = false;

    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    ~State()
    {
        SDL_DelEventWatch(resume_text_input, this);
        if (imgui != nullptr) {
            ImGui_ImplOpenGL3_Shutdown();
            ImGui_ImplSDL2_Shutdown();
            ImGui::DestroyContext(imgui);
        }
        devices.reset();
        if (context != nullptr) {
            SDL_GL_DeleteContext(context);
        }
        if (window != nullptr) {
            SDL_DestroyWindow(window);
        }
        SDL_Quit();
    }

    bool open_context(const WindowOptions& options)
    {
        glm::ivec2 size(1280, 720);
        if (options.use == WindowUse::Tool) {
            SDL_Rect screen{};
            SDL_GetDisplayBounds(0, &screen);
            scale = options.scale.value_or(automatic_scale({screen.w, screen.h}));
            size = glm::min(glm::ivec2(Vec2(1600, 900) * scale), glm::max(glm::ivec2(screen.w, screen.h), {1600, 900}));
        }
        size = options.size.value_or(size);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
        window = SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                                  SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
        context = window != nullptr ? SDL_GL_CreateContext(window) : nullptr;
        if (context == nullptr) {
            return false;
        }
        SDL_GL_SetSwapInterval(1);
        return true;
    }

    void start_imgui([[maybe_unused]] float density)
    {
        imgui = ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
#if IMGUI_VERSION_NUM >= 19200
        add_system_font(*io.Fonts, FontWeight::Regular, font_height, nullptr);
#else
        // The atlas holds all of Korean, which at a greater height would outgrow a texture.
        const float pixel_height = std::round(font_height * std::clamp(density, 0.5F, 3.0F));
        io.Fonts->TexDesiredWidth = pixel_height > 20 ? 4096 : 2048;
        io.FontGlobalScale = font_height / pixel_height;
        add_system_font(*io.Fonts, FontWeight::Regular, pixel_height, interface_glyphs());
#endif
        ImGui_ImplSDL2_InitForOpenGL(window, context);
        ImGui_ImplOpenGL3_Init("#version 330 core");
    }

    /// A click or Tab may give the focus to a text box, the tool's or the game's. SDL calls this at once, before it
    /// reads the keys that follow, whose text it would drop.
    static int resume_text_input(void* self, SDL_Event* event)
    {
        const State& state = *static_cast<const State*>(self);
        const bool is_click = event->type == SDL_MOUSEBUTTONDOWN;
        const bool is_tab = event->type == SDL_KEYDOWN && event->key.keysym.scancode == SDL_SCANCODE_TAB;
        const bool is_for_tool =
            state.ui && is_click &&
            !(state.game && state.game->contains(Vec2(event->button.x, event->button.y) / state.scale));
        if (is_for_tool || ((is_click || is_tab) && state.game && state.game->has_text_field)) {
            take_text(true);
        }
        return 0;
    }

    void take_tool_events(UiEvents& queue)
    {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            queue.take(event);
        }
        for (const SDL_Event& event : queue.feed(game)) {
            take(event);
        }
        if (!game || game_wants_text || queue.is_idle()) {
            take_text(!game || game_wants_text);
        }
        if (!game) {
            capture.let_go(window);
            queue.pin_pointer(std::nullopt);
        }
        game.reset();
    }

    /// An input method would swallow the keys that steer a game, so it is on only for typing.
    static void take_text(bool wanted)
    {
        if (wanted != (SDL_IsTextInputActive() == SDL_TRUE)) {
            wanted ? SDL_StartTextInput() : SDL_StopTextInput();
        }
    }

    void follow_text_request(const Input& input, const InputRegion& region)
    {
        game_wants_text = wants_text(input, region);
        if (const std::optional<TextCaret>& caret = input.text_request(); caret && region.keyboard) {
            const glm::ivec2 corner((region.origin + caret->position) * scale);
            const glm::ivec2 size(caret->size * scale);
            SDL_Rect place{corner.x, corner.y, size.x, size.y};
            SDL_SetTextInputRect(&place);
        }
        if (!ui || game_wants_text) {
            take_text(game_wants_text);
        }
    }

    void take_game_events()
    {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            take(event);
            if (event.type == SDL_KEYDOWN && event.key.repeat == 0 && event.key.keysym.scancode == SDL_SCANCODE_F11) {
                const bool full = (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0;
                SDL_SetWindowFullscreen(window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
            }
        }
    }

    void take(const SDL_Event& event)
    {
        devices->take(event);
        if (ui) {
            capture.take_tool_event(event, game);
        }
        close_requested = close_requested || event.type == SDL_QUIT;
    }
};

std::unique_ptr<Window> Window::open(const WindowOptions& options, Diagnostics& diagnostics)
{
    auto state = std::make_unique<State>();
    // Ctrl-C belongs to the program.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    const bool is_tool = options.use == WindowUse::Tool;
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, is_tool ? "1" : "0");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, is_tool ? "0" : "1");
    if (!has_display() || SDL_Init(SDL_INIT_VIDEO) != 0 || driver_is_blind()) {
        diagnostics.error({}, "cannot open a window: there is no display to reach", headless_remedy);
        return nullptr;
    }
    // A machine that cannot use gamepads can still play.
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    if (!state->open_context(options)) {
        diagnostics.error({}, fmt::format("cannot open a window with OpenGL 3.3: {}", SDL_GetError()),
                          "install a graphics driver, such as Mesa, or pass --headless to play without a window");
        return nullptr;
    }
    if (is_tool) {
        state->ui.emplace(state->scale);
    } else {
        SDL_StopTextInput();
    }
    SDL_AddEventWatch(State::resume_text_input, state.get());
    std::unique_ptr<Window> window(new Window(std::move(state)));
    window->state_->start_imgui(window->density().y);
    return window;
}

Window::Window(std::unique_ptr<State> state) : state_(std::move(state)) {}

Window::~Window() = default;

void Window::begin_frame()
{
    state_->close_requested = false;
    state_->devices->begin_frame();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(0.07F, 0.08F, 0.1F, 1.0F);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    if (state_->ui) {
        state_->take_tool_events(*state_->ui);
    } else {
        state_->take_game_events();
    }
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {size().x, size().y};
    io.DisplayFramebufferScale = {density().x, density().y};
    ImGui::NewFrame();
}

void Window::feed(Input& input, const InputRegion& region)
{
    state_->game = region.keyboard ? std::optional(region) : std::nullopt;
    state_->devices->feed(input, region, state_->capture.is_held());
    state_->follow_text_request(input, region);
    state_->capture.follow(state_->window, input.is_pointer_captured() && region.keyboard,
                           (region.origin + input.mouse_position()) * state_->scale);
    if (state_->ui) {
        state_->ui->pin_pointer(state_->capture.is_held() ? std::optional(region.origin + (region.size / 2.0F))
                                                          : std::nullopt);
    }
}

void Window::follow_text_request(const Input& input, const InputRegion& region)
{
    state_->follow_text_request(input, region);
}

void Window::end_frame()
{
    Diagnostics none;
    end_frame({}, none);
}

bool Window::end_frame(const std::filesystem::path& screenshot, Diagnostics& diagnostics)
{
    ImGui::Render();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    const bool saved = screenshot.empty() || save_framebuffer(pixel_size(), screenshot, diagnostics);
    SDL_GL_SwapWindow(state_->window);
    return saved;
}

bool Window::close_requested() const
{
    return state_->close_requested;
}

bool Window::has_waiting_input() const
{
    return state_->ui && !state_->ui->is_idle();
}

Vec2 Window::size() const
{
    glm::ivec2 size;
    SDL_GetWindowSize(state_->window, &size.x, &size.y);
    return Vec2(size) / state_->scale;
}

Vec2 Window::density() const
{
    return Vec2(pixel_size()) / glm::max(size(), Vec2(1.0F));
}

glm::ivec2 Window::pixel_size() const
{
    glm::ivec2 size;
    SDL_GL_GetDrawableSize(state_->window, &size.x, &size.y);
    return size;
}

bool Window::draws_in_software() const
{
    const std::string_view driver = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return driver.starts_with("llvmpipe") || driver.starts_with("softpipe");
}

void Window::set_title(const std::string& title)
{
    SDL_SetWindowTitle(state_->window, title.c_str());
}

} // namespace creator::player
