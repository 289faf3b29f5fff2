#pragma once

#include <span>
#include <string_view>

namespace creator::fuzz {

/// Gives bytes to one reader. `run` throws if a promise of that reader is broken; a refusal is no failure.
struct Target {
    std::string_view name;
    void (*run)(std::string_view bytes);
};

[[nodiscard]] std::span<const Target> targets();

} // namespace creator::fuzz
