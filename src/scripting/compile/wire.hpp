#pragma once

// The messages between the game, the compiler and the reloader: 32-bit numbers in the machine's order, and byte
// strings that start with their length. managed/CreatorEngine/Reload/Wire.cs is the other half.

#include <creator/diagnostics.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace creator::scripting {

class WireWriter {
public:
    WireWriter& number(std::size_t value);
    WireWriter& bytes(std::string_view value);
    WireWriter& diagnostics(const Diagnostics& list);

    [[nodiscard]] const std::string& message() const { return message_; }

private:
    std::string message_;
};

/// Past the end of its message, it reads zeros and empty strings.
class WireReader {
public:
    explicit WireReader(std::string_view message) : rest_(message) {}

    std::uint32_t number();
    std::string_view bytes();
    Diagnostics diagnostics();

private:
    std::string_view take(std::size_t size);

    std::string_view rest_;
};

} // namespace creator::scripting
