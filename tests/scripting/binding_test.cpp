#include "script_fixture.hpp"

#include <creator/bindings.hpp>

#include <cmath>

namespace creator::testing {
namespace {

enum class Surface : std::uint8_t { Stone, Mud };

struct Hit {
    EntityRef entity;
    Surface surface = Surface::Stone;
    Vec3 point{0.0F};
    bool is_solid = false;
    double distance = 0;
};

struct Health {
    float max_points = 10;
    std::string label = "hale";
    std::uint64_t score = 0;
    std::uint32_t mask = 0;
};

bool raycast(World& world, const Vec3& origin, std::string_view target, Hit& hit)
{
    hit = {world.find(target), Surface::Mud, origin * 2.0F, true, 0.5};
    return static_cast<bool>(hit.entity);
}

float sum(std::span<const float> values, std::span<int> rounded, std::int64_t& calls)
{
    float total = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        total += values[i];
        rounded[i] = static_cast<int>(std::lround(values[i]));
    }
    ++calls;
    return total;
}

class HostBinding : public ::testing::Test, public ScriptedWorld {
protected:
    HostBinding()
    {
        bindings->function("sum", sum)
            .function("greet", [](const std::string& name) { return "hello " + name; })
            .function("explode", [] { throw std::runtime_error("out of dynamite"); })
            .function("Health.Scale", [](World& in, EntityRef entity, float factor) {
                return in.get<Health>(entity)->max_points *= factor;
            });
    }

    TypeBuilder<Health> register_health()
    {
        return register_component<Health>(world, "HealthComponent")
            .field("m_maxPoints", &Health::max_points)
            .field("score", &Health::score)
            .field("mask", &Health::mask);
    }

    ScriptHost& load() { return attach({.host_assemblies = {test_assembly("TestHost")}, .bindings = bindings}); }

    ScriptHost& load_matching()
    {
        bindings->function("Physics.Raycast", raycast);
        register_health().field("label", &Health::label);
        return load();
    }

    std::shared_ptr<HostBindings> bindings = std::make_shared<HostBindings>();
};

TEST_F(HostBinding, StructsSpansStringsEntitiesAndOutValuesCross)
{
    load_matching();
    spawn("벽", {"Caller"});
    EXPECT_THAT(play(), ElementsAre("True 벽 Mud <2, 2, 2> True 0.5", "4 1 3 42", "hello 세계 1006"));
    EXPECT_THAT(reports(),
                ElementsAre(ContainsRegex("Host.cs:[0-9]+:.*HostException: .*'explode' failed: out of dynamite")));
}

TEST_F(HostBinding, AHostsComponentHasFieldsAndMethods)
{
    load_matching();
    const EntityRef medic = spawn("Subject", {"Medic"});
    EXPECT_THAT(play(), ElementsAre("hale 30 True 1"));
    EXPECT_EQ(world.get<Health>(medic)->max_points, 30);
    EXPECT_THAT(reports(), IsEmpty());
}

TEST_F(HostBinding, WideAndUnsignedNumbersLoseNoBit)
{
    load_matching();
    const Health* health = world.add<Health>(spawn("Subject", {"Scorer"}));
    EXPECT_THAT(play(), ElementsAre("18446744073709551615 -2"));
    EXPECT_EQ(health->score, UINT64_MAX);
    EXPECT_EQ(health->mask, UINT32_MAX - 1);
}

TEST_F(HostBinding, CallsAllocateNothing)
{
    const ScriptHost& scripts = load_matching();
    const Health* health = world.add<Health>(spawn("Subject", {"SteadyCaller"}));
    play(4, 0.5);
    EXPECT_EQ(health->max_points, 12);
    EXPECT_EQ(scripts.last_frame().managed_bytes, 0U);
}

TEST_F(HostBinding, EveryMismatchIsAnErrorAtLoad)
{
    struct ShortHit {
        EntityRef entity;
        float distance;
    };
    bindings->function("Physics.Raycast", [](Vec3, std::string_view, ShortHit&) { return false; });
    register_health().field("label", &Health::max_points);
    load();
    EXPECT_THAT(reports(),
                ElementsAre(AllOf(ContainsRegex("Host.cs:[0-9]+:1: error: "),
                                  HasSubstr("is bool(Vector3, string, ref {Entity, float}) in C++, but bool(Vector3, "
                                            "string, ref {Entity, byte, Vector3, bool, double}) in C#")),
                            HasSubstr("'label' of HealthComponent is Float in C++, but String in C#")));
    EXPECT_EQ(world.find_type("Caller", TypeKind::Script), nullptr);
}

TEST_F(HostBinding, WhatTheHostLacksIsAnErrorAtLoad)
{
    load();
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("no component type 'HealthComponent'"),
                                       HasSubstr("no function 'Physics.Raycast'")));
}

TEST_F(HostBinding, ANameIsBoundOnce)
{
    EXPECT_THROW(bindings->function("sum", sum), std::invalid_argument);
}

TEST(HostAssembly, OneThatIsMissingOrBrokenIsNamed)
{
    ScriptedWorld game;
    game.attach({.host_assemblies = {game.folder.path() / "Missing.dll", game.folder.write("Broken.dll", "text")}});
    EXPECT_THAT(game.reports(), ElementsAre(HasSubstr("Missing.dll: error: "), HasSubstr("Broken.dll: error: ")));
}

} // namespace
} // namespace creator::testing
