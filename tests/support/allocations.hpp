#pragma once

// Replaces operator new with one that counts. One file of a test program may include it.

#include <cstdlib>
#include <new>

/// Stays 0 under a sanitizer.
inline thread_local std::size_t allocations_made = 0;

// Sanitizers bring their own allocator.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define CREATOR_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define CREATOR_SANITIZED
#endif
#endif

#ifndef CREATOR_SANITIZED
void* operator new(std::size_t size)
{
    ++allocations_made;
    void* memory = std::malloc(size + 1);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void* operator new(std::size_t size, std::align_val_t alignment)
{
    ++allocations_made;
    const auto unit = static_cast<std::size_t>(alignment);
    void* memory = std::aligned_alloc(unit, ((size / unit) + 1) * unit);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void operator delete(void* memory) noexcept
{
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept
{
    std::free(memory);
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept
{
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept
{
    std::free(memory);
}
#endif
