#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace creator {

/// Folds state into one number, to compare runs. Not cryptographic.
class Hasher {
public:
    void add_bytes(const void* bytes, std::size_t size);
    void add_text(std::string_view text);

    /// T must have no padding and hold no addresses.
    template <class T>
        requires std::is_trivially_copyable_v<T>
    void add(const T& value)
    {
        add_bytes(&value, sizeof value);
    }

    [[nodiscard]] std::uint64_t value() const { return state_; }

private:
    std::uint64_t state_ = 0;
};

} // namespace creator
