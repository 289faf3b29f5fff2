#include "documents.hpp"

#include <creator/behaviour.hpp>
#include <creator/check.hpp>
#include <creator/project.hpp>

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct Flicker : Behaviour {
    float rate = 1;
    int count = 0;
    bool lit = false;
    Vec3 offset{0};
    Vec2 size{0};
    std::string label;
    EntityRef target;
};

void register_flicker(World& world)
{
    register_script<Flicker>(world, "Flicker")
        .field("rate", &Flicker::rate)
        .field("count", &Flicker::count)
        .field("lit", &Flicker::lit)
        .field("offset", &Flicker::offset)
        .field("size", &Flicker::size)
        .field("label", &Flicker::label)
        .field("target", &Flicker::target);
}

std::string reading_complaints(const std::string& text, std::vector<std::string>* entities = nullptr)
{
    Diagnostics diagnostics;
    const std::shared_ptr<const Prefab> prefab = read_prefab(parsed(text), diagnostics);
    EXPECT_EQ(prefab == nullptr, diagnostics.has_errors());
    if (prefab && entities != nullptr) {
        *entities = entity_paths(*prefab);
    }
    return printed(diagnostics);
}

TEST(Prefabs, OldSpelling)
{
    const auto prefab = built(sample("OldLamp.prefab"));
    ASSERT_THAT(entity_paths(*prefab), ElementsAre("Lamp", "Lamp/!Bulb"));
    const EntityTemplate& lamp = prefab->entities[0];
    EXPECT_EQ(lamp.transform, (Transform{{1.5F, 0, 2.28835091e-07F}, Quat(0, 0, 1, 0), Vec3(2)}));
    EXPECT_EQ(lamp.id, 4000000002U);
    EXPECT_EQ(lamp.tag + lamp.layer, "PropScenery");
    EXPECT_EQ(lamp.components.at(1).type, "BoxColliderComponent");
    EXPECT_FALSE(lamp.components.at(1).enabled);

    World world({.log = std::make_shared<RecordingLog>()});
    register_flicker(world);
    const EntityRef root = world.instantiate(prefab);
    EXPECT_EQ(world.get<Flicker>(root)->rate, 2.5F);
    EXPECT_EQ(world.get<Flicker>(root)->label, "가로등");
    EXPECT_EQ(world.get<Flicker>(root)->target, world.first_child(root));
}

TEST(Scenes, OldSpellingOrdersChildrenByTheirList)
{
    EXPECT_THAT(entity_paths(*built(sample("OldYard.creator"))), ElementsAre("Gate", "Shed", "Shed/Door"));
}

TEST(Scenes, LaterSpelling)
{
    const auto scene = built(sample("LaterYard.creator"));
    ASSERT_THAT(entity_paths(*scene), ElementsAre("Post", "Post/Sign", "Score"));
    EXPECT_EQ(scene->entities[0].transform.position, Vec3(4, 5, 6));
    EXPECT_EQ(scene->entities[0].components.size(), 1U);

    World world;
    register_flicker(world);
    world.open_scene(scene);
    const Flicker& script = *world.get<Flicker>(world.find("Post"));
    EXPECT_EQ(script.rate, 0.25F);
    EXPECT_EQ(script.count, -3);
    EXPECT_TRUE(script.lit);
    EXPECT_EQ(script.offset, Vec3(1, 2, 3));
    EXPECT_EQ(script.size, Vec2(7, 8));
    EXPECT_EQ(script.label, "a|b\\c\nd");
    EXPECT_EQ(script.target, world.find("Sign"));

    const EntityRef score = world.find("Score");
    world.open_scene(scene);
    EXPECT_TRUE(world.is_alive(score));
    EXPECT_EQ(world.entity_count(), 3U);
}

TEST(Scenes, AnEntityInBothListsIsBuiltOnce)
{
    World world;
    world.open_scene(built(parsed(
        "m_Entities: [{}, {m_name: A, m_instanceID: 5}]\nDontDestroyOnLoadObjects: [{m_name: A, m_instanceID: 5}]")));
    EXPECT_EQ(world.entity_count(), 1U);
    world.open_scene(nullptr);
    EXPECT_EQ(world.entity_count(), 1U);
}

TEST(Prefabs, FlagsBelowADisabledEntityComeFromSelfEnabled)
{
    const auto prefab = built(parsed(R"(PrefabNode:
  - m_name: Off
    m_isEnabled: false
    m_components: [{A: 0, m_isEnabled: false}, {B: 0, m_isEnabled: true, m_selfEnabled: false}]
    children:
      - {m_name: Overwritten, m_isEnabled: false, children: [{m_name: Deep, m_isEnabled: false}]}
      - {m_name: Own, m_selfEnabled: false}
)"));
    EXPECT_THAT(entity_paths(*prefab), ElementsAre("!Off", "!Off/Overwritten", "!Off/Overwritten/Deep", "!Off/!Own"));
    EXPECT_TRUE(prefab->entities[0].components[0].enabled);
    EXPECT_FALSE(prefab->entities[0].components[1].enabled);
}

TEST(Prefabs, KeysThatNothingReadsAreKeptForTheHost)
{
    const auto prefab = built(parsed("m_name: A\nauthor: me\nPrefabNode: [{m_name: A, m_index: 3, m_isStatic: true}]"));
    EXPECT_TRUE(prefab->data.same_content(parsed("author: me").root));
    EXPECT_TRUE(prefab->entities[0].data.same_content(parsed("m_isStatic: true").root));
}

TEST(Prefabs, CreatorEnginesPlaceholderCountsAsAbsent)
{
    const auto prefab =
        built(parsed("PrefabNode: [{m_transform: {scale: '[not suport type]'}, children: '[not suport type]'}]"));
    EXPECT_EQ(prefab->entities.at(0).transform, Transform{});
}

TEST(Prefabs, MistakesAreLocated)
{
    EXPECT_THAT(reading_complaints("PrefabNode:\n  - m_transform:\n      position: {x: left}\n"),
                AllOf(HasSubstr("f:3:21: error"), HasSubstr("'left'")));
    EXPECT_THAT(reading_complaints(""), HasSubstr("f:1:1: error: the file is empty"));
    EXPECT_THAT(reading_complaints("m_name: A\n"), HasSubstr("PrefabNode"));
    EXPECT_THAT(reading_complaints("PrefabNode: [A]"), HasSubstr("not a map"));
    EXPECT_THAT(reading_complaints("PrefabNode: [{m_name: A, m_components: [Animator]}]"),
                HasSubstr("component of 'A' has no type"));
    EXPECT_THAT(reading_complaints(
                    "m_Entities:\n- {}\n- {m_name: Tail, m_parentIndex: 2}\n- {m_name: Loop, m_parentIndex: 2}\n"),
                HasSubstr("f:4:3: error: 'Loop' is its own ancestor"));
}

TEST(Prefabs, WhatCreatorEngineOpensGetsOnlyAWarning)
{
    for (const auto& [entity, cause] : std::vector<std::pair<std::string, std::string>>{
             {"{m_transform: {position: {x: .nan}}}", "keeps its default"},
             {"{m_transform: {position: {x: 1,5, y: 0}}}", "decimal point"},
             {"{m_transform: {rotation: {x: 0, y: 0, z: 0, w: 0}}}", "not rotated"},
             {"{m_components: [{ScriptComponent: 0, m_scriptType: ''}]}", "names no script"},
             {"{m_components: [{ScriptComponent: 0, m_scriptType: A, m_fieldData: ['4|1,2|v']}]}",
              "'4|1,2|v' is malformed"},
             {"{m_components: [{m_name: A, Animator: 0}]}", "first key must be its type"},
             {"{m_parentIndex: 99}", "goes to the top level"},
             {"{m_childrenIndices: [7]}", "lists child 7"},
             {"{m_index: 0}", "already belongs"},
         }) {
        std::vector<std::string> entities;
        EXPECT_THAT(reading_complaints("m_SceneObjects: [{}, " + entity + ", ~]", &entities),
                    AllOf(HasSubstr("warning"), HasSubstr(cause)));
        EXPECT_EQ(entities.size(), 1U) << entity;
    }
}

TEST(Scenes, AVeryDeepChainNeedsNoStack)
{
    Document document;
    DataNode& list = document.root.entry("m_Entities");
    for (int index = 0; index <= 100'000; ++index) {
        list.append({}).entry("m_parentIndex").set(index - 1);
    }
    EXPECT_EQ(built(document)->entities.back().parent, 99'998);
}

TEST(Limits, Entities)
{
    Document document;
    document.root.entry("PrefabNode").set(DataNode::list());
    document.root.entry("PrefabNode").children.assign(limits::entities + 1, DataNode::map());
    Diagnostics diagnostics;
    EXPECT_EQ(read_prefab(document, diagnostics), nullptr);
    EXPECT_THAT(printed(diagnostics), HasSubstr("limit of 500000 entities"));
}

TEST(Scenes, UnknownFieldsAndScriptsSurviveASaveAndApplyOnceTheScriptExists)
{
    const TempFolder folder;
    const auto file =
        folder.write("Yard.creator", read_file(version1("LaterYard.creator")) + "m_weather: {rain: 0.5}\n");
    Diagnostics diagnostics;
    Document document = read_document(file, diagnostics).value();
    add_entity(document, "Bench");
    ASSERT_TRUE(save_document(file, document, diagnostics));
    EXPECT_THAT(read_file(file), HasSubstr("m_weather: {rain: 0.5}"));

    const auto log = std::make_shared<RecordingLog>();
    World world({.log = log});
    attach_project(world, Project::open(folder.path(), diagnostics));
    world.request_scene("Yard");
    world.step(0);
    EXPECT_THAT(log->reports, ElementsAre(HasSubstr("no script class 'Flicker'"), HasSubstr("m_weather")));
    register_flicker(world);
    world.step(0);
    EXPECT_EQ(world.get<Flicker>(world.find("Post"))->rate, 0.25F);
}

TEST(Facts, MatchAnIndependentReaderOnEveryRealFile)
{
    CREATOR_NEEDS_CORPUS();
    Diagnostics diagnostics;
    const Document expected = read_document(corpus_folder() / "expected.json", diagnostics).value();
    std::size_t files = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus_folder() / "game")) {
        const DataNode* wanted = expected.root.find(entry.path().filename().string());
        if (wanted == nullptr) {
            continue;
        }
        ++files;
        const DataNode facts = check_file(entry.path(), diagnostics);
        for (const DataNode& fact : wanted->children) {
            const DataNode* found = facts.find(fact.key);
            ASSERT_NE(found, nullptr) << entry.path() << printed(diagnostics);
            EXPECT_EQ(found->text, fact.text) << entry.path();
            EXPECT_TRUE(std::ranges::is_permutation(
                found->children, fact.children,
                [](const DataNode& a, const DataNode& b) { return a.key == b.key && a.text == b.text; }))
                << entry.path();
        }
    }
    EXPECT_EQ(files, expected.root.children.size());
}

} // namespace
} // namespace creator::testing
