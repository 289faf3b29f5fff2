#pragma once

#include "physics/solver.hpp"

#include <algorithm>
#include <cstring>

namespace creator::physics {

/// No coordinate, speed or impulse that a restore takes is greater.
inline constexpr float greatest_saved = 1e15F;

/// Both are false for NaN.
[[nodiscard]] inline bool is_sound(Vec3 vector)
{
    return glm::all(glm::lessThanEqual(glm::abs(vector), Vec3(greatest_saved / 1000)));
}

[[nodiscard]] inline bool is_sound(const Pose& pose)
{
    return is_sound(pose.position) && std::abs(glm::dot(pose.rotation, pose.rotation) - 1) < 1e-2F;
}

/// Bytes that one piece of code both writes and reads. What it reads may be crafted, so each value says what it can be.
/// From the first that cannot be, the tape is unsound and gives zeros.
class Tape {
public:
    /// Appends.
    explicit Tape(std::vector<std::byte>& written) : written_(&written) {}
    explicit Tape(std::span<const std::byte> saved) : rest_(saved) {}

    [[nodiscard]] bool reads() const { return written_ == nullptr; }
    [[nodiscard]] bool is_sound() const { return is_sound_; }
    /// What has yet to be read.
    [[nodiscard]] std::span<const std::byte> rest() const { return rest_; }
    /// Gives `is_sound()`. Writing requires nothing.
    bool require(bool holds) { return is_sound_ = is_sound_ && (holds || !reads()); }

    void bytes(void* memory, std::size_t size)
    {
        if (!reads()) {
            const auto* first = static_cast<const std::byte*>(memory);
            written_->insert(written_->end(), first, first + size);
        } else if (require(size <= rest_.size())) {
            std::memcpy(memory, rest_.data(), size);
            rest_ = rest_.subspan(size);
        } else {
            std::memset(memory, 0, size);
        }
    }
    /// Values without padding, of which any bits will do.
    template <class... T>
    void plain(T&... values)
    {
        (bytes(&values, sizeof values), ...);
    }
    /// For a value that the reader knows.
    template <class T>
    bool expect(const T& known)
    {
        T saved = known;
        plain(saved);
        return require(saved == known);
    }
    /// An enum, flag or whole number from 0 to `last`, in one byte.
    template <class T>
    void choice(T& value, T last)
    {
        auto byte = static_cast<std::uint8_t>(value);
        plain(byte);
        value = static_cast<T>(require(byte <= static_cast<std::uint8_t>(last)) ? byte : 0);
    }
    template <std::same_as<bool>... T>
    void flags(T&... values)
    {
        (choice(values, true), ...);
    }
    void number(float& value, float least, float greatest)
    {
        plain(value);
        require(value >= least && value <= greatest);
    }
    /// Vectors and poses.
    template <class... T>
    void spatial(T&... values)
    {
        plain(values...);
        require((physics::is_sound(values) && ...));
    }
    /// A reader starts from an empty list. `visit(item)` must take at least a byte.
    template <class Items, class Visit>
    void list(Items& items, const Visit& visit)
    {
        auto count = static_cast<std::uint32_t>(items.size());
        plain(count);
        if (reads()) {
            items.clear();
        }
        for (std::uint32_t i = 0; i < count && is_sound_; ++i) {
            if (reads()) {
                items.resize(i + 1);
            }
            visit(items[i]);
        }
    }
    template <class Items>
    void list(Items& items)
    {
        list(items, [this](auto& item) { this->plain(item); });
    }

private:
    std::vector<std::byte>* written_ = nullptr;
    std::span<const std::byte> rest_;
    bool is_sound_ = true;
};

} // namespace creator::physics
