#pragma once

#include <creator/diagnostics.hpp>
#include <creator/document.hpp>
#include <creator/module.hpp>
#include <creator/prefab.hpp>
#include <creator/settings.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <typeindex>
#include <vector>

namespace creator {

/// The GUID that CreatorEngine gives a new file of this name, extension included.
[[nodiscard]] std::string guid_of_file_name(std::string_view name);
/// False for an empty reference and for the nil GUID, which both mean no asset.
[[nodiscard]] bool is_reference(std::string_view reference);

/// An entry of a project's index.
struct AssetFile {
    AssetKind kind;
    /// The project's root as it was given, then the way below it. Diagnostics use this.
    std::filesystem::path path;
    /// The file name without its extension.
    std::string stem;
    /// From the file's .meta, else from its name. In lower case, without braces.
    std::string guid;
};

/// What a compile function works with. It learns which files the result depends on.
class AssetLoad {
public:
    AssetLoad(Project& project, const AssetFile& file, Diagnostics& diagnostics)
        : project_(&project), file_(&file), diagnostics_(&diagnostics)
    {
    }

    [[nodiscard]] Project& project() const { return *project_; }
    [[nodiscard]] const AssetFile& file() const { return *file_; }
    [[nodiscard]] Diagnostics& diagnostics() const { return *diagnostics_; }
    /// Has the asset compiled again when this other file changes, as it is when its own does.
    void depend_on(std::filesystem::path other) { dependencies_.push_back(std::move(other)); }
    [[nodiscard]] const std::vector<std::filesystem::path>& dependencies() const { return dependencies_; }

private:
    Project* project_;
    const AssetFile* file_;
    Diagnostics* diagnostics_;
    std::vector<std::filesystem::path> dependencies_;
};

/// The assets below a folder, and what was compiled from them. Any number of worlds and threads may share one.
/// Hidden folders, .NET's build folders and links that lead outside the folder are no part of it.
class Project final : public PrefabSource {
public:
    /// Null, with an error, if `root` is no readable folder or its settings have a mistake. It has the modules that
    /// those do not leave out, and the assets of their kinds.
    [[nodiscard]] static std::shared_ptr<Project> open(const std::filesystem::path& root, Diagnostics& diagnostics,
                                                       Modules modules = default_modules());
    ~Project() override;

    [[nodiscard]] const std::filesystem::path& root() const;
    [[nodiscard]] std::span<const Module> modules() const;
    /// Those that `open` was given.
    [[nodiscard]] std::span<const Module> offered_modules() const;
    /// As of the last refresh at which they had no mistake.
    [[nodiscard]] ProjectSettings settings() const;
    [[nodiscard]] std::span<const AssetKind> kinds() const;
    /// The kind of an asset, or of a new file with this extension, in any case.
    [[nodiscard]] std::optional<AssetKind> kind_of(const std::filesystem::path& file) const;
    /// Sorted by path.
    [[nodiscard]] std::vector<AssetFile> assets() const;
    [[nodiscard]] std::vector<AssetFile> assets(const AssetKind& kind) const;

    /// The files that a reference names: by GUID, path below the root, file name or stem. Case counts only
    /// where it tells files apart.
    [[nodiscard]] std::vector<AssetFile> matches(const AssetKind& kind, std::string_view reference) const;
    /// The one match. Otherwise nothing, and a diagnostic at `from`: an error that names the files if there are
    /// several, or one of severity `missing` with the nearest name if there is none.
    [[nodiscard]] std::optional<AssetFile> find(const AssetKind& kind, std::string_view reference,
                                                const SourceLocation& from, Diagnostics& diagnostics,
                                                Severity missing = Severity::Error) const;
    /// The file that `relative` names from the folder of `file`, for includes and a model's textures. Nothing,
    /// with an error at `from`, if it lies outside the project, links followed. It need not exist.
    [[nodiscard]] std::optional<std::filesystem::path> resolve(const std::filesystem::path& file,
                                                               std::string_view relative, const SourceLocation& from,
                                                               Diagnostics& diagnostics) const;

    /// The T compiled from a file, once for all callers. `compile` fails by adding an error, and may load other
    /// assets. It is kept, to run again when the file changes, so it must capture no world and not the project.
    /// Warnings go to the first caller, and the errors of a failure to each.
    template <class T>
    std::shared_ptr<const T> load(const AssetFile& file, Diagnostics& diagnostics,
                                  std::function<std::shared_ptr<const T>(AssetLoad&)> compile)
    {
        return std::static_pointer_cast<const T>(load_erased(typeid(T), file, diagnostics, std::move(compile)));
    }
    std::shared_ptr<const Prefab> load_prefab(std::string_view name, Diagnostics& diagnostics) override;
    std::shared_ptr<const Prefab> load_scene(std::string_view name, Diagnostics& diagnostics) override;
    void check_reference(std::string_view kind, std::string_view reference, const SourceLocation& from,
                         Diagnostics& diagnostics) const override;
    [[nodiscard]] std::string class_of(std::string_view kind, std::string_view reference) override;
    [[nodiscard]] std::string reference_to(const Prefab& prefab) const override;
    [[nodiscard]] std::string game_name() const override { return settings().name; }

    /// Takes in files or folders that were saved, added, moved or deleted, and compiles again what was loaded from
    /// them. An asset that is now broken or gone keeps its last good version. Attached worlds follow in their next
    /// frame.
    void refresh(std::span<const std::filesystem::path> changed, Diagnostics& diagnostics);
    /// From now on attached worlds call `refresh` between frames when files are saved, and report what it finds.
    void watch();

private:
    friend class ProjectFollower;
    struct State;
    using Compile = std::function<std::shared_ptr<const void>(AssetLoad&)>;

    explicit Project(std::unique_ptr<State> state);
    std::shared_ptr<const void> load_erased(std::type_index type, const AssetFile& file, Diagnostics& diagnostics,
                                            Compile compile);

    std::unique_ptr<State> state_;
};

/// Installs the project's modules in a world, which then finds its assets there and follows their changes. Call it
/// once for a world, before anything is spawned.
void attach_project(World& world, std::shared_ptr<Project> project);
/// Null if none is attached.
[[nodiscard]] std::shared_ptr<Project> attached_project(World& world);

/// Calls `handler` before a frame with the assets that were added, removed or changed since the last, those that
/// depend on a changed file included and broken ones left out. `Project::load` then gives the new versions.
void on_assets_changed(World& world, std::function<void(World&, std::span<const AssetFile>)> handler);

} // namespace creator
