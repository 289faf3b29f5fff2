#include "window.hpp"

#include "devices.hpp"
#include "fonts.hpp"
#include "ui_events.hpp"

#include <creator/files.hpp>

#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <epoxy/gl.h>
#include <fmt/format.h>
#include <imgui.h>
#include <stb_image_write.h>

#include <cstdlib>
#include <cstring>
#include <string_view>
#include <vector>

namespace creator::player {
namespace {

constexpr const char* headless_remedy = "run on a desktop, or pass --headless to play without a window";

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

struct Window::State {
    SDL_Window* window = nullptr;
    SDL_GLContext context = nullptr;
    ImGuiContext* imgui = nullptr;
    std::unique_ptr<Devices> devices = std::make_unique<Devices>();
    UiEvents ui;
    bool close_requested = false;

    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    ~State()
    {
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
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
        window = SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, options.width,
                                  options.height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
        context = window != nullptr ? SDL_GL_CreateContext(window) : nullptr;
        if (context == nullptr) {
            return false;
        }
        SDL_GL_SetSwapInterval(options.vsync ? 1 : 0);
        return true;
    }

    void start_imgui(float font_size)
    {
        imgui = ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().Fonts->TexDesiredWidth = 2048;
        add_system_font(*ImGui::GetIO().Fonts, FontWeight::Regular, font_size, interface_glyphs());
        ImGui_ImplSDL2_InitForOpenGL(window, context);
        ImGui_ImplOpenGL3_Init("#version 330 core");
    }
};

std::unique_ptr<Window> Window::open(const WindowOptions& options, Diagnostics& diagnostics)
{
    auto state = std::make_unique<State>();
    // Ctrl-C belongs to the program.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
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
    state->start_imgui(options.font_size);
    return std::unique_ptr<Window>(new Window(std::move(state)));
}

Window::Window(std::unique_ptr<State> state) : state_(std::move(state)) {}

Window::~Window() = default;

void Window::begin_frame()
{
    state_->close_requested = false;
    state_->devices->begin_frame();
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        state_->ui.take(event);
        state_->devices->take(event);
        state_->close_requested = state_->close_requested || event.type == SDL_QUIT;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(0.07F, 0.08F, 0.1F, 1.0F);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    state_->ui.feed();
    ImGui::NewFrame();
}

void Window::feed(Input& input, const InputRegion& region) const
{
    state_->devices->feed(input, region);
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

Vec2 Window::size() const
{
    glm::ivec2 size;
    SDL_GetWindowSize(state_->window, &size.x, &size.y);
    return size;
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

void Window::toggle_fullscreen()
{
    const bool full = (SDL_GetWindowFlags(state_->window) & SDL_WINDOW_FULLSCREEN) != 0;
    SDL_SetWindowFullscreen(state_->window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

} // namespace creator::player
