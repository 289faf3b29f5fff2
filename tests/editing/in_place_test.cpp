#include "editing/clipboard.hpp"
#include "editing/selection.hpp"
#include "town.hpp"

#include <fmt/ranges.h>

#include <random>

namespace creator::testing {
namespace {

constexpr const char* cart_prefab = R"(PrefabNode:
  - m_name: Cart
    m_instanceID: 11
    m_components: [{ScriptComponent: 0, m_scriptType: Walker, home: 12}]
    children:
      - m_name: Wheel
        m_instanceID: 21
        m_isEnabled: false
        m_components: [{ScriptComponent: 0, m_scriptType: Walker, home: 11}]
      - {m_name: Light, m_instanceID: 22, m_prefab: Lamp}
)";

constexpr const char* level_scene = R"(m_Entities:
  - {m_name: Level, m_index: 0}
  - {m_name: Gate, m_instanceID: 11, m_index: 1, m_components: [{ScriptComponent: 0, m_scriptType: Walker, home: 21}]}
  - m_name: First
    m_instanceID: 31
    m_index: 2
    m_prefab: Cart
    m_overrides:
      - {entity: Wheel, component: Walker, field: home, value: 11}
  - {m_name: Load, m_instanceID: 32, m_index: 3, m_parentIndex: 2, m_below: Wheel}
  - {m_name: Second, m_instanceID: 33, m_index: 4, m_prefab: Cart}
  - {m_name: Nameless, m_index: 5, m_prefab: Lamp}
DontDestroyOnLoadObjects:
  - {m_name: Music, m_instanceID: 41, m_index: 1, m_components: [{ScriptComponent: 0, m_scriptType: Walker, home: 33}]}
  - {m_name: Torch, m_instanceID: 42, m_index: 2, m_parentIndex: 1, m_prefab: Lamp}
)";

class InPlace : public TownTest {
protected:
    /// A scene with nested instances, overrides and persistent entities.
    void open_level()
    {
        project.folder.write("Cart.prefab", cart_prefab);
        project.folder.write("Level.creator", level_scene);
        workspace.emplace(project.options());
        ASSERT_TRUE(workspace->open_scene(file("Level.creator")));
    }

    /// Gives the share of the edits after which the world was built anew.
    double compare_random_edits(const char* prefab, unsigned seeds);
};

/// All that the studio can see of a world and its ties to the document.
std::string picture_of(const World& world, const studio::BuiltScene& built)
{
    const auto place = [&](EntityRef entity) { return static_cast<int>(built.index_of(entity).value_or(9999)); };
    std::string text;
    for (EntityRef entity = world.first_child({}); entity; entity = world.next_in_subtree(entity, {})) {
        const Transform local = world.local_transform(entity);
        const EntityNodes& nodes = built.content()->nodes.at(place(entity));
        text += fmt::format(
            "{} {} {} below {} on {} {} at {} {} {} key {} found {} record {} {} in {} {} {}\n", place(entity),
            world.name(entity), world.tag(entity), place(world.parent(entity)), world.is_enabled(entity),
            world.is_active(entity), local.position.x, local.scale.x, world.world_position(entity).x,
            built.key_of(entity), place(built.find(built.key_of(entity))), fmt::join(nodes.entity, "/"),
            built.content()->prefab->entities.at(place(entity)).persistent, nodes.source ? nodes.instance + 1 : 0,
            nodes.source_entity, fmt::join(nodes.source_components, ","));
        for (ComponentRef part = world.first_component(entity); part; part = world.next_component(part)) {
            const DataPath& path = nodes.components.at(built.record_number(part).value());
            text += fmt::format("  {} on {} {} record {}", world.source_of(part)->type, world.is_enabled(part),
                                world.is_active(part), fmt::join(path, "/"));
            if (const Value home = world.get_field(part, "home"); home != Value()) {
                text += fmt::format(" home {} speed {}", place(std::get<EntityRef>(home)),
                                    std::get<float>(world.get_field(part, "speed")));
            }
            text += '\n';
        }
    }
    // Scopes may be numbered differently, so only the scene's own is compared.
    for (const ScopedId& id : built.content()->prefab->ids) {
        text += id.scope == 0 ? fmt::format("id {} is {} {}\n", id.id, id.entity, id.is_own) : "";
    }
    return text + std::to_string(world.entity_count());
}

void edit_at_random(studio::Workspace& workspace, std::mt19937& random, const std::filesystem::path& prefab)
{
    const World& world = workspace.world();
    studio::SceneEdits& edits = workspace.edits();
    const auto any = [&] {
        EntityRef entity = world.first_child({});
        for (auto steps = random() % (world.entity_count() + 1); steps > 0; --steps) {
            entity = world.next_in_subtree(entity, {});
        }
        return entity;
    };
    const EntityRef entity = any();
    const EntityRef other = any();
    ComponentType& walker = *world.find_type("Walker", TypeKind::Script);
    const ComponentRef part = world.find_component(entity, walker);
    const auto number = static_cast<float>(random() % 9);
    switch (entity ? random() % 16 : 0) {
    case 0:
        edits.create({.parent = other, .component = &walker});
        break;
    case 1:
        edits.duplicate(entity);
        break;
    case 2:
        return edits.remove(entity);
    case 3:
    case 4:
        edits.reparent(entity, other, world.first_child(other));
        break;
    case 5:
        return edits.set_enabled(entity, !world.is_enabled(entity));
    case 6:
        return edits.set_transform(entity, {.position = {number, 0, 0}});
    case 7:
        return edits.set_text(entity, studio::EntityText::Name, fmt::format("N{}", number));
    case 8:
        return part ? edits.remove_component(part) : edits.add_component(entity, walker);
    case 9:
    case 10:
        return edits.set_field(part, {"home", FieldType::Entity}, other);
    case 11:
        return number < 4 ? edits.set_field(part, {"speed", FieldType::Float}, number)
                          : edits.set_enabled(part, !world.is_enabled(part));
    case 12:
        if (!prefab.empty()) {
            edits.instantiate({AssetKind::Prefab, prefab, prefab.stem().string()}, other, std::nullopt);
        } else if (studio::Clipboard clipboard; workspace.select(entity), clipboard.copy(workspace)) {
            clipboard.paste(workspace);
        }
        break;
    case 13:
        workspace.redo();
        break;
    default:
        workspace.undo();
    }
}

double InPlace::compare_random_edits(const char* prefab, unsigned seeds)
{
    constexpr int steps = 60;
    std::uint64_t builds = 0;
    const auto fresh = project.options().make_world({.dormant = true, .log = project.log});
    const std::string original = text();
    for (unsigned seed = 0; seed < seeds; ++seed) {
        std::mt19937 random(seed);
        for (int step = 0; step < steps && !HasFailure(); ++step) {
            const std::uint64_t before = workspace->scene().builds();
            edit_at_random(*workspace, random, seed % 2 == 1 ? file(prefab) : "");
            builds += workspace->scene().builds() - before;
            documents().end_gesture();
            Diagnostics ignored;
            const studio::BuiltScene built(*fresh,
                                           studio::SceneContent::read(asset().document(), ignored, &documents()));
            EXPECT_EQ(picture_of(world(), workspace->scene().built()), picture_of(*fresh, built))
                << "seed " << seed << ", step " << step << ", after " << documents().undo_label();
            if (step % 10 == 9) {
                const Document written = parse_document({"Written", text()}, Syntax::Yaml, ignored).value();
                const studio::BuiltScene reopened(*fresh, studio::SceneContent::read(written, ignored, &documents()));
                EXPECT_EQ(outline_of(*fresh), outline_of(world())) << "seed " << seed << ", step " << step;
            }
        }
        while (!documents().undo_label().empty()) {
            workspace->undo();
        }
        EXPECT_EQ(text(), original) << "seed " << seed;
    }
    return static_cast<double>(builds) / (seeds * steps);
}

TEST_F(InPlace, TheEditedWorldEqualsOneBuiltAfreshAndEveryStepIsUndone)
{
    EXPECT_LT(compare_random_edits("Lamp.prefab", 8), 0.1);
}

TEST_F(InPlace, SoDoesOneWithInstancesAndPersistentEntities)
{
    open_level();
    EXPECT_LT(compare_random_edits("Cart.prefab", 40), 0.2);
}

TEST_F(InPlace, EditsOfWholeInstancesKeepTheOthers)
{
    open_level();
    const std::uint64_t builds = workspace->scene().builds();
    const EntityRef load = named("Load");
    edits().instantiate({AssetKind::Prefab, file("Lamp.prefab"), "Lamp"}, named("Gate"), std::nullopt);
    edits().set_text(named("First"), studio::EntityText::Name, "Wagon");
    edits().reparent(named("Wagon"), named("Music"), {});
    edits().remove(named("Second"));
    edits().remove(named("Torch"));
    EXPECT_EQ(outline_of(world()), "Gate(Lamp(Bulb)),Nameless(Bulb),Music(Wagon(Wheel(Load),Light(Bulb)))");
    EXPECT_EQ(named("Load"), load);
    EXPECT_EQ(workspace->scene().builds(), builds);
}

TEST_F(InPlace, APasteIntoAnotherFileEmptiesTheReferencesOfOverrides)
{
    open_level();
    const auto home_of = [&](EntityRef entity) {
        return std::get<EntityRef>(world().get_field(world().first_component(entity), "home"));
    };
    ASSERT_EQ(home_of(world().first_child(named("First"))), named("Gate"));
    studio::Clipboard clipboard;
    workspace->select(named("First"));
    ASSERT_TRUE(clipboard.copy(*workspace));
    ASSERT_TRUE(workspace->open_scene(file("Town.creator")));
    clipboard.paste(*workspace);
    EXPECT_EQ(home_of(named("Wheel")), EntityRef());
    EXPECT_EQ(home_of(named("First")), named("Bulb"));
}

TEST_F(InPlace, EditsOfTheHierarchyKeepTheOtherEntitiesAndTheirComponents)
{
    const std::uint64_t builds = workspace->scene().builds();
    const ComponentRef hero = walker();
    edits().create({.name = "Well"});
    edits().reparent(named("Well"), named("House"), {});
    edits().duplicate(named("House"));
    edits().remove(named("House"));
    workspace->undo();
    EXPECT_EQ(outline_of(world()), "House(대문,Well),Hero,House (1)(대문,Well)");
    EXPECT_EQ(walker(), hero);
    EXPECT_EQ(workspace->scene().builds(), builds);
}

TEST_F(InPlace, OtherRecordsKeepTheirIndicesUntilTheSceneIsWritten)
{
    project.folder.write("Farm.creator", R"(m_Entities:
  - {m_name: Farm, m_index: 0, m_childrenIndices: [1, 2]}
  - {m_name: Barn, m_index: 1, m_parentIndex: 0}
  - {m_name: Cow, m_index: 2, m_parentIndex: 0, m_rootIndex: 2, m_childrenIndices: [3]}
  - {m_name: Horn, m_index: 3, m_parentIndex: 2, m_rootIndex: 2}
DontDestroyOnLoadObjects:
  - {m_name: Dog, m_index: 4, m_parentIndex: 0, m_rootIndex: 4}
)");
    ASSERT_TRUE(workspace->open_scene(file("Farm.creator")));
    const DataPath horn = workspace->scene().record_of(named("Horn")).value();
    edits().remove(named("Barn"));
    edits().duplicate(named("Cow"));
    EXPECT_EQ(workspace->scene().record_of(named("Horn")), horn);
    EXPECT_EQ(asset().document().root.at(horn)->find("m_index")->text, "3");

    ASSERT_TRUE(documents().save(asset()));
    Diagnostics diagnostics;
    const Document saved = read_document(file("Farm.creator"), diagnostics).value();
    std::string links;
    for (const DataNode& list : saved.root.children) {
        for (const DataNode& record : list.children) {
            for (const char* key : {"m_name", "m_index", "m_parentIndex", "m_rootIndex"}) {
                links += record.find(key) != nullptr ? record.find(key)->text + ' ' : "";
            }
            links += "| ";
        }
    }
    EXPECT_EQ(links, "Farm 0 | Cow 1 0 1 | Horn 2 1 1 | Cow (1) 3 0 3 | Horn 4 3 3 | Dog 5 0 5 | ");
}

TEST_F(InPlace, APlayingWorldKeepsTheSceneThatItBeganWith)
{
    edits().create({.name = "Well"});
    workspace->play();
    workspace->undo();
    EXPECT_EQ(outline_of(workspace->scene().world()), "House(대문),Hero");
    EXPECT_EQ(world().origin(named("Hero")).prefab->entities.at(2).name, "Hero");
}

} // namespace
} // namespace creator::testing
