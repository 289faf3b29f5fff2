#pragma once

#include <cstddef>

namespace creator::platform {

/// Address space that is reserved whole and backed by zeroed memory on demand, so its contents never move.
class ReservedMemory {
public:
    /// Throws std::bad_alloc, as `commit` does.
    explicit ReservedMemory(std::size_t capacity);
    ~ReservedMemory();
    ReservedMemory(const ReservedMemory&) = delete;
    ReservedMemory& operator=(const ReservedMemory&) = delete;

    /// Makes at least the first `size` bytes usable.
    void commit(std::size_t size)
    {
        if (size > committed_) {
            grow(size);
        }
    }
    [[nodiscard]] void* data() const { return base_; }

private:
    void grow(std::size_t size);

    std::size_t capacity_;
    std::size_t committed_ = 0;
    void* base_;
};

} // namespace creator::platform
