#pragma once

#include <cstddef>
#include <memory>
#include <unordered_map>
#include <vector>

namespace creator::ai {

/// Packs blocks of equal size into arrays that never move. A block is aligned to 8 bytes, or to 16 if its size is.
class BlockPool {
public:
    /// Null for a size of 0.
    [[nodiscard]] void* allocate(std::size_t size);
    void release(void* block, std::size_t size);
    /// All that the pool holds, free blocks included.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    struct Bin {
        std::vector<void*> free_blocks;
        std::byte* unused = nullptr;
        std::size_t unused_count = 0;
        std::size_t total_count = 0;
    };
    struct alignas(16) Unit {
        std::byte bytes[16];
    };

    void add_chunk(Bin& bin, std::size_t size);

    std::unordered_map<std::size_t, Bin> bins_;
    std::vector<std::unique_ptr<Unit[]>> chunks_;
    std::size_t bytes_ = 0;
};

} // namespace creator::ai
