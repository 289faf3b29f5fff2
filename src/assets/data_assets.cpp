#include <creator/data_assets.hpp>
#include <creator/described_file.hpp>
#include <creator/spelling.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <map>
#include <sstream>

namespace creator {
namespace {

constexpr std::string_view data_class_key = "m_scriptType";

struct DataClasses {
    std::map<std::string, DataClass, std::less<>> by_name;
};

struct NativeData {
    struct Loaded {
        std::shared_ptr<void> object;
        const std::type_info* type = nullptr;
    };

    std::map<std::filesystem::path, Loaded> by_file;
};

/// Whether its top-level map has the key. Only a map in braces need not have each key at the start of a line.
bool names_a_data_class(const TextFile& start)
{
    std::istringstream lines(start.text);
    std::optional<std::size_t> top;
    for (std::string line; std::getline(lines, line);) {
        const std::size_t indent = line.find_first_not_of(" \t\r");
        if (indent == std::string::npos || line[indent] == '#' || line[0] == '%' || line.starts_with("---")) {
            continue;
        }
        if (!top && line[indent] == '{') {
            return start.text.find(data_class_key) != std::string::npos;
        }
        top = top.value_or(indent);
        const std::size_t key = line.find_first_not_of("\"'", indent);
        if (indent == *top && key != std::string::npos &&
            std::string_view(line).substr(key).starts_with(data_class_key)) {
            return true;
        }
    }
    return false;
}

/// Null after an error.
const DataNode* data_class_node(const Document& document, Diagnostics& diagnostics)
{
    const DataNode* node = document.root.find(data_class_key);
    if (node != nullptr && node->kind == DataNode::Kind::Scalar && !node->text.empty()) {
        return node;
    }
    diagnostics.error(DataReader(document.file, diagnostics).locate(node != nullptr ? *node : document.root),
                      "the file names no class, so it is no data asset",
                      "write the name of a DataAsset class after 'm_scriptType:'");
    return nullptr;
}

std::shared_ptr<const Document> load_data_document(Project& project, const AssetFile& file, Diagnostics& diagnostics)
{
    return project.load<Document>(file, diagnostics, [](AssetLoad& load) -> std::shared_ptr<const Document> {
        std::optional<Document> document = read_document(load.file().path, load.diagnostics());
        if (!document || data_class_node(*document, load.diagnostics()) == nullptr) {
            return nullptr;
        }
        return std::make_shared<Document>(std::move(*document));
    });
}

DataNode check_data_asset(const TextFile& text, const CheckScope& scope, Diagnostics& diagnostics)
{
    const std::optional<Document> document = parse_document(text, Syntax::Yaml, diagnostics);
    const DataNode* type = document ? data_class_node(*document, diagnostics) : nullptr;
    DataNode facts;
    if (document && type != nullptr) {
        facts.entry("class").set(type->text);
        if (scope.world != nullptr) {
            static_cast<void>(read_data_asset(*scope.world, *document, diagnostics));
        }
    }
    return facts;
}

void reload_native_data(World& world, std::span<const AssetFile> changed)
{
    const auto& loaded = world.resource<NativeData>().by_file;
    for (const AssetFile& file : changed) {
        const auto known = loaded.find(file.path);
        if (known == loaded.end()) {
            continue;
        }
        Diagnostics diagnostics;
        const DataAssetContent content = read_data_asset(world, file, diagnostics);
        if (content.type != nullptr && content.type->object_type != nullptr &&
            *content.type->object_type == *known->second.type && !diagnostics.has_errors()) {
            content.type->fill(known->second.object.get(), content.values);
        } else {
            diagnostics.warning({file.path.string()}, "what was loaded from the file keeps its last good values",
                                "mend the file, and keep its class");
        }
        world.report(diagnostics);
    }
}

} // namespace

constinit const AssetKind data_asset_kind{.name = "data asset",
                                          .extensions = ".asset",
                                          .check = check_data_asset,
                                          .recognises = names_a_data_class,
                                          .reread_note = "read this data asset again"};

void define_data_class(World& world, DataClass type)
{
    DataClass& place = world.resource<DataClasses>().by_name[type.name];
    place = std::move(type);
}

void forget_data_class(World& world, std::string_view name)
{
    world.resource<DataClasses>().by_name.erase(std::string(name));
}

const DataClass* find_data_class(World& world, std::string_view name)
{
    const auto& classes = world.resource<DataClasses>().by_name;
    auto found = classes.find(name);
    found = found != classes.end() ? found : classes.find(name.substr(name.rfind('.') + 1));
    return found != classes.end() ? &found->second : nullptr;
}

std::vector<const DataClass*> data_classes(World& world)
{
    std::vector<const DataClass*> all;
    for (const auto& [name, type] : world.resource<DataClasses>().by_name) {
        all.push_back(&type);
    }
    return all;
}

DataAssetContent read_data_asset(World& world, const Document& document, Diagnostics& diagnostics)
{
    const DataNode* named = data_class_node(document, diagnostics);
    if (named == nullptr) {
        return {};
    }
    if (const DataClass* type = find_data_class(world, named->text)) {
        const TypeInfo info{
            .name = type->name, .kind = TypeKind::Script, .fields = type->fields, .unserialized = type->unserialized};
        return {type, read_file_record(world, info, document.root, document.file, diagnostics)};
    }
    std::vector<std::string> names;
    for (const DataClass* type : data_classes(world)) {
        names.push_back(type->name);
    }
    const std::optional<std::string> meant = nearest_name(named->text, names);
    diagnostics.warning(DataReader(document.file, diagnostics).locate(*named),
                        fmt::format("there is no data class '{}', so nothing can load this file", named->text),
                        meant ? fmt::format("did you mean '{}'?", *meant) : "derive one of that name from DataAsset");
    return {};
}

DataAssetContent read_data_asset(World& world, const AssetFile& file, Diagnostics& diagnostics)
{
    const std::shared_ptr<const Document> document = load_data_document(*attached_project(world), file, diagnostics);
    return document ? read_data_asset(world, *document, diagnostics) : DataAssetContent();
}

std::string data_class_of(Project& project, const AssetFile& file)
{
    Diagnostics told_when_read;
    const std::shared_ptr<const Document> document = load_data_document(project, file, told_when_read);
    return document ? document->root.find(data_class_key)->text : std::string();
}

std::string new_data_asset_text(std::string_view type)
{
    Document document;
    document.root.entry(data_class_key).set(type);
    return write_document(document);
}

std::shared_ptr<const void> detail::load_native_data(World& world, std::string_view reference,
                                                     const std::type_info& type)
{
    Diagnostics diagnostics;
    const std::shared_ptr<Project> project = attached_project(world);
    if (!project) {
        diagnostics.error({}, fmt::format("the data asset '{}' cannot be loaded", reference), "attach a project first");
    }
    const std::optional<AssetFile> file =
        project ? project->find(data_asset_kind, reference, {}, diagnostics) : std::nullopt;
    auto& loaded = world.resource<NativeData>().by_file;
    if (file && !loaded.contains(file->path)) {
        const DataAssetContent content = read_data_asset(world, *file, diagnostics);
        if (content.type != nullptr && content.type->create != nullptr) {
            if (loaded.empty()) {
                on_assets_changed(world, reload_native_data);
            }
            const NativeData::Loaded& made = loaded[file->path] = {content.type->create(), content.type->object_type};
            content.type->fill(made.object.get(), content.values);
        }
    }
    const auto found = file ? loaded.find(file->path) : loaded.end();
    const bool fits = found != loaded.end() && *found->second.type == type;
    if (file && !fits && !diagnostics.has_errors()) {
        diagnostics.error({file->path.string()}, "this data asset is not of the class that was asked for",
                          "correct its m_scriptType, and register the class with register_data_asset");
    }
    world.report(diagnostics);
    return fits ? found->second.object : nullptr;
}

} // namespace creator
