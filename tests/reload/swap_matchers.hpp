#pragma once

#include <gmock/gmock.h>

namespace creator::testing {

/// Matches the diagnostics of a swap that has nothing to warn of.
inline auto loses_nothing()
{
    using ::testing::HasSubstr;
    using ::testing::Not;
    return ::testing::AllOf(HasSubstr("reloaded scripts by swap"), Not(HasSubstr("warning")), Not(HasSubstr("error")));
}

} // namespace creator::testing
