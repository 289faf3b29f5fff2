#pragma once

#include <creator/diagnostics.hpp>

#include <filesystem>
#include <map>
#include <string_view>

namespace creator::scripting {

/// The files of a release, by their path in it, and where each is copied from. A folder is made, not copied.
using Shipment = std::map<std::filesystem::path, std::filesystem::path>;

/// The way from `folder` down to `path`, links followed. Empty if it is not inside.
[[nodiscard]] std::filesystem::path way_below(const std::filesystem::path& folder, const std::filesystem::path& path);

/// Writes a file that is to be shipped or compiled, and gives its path. Throws filesystem_error.
std::filesystem::path write_work_file(const std::filesystem::path& file, std::string_view bytes);

/// Whether the output is apart from the project, and is new, empty or an earlier release. If not, it says why.
[[nodiscard]] bool may_publish_to(const std::filesystem::path& output, const std::filesystem::path& project,
                                  Diagnostics& diagnostics);

/// Replaces the files of the earlier release, once all the new ones are written, and leaves other files alone.
/// If it gives false or throws filesystem_error, the earlier release is as it was.
[[nodiscard]] bool deliver(const Shipment& shipment, const std::filesystem::path& output, Diagnostics& diagnostics);

} // namespace creator::scripting
