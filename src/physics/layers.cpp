#include "physics/layers.hpp"

#include "physics/simulation.hpp"

#include <creator/spelling.hpp>
#include <creator/text.hpp>

#include <fmt/format.h>

namespace creator::physics {
namespace {

/// One of the two is given.
struct LayerFile {
    std::optional<std::vector<std::string>> names;
    std::optional<std::array<LayerMask, max_layers>> ignores;
};

bool has_file_name(const TextFile& text, std::string_view lower_name)
{
    return fold_case(std::filesystem::path(text.file).filename().string()) == lower_name;
}

/// No more items than there can be layers.
std::span<const DataNode> layer_items(const DataReader& reader, const DataNode& list, std::string_view expected)
{
    if (list.kind != DataNode::Kind::List) {
        if (list.kind != DataNode::Kind::Null) {
            reader.refuse(list, expected);
        }
        return {};
    }
    if (list.children.size() > max_layers) {
        reader.diagnostics().warning(reader.locate(list.children[max_layers]),
                                     fmt::format("physics has {} layers, so the rest are not used", max_layers),
                                     "remove those from here on");
    }
    return std::span(list.children).first(std::min(list.children.size(), max_layers));
}

LayerFile read_layer_file(const TextFile& text, Diagnostics& diagnostics)
{
    LayerFile file;
    const std::optional<Document> document = parse_document(text, Syntax::Yaml, diagnostics);
    if (!document) {
        return file;
    }
    const DataReader reader(text.file, diagnostics);
    if (has_file_name(text, "collisionmatrix.asset")) {
        auto ignored = file.ignores.emplace().begin();
        for (const DataNode& row : layer_items(reader, document->root, "a list of rows, one for each layer")) {
            LayerMask bit = 1;
            for (const DataNode& cell : layer_items(reader, row, "a list of true or false, one for each layer")) {
                bool collides = true;
                reader.read(cell, collides);
                *ignored |= collides ? 0 : bit;
                bit <<= 1U;
            }
            ++ignored;
        }
    } else if (const DataNode* layers = document->root.find("layers")) {
        file.names.emplace();
        for (const DataNode& name : layer_items(reader, *layers, "a list of names")) {
            reader.read(name, file.names->emplace_back());
        }
    }
    return file;
}

std::shared_ptr<const LayerFile> compile_layer_file(AssetLoad& load)
{
    const std::optional<TextFile> text = read_text(load.file().path, load.diagnostics());
    return text ? std::make_shared<LayerFile>(read_layer_file(*text, load.diagnostics())) : nullptr;
}

} // namespace

constinit const AssetKind layer_file_kind{
    .name = "layer file",
    .extensions = ".asset",
    .check =
        [](const TextFile& text, const CheckScope& /*scope*/, Diagnostics& diagnostics) {
            static_cast<void>(read_layer_file(text, diagnostics));
            return DataNode::map();
        },
    .recognises =
        [](const TextFile& start) {
            return has_file_name(start, "tagmanager.asset") || has_file_name(start, "collisionmatrix.asset");
        }};

bool read_layer_files(Project& project, PhysicsSettings& settings, Diagnostics& diagnostics)
{
    const auto load = [&](std::string_view name) -> std::shared_ptr<const LayerFile> {
        const std::optional<AssetFile> file = project.matches(layer_file_kind, name).empty()
                                                  ? std::nullopt
                                                  : project.find(layer_file_kind, name, {}, diagnostics);
        return file ? project.load<LayerFile>(*file, diagnostics, compile_layer_file) : nullptr;
    };
    if (const auto tags = load("TagManager"); tags && tags->names) {
        settings.layers = *tags->names;
    }
    const auto matrix = load("CollisionMatrix");
    if (matrix && matrix->ignores) {
        settings.ignores = *matrix->ignores;
    }
    return matrix != nullptr;
}

std::uint8_t layer_named(std::string_view name, std::span<const std::string> layers, const SourceLocation& from,
                         Diagnostics& diagnostics)
{
    const auto found = std::ranges::find(layers, name);
    if (found != layers.end()) {
        return static_cast<std::uint8_t>(found - layers.begin());
    }
    if (name != "Default") {
        const std::optional<std::string> near = nearest_name(name, layers);
        diagnostics.warning(from, fmt::format("physics has no layer '{}'", name),
                            near ? fmt::format("did you mean '{}'?", *near)
                                 : "add it to the list 'layers' of TagManager.asset");
    }
    return 0;
}

std::uint8_t layer_of_record(const Prefab& prefab, const EntityTemplate& record, std::span<const std::string> layers,
                             Diagnostics& diagnostics)
{
    const DataReader reader(prefab.file, diagnostics);
    if (const DataNode* saved = record.data.find("m_collisionType")) {
        if (std::int64_t index = 0; reader.read(*saved, index)) {
            if (index >= 0 && index < static_cast<std::int64_t>(max_layers)) {
                return static_cast<std::uint8_t>(index);
            }
            diagnostics.warning(reader.locate(*saved), fmt::format("physics has no layer {}", index),
                                fmt::format("give it 0 to {}, or remove it for m_layer to count", max_layers - 1));
        }
    }
    if (record.layer == "Default" && (layers.empty() || layers[0] == record.layer)) {
        return 0;
    }
    if (const DataNode* replaced = record.data.find("m_layer")) {
        return layer_named(record.layer, layers, reader.locate(*replaced), diagnostics);
    }
    const auto part =
        std::ranges::find_if(record.components, [](const auto& each) { return kind_of(each).has_value(); });
    return layer_named(record.layer, layers, locate(prefab, part != record.components.end() ? part->data : record.data),
                       diagnostics);
}

} // namespace creator::physics
