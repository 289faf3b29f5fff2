#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace creator {

/// 64-bit FNV-1a of UTF-8 text. Stable across platforms and releases.
constexpr std::uint64_t hash_name(std::string_view text)
{
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char c : text) {
        hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    }
    return hash;
}

/// Text with its hash, for keys that are looked up often. It does not own the text.
/// Declare it `constexpr` to be sure that the hash is computed at compile time.
struct Name {
    std::string_view text;
    std::uint64_t hash = hash_name({});

    constexpr Name() = default;
    constexpr Name(std::string_view name) : text(name), hash(hash_name(name)) {}
    constexpr Name(const char* name) : Name(std::string_view(name)) {}
    Name(const std::string& name) : Name(std::string_view(name)) {}

    friend constexpr bool operator==(const Name& a, const Name& b) { return a.hash == b.hash; }
};

} // namespace creator
