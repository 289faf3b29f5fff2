#pragma once

#include "scripting/compile/build.hpp"

#include <filesystem>
#include <optional>

namespace creator::scripting {

/// A project's latest builds, in .creator/scripts. Each is one file that appears whole and is checked when read, so
/// any number of runs may share the folder. Where it cannot be written, nothing is kept.
class BuildCache {
public:
    explicit BuildCache(const std::filesystem::path& project) : folder_(project / ".creator" / "scripts") {}

    [[nodiscard]] std::optional<Build> find(std::uint64_t key) const;
    void store(std::uint64_t key, const Build& build) const;

private:
    [[nodiscard]] std::filesystem::path file_of(std::uint64_t key) const;
    void remove_oldest() const;

    std::filesystem::path folder_;
};

} // namespace creator::scripting
