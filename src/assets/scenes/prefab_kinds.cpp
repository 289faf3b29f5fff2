#include "assets/scenes/outline.hpp"
#include "assets/scenes/prefab_reader.hpp"

#include <creator/module.hpp>
#include <creator/prefab_links.hpp>
#include <creator/world.hpp>

#include <map>

namespace creator {
namespace assets {
namespace {

/// How many entity records a document that reads without errors has, and how many components of each type.
DataNode count_records(const Document& document)
{
    Diagnostics ignored;
    const Outline outline = Outline::of(document, ignored).value();
    const DataReader reader({}, ignored);
    std::uint64_t entities = 0;
    std::map<std::string_view, std::uint64_t> types;
    for (const Outline::Record& record : outline.records) {
        if (record.node != nullptr) {
            ++entities;
            for (const DataNode& component : reader.list(*record.node, "m_components")) {
                ++types[record_type(component)];
            }
        }
    }
    types.erase("");
    DataNode facts;
    facts.entry("entities").set(entities);
    DataNode& components = facts.entry("components");
    components.set(DataNode::map());
    for (const auto& [type, count] : types) {
        components.children.emplace_back(DataNode::of(count)).key = type;
    }
    return facts;
}

DataNode check_prefab(const TextFile& text, const CheckScope& scope, Diagnostics& diagnostics)
{
    const std::optional<Document> document = parse_document(text, Syntax::Yaml, diagnostics);
    const FindSource sources = scope.project != nullptr ? sources_in(*scope.project) : nullptr;
    const std::shared_ptr<const Prefab> prefab =
        document ? read_linked_prefab(*document, sources, diagnostics) : nullptr;
    if (!prefab) {
        return {};
    }
    if (const DataNode* version = document->root.find("m_formatVersion");
        has_links(document->root).value_or(false) && (version == nullptr || version->text == "1")) {
        diagnostics.warning({text.file, 1, 1},
                            "the file has instances but is version 1, so an older release would open it without them",
                            "run 'creator fmt' on it, which writes m_formatVersion: 2");
    }
    check_records(*prefab, scope, diagnostics);
    if (scope.world != nullptr) {
        // Building makes each component's type read its record and follow its references.
        scope.world->instantiate(prefab, {.wake = false});
    }
    return count_records(*document);
}

} // namespace

void check_records(const Prefab& prefab, const CheckScope& scope, Diagnostics& diagnostics)
{
    for (const Module& module : scope.modules) {
        if (module.check_records != nullptr) {
            module.check_records(prefab, scope, diagnostics);
        }
    }
}

} // namespace assets

constinit const AssetKind AssetKind::Prefab{.name = "prefab", .extensions = ".prefab", .check = assets::check_prefab};
constinit const AssetKind AssetKind::Scene{.name = "scene", .extensions = ".creator", .check = assets::check_prefab};

} // namespace creator
