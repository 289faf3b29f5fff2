#include "core/described_data.hpp"

#include <creator/project.hpp>
#include <creator/settings.hpp>
#include <creator/spelling.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace creator {
namespace {

std::string switch_of(std::string_view module)
{
    return fmt::format("modules.{}", module);
}

DataType number_between(FieldType kind, double least, double greatest)
{
    DataType type = kind;
    type.least = least;
    type.greatest = greatest;
    return type;
}

std::vector<Setting> settings_offered(std::span<const Module> modules)
{
    const DataType pixels = number_between(FieldType::Int, 64, 16384);
    DataType scene = FieldType::Asset;
    scene.name = AssetKind::Scene.name;
    const Value no_text = std::string();
    std::vector<Setting> all{
        {{"name", FieldType::String, {}, "Names the folder of the player's saves. Default: the project's folder"},
         no_text},
        {{"title", FieldType::String, {}, "Of the window. Default: the name"}, no_text},
        {{"firstScene", scene, {}, "Default: Main, else the only one"}, no_text},
        {{"fixedStep", number_between(FieldType::Double, 0.001, 1), {}, "Seconds between FixedUpdate calls"},
         WorldOptions().fixed_step},
        {{"window.width", pixels, {}, "In pixels", "Window"}, 1280},
        {{"window.height", pixels, {}, "In pixels"}, 720}};
    for (const Module& module : modules) {
        all.push_back({{switch_of(module.name),
                        FieldType::Bool,
                        {},
                        "Takes effect when the project is next opened",
                        &module == modules.data() ? "Modules" : ""},
                       true});
    }
    for (const Module& module : modules) {
        const std::size_t first = all.size();
        for (const Setting& own : module.settings) {
            all.emplace_back(own).field.name = fmt::format("{}.{}", module.name, own.field.name);
        }
        if (first != all.size() && all[first].field.header.empty()) {
            all[first].field.header = module.name;
        }
    }
    return all;
}

/// `map` lies at `prefix` in the fields' names.
void check_settings_keys(const DataReader& reader, const DataNode& map, std::span<const FieldInfo> fields,
                         const std::string& prefix = {})
{
    std::vector<std::string> known;
    for (const FieldInfo& field : fields) {
        if (field.name.starts_with(prefix)) {
            std::string key = field.name.substr(prefix.size(), field.name.find('.', prefix.size()) - prefix.size());
            if (std::ranges::count(known, key) == 0) {
                known.push_back(std::move(key));
            }
        }
    }
    if (map.kind != DataNode::Kind::Map) {
        if (map.kind != DataNode::Kind::Null) {
            reader.refuse(map, fmt::format("a map such as {{key: value}}, with any of {}", fmt::join(known, ", ")));
        }
        return;
    }
    for (const DataNode& entry : map.children) {
        const std::string path = prefix + entry.key;
        if (path == "m_formatVersion" || std::ranges::count(fields, path, &FieldInfo::name) != 0) {
            continue;
        }
        if (std::ranges::count(known, entry.key) != 0) {
            check_settings_keys(reader, entry, fields, path + '.');
        } else if (!warn_if_misspelt(reader, entry, known)) {
            reader.diagnostics().warning(reader.locate(entry), fmt::format("nothing reads the key '{}'", entry.key),
                                         fmt::format("the keys here are {}", fmt::join(known, ", ")));
        }
    }
}

bool can_name_a_folder(const std::string& name)
{
    return name.find_first_not_of(". ") != std::string::npos && name.size() <= 200 &&
           std::ranges::none_of(name, [](unsigned char c) { return c == '/' || c == '\\' || c < ' '; });
}

std::string folder_name_of(const std::string& file)
{
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::absolute(file, error).parent_path();
    const std::filesystem::path real = std::filesystem::weakly_canonical(folder, error);
    return ((error ? folder : real) / "").parent_path().filename().string();
}

DataNode check_settings(const TextFile& text, const CheckScope& scope, Diagnostics& diagnostics)
{
    std::error_code ignored;
    if (scope.project == nullptr) {
        if (const std::optional<Document> document = parse_document(text, Syntax::Yaml, diagnostics)) {
            static_cast<void>(read_settings(*document, scope.modules, diagnostics));
        }
    } else if (std::filesystem::equivalent(text.file, scope.project->root() / settings_file_name, ignored)) {
        // Opening the project has reported the rest.
        const ProjectSettings settings = scope.project->settings();
        scope.project->check_reference(AssetKind::Scene.name, settings.first_scene, settings.first_scene_place,
                                       diagnostics);
    } else {
        diagnostics.warning({text.file}, "these settings do nothing here", "move the file to the project's top");
    }
    return DataNode::map();
}

bool is_settings_file(const TextFile& start)
{
    return std::filesystem::path(start.file).filename() == settings_file_name;
}

} // namespace

constinit const AssetKind settings_kind{
    .name = "settings file", .extensions = ".settings", .check = check_settings, .recognises = is_settings_file};

Value ProjectSettings::get(std::string_view key) const
{
    const auto field = std::ranges::find(fields, key, &FieldInfo::name);
    return field != fields.end() ? values[field - fields.begin()] : Value();
}

bool ProjectSettings::leaves_out(std::string_view module) const
{
    return get(switch_of(module)) == Value(false);
}

ProjectSettings read_settings(const Document& document, std::span<const Module> modules, Diagnostics& diagnostics)
{
    const DataReader reader(document.file, diagnostics);
    ProjectSettings settings;
    for (Setting& offered : settings_offered(modules)) {
        const DataNode* node = find_field_node(document.root, offered.field);
        const bool is_given = node != nullptr && node->kind != DataNode::Kind::Null;
        Value value = is_given ? read_plain_value(reader, *node, offered.field.type) : Value();
        settings.values.push_back(value != Value() ? std::move(value) : std::move(offered.usual));
        settings.fields.push_back(std::move(offered.field));
    }
    check_settings_keys(reader, document.root, settings.fields);
    const auto place_of = [&](std::string key) {
        const DataNode* node = find_field_node(document.root, {std::move(key)});
        return node != nullptr ? reader.locate(*node) : SourceLocation{document.file};
    };

    settings.name = std::get<std::string>(settings.get("name"));
    if (!can_name_a_folder(settings.name)) {
        if (!settings.name.empty()) {
            diagnostics.error(place_of("name"), "this cannot be the name of the game's save folder",
                              "write one short line without slashes");
        }
        settings.name = folder_name_of(document.file);
    }
    settings.title = std::get<std::string>(settings.get("title"));
    settings.title = settings.title.empty() ? settings.name : settings.title;
    settings.window_size = {std::get<std::int32_t>(settings.get("window.width")),
                            std::get<std::int32_t>(settings.get("window.height"))};
    settings.first_scene = std::get<std::string>(settings.get("firstScene"));
    settings.first_scene_place = place_of("firstScene");
    settings.fixed_step = std::get<double>(settings.get("fixedStep"));

    for (const Module& module : modules) {
        for (const std::string_view needed : module.needs) {
            if (settings.leaves_out(needed) && !settings.leaves_out(module.name)) {
                diagnostics.error(place_of(switch_of(needed)),
                                  fmt::format("the module {} is left out, but {} needs it", needed, module.name),
                                  fmt::format("keep it, or add '{}: false'", module.name));
            }
        }
    }
    return settings;
}

Document settings_document(const std::filesystem::path& root, Diagnostics& diagnostics)
{
    const std::filesystem::path file = root / settings_file_name;
    std::error_code ignored;
    std::optional<Document> document =
        std::filesystem::exists(file, ignored) ? read_document(file, diagnostics) : std::nullopt;
    return document ? std::move(*document) : Document{.file = file.string()};
}

std::string new_settings_text()
{
    return "window: {width: 1280, height: 720}\n";
}

} // namespace creator
