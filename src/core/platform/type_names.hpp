#pragma once

#include <string>
#include <typeinfo>

namespace creator::platform {

/// The type as source code spells it.
[[nodiscard]] std::string readable_name(const std::type_info& type);

} // namespace creator::platform
