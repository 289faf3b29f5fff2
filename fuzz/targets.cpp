#include "fuzz/targets.hpp"

#include "assets/scenes/prefab_reader.hpp"
#include "assets/text/syntax.hpp"

#include <creator/animation_assets.hpp>
#include <creator/input_actions.hpp>
#include <creator/link_editor.hpp>
#include <creator/module.hpp>
#include <creator/project.hpp>
#include <creator/tree_files.hpp>
#include <creator/trees.hpp>
#include <creator/world.hpp>

#include <algorithm>
#include <array>

namespace creator::fuzz {
namespace {

std::optional<TextFile> text_of(std::string_view bytes, const char* name)
{
    Diagnostics diagnostics;
    std::optional<TextFile> text = decode_text(std::string(bytes), name, diagnostics);
    require(text.has_value() != diagnostics.has_errors(), "decoding fails exactly with an error");
    return text;
}

std::optional<Document> document_of(std::string_view bytes, const char* name, Syntax syntax = Syntax::Yaml)
{
    const std::optional<TextFile> text = text_of(bytes, name);
    Diagnostics diagnostics;
    std::optional<Document> document = text ? parse_document(*text, syntax, diagnostics) : std::nullopt;
    require(!text || document || diagnostics[diagnostics.size() - 1].where.line != 0, "a refusal has a line");
    return document;
}

template <Syntax syntax>
void round_trip(std::string_view bytes)
{
    const std::optional<Document> document = document_of(bytes, "input", syntax);
    if (!document) {
        return;
    }
    Diagnostics diagnostics;
    const std::optional<std::string> saved = assets::write_verified(*document, "input", diagnostics);
    require(saved.has_value(), "what was read can be saved:\n" + write_document(*document));
    const std::optional<Document> again = document_of(*saved, "input", syntax);
    require(again && write_document(*again) == *saved, "saving again changes nothing:\n" + *saved);
}

/// Every instance is of one small prefab, but for one of the input itself.
std::shared_ptr<const Prefab> read_with_sources(const Document& document, Diagnostics& diagnostics,
                                                std::vector<EntityNodes>* nodes = nullptr)
{
    static const Document turret = document_of(R"(PrefabNode:
  - m_name: Turret
    m_components: [{ScriptComponent: 0, m_scriptType: Aim, barrel: 7, waves: [{count: 1}]}]
    children: [{m_name: Mount, children: [{m_name: Barrel, m_instanceID: 7, m_components: [{Gun: 0, damage: 1}]}]}]
)",
                                               "Turret.prefab")
                                       .value();
    const auto find = [&](std::string_view name, const SourceLocation&, Diagnostics&) {
        return name == "input" ? &document : &turret;
    };
    return read_linked_prefab(document, find, diagnostics, nodes);
}

void unpack_last_instance(Document document, const Prefab& prefab, std::span<const EntityNodes> nodes)
{
    const auto member = std::find_if(nodes.rbegin(), nodes.rend(), [](const EntityNodes& each) { return each.source; });
    if (member != nodes.rend()) {
        static_cast<void>(differences_of(document, nodes, prefab, member->instance));
        LinkEditor(document, prefab, nodes).unpack(member->instance);
        Diagnostics diagnostics;
        const std::shared_ptr<const Prefab> unpacked = read_with_sources(document, diagnostics);
        require(unpacked && std::ranges::equal(unpacked->entities, prefab.entities, {}, &EntityTemplate::name,
                                               &EntityTemplate::name),
                "unpacking leaves the same entities:\n" + write_document(document));
    }
}

/// Reads a prefab or a scene, then edits it.
void scene(std::string_view bytes)
{
    std::optional<Document> document = document_of(bytes, "input.prefab");
    Diagnostics diagnostics;
    std::vector<EntityNodes> nodes;
    const std::shared_ptr<const Prefab> prefab = document ? read_with_sources(*document, diagnostics, &nodes) : nullptr;
    if (diagnostics.has_errors() || !prefab || nodes.empty()) {
        return;
    }
    unpack_last_instance(*document, *prefab, nodes);
    std::erase_if(nodes, [](const EntityNodes& each) { return each.entity.empty(); });
    const Modules modules = default_modules();
    assets::check_records(*prefab, {modules}, diagnostics);
    const DataPath copy = copy_entity(*document, *document, nodes[0].entity, nodes.back().entity);
    set_record_enabled(*document, copy, false);
    add_component_record(*document, copy, "Script", TypeKind::Script);
    remove_entity(*document, move_entity(*document, copy, {}, 0).value());
    const std::shared_ptr<const Prefab> edited = read_with_sources(*document, diagnostics);
    require(edited && edited->entities.size() == prefab->entities.size(), "removing a copy leaves the same entities");
}

template <const AssetKind* kind>
void checked(std::string_view bytes)
{
    if (const std::optional<TextFile> text = text_of(bytes, "input")) {
        Diagnostics diagnostics;
        kind->check(*text, {}, diagnostics);
    }
}

/// The file's folder is empty, and is a project, so that includes can read nothing.
void xml_tree(std::string_view bytes)
{
    static const std::shared_ptr<Project> project = [] {
        const std::filesystem::path folder = std::filesystem::temp_directory_path() / "creator-fuzz-empty";
        std::filesystem::create_directories(folder);
        Diagnostics ignored;
        return Project::open(folder, ignored);
    }();
    const std::filesystem::path file = project->root() / "input.xml";
    const std::optional<TextFile> text = text_of(bytes, file.string().c_str());
    if (!text) {
        return;
    }
    Diagnostics diagnostics;
    tree_kind.check(*text, {.project = project.get()}, diagnostics);
    if (const std::optional<std::string> saved = tree_kind.format(*text, diagnostics)) {
        require(tree_kind.format({text->file, *saved}, diagnostics) == saved,
                "saving again changes nothing:\n" + *saved);
    }
}

/// Compiles a tree's script against keys of several types, and plays it.
void tree_script(std::string_view bytes)
{
    struct SilentLog : Log {
        void report(const Diagnostic& /*diagnostic*/) override {}
    };
    const TreeNode node{.id = 1, .type = "ScriptCondition", .ports = {{"code", std::string(bytes)}}};
    const auto tree = std::make_shared<TreeDescription>(TreeDescription{"input", {{"Main", 1, {node}}}});
    const auto board = std::make_shared<BlackboardDescription>();
    board->entries = {{"b", ValueType::Bool, true},
                      {"i", ValueType::Int, 3},
                      {"f", ValueType::Float, 0.5F},
                      {"s", ValueType::String, std::string("1")},
                      {"v", ValueType::Vector3, Vec3(1)},
                      {"e", ValueType::Entity, std::string("agent")},
                      {"u", ValueType::None}};
    World world({.max_entities = 16, .log = std::make_shared<SilentLog>()});
    const TreeAgent agent = Trees(world).add(world.create("agent"), tree, board);
    for (const Value& untyped : {Value(1), Value(std::string("text")), Value(Vec4(1))}) {
        agent.blackboard().set("u", untyped);
        world.step(0);
    }
    require(agent.status().has_value() == (world.error_count() == 0), "a script plays unless it has an error");
}

} // namespace

std::span<const Target> targets()
{
    static constexpr std::array<Target, 9> all{{
        {"yaml", round_trip<Syntax::Yaml>},
        {"json", round_trip<Syntax::Json>},
        {"scene", scene},
        {"bt", checked<&tree_kind>},
        {"blackboard", checked<&blackboard_kind>},
        {"controller", checked<&controller_kind>},
        {"inputmap", checked<&input_map_kind>},
        {"xml", xml_tree},
        {"script", tree_script},
    }};
    return all;
}

} // namespace creator::fuzz
