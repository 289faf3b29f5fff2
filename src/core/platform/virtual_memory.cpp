#include <creator/detail/virtual_memory.hpp>

#include <sys/mman.h>

#include <algorithm>
#include <new>

namespace creator::platform {
namespace {

/// A multiple of every page size in use.
constexpr std::size_t commit_unit = std::size_t{64} * 1024;
[[maybe_unused]] constexpr std::size_t huge_page_size = std::size_t{2} << 20;

std::size_t round_to_commit_unit(std::size_t size)
{
    return (size + commit_unit - 1) / commit_unit * commit_unit;
}

} // namespace

ReservedMemory::ReservedMemory(std::size_t capacity)
    : capacity_(round_to_commit_unit(std::max<std::size_t>(capacity, 1))),
      base_(mmap(nullptr, capacity_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))
{
    if (base_ == MAP_FAILED) {
        throw std::bad_alloc();
    }
}

ReservedMemory::~ReservedMemory()
{
    munmap(base_, capacity_);
}

void ReservedMemory::grow(std::size_t size)
{
    const std::size_t target = std::min(capacity_, round_to_commit_unit(std::max(size, committed_ * 2)));
    if (size > target ||
        mprotect(static_cast<char*>(base_) + committed_, target - committed_, PROT_READ | PROT_WRITE) != 0) {
        throw std::bad_alloc();
    }
#ifdef MADV_HUGEPAGE
    // A crowd's tables are read out of order, where looking up small pages costs more than the memory. It is a hint.
    if (target > huge_page_size) {
        madvise(static_cast<char*>(base_) + committed_, target - committed_, MADV_HUGEPAGE);
    }
#endif
    committed_ = target;
}

} // namespace creator::platform
