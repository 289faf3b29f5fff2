#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace creator::fuzz {

/// Gives bytes to one reader. `run` throws if a promise of that reader is broken; a refusal is no failure.
struct Target {
    std::string_view name;
    void (*run)(std::string_view bytes);
};

inline void require(bool holds, std::string_view promise)
{
    if (!holds) {
        throw std::logic_error("broken promise: " + std::string(promise));
    }
}

[[nodiscard]] std::span<const Target> targets();
/// Those that need Creator::Import.
[[nodiscard]] std::span<const Target> model_targets();

} // namespace creator::fuzz
