#include "ai/tree_fixture.hpp"

namespace creator::testing {
namespace {

using Blackboards = TreeTest;

std::shared_ptr<BlackboardDescription> parse_board(const std::string& text, Diagnostics& diagnostics)
{
    const Document document = parse_document({"Orc.blackboard", text, {}}, Syntax::Yaml, diagnostics).value();
    return std::make_shared<BlackboardDescription>(read_blackboard(document, diagnostics));
}

TEST_F(Blackboards, AllNineTypesLoadAndEachAgentHasItsOwnValues)
{
    const std::string long_text(300, 'x');
    Diagnostics diagnostics;
    const auto authored = parse_board(
        "Orc:\n- {key: b, value: {Type: 1, BoolValue: true}}\n- {key: i, value: {Type: 2, IntValue: -4}}\n"
        "- {key: f, value: {Type: 3, FloatValue: 1.5}}\n- {key: " +
            long_text + ", value: {Type: 4, StringValue: " + long_text +
            "}}\n"
            "- {key: v2, value: {Type: 5, Vec2Value: {x: 1, y: 2}}}\n- {key: v3, value: {Type: 6, Vec3Value: {z: 3}}}\n"
            "- {key: v4, value: {Type: 7, Vec4Value: {w: 4}}}\n- {key: e, value: {Type: 8, StringValue: 1P}}\n"
            "- {key: t, value: {Type: 9, StringValue: 1P}}\n- {key: none, value: {Type: 0}}\n",
        diagnostics);
    EXPECT_EQ(printed(diagnostics), "");
    const EntityRef player = world.create("1P");
    trees.add(world.create(), nullptr, authored).blackboard().set_int("i", 99);
    const Blackboard board = trees.add(world.create(), nullptr, authored).blackboard();
    EXPECT_TRUE(board.get_bool("b"));
    EXPECT_EQ(board.get_int("i"), -4);
    EXPECT_EQ(board.get_float("f"), 1.5F);
    EXPECT_EQ(board.get_string(long_text), long_text);
    EXPECT_EQ(board.get_vector2("v2"), Vec2(1, 2));
    EXPECT_EQ(board.get_vector3("v3"), Vec3(0, 0, 3));
    EXPECT_EQ(board.get_vector4("v4"), Vec4(0, 0, 0, 4));
    EXPECT_EQ(board.get_entity("e"), player);
    EXPECT_EQ(board.get_entity("t"), player);
    EXPECT_EQ(board.get_string("e"), "1P");
    EXPECT_FALSE(board.has("none"));
}

TEST_F(Blackboards, WhatCreatorEngineSkipsIsAWarningAndTheRestAnError)
{
    const auto problems = [](const std::string& text, std::size_t entries) {
        Diagnostics diagnostics;
        EXPECT_EQ(parse_board(text, diagnostics)->entries.size(), entries) << text;
        return printed(diagnostics);
    };
    EXPECT_THAT(problems("Elf:\n- {key: a, value: {Type: 1}}", 0),
                AllOf(HasSubstr("warning"), HasSubstr("rename that key to 'Orc'")));
    EXPECT_THAT(problems("Orc:\n- {key: a, value: {Type: 1}}\n- {key: a, value: {Type: 2}}", 1),
                HasSubstr(":3:3: warning: the key 'a' is repeated"));
    EXPECT_THAT(problems("Orc:\n- {key: '', value: {Type: 1}}", 0), HasSubstr("warning: this entry has no key"));
    EXPECT_THAT(problems("Orc:\n- {key: a, value: {Type: 12}}", 0), HasSubstr("error: the Type of 'a' is 12"));
    EXPECT_THAT(problems("Orc:\n- {key: a, value: 3}", 0), HasSubstr("error: the value of 'a' is no map"));
    EXPECT_THAT(problems("", 0), HasSubstr("error: the file is empty"));
    EXPECT_EQ(problems("Orc: ~", 0), "");
}

TEST_F(Blackboards, AnAuthoredEntityIsLookedUpAgainWhenItDies)
{
    auto authored = std::make_shared<BlackboardDescription>();
    authored->entries.push_back({"target", ValueType::Entity, std::string("Hero"), {}});
    add_xml("<AlwaysSuccess/>", authored);
    EXPECT_FALSE(agent.blackboard().get_entity("target"));
    const EntityRef first = world.create("Hero");
    EXPECT_EQ(agent.blackboard().get_entity("target"), first);
    world.destroy(first);
    tick();
    const EntityRef second = world.create("Hero");
    EXPECT_EQ(agent.blackboard().get_entity("target"), second);
    agent.blackboard().set_entity("target", first);
    EXPECT_EQ(agent.blackboard().get_entity("target"), first);
}

TEST_F(Blackboards, AMissingKeyOrAnotherTypeWarnsOnceAndGivesZero)
{
    const Blackboard board = add_xml("<AlwaysSuccess/>", board_of({{"Speed", 3}})).blackboard();
    for (int i = 0; i < 3; ++i) {
        EXPECT_EQ(board.get_float("Speed"), 0);
        EXPECT_EQ(board.get_string("speed"), "");
    }
    EXPECT_THAT(reports(), ElementsAre(AllOf(HasSubstr("'Speed' as Float"), HasSubstr("its type is Int")),
                                       AllOf(HasSubstr("'speed'"), HasSubstr("did you mean 'Speed'"))));
}

TEST_F(Blackboards, RandomWritesOfAnyTypeToManyKeysMatchAMap)
{
    const auto authored = board_of({{"k0", 1}, {"k1", Vec4(1)}});
    const TreeAgent agents[]{trees.add(world.create(), nullptr, authored),
                             trees.add(world.create(), nullptr, authored)};
    std::map<std::string, Value> models[2];
    models[0] = models[1] = {{"k0", 1}, {"k1", Vec4(1)}};
    Random random(5);
    for (int step = 0; step < 30'000; ++step) {
        const std::uint32_t which = random.below(2);
        const std::string key = "k" + std::to_string(random.below(random.below(2) == 0 ? 4 : 300));
        const auto number = static_cast<float>(step);
        const Value values[]{
            {},           true,         step,         number,         std::to_string(step), std::to_string(-step),
            Vec2(number), Vec3(number), Vec4(number), EntityRef{1, 1}};
        ASSERT_EQ(agents[which].blackboard().get(key), models[which][key]) << key << " at step " << step;
        agents[which].blackboard().set(key, models[which][key] = values[random.below(10)]);
        if (step % 500 == 0) {
            world.step(0);
        }
    }
    std::erase_if(models[0], [](const auto& entry) { return entry.second.index() == 0; });
    EXPECT_EQ(agents[0].blackboard().keys().size(), models[0].size());
}

TEST_F(Blackboards, ADeadAgentsViewIsEmpty)
{
    add_xml("<AlwaysSuccess/>", board_of({{"hp", 3}}));
    world.destroy(entity);
    tick();
    EXPECT_FALSE(agent);
    agent.blackboard().set_int("hp", 4);
    EXPECT_EQ(agent.blackboard().get_int("hp"), 0);
    EXPECT_THAT(agent.nodes(), IsEmpty());
}

TEST(Literals, ReadBackAsWritten)
{
    for (const Value& value : {Value(true), Value(-3), Value(0.1F), Value(Vec2(1, 2.5)), Value(Vec3(1e-8F)),
                               Value(Vec4(4)), Value(std::string(" a;b "))}) {
        EXPECT_EQ(parse_literal(to_literal(value), static_cast<ValueType>(value.index())), value);
    }
    EXPECT_EQ(parse_literal(" 1, 2, +3 ", ValueType::Vector3), Value(Vec3(1, 2, 3)));
    for (const char* text : {"", "1.5x", "nan", "inf", "1e99", "1,5"}) {
        EXPECT_FALSE(parse_literal(text, ValueType::Float)) << text;
    }
}

} // namespace
} // namespace creator::testing
