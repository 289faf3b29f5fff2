#include <creator/data_assets.hpp>
#include <creator/module.hpp>
#include <creator/settings.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace creator {
namespace {

struct InstalledModules {
    Modules list;
};

} // namespace

void install_modules(World& world, std::span<const Module> modules)
{
    Modules& installed = world.resource<InstalledModules>().list;
    for (const Module& module : modules) {
        if (std::ranges::find(installed, module.name, &Module::name) == installed.end()) {
            installed.push_back(module);
            if (module.install != nullptr) {
                module.install(world);
            }
        }
    }
}

std::span<const Module> installed_modules(World& world)
{
    return world.resource<InstalledModules>().list;
}

std::vector<AssetKind> asset_kinds_of(std::span<const Module> modules)
{
    std::vector<AssetKind> kinds{AssetKind::Prefab, AssetKind::Scene, data_asset_kind, settings_kind};
    for (const Module& module : modules) {
        for (const AssetKind& kind : module.asset_kinds) {
            if (std::ranges::find(kinds, kind) != kinds.end()) {
                throw std::invalid_argument(fmt::format("there is a kind of asset named '{}' already", kind.name));
            }
            kinds.push_back(kind);
        }
    }
    return kinds;
}

} // namespace creator
