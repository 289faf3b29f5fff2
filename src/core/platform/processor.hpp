#pragma once

namespace creator::platform {

[[nodiscard]] constexpr bool is_x86_64()
{
#if defined(__x86_64__) || defined(_M_X64)
    return true;
#else
    return false;
#endif
}

/// Whether this is an x86-64 processor with AVX2 and fused multiply-add.
[[nodiscard]] bool is_x86_64_v3();

} // namespace creator::platform
