#pragma once

#include <creator/document.hpp>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace creator {

struct AssetFile;
struct Module;
class Project;
class World;

/// What a file is checked against.
struct CheckScope {
    std::span<const Module> modules;
    /// Both are null when the file is checked alone. The world is dormant and has the project's scripts, or is null
    /// if they do not load.
    Project* project = nullptr;
    World* world = nullptr;
};

/// The writer of a YAML or JSON kind: the document in CreatorEngine's layout, if it reads back the same.
[[nodiscard]] std::optional<std::string> format_document(const TextFile& text, Diagnostics& diagnostics);

/// A kind of asset file, which a module brings to a project. Its texts must outlive the project.
struct AssetKind {
    static const AssetKind Prefab;
    static const AssetKind Scene;

    /// In lower case, such as "prefab". Kinds are equal if their names are.
    std::string_view name;
    /// In lower case, with spaces between: ".bt .xml".
    std::string_view extensions;
    /// Reads a file and finds its mistakes. Gives the map of facts that `creator check --json` prints.
    /// Null for a kind that is not text, such as a model.
    DataNode (*check)(const TextFile& text, const CheckScope& scope, Diagnostics& diagnostics) = nullptr;
    /// The text as it is saved, losing nothing. Nothing after an error.
    std::optional<std::string> (*format)(const TextFile& text, Diagnostics& diagnostics) = format_document;
    /// For an extension that other files have too: whether this is such an asset, even a broken one. It sees the
    /// start of the file alone, with `?` for each byte that is not ASCII. Null takes every file.
    bool (*recognises)(const TextFile& start) = nullptr;
    /// The note after a changed file was read again, if that is not yet to have reloaded it.
    std::string_view reread_note = {};
    /// The files that an asset names by path, such as a model's buffers, for a release to hold. They need not exist.
    /// The world has the asset's project attached.
    std::vector<std::filesystem::path> (*named_files)(const AssetFile& file, World& world,
                                                      Diagnostics& diagnostics) = nullptr;
    /// For a kind with a `format` of its own: those of its extensions whose files are YAML or JSON all the same.
    std::string_view document_extensions = {};
    /// In the place of `check`, for a kind that is not text and can be checked without a world.
    DataNode (*check_binary)(const std::filesystem::path& file, Diagnostics& diagnostics) = nullptr;

    [[nodiscard]] bool is_text() const { return check != nullptr; }
    /// Whether `read_document` reads this file of the kind.
    [[nodiscard]] bool is_document(const std::filesystem::path& file) const;
    [[nodiscard]] bool has_extension_of(const std::filesystem::path& file) const;
    friend bool operator==(const AssetKind& a, const AssetKind& b) { return a.name == b.name; }
};

/// From the last dot on, in lower case. A file may be named just ".bt".
[[nodiscard]] std::string lower_extension(const std::filesystem::path& file);
/// A name or path as references are compared: composed, and with forward slashes.
[[nodiscard]] std::string normal_reference(std::string_view text);

} // namespace creator
