#pragma once

#include <creator/diagnostics.hpp>

#include <cstdint>
#include <string>

namespace creator::scripting {

/// What the compiler made of some sources.
struct Build {
    /// A patch and an overlay add to the code that runs. An overlay is an assembly of some of the scripts.
    enum class Kind : std::uint8_t { Failed, Assembly, Patch, Overlay };

    Kind kind = Kind::Failed;
    /// What was patched, or why a patch would not do.
    std::string reason;
    /// An assembly, or what only the reloader reads.
    std::string code;
    std::string symbols;
    Diagnostics diagnostics;
};

[[nodiscard]] std::string encode_build(const Build& build);
[[nodiscard]] Build decode_build(std::string_view message);

} // namespace creator::scripting
