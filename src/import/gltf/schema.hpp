#pragma once

#include <nlohmann/json.hpp>

namespace creator::importing::gltf {

/// Refuses a version or a required extension that is not supported, and a member that is of the wrong type or out of
/// range, which tinygltf would take for absent. Removes what is never read.
void check_and_prune(nlohmann::json& root);

} // namespace creator::importing::gltf
