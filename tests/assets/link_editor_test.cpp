#include "links.hpp"

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class LinkEdits : public ::testing::Test, public LinkedFiles {
protected:
    LinkEdits()
    {
        add_instance(files["S"] = new_scene_document("S"), "A", "Cannon");
        open("S");
    }

    /// Saves and opens the scene afterwards.
    void edit(const std::function<void(LinkEditor&)>& change, const std::string& name = "S")
    {
        LinkEditor editor(files.at(name), *prefab, nodes);
        change(editor);
        put(name, write_document(files.at(name)));
        EXPECT_EQ(open(name), "") << write_document(files.at(name));
    }

    void set_barrel(const std::string& name, const std::function<void(Value&)>& change)
    {
        const ComponentRef component = world.first_component(at("A/Mount/Barrel"));
        const Value before = world.get_field(component, name);
        Value value = before;
        change(value);
        edit([&](LinkEditor& editor) {
            const auto stand_in = [&](EntityRef entity) {
                return entity ? ComponentRecipe::entity_at(world.origin(entity).index) : entity;
            };
            editor.set_field({index_of("A/Mount/Barrel"), 0},
                             *find_field(world.type_of(component)->info().fields, name),
                             replace_entities(value, stand_in), replace_entities(before, stand_in));
        });
    }

    [[nodiscard]] std::vector<Difference> differences() { return differences_of(files.at("S"), nodes, *prefab, 0); }

    [[nodiscard]] std::vector<std::string> listed()
    {
        std::vector<std::string> texts;
        std::ranges::transform(differences(), std::back_inserter(texts), &Difference::text);
        return texts;
    }
};

TEST_F(LinkEdits, OnlyWhatDiffersIsOverridden)
{
    const auto second_count = [](int count) {
        return [count](Value& shots) { std::get<Parts>(std::get<Parts>(shots).items[1]).items[0] = count; };
    };
    set_barrel("shots", second_count(3));
    set_barrel("shots", second_count(4));
    EXPECT_THAT(listed(), ElementsAre("Mount/Barrel: Gun.shots[1].count"));
    EXPECT_THAT(write_document(files.at("S")), HasSubstr("entityId: 7, component: Gun, componentId: 8"));

    set_barrel("shots", [](Value& shots) { std::get<Parts>(shots).items.emplace_back(Parts{{9, EntityRef()}}); });
    set_barrel("shots", second_count(5));
    EXPECT_THAT(listed(), ElementsAre("Mount/Barrel: Gun.shots"));
    EXPECT_THAT(summary(), HasSubstr("1 A/Mount, 5 none, 9 none"));
}

TEST_F(LinkEdits, EveryKindOfDifferenceIsListedAndReverted)
{
    const std::string plain = summary();
    edit([&](LinkEditor& editor) {
        editor.set_text(index_of("A/Mount"), "m_tag", "Wall");
        editor.set_transform(index_of("A/Mount"), {.position = {0, 3, 0}}, {});
        editor.set_enabled({index_of("A/Mount/Barrel"), 0}, false);
        editor.add_component(index_of("A/Mount"), "Gun", TypeKind::Component);
        editor.remove({0, 0});
        editor.remove({index_of("A/Flag")});
    });
    EXPECT_THAT(summary(), AllOf(HasSubstr("A/Mount Wall 3.0"), Not(HasSubstr("Flag"))));
    EXPECT_THAT(listed(), ElementsAre("Mount: Gun added", "Mount: m_tag", "Mount: position",
                                      "Mount/Barrel: Gun.m_isEnabled", "Gun removed", "Flag: removed"));
    edit([&](LinkEditor& editor) { editor.revert(0, differences()); });
    EXPECT_EQ(summary(), plain);
    EXPECT_THAT(listed(), IsEmpty());
}

TEST_F(LinkEdits, ARootWritesOnlyWhatDiffersFromItsSource)
{
    edit([&](LinkEditor& editor) { editor.set_transform(0, {.position = {1, 0, 0}, .scale = Vec3(2)}, {}); });
    EXPECT_THAT(write_document(files.at("S")), Not(HasSubstr("scale: {x: 2")));
    edit([&](LinkEditor& editor) { editor.set_transform(0, {}, {}); });
    EXPECT_EQ(world.local_transform(at("A")).scale, Vec3(1));
}

TEST_F(LinkEdits, ACopyOfAnInstanceRefersToItsOwnEntities)
{
    open("Coast");
    edit(
        [&](LinkEditor&) {
            Document& coast = files.at("Coast");
            coast.root.at(copy_entity(coast, coast, nodes[0].entity, {}, &world))->entry("m_name").set("Copy");
        },
        "Coast");
    EXPECT_EQ(path_of(gun("Copy/Right/Mount/Lamp").target), "Copy/Left/Mount/Barrel");
    EXPECT_EQ(path_of(gun("Copy/Left/Flag").target), "Copy/Right/Mount/Lamp");
    EXPECT_EQ(path_of(gun("North/Right/Mount/Lamp").target), "North/Left/Mount/Barrel");
}

TEST_F(LinkEdits, UnpackingChangesNothingButTheLink)
{
    open("Coast");
    const std::string before = summary();
    edit([&](LinkEditor& editor) { editor.unpack(index_of("South"), &world); }, "Coast");
    edit([&](LinkEditor& editor) { editor.unpack(0, &world); }, "Coast");
    EXPECT_EQ(summary(), before);
    EXPECT_THAT(write_document(files.at("Coast")), AllOf(HasSubstr("m_formatVersion: 1"), Not(HasSubstr("m_prefab"))));
}

TEST_F(LinkEdits, RemovingAnInheritedEntityTakesWhatWasAddedBelowIt)
{
    edit([&](LinkEditor& editor) {
        const std::uint32_t barrel = index_of("A/Mount/Barrel");
        editor.place_below(add_entity(files.at("S"), "Smoke", editor.holder_of(barrel)), barrel);
    });
    EXPECT_TRUE(at("A/Mount/Barrel/Smoke"));
    edit([&](LinkEditor& editor) { editor.remove({index_of("A/Mount")}); });
    EXPECT_THAT(entity_paths(*prefab), ElementsAre("A", "A/Flag"));
}

} // namespace
} // namespace creator::testing
