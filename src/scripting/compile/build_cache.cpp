#include "scripting/compile/build_cache.hpp"

#include "core/platform/files.hpp"
#include "scripting/compile/cache_key.hpp"
#include "scripting/compile/sources.hpp"
#include "scripting/compile/wire.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace creator::scripting {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t builds_kept = 6;
constexpr std::size_t largest_cached_build = std::size_t{1} << 30U;

std::uint32_t build_checksum(std::string_view message)
{
    return static_cast<std::uint32_t>(CacheKey().add(message).value());
}

} // namespace

fs::path BuildCache::file_of(std::uint64_t key) const
{
    return folder_ / fmt::format("{:016x}.build", key);
}

std::optional<std::string> BuildCache::find(std::uint64_t key) const
{
    std::string bytes;
    if (platform::read_file_start(file_of(key), largest_cached_build, bytes)) {
        return std::nullopt;
    }
    WireReader reader(bytes);
    const std::string_view message = reader.bytes();
    if (message.empty() || reader.number() != build_checksum(message)) {
        return std::nullopt;
    }
    std::error_code ignored;
    fs::last_write_time(file_of(key), fs::file_time_type::clock::now(), ignored);
    return std::string(message);
}

void BuildCache::store(std::uint64_t key, std::string_view result) const
{
    std::error_code ignored;
    fs::create_directories(folder_, ignored);
    if (!platform::replace_file(file_of(key), WireWriter().bytes(result).number(build_checksum(result)).message())) {
        remove_oldest();
    }
}

void BuildCache::remove_oldest() const
{
    std::error_code ignored;
    std::vector<std::pair<fs::file_time_type, fs::path>> builds;
    for (fs::path& file : list_files(folder_, ".build")) {
        const fs::file_time_type used = fs::last_write_time(file, ignored);
        builds.emplace_back(used, std::move(file));
    }
    std::ranges::sort(builds, std::greater<>());
    for (std::size_t i = builds_kept; i < builds.size(); ++i) {
        fs::remove(builds[i].second, ignored);
    }
}

} // namespace creator::scripting
