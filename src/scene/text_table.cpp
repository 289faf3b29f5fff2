#include "scene/text_table.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace creator::detail {

std::uint32_t TextTable::hash(std::string_view text)
{
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
}

std::size_t TextTable::first_place(std::uint32_t hash) const
{
    return static_cast<std::size_t>((std::uint64_t{hash} * places_.size()) >> 32);
}

std::uint32_t TextTable::find(std::string_view text, std::uint32_t hash) const
{
    for (std::size_t at = first_place(hash); places_[at] != never_used; at = next_place(at)) {
        const std::uint32_t number = places_[at] ^ mark(hash);
        if (number < number_mask_ && stored(number) == text) {
            return number;
        }
    }
    return 0;
}

std::uint32_t TextTable::add(std::string_view text)
{
    const std::uint32_t hashed = hash(text);
    if (const std::uint32_t known = find(text, hashed)) {
        return known;
    }
    if (free_numbers_.empty()) {
        free_numbers_.push_back(static_cast<std::uint32_t>(entries_.size()));
        entries_.emplace_back();
        if (entries_.size() > blocks_.size() * block_size) {
            blocks_.push_back(std::make_unique<Block>());
        }
    }
    const std::uint32_t number = free_numbers_.back();
    free_numbers_.pop_back();
    stored(number) = text;
    entries_[number].hash = hashed;
    if (4 * (used_places_ + 1) > 3 * places_.size()) {
        rebuild();
    }
    place(number);
    return number;
}

void TextTable::remove(std::uint32_t number)
{
    places_[entries_[number].place] = removed;
    entries_[number].place = nowhere;
    std::string().swap(stored(number));
    free_numbers_.push_back(number);
}

void TextTable::place(std::uint32_t number)
{
    Entry& entry = entries_[number];
    std::size_t at = first_place(entry.hash);
    while (places_[at] != never_used && places_[at] != removed) {
        at = next_place(at);
    }
    used_places_ += places_[at] == never_used ? 1 : 0;
    places_[at] = mark(entry.hash) | number;
    entry.place = static_cast<std::uint32_t>(at);
}

/// Numbers stay below three quarters of the size, and so below the mask.
void TextTable::rebuild()
{
    places_.assign(std::max(places_.size(), 2 * entries_.size()), never_used);
    number_mask_ = static_cast<Place>(std::bit_ceil(places_.size() + 1) - 1);
    used_places_ = 0;
    for (std::uint32_t number = 1; number < entries_.size(); ++number) {
        if (entries_[number].place != nowhere) {
            place(number);
        }
    }
}

} // namespace creator::detail
