#pragma once

// A snapshot's state is a sequence of entries: the number of a name, a size, and that many bytes. A group's bytes are
// entries again. Each of the two numbers is one byte or, from 255 up, that byte and four more.

#include <creator/snapshot.hpp>

#include <bit>
#include <cstring>
#include <typeinfo>

namespace creator::detail {

static_assert(std::endian::native == std::endian::little);

using Bytes = std::span<const std::byte>;

inline constexpr std::uint32_t long_number = 255;
inline constexpr std::size_t most_state_names = std::size_t{1} << 20;
/// Of the structs, lists and maps inside a field.
inline constexpr int deepest_saved_value = 200;

/// The first byte of a field's entry. Below `List` it is the number of an alternative of `Value`, whose bytes follow.
enum class ValueTag : std::uint8_t {
    /// An entry for each item.
    List = 12,
    /// Two for each: the key and the item.
    Map,
    /// One for each member, under its name.
    Struct,
    /// A number of 64 bits, then its spelling.
    Choice,
};

struct KeptObject {
    const std::type_info* type = nullptr;
    std::shared_ptr<const void> object;
    /// Of a `FrozenGroup`: for each scope from the outermost, an offset within the entry that leads to it.
    std::vector<std::size_t> path;
};

struct SnapshotData {
    SnapshotInfo info;
    std::string game;
    std::vector<std::string> names;
    std::string state;
    /// False for what was taken in this process, and so needs no distrust.
    bool is_from_bytes = false;
    /// That of the world when it was taken. 0 from bytes.
    std::uint64_t revision = 0;
    /// For diagnostics.
    std::string file;
    std::vector<KeptObject> kept;
};

/// With its frozen groups written out, as a file has them. Null after an error.
[[nodiscard]] std::shared_ptr<const SnapshotData> thawed(const std::shared_ptr<const SnapshotData>& data,
                                                         Diagnostics& failures);
[[nodiscard]] std::vector<std::byte> file_bytes_of(const SnapshotData& data);
/// Null after an error.
[[nodiscard]] std::shared_ptr<SnapshotData> parse_snapshot(Bytes bytes, const std::string& name,
                                                           Diagnostics& diagnostics);
[[nodiscard]] SnapshotInfo info_of(const World& world, std::string label);
/// False, with an error, if it is too long.
bool check_label(std::string_view label, Diagnostics& diagnostics);

/// Names are short, and each entry has one compared, so this is worth having without a call.
[[nodiscard]] inline bool are_same_name(std::string_view one, std::string_view other)
{
    const Bytes first = std::as_bytes(std::span(one));
    const Bytes second = std::as_bytes(std::span(other));
    const auto ends_match = [&]<std::size_t width>() {
        return std::memcmp(first.data(), second.data(), width) == 0 &&
               std::memcmp(first.last(width).data(), second.last(width).data(), width) == 0;
    };
    if (one.size() != other.size() || one.size() < 4 || one.size() > 16) {
        return one == other;
    }
    return one.size() >= 8 ? ends_match.operator()<8>() : ends_match.operator()<4>();
}

[[nodiscard]] inline Bytes bytes_of(std::string_view text)
{
    return std::as_bytes(std::span(text));
}

[[nodiscard]] inline std::string_view chars_of(Bytes bytes)
{
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

} // namespace creator::detail
