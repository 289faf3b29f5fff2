#pragma once

#include <cstddef>

namespace creator::detail {

/// Starts to fetch the cache lines of some bytes. A single byte may be at any address, null included.
/// Out of line, GCC takes a function that only prefetches for one that does nothing.
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t size = 1)
{
#if defined(__GNUC__)
    const auto* bytes = static_cast<const char*>(address);
    for (std::size_t offset = 0; offset + 1 < size; offset += 64) {
        __builtin_prefetch(bytes + offset);
    }
    __builtin_prefetch(bytes + (size - 1));
#endif
}

} // namespace creator::detail
