// The file is a hash of the rest, then for each tile its key, size and data.

#include "navigation/tile_cache.hpp"

#include <creator/files.hpp>
#include <creator/hasher.hpp>

#include <cstring>
#include <fstream>
#include <sstream>

namespace creator::navigation {
namespace {

std::uint64_t checksum_of(std::string_view bytes)
{
    Hasher hasher;
    hasher.add_text(bytes);
    return hasher.value();
}

std::string_view bytes_of(const std::uint64_t& number)
{
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

bool take_number(std::string_view& bytes, std::uint64_t& number)
{
    if (bytes.size() < sizeof number) {
        return false;
    }
    std::memcpy(&number, bytes.data(), sizeof number);
    bytes.remove_prefix(sizeof number);
    return true;
}

} // namespace

TileStore read_tile_cache(const std::filesystem::path& file)
{
    std::ostringstream contents;
    contents << std::ifstream(file, std::ios::binary).rdbuf();
    std::string_view rest = contents.view();
    TileStore tiles;
    if (std::uint64_t checksum = 0; take_number(rest, checksum) && checksum == checksum_of(rest)) {
        std::uint64_t key = 0;
        std::uint64_t size = 0;
        while (take_number(rest, key) && take_number(rest, size) && size <= rest.size()) {
            tiles[key].assign(rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(size));
            rest.remove_prefix(size);
        }
    }
    return tiles;
}

void write_tile_cache(const std::filesystem::path& file, const TileStore& tiles)
{
    std::string body;
    for (const auto& [key, data] : tiles) {
        body.append(bytes_of(key)).append(bytes_of(data.size())).append(data.begin(), data.end());
    }
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    OutputFile output(file);
    output.write(bytes_of(checksum_of(body)));
    output.write(body);
    ignored = output.commit();
}

} // namespace creator::navigation
