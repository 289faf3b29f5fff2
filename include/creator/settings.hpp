#pragma once

// A project's settings, which one optional file at its top holds.

#include <creator/module.hpp>

namespace creator {

inline constexpr const char* settings_file_name = "project.settings";
extern const AssetKind settings_kind;

/// What `project.settings` says, with defaults for the rest.
struct ProjectSettings {
    /// What the folder of the player's saves is called. Default: as the project's folder.
    std::string name;
    /// Of the window. Default: `name`.
    std::string title;
    /// In pixels.
    glm::ivec2 window_size{0};
    /// Empty if the file names none.
    std::string first_scene;
    SourceLocation first_scene_place;
    /// Seconds, for `WorldOptions::fixed_step`.
    double fixed_step = 0;

    /// Every key, modules' too, and a value for each: the file's, else the usual one.
    std::vector<FieldInfo> fields;
    std::vector<Value> values;

    /// The value of a key such as "physics.floor". Empty if it has none, or there is no such key.
    [[nodiscard]] Value get(std::string_view key) const;
    [[nodiscard]] bool leaves_out(std::string_view module) const;
};

/// `modules` are those that the file may leave out or give settings to. A value that does not fit is an error, and
/// the usual one takes its place.
[[nodiscard]] ProjectSettings read_settings(const Document& document, std::span<const Module> modules,
                                            Diagnostics& diagnostics);
/// The file of a project's folder. It is empty if there is none, and after an error.
[[nodiscard]] Document settings_document(const std::filesystem::path& root, Diagnostics& diagnostics);
/// For a new file.
[[nodiscard]] std::string new_settings_text();

} // namespace creator
