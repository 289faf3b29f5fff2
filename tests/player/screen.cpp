#include "screen.hpp"

#include <stb_image.h>

#include <csignal>
#include <stdexcept>

namespace creator::testing {

// The server picks a free number, and prints it as an otherwise empty line once it is ready.
VirtualDisplay::VirtualDisplay()
    : server_({"sh", "-c", "exec Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset 2>/dev/null"}),
      number_(server_.wait_for(""))
{
}

VirtualDisplay::~VirtualDisplay()
{
    server_.send_signal(SIGTERM);
    server_.finish();
}

std::vector<std::string> VirtualDisplay::command(const std::vector<std::string>& arguments) const
{
    std::vector<std::string> line = {"env", "-u", "WAYLAND_DISPLAY", "DISPLAY=" + name(), "ALSOFT_DRIVERS=null"};
    line.insert(line.end(), arguments.begin(), arguments.end());
    return line;
}

Finished VirtualDisplay::run(const std::vector<std::string>& arguments) const
{
    return Process(command(arguments)).finish();
}

Picture::Picture(const std::filesystem::path& file)
{
    stbi_uc* bytes = stbi_load(file.string().c_str(), &size_.x, &size_.y, nullptr, 3);
    if (bytes == nullptr) {
        throw std::runtime_error(file.string() + " is no picture");
    }
    for (const stbi_uc* rgb = bytes; rgb != bytes + (size_.x * size_.y * 3); rgb += 3) {
        pixels_.push_back(Vec3(rgb[0], rgb[1], rgb[2]) / 255.0F);
    }
    stbi_image_free(bytes);
}

Vec3 Picture::at(float across, float down) const
{
    const glm::ivec2 pixel = Vec2(across, down) * Vec2(size_);
    return pixels_.at((pixel.y * size_.x) + pixel.x);
}

int Picture::count(Vec3 color, Vec2 from, Vec2 to) const
{
    const glm::ivec2 first = from * Vec2(size_);
    const glm::ivec2 last = to * Vec2(size_);
    int found = 0;
    for (int y = first.y; y < last.y; ++y) {
        for (int x = first.x; x < last.x; ++x) {
            found += glm::distance(pixels_[(y * size_.x) + x], color) < 0.12F ? 1 : 0;
        }
    }
    return found;
}

} // namespace creator::testing
