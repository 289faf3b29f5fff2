#pragma once

#include <creator/asset_kind.hpp>
#include <creator/prefab.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace creator {

class HostBindings;

/// A figure of `creator run --report`. A slash in the name makes a group, as in "trees/alive".
struct Counter {
    std::string_view name;
    std::uint64_t value = 0;
};

/// A key of a project's settings: a flag, a number, an enum, text, a vector or the name of an asset.
struct Setting {
    FieldInfo field;
    /// Its value where the file gives none. May be empty.
    Value usual = {};
};

/// A part of the engine that a host may install or leave out, such as behaviour trees. Only the name is required.
struct Module {
    /// In lower case. Modules are equal if their names are.
    std::string_view name;
    std::vector<AssetKind> asset_kinds = {};
    /// Registers its components, systems and resources, once for each world.
    void (*install)(World& world) = nullptr;
    /// Makes an installed module load its assets from the world's project.
    void (*attach)(World& world, const std::shared_ptr<Project>& project) = nullptr;
    /// Finds the mistakes in its records of a prefab or scene that building them does not: all of them, if the scope
    /// has no world to build in.
    void (*check_records)(const Prefab& prefab, const CheckScope& scope, Diagnostics& diagnostics) = nullptr;
    std::vector<Counter> (*counters)(World& world) = nullptr;
    /// The file of its C#, named CreatorEngine.Modules.*.dll. One of that name beside CreatorEngine.dll comes first.
    std::string_view assembly = {};
    /// Offers the functions and records that the assembly declares.
    void (*bind)(HostBindings& bindings) = nullptr;
    /// Its keys in a project's settings, below its name: see <creator/settings.hpp>.
    std::vector<Setting> settings = {};
    /// The modules that a project's settings cannot leave out while they keep this one.
    std::vector<std::string_view> needs = {};
};

using Modules = std::vector<Module>;

/// What a host gets unless it chooses. Link `Creator::Assets`.
[[nodiscard]] Modules default_modules();
/// What the `creator` command installs. Link `Creator::Modules`.
[[nodiscard]] Modules all_modules();

/// Installs, in order, those that the world does not have yet. `attach_project` does so for the project's modules.
void install_modules(World& world, std::span<const Module> modules);
[[nodiscard]] std::span<const Module> installed_modules(World& world);

/// Prefabs, scenes, data assets, settings, and the kinds of these modules. Two of one name throw std::invalid_argument.
[[nodiscard]] std::vector<AssetKind> asset_kinds_of(std::span<const Module> modules);

} // namespace creator
