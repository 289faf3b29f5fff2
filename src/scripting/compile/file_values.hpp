#pragma once

#include <creator/world.hpp>

#include <span>
#include <string_view>

namespace creator::scripting {

/// Gives a field that a swap has added to a class the value that each component's prefab or scene has for it, as a
/// fresh start would. The components are of one type.
void apply_file_values(World& world, std::span<const ComponentRef> components, std::string_view field);

} // namespace creator::scripting
