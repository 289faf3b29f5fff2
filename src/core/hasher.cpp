#include <creator/hasher.hpp>
#include <creator/random.hpp>

#include <algorithm>
#include <cstring>

namespace creator {

void Hasher::add_bytes(const void* bytes, std::size_t size)
{
    for (std::size_t offset = 0; offset < size; offset += sizeof state_) {
        std::uint64_t word = 0;
        std::memcpy(&word, static_cast<const char*>(bytes) + offset, std::min(sizeof word, size - offset));
        state_ = Random(state_ ^ word).next();
    }
}

void Hasher::add_text(std::string_view text)
{
    add(static_cast<std::uint64_t>(text.size()));
    add_bytes(text.data(), text.size());
}

} // namespace creator
