#pragma once

#include <creator/diagnostics.hpp>

#include <cstdint>
#include <string>

namespace creator::scripting {

/// What the compiler made of some sources.
struct Build {
    enum class Kind : std::uint8_t { Failed, Assembly, Patch };

    Kind kind = Kind::Failed;
    /// What was patched, or why a patch would not do.
    std::string reason;
    /// An assembly, or a patch that only the reloader reads.
    std::string code;
    std::string symbols;
    Diagnostics diagnostics;
};

[[nodiscard]] std::string encode_build(const Build& build);
[[nodiscard]] Build decode_build(std::string_view message);

} // namespace creator::scripting
