#include "assets/drawn_models.hpp"
#include "assets/kinds.hpp"
#include "assets/project/names.hpp"
#include "assets/scenes/prefab_reader.hpp"
#include "assets/text/syntax.hpp"

#include <creator/check.hpp>
#include <creator/scene_document.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <set>
#include <stdexcept>
#include <tuple>

namespace creator {
namespace {

bool is_text_asset(AssetKind kind)
{
    return kind != AssetKind::Model && kind != AssetKind::Texture;
}

/// Reads a file that the user named, which must be one of the text formats.
std::optional<TextFile> read_named_asset(const std::filesystem::path& file, Diagnostics& diagnostics)
{
    const std::optional<AssetKind> kind = asset_kind_of(file);
    if (std::error_code ignored; (kind && is_text_asset(*kind)) || !std::filesystem::is_regular_file(file, ignored)) {
        std::optional<TextFile> text = read_text(file, diagnostics);
        if (!text || kind) {
            return text;
        }
    }
    diagnostics.error({file.string()}, "this is no prefab, scene, tree, blackboard or controller",
                      "name a .prefab, .creator, .bt, .xml, .blackboard or .json file");
    return std::nullopt;
}

std::optional<Document> parse_asset(const TextFile& text, AssetKind kind, Diagnostics& diagnostics)
{
    return parse_document(text, kind == AssetKind::Controller ? Syntax::Json : Syntax::Yaml, diagnostics);
}

DataNode check_prefab_alone(const Document& document, Diagnostics& diagnostics)
{
    const std::shared_ptr<const Prefab> prefab = read_prefab(document, diagnostics);
    if (!prefab) {
        return {};
    }
    assets::check_embedded_assets(*prefab, diagnostics);
    return assets::count_records(document);
}

DataNode check_in_scope(const assets::CheckScope& scope, Diagnostics& diagnostics)
{
    const std::optional<TextFile> text = read_named_asset(scope.file, diagnostics);
    if (!text) {
        return {};
    }
    if (assets::lower_extension(scope.file) == ".xml") {
        return assets::check_xml_tree(*text, scope, diagnostics);
    }
    const AssetKind kind = *asset_kind_of(scope.file);
    const std::optional<Document> document = parse_asset(*text, kind, diagnostics);
    if (!document) {
        return {};
    }
    switch (kind) {
    case AssetKind::Tree:
        return assets::check_tree(*document, scope, diagnostics);
    case AssetKind::Blackboard:
        return assets::check_blackboard(*document, scope, diagnostics);
    case AssetKind::Controller:
        return assets::check_controller(*document, scope, diagnostics);
    default:
        return check_prefab_alone(*document, diagnostics);
    }
}

/// Building a prefab makes each component's type read its record and follow its references.
void check_by_building(const AssetFile& file, World& world, std::set<std::string>& seen_models)
{
    Diagnostics diagnostics;
    const std::optional<Document> document = read_document(file.path, diagnostics);
    const std::shared_ptr<const Prefab> prefab = document ? read_prefab(*document, diagnostics) : nullptr;
    if (prefab) {
        assets::check_drawn_models(*prefab, world, seen_models, diagnostics);
    }
    world.report(diagnostics);
    if (prefab) {
        world.instantiate(prefab, {.wake = false});
    }
}

std::optional<std::string> formatted_text(const TextFile& text, Diagnostics& diagnostics)
{
    std::optional<std::string> result;
    if (assets::lower_extension(text.file) == ".xml") {
        result = assets::format_xml_tree(text, diagnostics);
    } else if (const std::optional<Document> document = parse_asset(text, *asset_kind_of(text.file), diagnostics)) {
        result = assets::write_verified(*document, text.file, diagnostics);
    }
    if (result && !assets::holds_asset(text.file)) {
        diagnostics.error({text.file, 1, 1}, "the file holds no controller or tree, so it is left alone",
                          "name asset files only");
        return std::nullopt;
    }
    return result;
}

} // namespace

DataNode check_file(const std::filesystem::path& file, Diagnostics& diagnostics)
{
    const std::size_t errors = diagnostics.error_count();
    DataNode facts = check_in_scope({file}, diagnostics);
    return diagnostics.error_count() == errors ? std::move(facts) : DataNode();
}

DataNode check_project(World& world)
{
    const std::shared_ptr<Project> project = attached_project(world);
    if (!project || !world.is_dormant()) {
        throw std::invalid_argument("check_project needs a dormant world with a project attached");
    }
    DataNode counts = DataNode::map();
    std::set<std::string> seen_models;
    for (int index = 0; index <= static_cast<int>(AssetKind::Texture); ++index) {
        const auto kind = static_cast<AssetKind>(index);
        const std::vector<AssetFile> files = project->assets(kind);
        counts.entry(fmt::format("{}s", to_string(kind))).set(std::uint64_t{files.size()});
        for (const AssetFile& file : files) {
            Diagnostics diagnostics;
            if (kind == AssetKind::Prefab || kind == AssetKind::Scene) {
                check_by_building(file, world, seen_models);
            } else if (is_text_asset(kind)) {
                check_in_scope({file.path, project.get(), &world}, diagnostics);
            }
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
        if (is_text_asset(file.kind)) {
            check_in_scope({file.path, &project}, diagnostics);
        }
    }
}

std::optional<bool> format_file(const std::filesystem::path& file, Diagnostics& diagnostics, bool write)
{
    const std::optional<TextFile> text = read_named_asset(file, diagnostics);
    const std::optional<std::string> formatted = text ? formatted_text(*text, diagnostics) : std::nullopt;
    if (!formatted) {
        return std::nullopt;
    }
    const bool differs = *formatted != text->text || text->form.converted;
    if (differs && write && !save_text(file, *formatted, text->form, diagnostics)) {
        return std::nullopt;
    }
    return differs;
}

} // namespace creator
