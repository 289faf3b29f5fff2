#include "documents.hpp"

#include <creator/world.hpp>

#include <random>

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

EntityNodes nodes_of(const Document& document, const std::string& name)
{
    std::vector<EntityNodes> nodes;
    const auto prefab = built(document, &nodes);
    return nodes.at(std::ranges::find(prefab->entities, name, &EntityTemplate::name) - prefab->entities.begin());
}

DataPath path_to(const Document& document, const std::string& name)
{
    return nodes_of(document, name).entity;
}

std::shared_ptr<const Prefab> after_saving(const Document& document)
{
    return built(parsed(write_document(document)));
}

std::vector<std::string> world_paths(const World& world, EntityRef parent = {}, const std::string& prefix = "")
{
    std::vector<std::string> paths;
    for (const EntityRef child : world.children(parent)) {
        const std::string path = prefix + (world.is_enabled(child) ? "" : "!") + std::string(world.name(child));
        paths.push_back(path);
        std::ranges::move(world_paths(world, child, path + '/'), std::back_inserter(paths));
    }
    return paths;
}

/// Makes the same random edit to a document and to a world.
void edit_both(Document& document, World& world, std::mt19937& random, const std::string& new_name)
{
    std::vector<EntityNodes> nodes;
    const auto prefab = built(document, &nodes);
    const auto pick = [&] {
        const std::size_t index = random() % (nodes.size() + 1);
        return index == nodes.size() ? std::pair(DataPath(), EntityRef())
                                     : std::pair(nodes[index].entity, world.find(prefab->entities[index].name));
    };
    const auto [path, entity] = pick();
    const auto [other_path, other] = pick();
    const auto choice = path.empty() ? 0 : random() % 10;
    if (choice < 4) {
        const DataPath added = add_entity(document, new_name, path);
        EXPECT_EQ(added, path_to(document, new_name));
        world.create(new_name, entity);
    } else if (choice < 7) {
        const std::optional<DataPath> moved = move_entity(document, path, other_path);
        if (moved && world.parent(entity) == other) {
            world.set_parent(entity, world.create("detour"));
        }
        EXPECT_EQ(moved.has_value(), world.set_parent(entity, other));
        EXPECT_EQ(moved.value_or(path), path_to(document, std::string(world.name(entity))));
        world.destroy(world.find("detour"));
    } else if (choice < 9) {
        set_record_enabled(document, path, !world.is_enabled(entity));
        world.set_enabled(entity, !world.is_enabled(entity));
    } else {
        remove_entity(document, path);
        world.destroy(entity);
    }
    world.step(0);
}

TEST(SceneEdits, RandomEditsMatchAWorld)
{
    std::mt19937 random(3);
    for (Document document :
         {sample("OldLamp.prefab"), sample("OldYard.creator"), new_scene_document("A"), new_prefab_document("B")}) {
        World world({.dormant = true, .log = std::make_shared<RecordingLog>()});
        world.instantiate(built(document));
        for (int round = 0; round < 80; ++round) {
            edit_both(document, world, random, "E" + std::to_string(round));
            if (world.entity_count() == 0) {
                add_entity(document, "Last");
                world.create("Last");
            }
            ASSERT_EQ(entity_paths(*after_saving(document)), world_paths(world)) << write_document(document);
        }
    }
}

TEST(SceneEdits, RemovalRenumbersEveryIndex)
{
    Document document = sample("OldYard.creator");
    remove_entity(document, path_to(document, "Shed"));
    EXPECT_THAT(write_document(document),
                AllOf(HasSubstr("m_childrenIndices: [1]\n"),
                      HasSubstr("m_index: 1\n    m_parentIndex: 0\n    m_rootIndex: 1\n"), Not(HasSubstr("Door"))));
}

TEST(SceneEdits, UndoingAnEditByHandRestoresTheText)
{
    for (const std::string name : {"OldLamp.prefab", "OldYard.creator", "LaterYard.creator"}) {
        Document document = sample(name);
        remove_entity(document, add_entity(document, "Guest"));
        EXPECT_EQ(write_document(document), read_file(version1(name)));
    }
}

TEST(SceneEdits, MovesTakeAPositionAndCrossIntoThePersistentList)
{
    Document document = sample("LaterYard.creator");
    add_entity(document, "Bench");
    move_entity(document, path_to(document, "Bench"), {}, 0);
    const std::optional<DataPath> sign = move_entity(document, path_to(document, "Sign"), path_to(document, "Score"));
    EXPECT_EQ(sign, path_to(document, "Sign"));
    const auto scene = after_saving(document);
    EXPECT_THAT(entity_paths(*scene), ElementsAre("Bench", "Post", "Score", "Score/Sign"));
    EXPECT_TRUE(scene->entities[3].persistent);
}

TEST(SceneEdits, NewRecordsUseTheFilesSpelling)
{
    Document old = sample("OldYard.creator");
    const DataPath entity = add_entity(old, "Guest");
    add_component_record(old, entity, "Animator", TypeKind::Component);
    add_component_record(old, entity, "Flicker", TypeKind::Script);
    EXPECT_THAT(write_document(old),
                AllOf(HasSubstr("- GameObject: 2166264123\n    m_name: Guest"), HasSubstr("- Animator: 1291484284"),
                      HasSubstr("- ModuleBehavior: 1399118904\n        m_name: Flicker")));

    Document later = sample("LaterYard.creator");
    const DataNode& script =
        *later.root.at(add_component_record(later, add_entity(later, "Guest"), "Flicker", TypeKind::Script));
    EXPECT_EQ(script.children[0].key, "ScriptComponent");
    EXPECT_EQ(script.find("m_typeUUID")->text, "11111111-2222-3333-4444-555555555555");
    EXPECT_THAT(write_document(later), Not(HasSubstr("m_transform")));
}

TEST(SceneEdits, TransformsChangeOnlyTheirNumbers)
{
    Document document = sample("OldLamp.prefab");
    Transform transform = built(document)->entities[0].transform;
    transform.position.x = 9;
    set_entity_transform(document, path_to(document, "Lamp"), transform);
    std::string expected = read_file(version1("OldLamp.prefab"));
    EXPECT_EQ(write_document(document), expected.replace(expected.find("x: 1.5"), 6, "x: 9"));

    Document later = sample("LaterYard.creator");
    set_entity_transform(later, path_to(later, "Sign"), transform);
    EXPECT_EQ(after_saving(later)->entities[1].transform, transform);
}

TEST(SceneEdits, DisablingWritesFlagsAsCreatorEngineDoesAndRemembersTheOwnOnes)
{
    Document document = sample("OldLamp.prefab");
    set_record_enabled(document, path_to(document, "Lamp"), false);
    EXPECT_THAT(write_document(document), HasSubstr("m_name: Flicker\n        m_isEnabled: false"));
    EXPECT_TRUE(built(document)->entities[0].components[0].enabled);
    set_record_enabled(document, path_to(document, "Lamp"), true);
    EXPECT_EQ(write_document(document), read_file(version1("OldLamp.prefab")));
}

TEST(SceneEdits, FieldsGoWhereTheRecordKeepsThem)
{
    const std::string text = "a|b: \\p\n\"~";
    for (const auto& [name, owner] : {std::pair{"OldLamp.prefab", "Lamp"}, {"LaterYard.creator", "Post"}}) {
        Document document = sample(name);
        const DataPath script = nodes_of(document, owner).components[0];
        set_record_field(document, script, {"label", FieldType::String}, text);
        set_record_field(document, script, {"rate", FieldType::Color}, Vec4(1, 0, 0, 0.5F));
        set_record_field(document, script, {"offset", FieldType::Vector3}, Vec3(0.1F, 2, 3));
        set_record_field(document, script, {"awake", FieldType::Bool}, true);
        set_record_reference(document, script, "target", 77);
        const DataNode data = after_saving(document)->entities[0].components[0].data;
        Diagnostics diagnostics;
        const DataReader reader("f", diagnostics);
        EXPECT_EQ(reader.get(data, "label", std::string()), text);
        EXPECT_EQ(reader.get(data, "rate", Vec4()), Vec4(1, 0, 0, 0.5F));
        EXPECT_EQ(reader.get(data, "offset", Vec3()), Vec3(0.1F, 2, 3));
        EXPECT_TRUE(reader.get(data, "awake", false));
        EXPECT_EQ(reader.get(data, "target", 0), 77);
        EXPECT_EQ(data.find("awake")->saved_type.has_value(), owner == std::string("Post"));
    }
}

TEST(SceneEdits, CopiesGetNewIdsAndTheirReferencesFollow)
{
    for (const auto& [name, top] : {std::pair{"OldLamp.prefab", "Lamp"}, {"LaterYard.creator", "Post"}}) {
        const Document source = sample(name);
        const EntityTemplate original = built(source)->entities[0];
        for (Document target :
             {new_scene_document("A"), parsed("m_SceneObjects: [{GameObject: 1}]"), parsed("PrefabNode: ~")}) {
            copy_entity(target, source, path_to(source, top));
            copy_entity(target, target, path_to(target, top), path_to(target, top));
            const auto result = after_saving(target);
            ASSERT_EQ(result->entities.size(), 4U);
            EXPECT_EQ(result->entities[2].transform, original.transform);
            EXPECT_NE(result->entities[3].id, result->entities[1].id);
            EXPECT_EQ(result->entities[2].components[0].data.find("target")->text,
                      std::to_string(result->entities[3].id));
        }
    }
}

TEST(SceneEdits, AWrongPathThrows)
{
    Document document = sample("OldLamp.prefab");
    EXPECT_THROW(remove_entity(document, {0}), std::invalid_argument);
    EXPECT_THROW(remove_component_record(document, path_to(document, "Bulb")), std::invalid_argument);
    remove_component_record(document, nodes_of(document, "Lamp").components[0]);
    EXPECT_EQ(built(document)->entities[0].components.at(0).type, "BoxColliderComponent");
}

} // namespace
} // namespace creator::testing
