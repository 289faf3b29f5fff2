#include "desktop.hpp"

#include <fmt/format.h>

#include <csignal>
#include <stdexcept>
#include <thread>

namespace creator::testing {
namespace {

/// The server picks a free display, and prints its number when it is ready.
std::vector<std::string> server_command()
{
    return {"sh", "-c",
            fmt::format("exec Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 {}x{}x24 2>/dev/null", Desktop::size.x,
                        Desktop::size.y)};
}

template <class Condition>
void poll_until(const char* what, const Condition& condition)
{
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            throw std::runtime_error(fmt::format("gave up waiting for {}", what));
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
}

} // namespace

Desktop::~Desktop()
{
    // Killed outright, the server would leave its socket behind.
    studio_.reset();
    server_.send_signal(SIGTERM);
    server_.finish();
}

Desktop::Desktop(const std::filesystem::path& project, const std::vector<std::string>& arguments,
                 const std::string& keyboard_layout)
    : server_(server_command()), display_("DISPLAY=:" + std::to_string(std::stoi(server_.wait_for(""))))
{
    if (const Finished set = Process({"env", display_, "setxkbmap", keyboard_layout}).finish(); set.status != 0) {
        throw std::runtime_error("this test needs setxkbmap: " + set.err);
    }
    std::vector<std::string> command{"env",
                                     display_,
                                     "SDL_VIDEODRIVER=x11",
                                     "ALSOFT_DRIVERS=null",
                                     creator_command(),
                                     "studio",
                                     project.string(),
                                     "--size",
                                     fmt::format("{}x{}", size.x, size.y)};
    command.insert(command.end(), arguments.begin(), arguments.end());
    studio_ = std::make_unique<Process>(command);
    // The project's name joins the title after the first frame.
    poll_until("the studio's window", [&] {
        const std::vector<std::string> found = lines_of(xdotool({"search", "--name", " - Creator Studio"}));
        window_ = found.empty() ? "" : found.front();
        return !window_.empty();
    });
    xdotool({"windowfocus", "--sync", window_});
}

std::string Desktop::xdotool(std::vector<std::string> arguments) const
{
    arguments.insert(arguments.begin(), {"env", display_, "xdotool"});
    const Finished result = Process(arguments).finish(std::chrono::seconds(60));
    if (result.status == 127) {
        throw std::runtime_error("this test needs xdotool: " + result.err);
    }
    return result.out;
}

void Desktop::click(Pixel at, int button)
{
    xdotool({"mousemove", std::to_string(at.x), std::to_string(at.y), "click", std::to_string(button)});
}

void Desktop::double_click(Pixel at)
{
    xdotool({"mousemove", std::to_string(at.x), std::to_string(at.y), "click", "--repeat", "2", "--delay", "1", "1"});
}

void Desktop::drag(Pixel from, Pixel to)
{
    xdotool({"mousemove", std::to_string(from.x), std::to_string(from.y), "mousedown", "1"});
    xdotool({"mousemove", std::to_string(to.x), std::to_string(to.y), "mouseup", "1"});
}

void Desktop::key(const std::string& chord)
{
    xdotool({"key", chord});
}

void Desktop::type(const std::string& text)
{
    xdotool({"type", text});
}

void Desktop::within_one_frame(const std::function<void()>& act)
{
    studio_->send_signal(SIGSTOP);
    act();
    studio_->send_signal(SIGCONT);
}

void Desktop::wait_until_dirty(bool dirty)
{
    poll_until(dirty ? "unsaved work" : "all to be saved",
               [&] { return (xdotool({"getwindowname", window_}).find('*') != std::string::npos) == dirty; });
}

} // namespace creator::testing
