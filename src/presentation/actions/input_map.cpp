// Input maps as assets.

#include "presentation/actions/input_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace creator {
namespace presentation {
namespace {

bool is_json(const TextFile& text)
{
    return lower_extension(text.file) == ".json";
}

std::optional<InputMap> read_input_map(const TextFile& text, Diagnostics& diagnostics)
{
    const std::size_t errors = diagnostics.error_count();
    const auto document = parse_document(text, is_json(text) ? Syntax::Json : Syntax::Yaml, diagnostics);
    if (!document) {
        return std::nullopt;
    }
    const DataReader reader(text.file, diagnostics);
    InputMap map = is_json(text) ? read_original_map(document->root, reader) : read_own_map(document->root, reader);
    return diagnostics.error_count() == errors ? std::optional(std::move(map)) : std::nullopt;
}

void check_called_methods(const InputMap& map, const World& world, Diagnostics& diagnostics)
{
    std::set<std::string_view> missing_scripts;
    for (const MappedAction& action : map.actions) {
        for (const ActionCall& call : action.calls) {
            const ComponentType* script = world.find_type(call.script, TypeKind::Script);
            const auto answers = [&](const ComponentType* type) {
                return (call.script.empty() || type == script) && type->has_method(call.method);
            };
            if (!call.script.empty() && script == nullptr) {
                if (missing_scripts.insert(call.script).second) {
                    diagnostics.warning(call.where, fmt::format("there is no script class '{}' to call", call.script),
                                        "correct the name, or add the script");
                }
            } else if (std::ranges::none_of(world.types(), answers)) {
                diagnostics.add(missing_method(call));
            }
        }
    }
}

DataNode check_input_map(const TextFile& text, const CheckScope& scope, Diagnostics& diagnostics)
{
    const std::optional<InputMap> map = read_input_map(text, diagnostics);
    if (!map) {
        return {};
    }
    if (scope.world != nullptr) {
        check_called_methods(*map, *scope.world, diagnostics);
    }
    DataNode facts = DataNode::map();
    facts.entry("actions").set(std::uint64_t{map->actions.size()});
    return facts;
}

/// A game's own data may have a "mapName" too, and "actions".
bool is_input_map(const TextFile& start)
{
    std::string text = start.text;
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; });
    const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    const bool is_empty = (has(R"("actions":[])") || has(R"("actions":null)")) && std::ranges::count(text, ':') == 2;
    return !is_json(start) || has(R"("scpritName":)") ||
           (has(R"("mapName":)") && (is_empty || (has(R"("actionName":)") && has(R"("inputType":)"))));
}

/// A name that many prefabs have is reported once.
struct CheckedMapNames {
    std::set<std::string> names;
};

} // namespace

ActionCall make_call(ActionCall::When when, std::string script, std::string method, SourceLocation where)
{
    if (when == ActionCall::When::Value) {
        method += MethodCall::vector_suffix;
    }
    return {when, std::move(script), std::move(method), std::move(where)};
}

Diagnostic missing_method(const ActionCall& call)
{
    const std::string method = call.method + (call.when == ActionCall::When::Value ? "" : "()");
    return {Severity::Warning, call.where,
            call.script.empty() ? fmt::format("no script has a public method {}", method)
                                : fmt::format("the script '{}' has no public method {}", call.script, method),
            "correct the name, or add the method"};
}

std::shared_ptr<const InputMap> load_input_map(Project& project, const AssetFile& file, Diagnostics& diagnostics)
{
    return project.load<InputMap>(file, diagnostics, [](AssetLoad& load) -> std::shared_ptr<const InputMap> {
        const std::optional<TextFile> text = read_text(load.file().path, load.diagnostics());
        std::optional<InputMap> map = text ? read_input_map(*text, load.diagnostics()) : std::nullopt;
        if (!map) {
            return nullptr;
        }
        if (map->name.empty()) {
            map->name = load.file().stem;
        }
        return std::make_shared<InputMap>(std::move(*map));
    });
}

std::optional<AssetFile> find_input_map(Project& project, std::string_view reference, const SourceLocation& from,
                                        Diagnostics& diagnostics)
{
    if (project.matches(input_map_kind, reference).empty()) {
        for (const AssetFile& file : project.assets(input_map_kind)) {
            Diagnostics of_another;
            const std::optional<Document> document = read_document(file.path, of_another);
            const DataNode* name = document ? document->root.find("mapName") : nullptr;
            if (name != nullptr && name->text == reference) {
                return file;
            }
        }
    }
    return project.find(input_map_kind, reference, from, diagnostics, Severity::Warning);
}

void check_player_inputs(const Prefab& prefab, const CheckScope& scope, Diagnostics& diagnostics)
{
    if (scope.world == nullptr || scope.world->find_type(typeid(PlayerInput)) == nullptr) {
        return;
    }
    for (const EntityTemplate& entity : prefab.entities) {
        for (const ComponentTemplate& component : entity.components) {
            const DataNode* name =
                component.type == "PlayerInputComponent" ? component.data.find("m_actionMapName") : nullptr;
            if (name != nullptr && name->kind == DataNode::Kind::Scalar && names_a_map(name->text) &&
                scope.world->resource<CheckedMapNames>().names.insert(name->text).second) {
                std::ignore = find_input_map(*scope.project, name->text, name->place(prefab.file), diagnostics);
            }
        }
    }
}

} // namespace presentation

constinit const AssetKind input_map_kind{.name = "input map",
                                         .extensions = ".inputmap .json",
                                         .check = presentation::check_input_map,
                                         .recognises = presentation::is_input_map};

} // namespace creator
