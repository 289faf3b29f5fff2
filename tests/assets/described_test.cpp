#include "support/files.hpp"
#include "support/recording_log.hpp"

#include <creator/behaviour.hpp>
#include <creator/project.hpp>
#include <creator/scene_document.hpp>

#include <gmock/gmock.h>

#include <unordered_map>

namespace creator::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

enum class Element : std::int16_t { Fire = -1, Ice = 7 };
enum class Senses : std::uint64_t { Sight = 1, Smell = 1ULL << 63 };

void describe(EnumBuilder<Element>& element)
{
    element.choice("Fire", Element::Fire).choice("Ice", Element::Ice);
}

void describe(EnumBuilder<Senses>& senses)
{
    senses.flags().choice("Sight", Senses::Sight).choice("Smell", Senses::Smell);
}

struct Wave {
    int count = 1;
    float chance = 1;
    EntityRef from;
    std::vector<Wave> then;
    int spawned = 0;
};

void describe(StructBuilder<Wave>& wave)
{
    wave.field("count", &Wave::count).formerly("size");
    wave.field("chance", &Wave::chance).range(0, 1);
    wave.field("from", &Wave::from).field("then", &Wave::then);
}

struct Director {
    std::vector<Wave> waves{{.count = 99}};
    std::map<Element, double> bonus;
    std::unordered_map<std::string, std::vector<bool>> marks;
    std::uint64_t seed = 0;
    Senses senses{};
    std::vector<std::string> foes;
    EntityRef boss;
    float lens = 0;
};

class Described : public ::testing::Test {
protected:
    Described()
    {
        register_component<Director>(world, "Director")
            .field("waves", &Director::waves)
            .field("bonus", &Director::bonus)
            .field("marks", &Director::marks)
            .field("seed", &Director::seed)
            .field("senses", &Director::senses)
            .field("foes", &Director::foes)
            .asset("prefab")
            .field("boss", &Director::boss)
            .component("Director")
            .field("view.lens", &Director::lens);
    }

    /// The keys start in line 9.
    Director& load(const std::string& keys)
    {
        const auto file = folder.write("Level.prefab", "PrefabNode:\n  - m_name: Level\n    m_instanceID: 1\n"
                                                       "    children: [{m_name: Gate, m_instanceID: 2},\n"
                                                       "      {m_name: A, m_instanceID: 3},\n"
                                                       "      {m_name: B, m_instanceID: 3}]\n"
                                                       "    m_components:\n    - Director: 0\n" +
                                                           keys);
        Diagnostics diagnostics;
        set_prefab_source(world, Project::open(folder.path(), diagnostics));
        document = *read_document(file, diagnostics);
        return build();
    }

    Director& build()
    {
        Diagnostics ignored;
        const EntityRef root = world.instantiate(read_prefab(document, ignored, &nodes));
        component = world.first_component(root);
        return *world.get<Director>(root);
    }

    /// Changes a part in the world, then saves what differs.
    void save(std::string_view path, const Value& value)
    {
        const FieldInfo& field = *find_field(world.type_of(component)->info().fields, path);
        const auto saved = [&] {
            return replace_entities(world.get_field(component, field.name), [&](EntityRef entity) {
                const EntityOrigin origin = world.origin(entity);
                return entity ? origin.prefab->entities[origin.index].id : std::uint64_t{0};
            });
        };
        const Value before = saved();
        ASSERT_TRUE(world.set_field(component, path, value));
        set_record_field(document, nodes[0].components[0], field, saved(), before);
    }

    TempFolder folder;
    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    World world{{.log = log}};
    Document document;
    std::vector<EntityNodes> nodes;
    ComponentRef component;
};

TEST_F(Described, NestedValuesLoadAndEachInstanceGetsItsOwnEntities)
{
    const Director& first = load("      waves: [{size: 3, then: [{from: 2}]}, {}]\n"
                                 "      bonus: {Ice: 0.1, -1: 1e300}\n"
                                 "      marks: {a.b: [true, false]}\n"
                                 "      seed: 18446744073709551615\n"
                                 "      senses: Sight | Smell\n"
                                 "      foes: [Level]\n"
                                 "      boss: 1\n");
    const Director& second = build();
    ASSERT_EQ(second.waves.size(), 2U);
    EXPECT_EQ(second.waves[0].count, 3);
    EXPECT_EQ(second.waves[1].count, 1);
    EXPECT_EQ(second.waves[0].then.at(0).from, world.first_child(world.owner(component)));
    EXPECT_NE(second.waves[0].then.at(0).from, first.waves[0].then.at(0).from);
    EXPECT_EQ(second.bonus, (std::map<Element, double>{{Element::Fire, 1e300}, {Element::Ice, 0.1}}));
    EXPECT_THAT(second.marks.at("a.b"), ElementsAre(true, false));
    EXPECT_EQ(second.seed, UINT64_MAX);
    EXPECT_EQ(static_cast<std::uint64_t>(second.senses), (1ULL << 63) + 1);
    EXPECT_EQ(second.boss, world.owner(component));
    EXPECT_THAT(log->reports, IsEmpty());
}

TEST_F(Described, EachMistakeIsLocatedAtItsOwnLine)
{
    const Director& director = load("      waves:\n"
                                    "      - then:\n"
                                    "        - chance: 2\n"
                                    "          Count: 4\n"
                                    "          from: 3\n"
                                    "      - 5\n"
                                    "      bonus: {Fier: 1, Ice: 2, 7: 3}\n"
                                    "      foes: [Level, Levle]\n"
                                    "      boss: 2\n"
                                    "      view: {lense: 1}\n"
                                    "      m_isenabled: false\n");
    EXPECT_THAT(
        log->reports,
        ElementsAre(ContainsRegex(R"(:11:.*error: in Director.waves\[0\].then\[0\], 'chance' is '2'.*from 0 to 1)"),
                    ContainsRegex(":13:.*warning: .*'A' and 'B' share"),
                    ContainsRegex(":12:.*warning: .*'Count'; did you mean 'count'"),
                    ContainsRegex(":14:.*in Director.waves, the value is '5'; write a map"),
                    ContainsRegex(":15:.*'Fier'; write one of Fire, Ice"), ContainsRegex(":15:.*'7' repeats"),
                    ContainsRegex(":16:.*error: .*Levle.*Level"), ContainsRegex(":17:.*'Gate', which has no Director"),
                    ContainsRegex(":18:.*did you mean 'lens'"), ContainsRegex(":19:.*did you mean 'm_isEnabled'")));
    EXPECT_EQ(director.waves.size(), 2U);
    EXPECT_EQ(director.waves[0].then.at(0).chance, 1);
}

TEST_F(Described, APathReachesAnyPartAndLeavesTheRestAlone)
{
    Director& director = load("      waves: [{}, {then: [{count: 4}]}]\n      bonus: {Ice: 2}\n");
    director.waves[1].spawned = 6;
    const std::uint64_t before = world.hash();
    EXPECT_EQ(world.get_field(component, "waves[1].then[0].count"), Value(4));
    EXPECT_TRUE(world.set_field(component, "waves[1].then[0].count", 5));
    EXPECT_NE(world.hash(), before);
    EXPECT_TRUE(world.set_field(component, "bonus[Ice]", 2.5));
    EXPECT_TRUE(world.set_field(component, "seed", 3));
    EXPECT_EQ(director.waves[1].then[0].count, 5);
    EXPECT_EQ(director.waves[1].spawned, 6);
    EXPECT_EQ(director.bonus[Element::Ice], 2.5);
    for (const char* nowhere : {"waves[2].count", "waves[", "waves.count", "waves[0][0]", "waves[0].count.x",
                                "waves[0].coun", "bonus[Fire]", "wavesX", ""}) {
        EXPECT_EQ(world.get_field(component, nowhere), Value()) << nowhere;
        EXPECT_FALSE(world.set_field(component, nowhere, 1)) << nowhere;
    }
    EXPECT_FALSE(world.set_field(component, "waves[0].chance", 1.5F));
    EXPECT_FALSE(world.set_field(component, "seed", -1));
    EXPECT_FALSE(world.set_field(component, "waves", Parts{{Value(3)}}));
}

TEST_F(Described, SavingAPartChangesNothingElse)
{
    load("      waves:\n      - {size: 3, note: mine, chance: 0.50} # first\n      - {from: 2} # second\n"
         "      bonus: {7: 2.0, Mud: 1}\n");
    save("waves[0].count", 4);
    save("bonus[Ice]", 0.1);
    EXPECT_THAT(write_document(document), HasSubstr("{count: 4, note: mine, chance: 0.50} # first"));
    EXPECT_THAT(write_document(document), HasSubstr("bonus: {7: 0.1, Mud: 1}"));
    save("waves", Parts{{world.get_field(component, "waves[1]"), world.get_field(component, "waves[0]")}});
    EXPECT_THAT(write_document(document), ContainsRegex("- .from: 2. # second\n *- .count: 4, note: mine.* # first"));
    save("waves", Parts{{world.get_field(component, "waves[0]")}});
    EXPECT_THAT(write_document(document), ContainsRegex("waves:\n *- .from: 2. # second\n *bonus"));
}

TEST_F(Described, WhatIsSavedLoadsTheSame)
{
    load("");
    save("waves[0].then", Parts{{Parts{{2, 0.25F, world.first_child(world.owner(component)), Parts{}}}}});
    save("marks", Parts{{Parts{{std::string("true: 1"), Parts{{true}}}}}});
    save("senses", std::uint64_t{(1ULL << 63) + 1});
    Diagnostics diagnostics;
    document = *read_document(folder.write("Saved.prefab", write_document(document)), diagnostics);
    const Director& loaded = build();
    EXPECT_EQ(loaded.waves.at(0).count, 99);
    EXPECT_EQ(loaded.waves[0].then.at(0).chance, 0.25F);
    EXPECT_EQ(world.name(loaded.waves[0].then[0].from), "Gate");
    EXPECT_THAT(loaded.marks.at("true: 1"), ElementsAre(true));
    EXPECT_EQ(static_cast<std::uint64_t>(loaded.senses), (1ULL << 63) + 1);
    EXPECT_THAT(log->reports, IsEmpty());
}

TEST_F(Described, AnOptionThatDoesNotApplyThrows)
{
    auto wave = register_component<Wave>(world, "Wave");
    EXPECT_THROW(wave.range(0, 1), std::invalid_argument);
    EXPECT_THROW(wave.field("from", &Wave::from).range(0, 1), std::invalid_argument);
    EXPECT_THROW(wave.field("count", &Wave::count).asset("prefab"), std::invalid_argument);
    EXPECT_THROW(wave.range(0.2, 0.8), std::invalid_argument);
}

} // namespace
} // namespace creator::testing
