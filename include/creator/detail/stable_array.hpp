#pragma once

#include <creator/detail/virtual_memory.hpp>

#include <cstddef>
#include <type_traits>

namespace creator::detail {

/// An array of plain values that grows in place, so pointers into it stay valid. New items are zero bytes.
template <class T>
class StableArray {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    explicit StableArray(std::size_t capacity) : memory_(capacity * sizeof(T)) {}

    void grow_to(std::size_t count) { memory_.commit(count * sizeof(T)); }
    [[nodiscard]] T* data() const { return static_cast<T*>(memory_.data()); }
    T& operator[](std::size_t index) const { return data()[index]; }

private:
    platform::ReservedMemory memory_;
};

} // namespace creator::detail
