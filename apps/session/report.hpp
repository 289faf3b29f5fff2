#pragma once

#include <creator/world.hpp>

#include <string>

namespace creator::session {

/// What `--report` writes. It forces a managed collection.
[[nodiscard]] std::string report_json(World& world);

} // namespace creator::session
