#include "editing/ai/tree_references.hpp"
#include "editing/display.hpp"
#include "editing/hierarchy_rows.hpp"
#include "support/random_transforms.hpp"
#include "town.hpp"

#include <random>

namespace creator::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class SceneEditing : public TownTest {
protected:
    [[nodiscard]] AssetFile lamp() const { return workspace->project().matches(AssetKind::Prefab, "Lamp").front(); }

    [[nodiscard]] std::vector<std::string> row_names(studio::HierarchyRows& rows, std::string_view search = "") const
    {
        std::vector<std::string> names;
        for (const studio::HierarchyRow& row : rows.list(search)) {
            names.push_back(std::string(row.depth, ' ') + std::string(world().name(row.entity)));
        }
        return names;
    }

    [[nodiscard]] EntityRef any_entity(std::mt19937& random) const
    {
        EntityRef entity = world().first_child({});
        for (auto steps = random() % (world().entity_count() + 1); steps > 0; --steps) {
            entity = world().next_in_subtree(entity, {});
        }
        return entity;
    }

    void edit_at_random(std::mt19937& random)
    {
        const EntityRef entity = any_entity(random);
        const EntityRef other = any_entity(random);
        const ComponentRef component = world().first_component(entity);
        const auto number = static_cast<float>(random() % 100);
        const std::vector<std::function<void()>> choices{
            [&] { edits().create({.parent = entity}); },
            [&] { edits().instantiate(lamp(), entity, Vec3(number)); },
            [&] { edits().duplicate(entity); },
            [&] { edits().remove(entity); },
            [&] { edits().reparent(entity, other, world().first_child(other)); },
            [&] { edits().set_text(entity, studio::EntityText::Name, "a: 'b' #" + std::to_string(random() % 9)); },
            [&] { edits().set_enabled(entity, !world().is_enabled(entity)); },
            [&] { edits().set_transform(entity, {.position = Vec3(number)}); },
            [&] { edits().add_component(entity, *world().find_type("Walker", TypeKind::Script)); },
            [&] { edits().remove_component(component); },
            [&] { edits().set_enabled(component, !world().is_enabled(component)); },
            [&] { edits().set_field(component, {"speed", FieldType::Float}, number); },
            [&] { edits().set_field(component, {"home", FieldType::Entity}, other); },
        };
        choices[random() % choices.size()]();
        documents().end_gesture();
    }

    /// Names, flags, transforms and speeds.
    [[nodiscard]] std::string shown() const
    {
        std::string text = outline_of(world());
        for (EntityRef entity = world().first_child({}); entity; entity = world().next_in_subtree(entity, {})) {
            text += ' ' + std::to_string(world().local_transform(entity).position.x) + "-+"[world().is_enabled(entity)];
            const Value speed = world().get_field(world().first_component(entity), "speed");
            text += std::holds_alternative<float>(speed) ? std::to_string(std::get<float>(speed)) : "";
        }
        return text;
    }

    void check_random_edits(unsigned seed)
    {
        std::mt19937 random(seed);
        std::vector<std::string> versions{text()};
        for (int step = 0; step < 40; ++step) {
            const std::uint64_t revision = asset().revision();
            edit_at_random(random);
            if (asset().revision() != revision) {
                versions.push_back(text());
            }
            const std::string before_rebuilding = shown();
            workspace->scene().rebuild();
            ASSERT_EQ(shown(), before_rebuilding);
        }
        ASSERT_GT(versions.size(), 10U);
        for (std::size_t version = versions.size() - 1; version-- > 0;) {
            workspace->undo();
            ASSERT_EQ(text(), versions[version]);
        }
        for (std::size_t version = 1; version < versions.size(); ++version) {
            workspace->redo();
            ASSERT_EQ(text(), versions[version]);
        }
        ASSERT_TRUE(documents().save_all()) << project.log->reports.back();
        ASSERT_EQ(world().error_count(), 0U) << project.log->reports.back();
    }
};

TEST_F(SceneEditing, AnEditChangesItsOwnLineAlone)
{
    set_speed(3.5F);
    ASSERT_TRUE(documents().save_all());
    std::string expected = town_scene;
    EXPECT_EQ(project.folder.read("Town.creator"), expected.replace(expected.find("speed: 2"), 8, "speed: 3.5"));
}

TEST_F(SceneEditing, CreatesDuplicatesAndDeletes)
{
    const EntityRef made = edits().create({.name = "대문", .parent = named("House")});
    EXPECT_EQ(world().name(made), "대문 (1)");
    const EntityRef copy = edits().duplicate(named("House"));
    EXPECT_EQ(world().name(copy), "House (1)");
    edits().remove(named("House"));
    EXPECT_EQ(outline_of(world()), "Hero,House (1)(대문,대문 (1))");
    EXPECT_THAT(text(), HasSubstr("m_futureKey: kept # by hand"));
    EXPECT_THAT(text(), HasSubstr("m_mass: 1.50"));
}

TEST_F(SceneEditing, ReparentingKeepsThePoseAndRefusesACycle)
{
    ASSERT_TRUE(edits().reparent(named("Hero"), named("House"), named("대문")));
    EXPECT_EQ(outline_of(world()), "House(Hero,대문)");
    EXPECT_EQ(world().world_position(named("Hero")), Vec3(0.0F));
    EXPECT_EQ(world().local_transform(named("Hero")).scale, Vec3(0.5F));
    EXPECT_FALSE(edits().reparent(named("House"), named("Hero"), {}));
    ASSERT_TRUE(edits().reparent(named("Hero"), named("House"), {}));
    EXPECT_EQ(outline_of(world()), "House(대문,Hero)");
}

TEST_F(SceneEditing, ReparentingBelowMirroredAndUnevenScalesKeepsWhatIsDrawnAndComesBack)
{
    Random random(4);
    for (int round = 0; round < 20; ++round) {
        for (const char* name : {"House", "대문", "Hero"}) {
            edits().set_transform(named(name), random_warp(random));
        }
        const Mat4 before = matrix_product(world(), named("Hero"));
        ASSERT_TRUE(edits().reparent(named("Hero"), named("대문"), {}));
        ASSERT_LT(pose_distance(matrix_product(world(), named("Hero")), before), 1e-3F);
        ASSERT_TRUE(edits().reparent(named("Hero"), {}, {}));
        ASSERT_LT(matrix_distance(matrix_product(world(), named("Hero")), before), 1e-3F);
    }
}

TEST_F(SceneEditing, TheSelectionFollowsItsEntityWithOrWithoutAnId)
{
    workspace->select(named("대문"));
    edits().reparent(named("대문"), {}, named("House"));
    edits().duplicate(named("대문"));
    edits().remove(named("House"));
    edits().set_field(walker(), {"home", FieldType::Entity}, named("대문"));
    EXPECT_EQ(workspace->selection(), named("대문"));
    EXPECT_EQ(world().get_field(walker(), "home"), Value(named("대문")));
    edits().remove(named("대문"));
    EXPECT_FALSE(workspace->selection());
    workspace->undo();
    EXPECT_EQ(workspace->selection(), named("대문"));
}

TEST_F(SceneEditing, DraggingAValueDoesNotBuildTheWorldAgain)
{
    const std::uint64_t serial = workspace->world_serial();
    edits().set_transform(named("House"), {.position = {1, 2, 3}, .scale = Vec3(2.0F)});
    set_speed(7);
    workspace->update(0);
    EXPECT_EQ(workspace->world_serial(), serial);
    EXPECT_EQ(world().world_position(named("대문")), Vec3(1, 2, 3));
    workspace->play();
    EXPECT_EQ(speed(), 7);
}

TEST_F(SceneEditing, KeptDataIsListedAndEdited)
{
    const ComponentRef body = world().first_component(named("House"));
    const DataNode record = *asset().document().root.at(*workspace->record_of(body));
    ASSERT_THAT(studio::kept_children(record, nullptr), ElementsAre(1, 2));
    edits().set_data(body, {1}, studio::typed_over(record.children[1], "4"));
    edits().set_data(world().first_component(named("House")), {2}, studio::typed_over(record.children[2], "4"));
    EXPECT_THAT(text(), HasSubstr("m_mass: 4\n        m_material: \"4\"\n"));
    const DataNode& script = *asset().document().root.at(*workspace->record_of(walker()));
    EXPECT_TRUE(studio::kept_children(script, world().type_of(walker())).empty());
}

TEST_F(SceneEditing, ATreesGuidFollowsItsName)
{
    studio::graphs::keep_guids_with_names(*workspace);
    documents().create(file("Flee.bt"), "NodeList: ~\n");
    project.folder.write("Agent.prefab", "PrefabNode:\n  - m_name: Agent\n    m_components:\n"
                                         "      - {BehaviorTreeComponent: 0, name: Old, m_BehaviorTreeGuid: stale}\n");
    ASSERT_TRUE(workspace->open_scene(file("Agent.prefab")));
    edits().set_field(world().first_component(named("Agent")), {"name", FieldType::String}, std::string("Flee"));
    EXPECT_THAT(text(), HasSubstr("name: Flee, m_BehaviorTreeGuid: " + guid_of_file_name("Flee.bt")));
}

TEST_F(SceneEditing, OnlyScriptsMayBeAddedTwice)
{
    edits().add_component(named("Hero"), *studio::addable_types(world(), named("Hero"), "light").at(0));
    EXPECT_NE(world().get<Light>(named("Hero")), nullptr);
    EXPECT_TRUE(studio::addable_types(world(), named("Hero"), "light").empty());
    EXPECT_EQ(studio::addable_types(world(), named("Hero"), "walk").size(), 1U);
}

TEST_F(SceneEditing, APrefabKeepsItsOneRoot)
{
    ASSERT_TRUE(workspace->open_scene(file("Lamp.prefab")));
    edits().create({.name = "Shade"});
    edits().remove(named("Lamp"));
    edits().duplicate(named("Lamp"));
    edits().reparent(named("Bulb"), {}, {});
    EXPECT_EQ(outline_of(world()), "Lamp(Shade,Bulb)");
    EXPECT_THAT(project.log->reports, Contains(HasSubstr("the root of a prefab cannot be deleted")));
}

TEST_F(SceneEditing, AnEntityBecomesAPrefabAndComesBack)
{
    ASSERT_TRUE(studio::save_as_prefab(workspace->scene(), documents(), named("House"), file("Home.prefab")));
    const AssetFile home = workspace->project().matches(AssetKind::Prefab, "Home").at(0);
    const EntityRef copy = edits().instantiate(home, {}, Vec3(0, 0, 5));
    EXPECT_EQ(world().world_position(copy), Vec3(0, 0, 5));
    EXPECT_EQ(outline_of(world()), "House(대문),Hero,House (1)(대문)");
    EXPECT_THAT(project.folder.read("Home.prefab"), HasSubstr("m_mass: 1.50"));
}

TEST_F(SceneEditing, ABrokenSceneLeavesTheOldOneOpen)
{
    project.folder.write("Bad.creator", "m_SceneObjects: 3\n");
    EXPECT_FALSE(workspace->open_scene(file("Bad.creator")));
    EXPECT_EQ(outline_of(world()), "House(대문),Hero");
    EXPECT_THAT(project.log->reports, Contains(HasSubstr("Bad.creator:1")));
}

TEST_F(SceneEditing, PersistentEntitiesAreNotDoubledByAnEdit)
{
    project.folder.write("Kept.creator",
                         "m_SceneObjects:\n  - {m_name: Kept, m_index: 0}\n"
                         "DontDestroyOnLoadObjects:\n  - {m_name: Score, m_instanceID: 5, m_index: 1}\n");
    ASSERT_TRUE(workspace->open_scene(file("Kept.creator")));
    edits().create({.name = "Coin", .parent = named("Score")});
    EXPECT_EQ(outline_of(world()), "Score(Coin)");
}

TEST_F(SceneEditing, AWarningIsNotRepeatedForEachEdit)
{
    edits().create({});
    edits().create({});
    EXPECT_THAT(project.log->reports, Contains(HasSubstr("NotWrittenYet")).Times(1));
}

TEST_F(SceneEditing, RowsShowWhatIsOpenOrWhatMatches)
{
    studio::HierarchyRows rows(*workspace);
    EXPECT_THAT(row_names(rows), ElementsAre("House", "Hero"));
    rows.reveal(named("대문"));
    edits().create({.name = "Well"});
    EXPECT_THAT(row_names(rows), ElementsAre("House", " 대문", "Hero", "Well"));
    EXPECT_THAT(row_names(rows, "hE"), ElementsAre("Hero"));
    EXPECT_THAT(row_names(rows, "문"), ElementsAre("대문"));
    EXPECT_THAT(row_names(rows, "t:rigid"), ElementsAre("House"));
    workspace->play();
    edits().remove(named("Hero"));
    EXPECT_THAT(row_names(rows), ElementsAre("House", " 대문", "Well"));
}

TEST_F(SceneEditing, RandomEditsOfASceneUndoAndRedoToTheByte)
{
    for (unsigned seed = 1; seed <= 4; ++seed) {
        ASSERT_NO_FATAL_FAILURE(check_random_edits(seed)) << "seed " << seed;
    }
}

TEST_F(SceneEditing, RandomEditsOfAPrefabUndoAndRedoToTheByte)
{
    project.folder.write("Other.prefab", lamp_prefab);
    ASSERT_TRUE(workspace->open_scene(file("Other.prefab")));
    for (unsigned seed = 5; seed <= 8; ++seed) {
        ASSERT_NO_FATAL_FAILURE(check_random_edits(seed)) << "seed " << seed;
    }
}

TEST_F(SceneEditing, RandomEditsOfARealPrefabUndoAndRedoToTheByte)
{
    CREATOR_NEEDS_CORPUS();
    for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus_folder())) {
        if (entry.path().filename() == "ResourceFlower.prefab") {
            ASSERT_TRUE(workspace->open_scene(project.folder.write(entry.path().filename(), read_file(entry.path()))));
        }
    }
    ASSERT_EQ(asset().kind(), AssetKind::Prefab);
    check_random_edits(9);
}

} // namespace
} // namespace creator::testing
