#include "scripting/compile/cache_key.hpp"

#include <xxhash.h>

namespace creator::scripting {

CacheKey& CacheKey::add(std::string_view bytes)
{
    value_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), value_);
    return *this;
}

CacheKey& CacheKey::add(std::uint64_t number)
{
    return add(std::string_view(reinterpret_cast<const char*>(&number), sizeof number));
}

CacheKey& CacheKey::add_stamps(std::span<const std::filesystem::path> files)
{
    for (const std::filesystem::path& file : files) {
        std::error_code ignored;
        add(file_size(file, ignored));
        add(static_cast<std::uint64_t>(last_write_time(file, ignored).time_since_epoch().count()));
    }
    return add_names(files);
}

CacheKey& CacheKey::add_names(std::span<const std::filesystem::path> files)
{
    for (const std::filesystem::path& file : files) {
        add(file.string());
    }
    return add(files.size());
}

} // namespace creator::scripting
