#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace creator::detail {

/// Gives each text a small number, from 1. All that it reads out of order is one four-byte place, where
/// std::unordered_map follows three pointers, so a large world's table stays in the cache.
class TextTable {
public:
    /// 0 if it is not there.
    [[nodiscard]] std::uint32_t find(std::string_view text) const { return find(text, hash(text)); }
    /// Adds the text unless it is there.
    std::uint32_t add(std::string_view text);
    /// The number may then be given to another text.
    void remove(std::uint32_t number);
    /// It stays in place until it is removed.
    [[nodiscard]] std::string_view text(std::uint32_t number) const { return stored(number); }

private:
    /// A text's number in the bits of `number_mask_`, and a part of its hash above them.
    using Place = std::uint32_t;
    static constexpr Place never_used = 0;
    static constexpr Place removed = ~Place{0};
    static constexpr std::uint32_t nowhere = ~0U;

    struct Entry {
        std::uint32_t hash = 0;
        std::uint32_t place = nowhere;
    };

    /// Texts that were added together lie together, in runs long enough for the processor to fetch ahead.
    static constexpr std::size_t block_size = 512;
    using Block = std::array<std::string, block_size>;

    [[nodiscard]] std::string& stored(std::uint32_t number) const
    {
        return (*blocks_[number / block_size])[number % block_size];
    }
    [[nodiscard]] static std::uint32_t hash(std::string_view text);
    [[nodiscard]] std::size_t first_place(std::uint32_t hash) const;
    [[nodiscard]] std::size_t next_place(std::size_t at) const { return at + 1 == places_.size() ? 0 : at + 1; }
    [[nodiscard]] Place mark(std::uint32_t hash) const { return hash * (number_mask_ + 1); }
    [[nodiscard]] std::uint32_t find(std::string_view text, std::uint32_t hash) const;
    void place(std::uint32_t number);
    void rebuild();

    /// Open-addressed. A quarter or more have never been used.
    std::vector<Place> places_ = std::vector<Place>(15);
    std::size_t used_places_ = 0;
    Place number_mask_ = 15;
    std::vector<std::unique_ptr<Block>> blocks_;
    /// By number.
    std::vector<Entry> entries_{1};
    std::vector<std::uint32_t> free_numbers_;
};

} // namespace creator::detail
