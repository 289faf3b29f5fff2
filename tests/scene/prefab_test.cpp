#include "scene_fixture.hpp"

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Prefabs = SceneTest;

struct Turret {
    enum class Mode : std::uint8_t { Idle, Armed };

    float range = 1;
    std::uint32_t mask = 0;
    Mode mode = Mode::Idle;
    EntityRef barrel;
};

void register_turret(World& world)
{
    register_component<Turret>(world, "Turret")
        .field("aim.range", &Turret::range)
        .field("mask", &Turret::mask)
        .choice("mode", &Turret::mode, {"Idle", "Armed"})
        .field("barrel", &Turret::barrel);
}

std::shared_ptr<const Prefab> turret_prefab(const char* mode = "Armed")
{
    ComponentTemplate turret = record("Turret", TypeKind::Component);
    turret.data.entry("aim").entry("range").set(12.5F);
    turret.data.entry("mask").set(0xF0000001U);
    turret.data.entry("mode").set(mode);
    turret.data.entry("barrel").set(42);
    return prefab_of({{.name = "Base", .components = {turret}}, {.name = "Barrel", .id = 42, .parent = 0}});
}

TEST_F(Prefabs, FieldsLoadAndReferencesPointIntoTheirOwnInstance)
{
    register_turret(world);
    const auto prefab = turret_prefab();
    for (int i = 0; i < 2; ++i) {
        const EntityRef base = world.instantiate(prefab);
        const Turret& turret = *world.get<Turret>(base);
        EXPECT_EQ(turret.range, 12.5F);
        EXPECT_EQ(turret.mask, 0xF0000001U);
        EXPECT_EQ(turret.mode, Turret::Mode::Armed);
        EXPECT_EQ(turret.barrel, world.first_child(base));
    }
    frame();
    EXPECT_EQ(log->reports, Lines{});
}

TEST_F(Prefabs, ABadValueIsReportedOnceWithTheChoices)
{
    register_turret(world);
    const auto prefab = turret_prefab("Angry");
    world.instantiate(prefab);
    EXPECT_EQ(world.get<Turret>(world.instantiate(prefab))->range, 12.5F);
    EXPECT_THAT(log->reports,
                ElementsAre(AllOf(HasSubstr("Test.prefab"), HasSubstr("Angry"), HasSubstr("Idle, Armed"))));
}

TEST_F(Prefabs, ANarrowFieldRefusesWhatItCannotHold)
{
    struct Lamp {
        std::uint8_t level = 1;
    };
    auto described = register_component<Lamp>(world, "Lamp").field("level", &Lamp::level);
    EXPECT_THROW(described.field("level", &Lamp::level), std::invalid_argument);
    ComponentTemplate bright = record("Lamp", TypeKind::Component);
    bright.data.entry("level").set(std::int32_t{300});
    const EntityRef entity = world.instantiate(prefab_of({{.name = "Lamp", .components = {bright}}}));
    EXPECT_THAT(log->reports, ::testing::ElementsAre(::testing::HasSubstr("from 0 to 255")));
    const ComponentRef lamp = world.first_component(entity);
    EXPECT_FALSE(world.set_field(lamp, "level", std::int32_t{-1}));
    EXPECT_EQ(world.get_field(lamp, "level"), Value(std::int32_t{1}));
}

TEST_F(Prefabs, DescribedFieldsAreEditedByNameAndHashed)
{
    register_turret(world);
    const ComponentRef turret = world.first_component(world.instantiate(turret_prefab()));
    const std::uint64_t before = world.hash();
    EXPECT_FALSE(world.set_field(turret, "aim.range", 3));
    EXPECT_TRUE(world.set_field(turret, "aim.range", 3.0F));
    EXPECT_EQ(std::get<float>(world.get_field(turret, "aim.range")), 3.0F);
    EXPECT_NE(world.hash(), before);
}

TEST_F(Prefabs, AnUnclaimedRecordIsKeptAndBecomesAComponentWhenItsTypeAppears)
{
    const EntityRef base = world.instantiate(turret_prefab());
    world.instantiate(prefab_of({{.components = {record("Sound", TypeKind::Component), record("Lost")}}}));
    frame();
    EXPECT_THAT(log->reports, ElementsAre(HasSubstr("no script class 'Lost'"), HasSubstr("components Sound, Turret")));
    EXPECT_EQ(world.source_of(world.first_component(base))->data.find("mode")->text, "Armed");

    register_turret(world);
    frame();
    EXPECT_EQ(world.get<Turret>(base)->barrel, world.first_child(base));
    EXPECT_EQ(log->reports.size(), 2U);
}

TEST_F(Prefabs, PlacementAppliesBeforeAwake)
{
    const EntityRef parent = world.create();
    world.set_local_position(parent, {10, 0, 0});
    Vec3 seen(0);
    on("A Awake", [&](Behaviour& self) { seen = world.local_transform(self.entity()).position; });
    world.instantiate(prefab_of({probed("A")}), {.position = Vec3(11, 2, 0), .parent = parent});
    EXPECT_EQ(seen, Vec3(1, 2, 0));
}

TEST_F(Prefabs, ForEachVisitsActiveComponentsOldestFirst)
{
    register_turret(world);
    std::vector<EntityRef> expected;
    for (int i = 0; i < 2000; ++i) {
        const EntityRef entity = world.create();
        world.add<Turret>(entity);
        if (i % 3 == 0) {
            expected.push_back(entity);
        } else if (i % 3 == 1) {
            world.destroy(entity);
        } else {
            world.set_enabled(entity, false);
        }
        if (i % 500 == 499) {
            frame();
        }
    }
    std::vector<EntityRef> visited;
    for_each<Turret>(world, [&](EntityRef entity, Turret& turret) {
        EXPECT_EQ(&turret, world.get<Turret>(entity));
        visited.push_back(entity);
    });
    EXPECT_EQ(visited, expected);
}

} // namespace
} // namespace creator::testing
