#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <vector>

namespace creator::detail {

/// The generation of a free slot. No handle is ever issued with it.
inline constexpr std::uint32_t vacant = std::numeric_limits<std::uint32_t>::max();

/// Hands out slots with their generations. Slot 0 is never used, so 0 can mean "none".
///
/// The lowest free slot comes first. That keeps what is created together adjacent in memory, even after heavy churn.
class SlotAllocator {
public:
    struct Slot {
        std::uint32_t index;
        std::uint32_t generation;
    };

    explicit SlotAllocator(std::uint32_t capacity) : capacity_(capacity) {}

    [[nodiscard]] bool has_room_for(std::size_t count) const { return used_ + retired_ + count <= capacity_; }
    [[nodiscard]] std::size_t used() const { return used_; }
    /// One past the highest slot ever handed out.
    [[nodiscard]] std::uint32_t end() const { return static_cast<std::uint32_t>(generations_.size()); }

    /// There must be room.
    Slot allocate()
    {
        ++used_;
        for (; lowest_word_ < free_bits_.size(); ++lowest_word_) {
            if (std::uint64_t& word = free_bits_[lowest_word_]; word != 0) {
                const auto index = static_cast<std::uint32_t>((lowest_word_ * 64) + std::countr_zero(word));
                word &= word - 1;
                return {index, ++generations_[index]};
            }
        }
        generations_.push_back(1);
        free_bits_.resize((generations_.size() + 63) / 64);
        return {end() - 1, 1};
    }

    /// A slot that has used up its generations is retired.
    void release(std::uint32_t index)
    {
        --used_;
        if (generations_[index] == vacant - 1) {
            ++retired_;
            return;
        }
        free_bits_[index / 64] |= std::uint64_t{1} << (index % 64);
        lowest_word_ = std::min<std::size_t>(lowest_word_, index / 64);
    }

    /// By slot, free ones included.
    [[nodiscard]] const std::vector<std::uint32_t>& generations() const { return generations_; }
    /// Starts again with these slots, all free or retired until `occupy` takes them.
    void reset(const std::vector<std::uint32_t>& generations)
    {
        generations_ = generations;
        free_bits_.assign((generations_.size() + 63) / 64, 0);
        used_ = end() - 1;
        retired_ = lowest_word_ = 0;
        for (std::uint32_t index = 1; index < end(); ++index) {
            release(index);
        }
    }
    /// Takes a slot back with the generation that it has.
    std::uint32_t occupy(std::uint32_t index)
    {
        ++used_;
        retired_ -= generations_[index] == vacant - 1 ? 1 : 0;
        free_bits_[index / 64] &= ~(std::uint64_t{1} << (index % 64));
        return generations_[index];
    }

    /// Ages a free slot, as if it had been reused until it had this generation.
    void age(std::uint32_t index, std::uint32_t generation) { generations_.at(index) = generation; }

private:
    std::uint32_t capacity_;
    std::size_t used_ = 0;
    std::size_t retired_ = 0;
    std::size_t lowest_word_ = 0;
    std::vector<std::uint32_t> generations_{vacant};
    std::vector<std::uint64_t> free_bits_;
};

} // namespace creator::detail
