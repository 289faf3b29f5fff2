#pragma once

#include <creator/animation_assets.hpp>
#include <creator/document.hpp>

#include <string>
#include <vector>

namespace creator::animation {

/// A file that something names, and where it does.
struct NamedFile {
    std::string reference;
    SourceLocation where;
};

/// A clip's settings before the model that it names is loaded.
struct ClipEntry {
    ClipSettings settings;
    NamedFile source;
};

/// A controller .json.
struct ControllerFile {
    AnimatorController controller;
    std::vector<ClipEntry> clips;
};

/// An "Animator" record before what it names is loaded.
struct AnimatorRecord {
    /// Without models and clips.
    AnimatorSetup setup;
    std::vector<ClipEntry> clips;
    NamedFile model;
    NamedFile controller;
};

[[nodiscard]] ControllerFile read_controller_file(const Document& document, Diagnostics& diagnostics);
[[nodiscard]] AnimatorRecord read_animator_record(const DataNode& record, const std::string& file,
                                                  Diagnostics& diagnostics);

} // namespace creator::animation
