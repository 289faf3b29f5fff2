#pragma once

#include <string>

namespace creator {

class World;

/// Says that something reads this key from `EntityTemplate::data` or `Prefab::data`, so that the warning about kept
/// data leaves it out.
void claim_key(World& world, std::string key);

} // namespace creator
