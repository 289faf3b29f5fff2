#pragma once

#include "support/process.hpp"

#include <creator/math.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace creator::testing {

/// An X server of the test's own, which ends with this object.
class VirtualDisplay {
public:
    VirtualDisplay();
    ~VirtualDisplay();
    VirtualDisplay(const VirtualDisplay&) = delete;
    VirtualDisplay& operator=(const VirtualDisplay&) = delete;

    /// For the variable DISPLAY.
    [[nodiscard]] std::string name() const { return ":" + std::to_string(std::stoi(number_)); }
    /// A command line that runs on this display.
    [[nodiscard]] std::vector<std::string> command(const std::vector<std::string>& arguments) const;
    [[nodiscard]] Finished run(const std::vector<std::string>& arguments) const;

private:
    Process server_;
    std::string number_;
};

class Picture {
public:
    /// Throws unless it is an image.
    explicit Picture(const std::filesystem::path& file);

    /// From 0 to 1, at a fraction across and down.
    [[nodiscard]] Vec3 at(float across, float down) const;
    /// The pixels close to a colour, between two corners given as fractions.
    [[nodiscard]] int count(Vec3 color, Vec2 from = Vec2(0.0F), Vec2 to = Vec2(1.0F)) const;

private:
    glm::ivec2 size_{0};
    std::vector<Vec3> pixels_;
};

} // namespace creator::testing
