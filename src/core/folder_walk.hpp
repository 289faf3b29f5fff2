#pragma once

#include <filesystem>
#include <functional>

namespace creator {

/// Visits `start`, which is a project's root or lies below it, and all below that, each folder before it is read.
/// It leaves out skipped folders. It follows a link to a folder elsewhere, once however many lead there.
void walk_folder(const std::filesystem::path& root, const std::filesystem::path& start,
                 const std::function<void(const std::filesystem::directory_entry&)>& visit);

/// Whether `path` is `folder` or lies below it, going by their names alone.
[[nodiscard]] bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

} // namespace creator
