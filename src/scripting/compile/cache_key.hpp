#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace creator::scripting {

/// A hash of a series of values, which is the same in every run.
class CacheKey {
public:
    CacheKey& add(std::string_view bytes);
    CacheKey& add(std::uint64_t number);
    /// Changes when one of the files is rewritten, made or deleted, without reading them.
    CacheKey& add_stamps(std::span<const std::filesystem::path> files);
    CacheKey& add_names(std::span<const std::filesystem::path> files);

    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0;
};

} // namespace creator::scripting
