#include "ai/block_pool.hpp"

#include <algorithm>

namespace creator::ai {
namespace {

constexpr std::size_t largest_chunk = 16384;

std::size_t padded_block_size(std::size_t size)
{
    return (size + 7) & ~std::size_t{7};
}

} // namespace

void* BlockPool::allocate(std::size_t size)
{
    if (size == 0) {
        return nullptr;
    }
    size = padded_block_size(size);
    Bin& bin = bins_[size];
    if (!bin.free_blocks.empty()) {
        void* block = bin.free_blocks.back();
        bin.free_blocks.pop_back();
        return block;
    }
    if (bin.unused_count == 0) {
        add_chunk(bin, size);
    }
    --bin.unused_count;
    bin.unused += size;
    return bin.unused - size;
}

void BlockPool::release(void* block, std::size_t size)
{
    if (block != nullptr) {
        bins_[padded_block_size(size)].free_blocks.push_back(block);
    }
}

void BlockPool::add_chunk(Bin& bin, std::size_t size)
{
    const std::size_t count = std::max<std::size_t>(1, std::min(bin.total_count, largest_chunk / size));
    const std::size_t units = ((count * size) + sizeof(Unit) - 1) / sizeof(Unit);
    bin.unused = reinterpret_cast<std::byte*>(chunks_.emplace_back(std::make_unique<Unit[]>(units)).get());
    bin.unused_count = count;
    bin.total_count += count;
    bytes_ += units * sizeof(Unit);
}

} // namespace creator::ai
