#pragma once

// Not part of the API: the memory that Blackboard's inline functions, and scripts, read and write.

#include <cstdint>
#include <cstring>

namespace creator::ai {
class Board;
struct Plan;
struct PortRange;
} // namespace creator::ai

namespace creator::detail {

struct NodeBatch;
struct Waypoint;

/// An unused entry has an offset beyond every board.
struct KeyEntry {
    std::uint64_t hash = 0;
    std::uint32_t offset = ~0U;
    std::uint32_t slot = ~0U;
};

/// The keys of one tree or subtree, shared by its agents: an open-addressed table that is never full.
struct KeyTable {
    const KeyEntry* entries = nullptr;
    std::uint32_t mask = 0;
    std::uint32_t scope = 0;
    ai::Plan* plan = nullptr;
    /// By script node.
    const ai::PortRange* script_ports = nullptr;

    [[nodiscard]] const KeyEntry& first_place(std::uint64_t hash) const { return entries[hash & mask]; }
    [[nodiscard]] const KeyEntry& find(std::uint64_t hash) const
    {
        auto at = static_cast<std::uint32_t>(hash) & mask;
        while (entries[at].hash != hash && entries[at].offset != ~0U) {
            at = (at + 1) & mask;
        }
        return entries[at];
    }
};

/// One agent's values. A cell is a word that holds its type, followed by the value.
struct BoardCells {
    std::uint32_t* words = nullptr;
    /// `size`, or 0 while each access must be recorded.
    std::uint16_t direct_size = 0;
    std::uint16_t size = 0;

    /// The value of a cell that has this type and may be used directly, else null.
    [[nodiscard]] std::uint32_t* find(const KeyTable& keys, std::uint64_t hash, std::uint32_t type) const
    {
        const KeyEntry* entry = &keys.first_place(hash);
        if (entry->hash != hash) [[unlikely]] {
            entry = &keys.find(hash);
        }
        const std::size_t offset = entry->offset;
        if (offset < direct_size && words[offset] == type) [[likely]] {
            return words + offset + 1;
        }
        return nullptr;
    }
};

inline constexpr KeyEntry no_key;
inline constexpr KeyTable no_keys{&no_key};
inline constexpr BoardCells no_cells;

template <class T>
T load_payload(const std::uint32_t* payload)
{
    T value;
    std::memcpy(static_cast<void*>(&value), payload, sizeof value);
    return value;
}

template <class T>
void store_payload(std::uint32_t* payload, const T& value)
{
    std::memcpy(payload, static_cast<const void*>(&value), sizeof value);
}

} // namespace creator::detail
