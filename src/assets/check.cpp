#include "assets/project/names.hpp"

#include <creator/check.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>

namespace creator {
namespace {

/// A file that the user named, with the kind that it has or, if it is broken, would have.
struct NamedAsset {
    TextFile text;
    AssetKind kind;
    bool is_recognised = false;
};

std::optional<NamedAsset> read_named_asset(const std::filesystem::path& file, std::span<const Module> modules,
                                           Diagnostics& diagnostics)
{
    std::vector<AssetKind> kinds = asset_kinds_of(modules);
    std::erase_if(kinds, [](const AssetKind& kind) { return !kind.is_text(); });
    const AssetKind* recognised = assets::kind_by_content(kinds, file);
    const AssetKind* kind = recognised != nullptr ? recognised : assets::kind_by_extension(kinds, file);
    if (std::error_code ignored; kind != nullptr || !std::filesystem::is_regular_file(file, ignored)) {
        std::optional<TextFile> text = read_text(file, diagnostics);
        return text && kind != nullptr ? std::optional(NamedAsset{std::move(*text), *kind, recognised != nullptr})
                                       : std::nullopt;
    }
    std::vector<std::string> known;
    known.reserve(kinds.size());
    for (const AssetKind& each : kinds) {
        known.push_back(fmt::format("a {} ({})", each.name, each.extensions));
    }
    diagnostics.error({file.string()}, "this is no text asset", fmt::format("name {}", fmt::join(known, ", ")));
    return std::nullopt;
}

void check_asset(const AssetFile& file, const CheckScope& scope, Diagnostics& diagnostics)
{
    if (file.kind.check_binary != nullptr) {
        file.kind.check_binary(file.path, diagnostics);
    }
    if (const std::optional<TextFile> text = file.kind.is_text() ? read_text(file.path, diagnostics) : std::nullopt) {
        file.kind.check(*text, scope, diagnostics);
    }
}

DataNode check_named_asset(const std::filesystem::path& file, std::span<const Module> modules, Diagnostics& diagnostics)
{
    for (const AssetKind& kind : asset_kinds_of(modules)) {
        if (kind.check_binary != nullptr && kind.has_extension_of(file)) {
            return kind.check_binary(file, diagnostics);
        }
    }
    const std::optional<NamedAsset> asset = read_named_asset(file, modules, diagnostics);
    return asset ? asset->kind.check(asset->text, {modules}, diagnostics) : DataNode();
}

} // namespace

DataNode check_file(const std::filesystem::path& file, Diagnostics& diagnostics, const Modules& modules)
{
    const std::size_t errors = diagnostics.error_count();
    DataNode facts = check_named_asset(file, modules, diagnostics);
    return diagnostics.error_count() == errors ? std::move(facts) : DataNode();
}

DataNode check_project(World& world)
{
    const std::shared_ptr<Project> project = attached_project(world);
    if (!project || !world.is_dormant()) {
        throw std::invalid_argument("check_project needs a dormant world with a project attached");
    }
    DataNode counts = DataNode::map();
    for (const AssetKind& kind : project->kinds()) {
        const std::vector<AssetFile> files = project->assets(kind);
        counts.entry(fmt::format("{}s", kind.name)).set(std::uint64_t{files.size()});
        for (const AssetFile& file : files) {
            Diagnostics diagnostics;
            check_asset(file, {project->modules(), project.get(), &world}, diagnostics);
            world.report(diagnostics);
        }
    }
    // The world sums up the data that it keeps in its next frame.
    world.step(0);
    return counts;
}

void check_project_files(Project& project, Diagnostics& diagnostics)
{
    for (const AssetFile& file : project.assets()) {
        check_asset(file, {project.modules(), &project}, diagnostics);
    }
}

std::optional<bool> format_file(const std::filesystem::path& file, Diagnostics& diagnostics, bool write,
                                const Modules& modules)
{
    const std::optional<NamedAsset> asset = read_named_asset(file, modules, diagnostics);
    const std::optional<std::string> formatted = asset ? asset->kind.format(asset->text, diagnostics) : std::nullopt;
    if (!formatted) {
        return std::nullopt;
    }
    if (!asset->is_recognised) {
        diagnostics.error({file.string(), 1, 1},
                          fmt::format("the file holds no {}, so it is left alone", asset->kind.name),
                          "name asset files only");
        return std::nullopt;
    }
    const bool differs = *formatted != asset->text.text || asset->text.form.converted;
    if (differs && write && !save_text(file, *formatted, asset->text.form, diagnostics)) {
        return std::nullopt;
    }
    return differs;
}

} // namespace creator
