#include "core/platform/processor.hpp"

namespace creator::platform {

bool is_x86_64_v3()
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

} // namespace creator::platform
