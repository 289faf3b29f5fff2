#pragma once

namespace creator::platform {

/// Whether this is an x86-64 processor with AVX2 and fused multiply-add.
[[nodiscard]] bool is_x86_64_v3();

} // namespace creator::platform
