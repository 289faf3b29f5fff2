#pragma once

#include "scripting/publish/shipment.hpp"

#include <creator/publish.hpp>

namespace creator::scripting {

/// Adds the project's assets, the files that they name, its Data folder and `options.included`. The world has
/// the project attached.
void ship_contents(const PublishOptions& options, World& world, Shipment& shipment, Diagnostics& diagnostics);

/// Adds a note that sums up the project's other files, if it has any but code.
void note_left_out(const std::filesystem::path& project, const Shipment& shipment, Diagnostics& diagnostics);

} // namespace creator::scripting
