#include "editing/clipboard.hpp"
#include "editing/selection.hpp"
#include "town.hpp"

#include <fmt/format.h>

#include <random>

namespace creator::testing {
namespace {

using InPlace = TownTest;

/// All that the studio can see of a world and its ties to the document.
std::string picture_of(const World& world, const studio::BuiltScene& built)
{
    const auto place = [&](EntityRef entity) { return static_cast<int>(built.index_of(entity).value_or(9999)); };
    std::string text;
    for (EntityRef entity = world.first_child({}); entity; entity = world.next_in_subtree(entity, {})) {
        const Transform local = world.local_transform(entity);
        const EntityNodes& nodes = built.content()->nodes.at(place(entity));
        text += fmt::format("{} {} {} below {} on {} {} at {} {} {} key {} found {} record {}\n", place(entity),
                            world.name(entity), world.tag(entity), place(world.parent(entity)),
                            world.is_enabled(entity), world.is_active(entity), local.position.x, local.scale.x,
                            world.world_position(entity).x, built.key_of(entity),
                            place(built.find(built.key_of(entity))), nodes.entity.empty() ? 0 : nodes.entity.back());
        for (ComponentRef part = world.first_component(entity); part; part = world.next_component(part)) {
            const DataPath& path = nodes.components.at(built.record_number(part).value());
            text +=
                fmt::format("  {} on {} {} record {}", world.source_of(part)->type, world.is_enabled(part),
                            world.is_active(part), path.empty() ? 0 : (path[1] * 10000) + (path[2] * 100) + path[3]);
            if (const Value home = world.get_field(part, "home"); home != Value()) {
                text += fmt::format(" home {} speed {}", place(std::get<EntityRef>(home)),
                                    std::get<float>(world.get_field(part, "speed")));
            }
            text += '\n';
        }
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
            edits.instantiate({AssetKind::Prefab, prefab, "Lamp"}, other, std::nullopt);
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

TEST_F(InPlace, TheEditedWorldEqualsOneBuiltAfreshAndEveryStepIsUndone)
{
    const auto fresh = project.options().make_world({.dormant = true, .log = project.log});
    const std::string original = text();
    for (unsigned seed = 0; seed < 8; ++seed) {
        std::mt19937 random(seed);
        for (int step = 0; step < 60; ++step) {
            edit_at_random(*workspace, random, seed % 4 == 3 ? file("Lamp.prefab") : "");
            documents().end_gesture();
            Diagnostics ignored;
            const studio::BuiltScene built(*fresh,
                                           studio::SceneContent::read(asset().document(), ignored, &documents()));
            ASSERT_EQ(picture_of(world(), workspace->scene().built()), picture_of(*fresh, built))
                << "seed " << seed << ", step " << step << ", after " << documents().undo_label();
        }
        while (!documents().undo_label().empty()) {
            workspace->undo();
        }
        ASSERT_EQ(text(), original) << "seed " << seed;
    }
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
