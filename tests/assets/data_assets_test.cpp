#include "support/files.hpp"
#include "support/recording_log.hpp"

#include <creator/behaviour.hpp>
#include <creator/check.hpp>
#include <creator/data_assets.hpp>
#include <creator/described_file.hpp>
#include <creator/scene_document.hpp>

#include <gmock/gmock.h>

#include <utility>

namespace creator::testing::game_data {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Weapon {
    int damage = 1;
    std::vector<float> chances;
};

void describe(StructBuilder<Weapon>& weapon)
{
    weapon.field("damage", &Weapon::damage).header("Combat").tooltip("Per hit");
    weapon.field("chances", &Weapon::chances).slider(0, 0.1);
}

struct Body {};
struct Legs {};
struct Walker {};

class GameData : public ::testing::Test {
protected:
    void open(bool dormant = false)
    {
        project = Project::open(folder.path(), diagnostics, {});
        world.emplace(WorldOptions{.dormant = dormant, .log = log});
        attach_project(*world, project);
        register_data_asset<Weapon>(*world, "Weapon");
        register_component<Walker>(*world, "Walker").require("Legs");
        register_component<Legs>(*world, "Legs").require("Body");
        register_component<Body>(*world, "Body");
    }

    void save(const char* name, std::string_view text)
    {
        project->refresh(std::vector{folder.write(name, text)}, diagnostics);
        world->step(0);
    }

    std::vector<std::string> reports() const { return std::exchange(log->reports, {}); }

    std::string types_on(EntityRef entity) const
    {
        std::string names;
        for (ComponentRef part = world->first_component(entity); part; part = world->next_component(part)) {
            names += world->type_of(part)->info().name + ' ';
        }
        return names;
    }

    TempFolder folder;
    Diagnostics diagnostics;
    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    std::shared_ptr<Project> project;
    std::optional<World> world;
};

TEST_F(GameData, OnlyAFileThatNamesAClassAtItsTopIsADataAsset)
{
    folder.write("Block.asset", "\xEF\xBB\xBFm_scriptType: Weapon\r\n");
    folder.write("Braces.asset", R"({"damage": 2, "m_scriptType": "Weapon"})");
    folder.write("Last.asset", "# A comment\n---\ndamage: 2\nm_scriptType: Weapon\n");
    folder.write("Nested.asset", "parts:\n  m_scriptType: Weapon\n");
    folder.write("Other.asset", "tags: [a]\n");
    open();
    std::vector<std::string> stems;
    for (const AssetFile& file : project->assets(data_asset_kind)) {
        stems.push_back(file.stem);
    }
    EXPECT_THAT(stems, ElementsAre("Block", "Braces", "Last"));
}

TEST_F(GameData, AnAssetIsSharedAndFollowsItsFile)
{
    folder.write("Axe.asset", "m_scriptType: Weapon\ndamage: 12\nchances: [0.1]\n");
    open();
    const auto axe = load_data_asset<Weapon>(*world, "Axe");
    ASSERT_TRUE(axe);
    EXPECT_EQ(axe, load_data_asset<Weapon>(*world, guid_of_file_name("Axe.asset")));
    EXPECT_EQ(axe->damage, 12);
    save("Axe.asset", "m_scriptType: Weapon\nchances: [0, 0]\n");
    EXPECT_EQ(axe->damage, 1);
    EXPECT_THAT(reports(), IsEmpty());
    save("Axe.asset", "m_scriptType: Weapon\ndamage: much\n");
    EXPECT_EQ(axe->chances.size(), 2U);
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("Axe.asset:2:9: error"), HasSubstr("last good")));
    EXPECT_FALSE(load_data_asset<Weapon>(*world, "Ax"));
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("no data asset named 'Ax'")));
}

TEST_F(GameData, CheckingLocatesEachMistake)
{
    folder.write("A.asset", "m_scriptType: Weapon\nchances:\n  - 0.5\n  - often\ndamge: 2\n");
    folder.write("B.asset", "m_scriptType: Waepon\n");
    open(true);
    check_project(*world);
    EXPECT_THAT(reports(), ElementsAre(AllOf(HasSubstr("A.asset:3:5: warning"), HasSubstr("from 0 to 0.1")),
                                       HasSubstr("A.asset:4:5: error"), HasSubstr("did you mean 'damage'?"),
                                       HasSubstr("did you mean 'Weapon'?")));
}

TEST_F(GameData, AnEditorSeesDefaultsAndKeepsComments)
{
    open(true);
    Document document =
        parse_document({"Axe.asset", "m_scriptType: Weapon # sharp\n"}, Syntax::Yaml, diagnostics).value();
    const DescribedFile file = describe_file(data_asset_kind, document, *world, diagnostics).value();
    EXPECT_EQ(file.values[0], Value(1));
    EXPECT_EQ(file.fields[0].header + ' ' + file.fields[0].tooltip, "Combat Per hit");
    set_file_field(document, file.fields[0], 7, file.values[0]);
    EXPECT_EQ(write_document(document), "m_scriptType: Weapon # sharp\ndamage: 7\n");
    EXPECT_THROW(set_file_field(document, file.fields[0], 0.5F), std::invalid_argument);
}

TEST_F(GameData, RequiredComponentsComeFirstAndStay)
{
    open();
    const EntityRef entity = world->create("Hero");
    world->add<Walker>(entity);
    EXPECT_EQ(types_on(entity), "Body Legs Walker ");
    const ComponentRef body = world->first_component(entity);
    world->destroy(body);
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("its Legs requires it")));
    world->add<Body>(entity);
    world->destroy(body);
    world->step(0);
    EXPECT_EQ(types_on(entity), "Legs Walker Body ");
}

TEST_F(GameData, AFileThatLacksARequirementPlaysWithADefaultOne)
{
    folder.write("Hero.prefab", "PrefabNode:\n  - m_name: Hero\n    m_components:\n      - Walker: 0\n      - Body: 0\n"
                                "    children: [{m_name: Hat, m_components: [{Body: 0}]}]\n");
    open();
    const EntityRef hero = world->instantiate(world->load_prefab("Hero"));
    EXPECT_EQ(types_on(hero), "Walker Body Legs ");
    EXPECT_EQ(types_on(world->first_child(hero)), "Body ");
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("Hero.prefab:4:9: warning: Walker requires a Legs")));
}

TEST_F(GameData, ARequirementThatAnOverrideRemovesIsReportedAtTheOverride)
{
    folder.write("Hero.prefab", "PrefabNode: [{m_name: Hero, m_components: [Walker: 0, Legs: 0, Body: 0]}]\n");
    folder.write("Statue.prefab", "PrefabNode:\n  - m_prefab: Hero\n    m_overrides:\n"
                                  "      - {component: Legs, removed: true}\n");
    folder.write("Park.prefab", "PrefabNode: [{m_name: Park, children: [{m_prefab: Statue}]}]\n");
    folder.write("Bust.prefab",
                 "PrefabNode: [{m_prefab: Statue, m_overrides: [{component: Walker, removed: true}]}]\n");
    folder.write("Ghost.prefab", "PrefabNode:\n  - m_prefab: Bust\n    m_components:\n      - Walker: 0\n");
    open();
    world->instantiate(world->load_prefab("Park"));
    world->instantiate(world->load_prefab("Ghost"));
    EXPECT_THAT(
        reports(),
        ElementsAre(HasSubstr("Statue.prefab:4:9: warning: Walker requires the Legs that this override removes"),
                    HasSubstr("Ghost.prefab:4:9: warning: Walker requires a Legs")));
}

TEST_F(GameData, EulerAnglesAreReadAndStayWhenEdited)
{
    Document document = parse_document({"f", "PrefabNode: [{m_name: A, m_transform: {eulerAngles: {y: 90}}}]"},
                                       Syntax::Yaml, diagnostics)
                            .value();
    std::vector<EntityNodes> nodes;
    Transform transform = read_prefab(document, diagnostics, &nodes)->entities[0].transform;
    EXPECT_LT(glm::distance(transform.rotation * Vec3(0, 0, 1), Vec3(1, 0, 0)), 1e-6F);
    transform.rotation = from_angles({30, -45, 10});
    set_entity_transform(document, nodes[0].entity, transform);
    EXPECT_THAT(write_document(document), HasSubstr("{eulerAngles: {y: -45, x: 30, z: 10}}"));
    EXPECT_TRUE(diagnostics.empty());
}

} // namespace creator::testing::game_data
