#include "editing/link_edits.hpp"
#include "fixture.hpp"

#include <creator/behaviour.hpp>

#include <gmock/gmock.h>

#include <random>

namespace creator::testing {
namespace {

struct Sentry {
    int damage = 0;
    std::vector<float> delays;
    EntityRef watched;
    std::vector<EntityRef> friends;
};

class Instances : public ::testing::Test {
protected:
    Instances()
    {
        project.set_up = [](World& made) {
            register_component<Sentry>(made, "Sentry")
                .field("damage", &Sentry::damage)
                .field("delays", &Sentry::delays)
                .field("watched", &Sentry::watched)
                .field("friends", &Sentry::friends);
        };
        project.folder.write("Post.prefab", R"(PrefabNode:
  - m_name: Post
    children:
      - m_name: Arm
        m_instanceID: 4
        children:
          - m_name: Eye
            m_components:
              - {Sentry: 0, damage: 1, delays: [1, 2], watched: 4}
)");
        project.folder.write("Gate.prefab", "m_formatVersion: 2\nPrefabNode:\n  - m_name: Gate\n    children:\n      - "
                                            "{m_name: Left, m_prefab: Post}\n");
        project.folder.write("Main.creator",
                             "m_Entities:\n  - m_name: Main\n  - m_name: Hero\n    m_components:\n      - Sentry: 0\n");
        workspace = std::make_unique<studio::Workspace>(project.options());
        workspace->open_scene(file("Main.creator"));
        drop("Post");
        drop("Post");
    }

    [[nodiscard]] std::filesystem::path file(const std::string& name) const { return project.folder.path() / name; }
    [[nodiscard]] World& world() const { return workspace->world(); }
    [[nodiscard]] studio::LinkEdits& links() const { return workspace->links(); }
    EntityRef drop(const std::string& name, EntityRef parent = {})
    {
        return links().instantiate(workspace->project().matches(AssetKind::Prefab, name).at(0), parent, Vec3(1, 0, 0));
    }

    [[nodiscard]] std::string path_of(EntityRef entity) const
    {
        return !entity ? "" : path_of(world().parent(entity)) + '/' + std::string(world().name(entity));
    }

    [[nodiscard]] std::vector<EntityRef> all() const
    {
        std::vector<EntityRef> entities;
        for (EntityRef entity = world().first_child({}); entity; entity = world().next_in_subtree(entity, {})) {
            entities.push_back(entity);
        }
        return entities;
    }

    [[nodiscard]] EntityRef at(const std::string& path) const
    {
        const std::vector<EntityRef> entities = all();
        const auto found = std::ranges::find(entities, '/' + path, [&](EntityRef entity) { return path_of(entity); });
        return found != entities.end() ? *found : EntityRef();
    }

    [[nodiscard]] const Sentry& sentry(const std::string& path) const { return *world().get<Sentry>(at(path)); }

    void set(EntityRef entity, const std::string& field, const Value& value)
    {
        const ComponentRef component = world().first_component(entity);
        links().set_field(component,
                          *find_field(world().find_type("Sentry", TypeKind::Component)->info().fields, field), value);
        workspace->documents().end_gesture();
    }

    [[nodiscard]] std::string shown() const
    {
        std::string text;
        for (const EntityRef entity : all()) {
            text += path_of(entity) + "-+"[world().is_enabled(entity)] +
                    std::to_string(world().local_transform(entity).position.y);
            for (ComponentRef part = world().first_component(entity); part; part = world().next_component(part)) {
                text += std::string(" ") + "-+"[world().is_enabled(part)] +
                        std::to_string(std::get<std::int32_t>(world().get_field(part, "damage"))) +
                        path_of(std::get<EntityRef>(world().get_field(part, "watched")));
            }
            text += '\n';
        }
        return text;
    }

    [[nodiscard]] std::string saved_and_reopened()
    {
        workspace->documents().save_all();
        workspace = std::make_unique<studio::Workspace>(project.options());
        workspace->open_scene(file("Main.creator"));
        return shown();
    }

    StudioProject project;
    std::unique_ptr<studio::Workspace> workspace;
};

TEST_F(Instances, AnEditInsideOneIsAnOverrideAndTheRestFollowsTheSource)
{
    set(at("Post/Arm/Eye"), "delays", Parts{{1.0F, 5.0F}});
    set(at("Hero"), "watched", at("Post (1)/Arm/Eye"));
    workspace->select(at("Post/Arm/Eye"));
    workspace->documents().save_all();
    EXPECT_THAT(project.folder.read("Main.creator"),
                ::testing::AllOf(::testing::StartsWith("m_formatVersion: 2\n"), ::testing::HasSubstr("delays[1]")));

    studio::OpenAsset& post = *workspace->documents().open(file("Post.prefab"));
    workspace->documents().edit(post, "Change", [](Document& document) {
        DataNode& eye =
            document.root.entry("PrefabNode").children[0].entry("children").children[0].entry("children").children[0];
        eye.entry("m_components").children[0].entry("delays").children[0].set(9);
    });
    workspace->update(0);
    EXPECT_THAT(sentry("Post/Arm/Eye").delays, ::testing::ElementsAre(9, 5));
    EXPECT_THAT(sentry("Post (1)/Arm/Eye").delays, ::testing::ElementsAre(9, 2));
    EXPECT_EQ(sentry("Hero").watched, at("Post (1)/Arm/Eye"));
    EXPECT_EQ(workspace->selection(), at("Post/Arm/Eye"));
    EXPECT_THAT(project.log->reports, ::testing::Each(::testing::HasSubstr("note")));
}

TEST_F(Instances, AnItemThatRefersIntoAnInstanceCanBeCleared)
{
    set(at("Hero"), "friends", Parts{{at("Post/Arm/Eye")}});
    EXPECT_THAT(sentry("Hero").friends, ::testing::ElementsAre(at("Post/Arm/Eye")));
    set(at("Hero"), "friends", Parts{{EntityRef()}});
    EXPECT_THAT(sentry("Hero").friends, ::testing::ElementsAre(EntityRef()));
}

TEST_F(Instances, ApplyIsOneStepOverBothFiles)
{
    set(at("Post/Arm/Eye"), "damage", 7);
    set(at("Post/Arm/Eye"), "watched", at("Post"));
    links().add_component(at("Post/Arm"), *world().find_type("Sentry", TypeKind::Component));
    set(at("Post/Arm"), "watched", at("Post/Arm/Eye"));
    const std::string before = shown();
    links().apply(at("Post"), links().differences(at("Post")));
    EXPECT_EQ(sentry("Post (1)/Arm/Eye").damage, 7);
    EXPECT_EQ(sentry("Post (1)/Arm/Eye").watched, at("Post (1)"));
    EXPECT_EQ(sentry("Post (1)/Arm").watched, at("Post (1)/Arm/Eye"));
    EXPECT_TRUE(links().differences(at("Post")).empty());
    const std::string after = shown();
    workspace->undo();
    EXPECT_EQ(shown(), before);
    workspace->redo();
    EXPECT_EQ(saved_and_reopened(), after);
}

TEST_F(Instances, AddedChildrenAreAppliedWithTheirReferences)
{
    ComponentType* type = world().find_type("Sentry", TypeKind::Component);
    links().create({.name = "Lamp", .parent = at("Post/Arm/Eye"), .component = type});
    set(at("Post/Arm/Eye/Lamp"), "watched", at("Post/Arm/Eye"));
    links().create({.name = "Bell", .parent = at("Post"), .component = type});
    set(at("Post/Bell"), "watched", at("Post/Arm/Eye"));
    links().apply(at("Post"), links().differences(at("Post")));
    ASSERT_TRUE(at("Post (1)/Bell"));
    EXPECT_EQ(sentry("Post (1)/Arm/Eye/Lamp").watched, at("Post (1)/Arm/Eye"));
    EXPECT_EQ(sentry("Post (1)/Bell").watched, at("Post (1)/Arm/Eye"));
    EXPECT_EQ(all().size(), 11U);

    drop("Gate", at("Post"));
    links().apply(at("Post"), links().differences(at("Post")));
    EXPECT_THAT(project.log->reports.back(), ::testing::HasSubstr("hold itself"));
    links().revert(at("Post"), links().differences(at("Post")));
    EXPECT_EQ(all().size(), 11U);
}

TEST_F(Instances, WhatCannotBeDoneIsRefusedWithItsReason)
{
    set(at("Post/Arm/Eye"), "watched", at("Hero"));
    const std::string before = shown();
    links().apply(at("Post"), links().differences(at("Post")));
    EXPECT_THAT(project.log->reports.back(), ::testing::HasSubstr("not in the prefab"));
    EXPECT_FALSE(links().reparent(at("Post/Arm"), at("Hero"), {}));
    EXPECT_THAT(project.log->reports.back(), ::testing::HasSubstr("unpack the instance"));
    EXPECT_EQ(shown(), before);

    workspace->open_scene(file("Post.prefab"));
    EXPECT_FALSE(drop("Gate"));
    EXPECT_THAT(project.log->reports.back(), ::testing::HasSubstr("hold itself"));
}

TEST_F(Instances, AVariantTakesTheDifferencesAndKeepsItsSource)
{
    set(at("Post/Arm/Eye"), "damage", 7);
    links().create({.name = "Lamp", .parent = at("Post/Arm")});
    const std::string before = shown();
    ASSERT_TRUE(links().make_prefab(at("Post"), file("Strong.prefab")));
    EXPECT_EQ(links().source_of(at("Post/Arm/Lamp")), file("Strong.prefab"));
    EXPECT_THAT(project.folder.read("Strong.prefab"), ::testing::HasSubstr("m_prefab: Post"));
    EXPECT_EQ(saved_and_reopened(), before);
}

TEST_F(Instances, ASceneWhoseSourceIsGoneOpensAndFollowsItsReturn)
{
    const std::string before = shown();
    const std::string text = project.folder.read("Post.prefab");
    std::filesystem::remove(file("Post.prefab"));
    EXPECT_THAT(saved_and_reopened(),
                ::testing::AllOf(::testing::HasSubstr("/Post (1)"), ::testing::Not(::testing::HasSubstr("Arm"))));
    workspace->documents().create(file("Post.prefab"), text);
    workspace->update(0);
    EXPECT_EQ(shown(), before);
}

TEST_F(Instances, RandomEditsAreSavedAsShownAndAllUndone)
{
    drop("Gate");
    std::mt19937 random(5);
    std::vector<std::string> history{shown()};
    for (int step = 0; step < 150; ++step) {
        const std::vector<EntityRef> entities = all();
        const EntityRef entity = entities[random() % entities.size()];
        const EntityRef other = entities[random() % entities.size()];
        const ComponentRef component = world().first_component(entity);
        const auto keeps_instance = [&](const std::function<void()>& command) {
            const std::string before = shown();
            command();
            EXPECT_EQ(shown(), before) << step;
        };
        const std::vector<std::function<void()>> choices{
            [&] { links().create({.parent = entity}); },
            [&] { drop(step % 2 == 0 ? "Post" : "Gate", entity); },
            [&] { entities.size() < 40 ? static_cast<void>(links().duplicate(entity)) : links().remove(entity); },
            [&] { entities.size() > 15 ? links().remove(entity) : links().remove_component(component); },
            [&] { links().reparent(entity, other, world().first_child(other)); },
            [&] { links().set_text(entity, studio::EntityText::Name, step % 2 == 0 ? "a/b[0]" : "Arm"); },
            [&] { links().set_enabled(entity, !world().is_enabled(entity)); },
            [&] { links().set_transform(entity, {.position = Vec3(static_cast<float>(step))}); },
            [&] { links().add_component(entity, *world().find_type("Sentry", TypeKind::Component)); },
            [&] { links().set_enabled(component, !world().is_enabled(component)); },
            [&] { set(entity, "damage", step); },
            [&] { set(entity, "watched", other); },
            [&] { links().revert(entity, links().differences(entity)); },
            [&] { links().apply(entity, links().differences(entity)); },
            [&] { keeps_instance([&] { links().unpack(entity); }); },
        };
        choices[random() % choices.size()]();
        workspace->documents().end_gesture();
        history.push_back(shown());
        workspace->scene().rebuild();
        ASSERT_EQ(shown(), history.back()) << step;
    }
    EXPECT_THAT(project.log->reports, ::testing::Each(::testing::AnyOf(::testing::Not(::testing::HasSubstr("error")),
                                                                       ::testing::HasSubstr("not in the prefab"),
                                                                       ::testing::HasSubstr("hold itself"))));
    while (workspace->undo() != nullptr) {
    }
    EXPECT_EQ(all().size(), 1U);
    EXPECT_TRUE(workspace->documents().dirty().empty());
    while (workspace->redo() != nullptr) {
    }
    EXPECT_EQ(saved_and_reopened(), history.back());
}

} // namespace
} // namespace creator::testing
