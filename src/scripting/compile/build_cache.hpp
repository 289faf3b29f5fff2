#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace creator::scripting {

/// The latest results of a tool. Each is one file that appears whole and is checked when read, so any number of runs
/// may share the folder. Where it cannot be written, nothing is kept.
class BuildCache {
public:
    explicit BuildCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

    [[nodiscard]] std::optional<std::string> find(std::uint64_t key) const;
    void store(std::uint64_t key, std::string_view result) const;

private:
    [[nodiscard]] std::filesystem::path file_of(std::uint64_t key) const;
    void remove_oldest() const;

    std::filesystem::path folder_;
};

} // namespace creator::scripting
