#pragma once

#include <creator/scene_document.hpp>

#include <filesystem>
#include <functional>
#include <span>
#include <string>

// Linked prefabs. An entity record with `m_prefab` is an instance, which stores its source and its differences.

namespace creator {

class Project;

/// The document of the prefab that an instance names, or null with an error. Each file has one `Document::file`, and
/// its document lasts until the read is over.
using FindSource =
    std::function<const Document*(std::string_view reference, const SourceLocation& from, Diagnostics& diagnostics)>;

/// Reads each of a project's prefabs once, as it is saved, and tells `on_read` of it.
[[nodiscard]] FindSource sources_in(Project& project, std::function<void(const std::filesystem::path&)> on_read = {});

/// As `read_prefab`, with the instances expanded. Null after an error in the document itself. An instance whose source
/// is missing, broken, in a cycle or too large is an error too, but stays as the plain entity that its record
/// describes. So do all, with no error, if `sources` is null.
[[nodiscard]] std::shared_ptr<const Prefab> read_linked_prefab(const Document& document, const FindSource& sources,
                                                               Diagnostics& diagnostics,
                                                               std::vector<EntityNodes>* nodes = nullptr);

/// Adds an instance, with an unused id, as the last child of `parent`.
DataPath add_instance(Document& document, std::string_view name, std::string_view source, const DataPath& parent = {});

} // namespace creator
