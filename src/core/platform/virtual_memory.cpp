#include <creator/detail/virtual_memory.hpp>

#include <sys/mman.h>

#include <algorithm>
#include <new>

namespace creator::platform {
namespace {

/// A multiple of every page size in use.
constexpr std::size_t commit_unit = std::size_t{64} * 1024;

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
    committed_ = target;
}

} // namespace creator::platform
