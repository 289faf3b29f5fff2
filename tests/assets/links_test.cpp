#include "links.hpp"

#include <creator/check.hpp>

#include <fmt/format.h>

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Links : public ::testing::Test, public LinkedFiles {
protected:
    /// Opens a prefab whose root is an instance of `source`, with an override on each line from the fifth.
    std::string open_with(const std::vector<std::string>& overrides, const std::string& source = "Cannon")
    {
        std::string text = "PrefabNode:\n  - m_name: A\n    m_prefab: " + source + "\n    m_overrides:\n";
        for (const std::string& entry : overrides) {
            text += "      - " + entry + '\n';
        }
        put("User", text);
        return open("User");
    }

    void replace_in(const std::string& name, const std::string& old_text, const std::string& new_text)
    {
        std::string text = write_document(files.at(name));
        put(name, text.replace(text.find(old_text), old_text.size(), new_text));
    }
};

TEST_F(Links, TheFilesOfVersion2MeanWhatTheyDid)
{
    EXPECT_EQ(open("Coast"), "");
    EXPECT_THAT(entity_paths(*prefab),
                ElementsAre("North", "North/Left", "North/Left/Mount", "North/Left/Mount/Barrel", "North/Left/!Flag",
                            "North/Right", "North/Right/Mount", "North/Right/Mount/Barrel", "North/Right/Mount/Lamp",
                            "South", "South/Left", "South/Left/Mount", "South/Left/Mount/Barrel", "South/Left/Flag",
                            "South/Right", "South/Right/Mount", "South/Right/Mount/Barrel"));
    EXPECT_EQ(gun("North/Right/Mount/Barrel").damage, 9);
    EXPECT_EQ(gun("South/Right/Mount/Barrel").damage, 5);
    EXPECT_EQ(gun("South/Right/Mount/Barrel").range, 20);
    EXPECT_EQ(gun("South/Left/Mount/Barrel").damage, 1);
    EXPECT_EQ(gun("North/Right/Mount/Barrel").shots[1].count, 3);
    EXPECT_EQ(world.get<LinkedGun>(at("North/Left")), nullptr);
    EXPECT_EQ(world.local_transform(at("North/Left/Mount")).position, Vec3(0, 1.5F, 0));
    EXPECT_EQ(world.local_transform(at("North/Left")).scale, Vec3(2));
    EXPECT_EQ(world.tag(at("North/Right")), "Enemy");

    EXPECT_EQ(path_of(gun("South/Left").target), "South/Left/Mount/Barrel");
    EXPECT_EQ(path_of(gun("South/Right").target), "South/Right/Mount/Barrel");
    EXPECT_EQ(path_of(gun("North/Right/Mount/Barrel").shots[0].at), "North/Right/Mount");
    EXPECT_EQ(path_of(gun("North/Right/Mount/Lamp").target), "North/Left/Mount/Barrel");
    EXPECT_EQ(path_of(gun("North/Left/Flag").target), "North/Right/Mount/Lamp");
    for (const auto& entry : std::filesystem::directory_iterator(version2())) {
        EXPECT_EQ(rewritten(read_file(entry.path())), read_file(entry.path()));
    }
}

TEST_F(Links, AnIdMeansTheFilesOwnEntityThenTheInstancesThenAnyOnlyOne)
{
    const std::string start =
        "m_Entities:\n  - {m_name: S}\n  - {m_name: Aim, m_components: [{Gun: 0, target: 7}]}\n"
        "  - {m_name: A, m_prefab: Cannon, m_overrides: [{component: Gun, field: target, value: 5}]}\n";
    put("S", start);
    EXPECT_EQ(open("S"), "");
    EXPECT_EQ(path_of(gun("Aim").target), "A/Mount/Barrel");

    put("S", start + "  - {m_name: B, m_prefab: Cannon, m_overrides: [{component: Gun, field: target, value: 5}]}\n");
    EXPECT_THAT(open("S"), AllOf(StartsWith("S:3:"), HasSubstr("override of the field m_instanceID")));
    EXPECT_EQ(path_of(gun("B").target), "B/Mount");

    put("S", start + "  - {m_name: Five, m_instanceID: 5}\n  - {m_name: Seven, m_instanceID: 7}\n");
    EXPECT_EQ(open("S"), "");
    EXPECT_EQ(path_of(gun("A").target), "Five");
    EXPECT_EQ(path_of(gun("Aim").target), "Seven");
    EXPECT_EQ(path_of(gun("A/Mount/Barrel").shots[0].at), "A/Mount");

    EXPECT_EQ(open_with({"{entity: Mount, removed: true}"}), "");
    EXPECT_FALSE(gun("A").target);
}

TEST_F(Links, AMistakeIsReportedOnceInTheFileThatHoldsIt)
{
    replace_in("Cannon", "count: 2", "count: many");
    replace_in("Mortar", "value: 5", "value: lots");
    const std::string reported = open("Coast");
    EXPECT_THAT(reported, AllOf(HasSubstr("Cannon:21:"), HasSubstr("Mortar:6:"), HasSubstr("'damage' is 'lots'")));
    EXPECT_EQ(std::ranges::count(reported, '\n'), 2) << reported;
}

TEST_F(Links, IdsKeepOverridesThroughRenamingAndReordering)
{
    const std::string entry =
        "{entity: Mount/Barrel, entityId: 7, component: Gun, componentId: 8, field: damage, value: 4}";
    put("Cannon",
        "PrefabNode: [{m_name: C, children: [{m_name: Mount, children: [{m_name: Barrel, m_instanceID: 9}]},\n"
        "  {m_name: Tube, m_instanceID: 7, m_components: [{Gun: 0, m_instanceID: 3}, {Gun: 0, m_instanceID: 8}]}]}]");
    EXPECT_EQ(open_with({entry}), "");
    const std::vector<ComponentTemplate>& guns = prefab->entities[index_of("A/Tube")].components;
    EXPECT_EQ(guns[0].data.find("damage"), nullptr);
    EXPECT_EQ(guns[1].data.find("damage")->text, "4");

    put("Cannon", "PrefabNode: [{children: [{m_name: Mount, children: [{m_name: Barrel, m_instanceID: 9, m_components: "
                  "[{Gun: 0}]}]}]}]");
    EXPECT_THAT(open_with({entry}), AllOf(StartsWith("User:5:"), HasSubstr("no entity 'Mount/Barrel' with id 7")));
    EXPECT_EQ(gun("A/Mount/Barrel").damage, 0);
}

TEST_F(Links, AnOverrideThatFindsNoOneTargetIsALocatedWarning)
{
    put("Cart", "PrefabNode: [{children: [{m_name: Wheel}, {m_name: Wheel}, {m_name: a/b, m_components: [{Gun: 0}, "
                "{Gun: 0}]}]}]");
    const std::vector<std::array<std::string, 3>> cases{
        {"Cannon", "{entity: Mount/Barel, field: m_name, value: x}", "did you mean 'Mount/Barrel'"},
        {"Cannon", "{entity: Mount, component: Gun, field: damage, value: 1}", "no component 'Gun'"},
        {"Cannon", "{component: Gun, field: armour, value: 1}", "Gun has no field 'armour'"},
        {"Cannon", "{entity: Mount/Barrel, component: Gun, field: 'shots[2].count', value: 1}", "no 'shots[2].count'"},
        {"Cannon", "{field: damage, value: 1}", "name the component"},
        {"Cannon", "{field: name, value: x}", "did you mean 'm_name'"},
        {"Cannon", "{removed: true}", "cannot remove its root"},
        {"Cart", "{entity: Wheel, field: m_name, value: x}", "more than one entity 'Wheel'"},
        {"Cart", "{entity: a/b, component: Gun, field: damage, value: 1}", "more than one component 'Gun'"},
    };
    for (const auto& [source, entry, message] : cases) {
        EXPECT_THAT(open_with({entry}, source), AllOf(StartsWith("User:5:"), HasSubstr("warning"), HasSubstr(message)));
        EXPECT_NE(prefab, nullptr);
    }
    EXPECT_EQ(open_with({"{entity: 'Wheel[1]', field: m_name, value: Rear}",
                         "{entity: a/b, component: 'Gun[0]', removed: true}"},
                        "Cart"),
              "");
    EXPECT_THAT(entity_paths(*prefab), ElementsAre("A", "A/Wheel", "A/Rear", "A/a/b"));
    EXPECT_EQ(prefab->entities[3].components.size(), 1U);
}

TEST_F(Links, AMalformedOverrideIsAnError)
{
    for (const char* entry : {"damage", "{field: damage}", "{value: 1}", "{field: a, value: 1, removed: true}",
                              "{entityId: x, removed: true}"}) {
        EXPECT_THAT(open_with({entry}), AllOf(StartsWith("User:5:"), HasSubstr("error"))) << entry;
    }
}

TEST_F(Links, OverridesReachTransformsMapsFlagsAndFormerNames)
{
    EXPECT_EQ(open_with({"{component: Transform, field: position, value: {x: 1, y: 2}}", "{field: scale.z, value: 3}",
                         "{component: Gun, field: 'bonus[Fire]', value: 4}",
                         "{component: Gun, field: m_isEnabled, value: false}",
                         "{entity: Mount/Barrel, component: Gun, field: power, value: 6}"}),
              "");
    EXPECT_EQ(world.local_transform(at("A")).position, Vec3(1, 2, 0));
    EXPECT_EQ(world.local_transform(at("A")).scale, Vec3(2, 2, 3));
    EXPECT_EQ(gun("A").bonus.at("Fire"), 4);
    EXPECT_FALSE(prefab->entities[0].components[0].enabled);
    EXPECT_EQ(gun("A/Mount/Barrel").damage, 6);
}

TEST_F(Links, AnOverrideOfOneAngleKeepsTheOthers)
{
    put("Tilted", "PrefabNode: [{m_transform: {eulerAngles: {x: 20, y: 10}}}]");
    EXPECT_EQ(open_with({"{field: rotation, value: {w: 1}}", "{field: eulerAngles.y, value: 90}"}, "Tilted"), "");
    EXPECT_LT(glm::distance(to_angles(prefab->entities[0].transform.rotation), Vec3(20, 90, 0)), 0.01F);
}

TEST_F(Links, ACycleIsShownAndLeavesAPlainEntity)
{
    replace_in("Mortar", "m_prefab: Cannon", "m_prefab: Fort");
    EXPECT_THAT(open("Coast"), AllOf(StartsWith("Mortar:4:"), HasSubstr("cycle: Fort -> Mortar -> Fort")));
    EXPECT_TRUE(at("North/Right"));
    EXPECT_THAT(open_with({}, "User"), HasSubstr("cycle: User -> User"));
}

TEST_F(Links, WhatWouldPassALimitIsNotExpanded)
{
    for (int level = 0; level < 60; ++level) {
        put(fmt::format("Pair{}", level),
            fmt::format("PrefabNode: [{{children: [{{m_prefab: {0}}}, {{m_prefab: {0}}}]}}]",
                        level == 0 ? "Cannon" : fmt::format("Pair{}", level - 1)));
    }
    EXPECT_THAT(open("Pair59"), AllOf(HasSubstr("Pair16:1:"), HasSubstr("limit of 500000 entities")));
    EXPECT_EQ(prefab->entities.size(), 3U);

    for (std::size_t level = 1; level <= limits::links + 1; ++level) {
        put(fmt::format("V{}", level),
            fmt::format("PrefabNode: [{{m_prefab: {}}}]", level == 1 ? "Cannon" : fmt::format("V{}", level - 1)));
    }
    EXPECT_EQ(open("V100"), "");
    EXPECT_EQ(path_of(gun("Cannon").target), "Cannon/Mount/Barrel");
    EXPECT_THAT(open("V101"), HasSubstr("limit of 100 levels"));
}

TEST_F(Links, OnlyAFileWithInstancesIsWrittenAsVersion2)
{
    Document scene = new_scene_document("S");
    EXPECT_THAT(write_document(scene), Not(HasSubstr("m_formatVersion")));
    add_instance(scene, "A", "Cannon");
    EXPECT_THAT(write_document(scene), StartsWith("m_formatVersion: 2\n"));
    EXPECT_EQ(rewritten("m_formatVersion: 2\nPrefabNode:\n"), "m_formatVersion: 1\nPrefabNode:\n");
    EXPECT_THAT(complaints("m_formatVersion: 3\nPrefabNode:\n"), HasSubstr("newer than version 2"));
}

TEST(LinkedProjects, ASavedSourceReloadsItsUsers)
{
    const TempFolder folder;
    std::filesystem::copy(version2(), folder.path());
    Diagnostics diagnostics;
    const std::shared_ptr<Project> project = Project::open(folder.path(), diagnostics);
    const auto save = [&](const std::string& text) {
        const std::filesystem::path file = folder.write("Cannon.prefab", text);
        project->refresh({&file, 1}, diagnostics);
        return project->load_prefab("Fort", diagnostics);
    };
    EXPECT_EQ(project->load_prefab("Fort", diagnostics)->entities[1].tag, "Enemy");
    EXPECT_EQ(printed(diagnostics), "");
    EXPECT_EQ(save("PrefabNode: [{m_tag: Friend}]")->entities[1].tag, "Friend");
    EXPECT_EQ(save("PrefabNode: [{m_tag: [")->entities[1].tag, "Friend");
    EXPECT_THAT(printed(diagnostics), HasSubstr("the last good version stays"));
    EXPECT_EQ(save("PrefabNode: [{m_tag: Mended}]")->entities[1].tag, "Mended");
}

TEST(LinkedProjects, AFileAloneIsCheckedWithoutItsSources)
{
    Diagnostics diagnostics;
    check_file(version2("Coast.creator"), diagnostics);
    EXPECT_EQ(printed(diagnostics), "");
    EXPECT_EQ(read_prefab(parsed(read_file(version2("Fort.prefab"))), diagnostics), nullptr);
    EXPECT_THAT(printed(diagnostics), HasSubstr("without a project"));
}

} // namespace
} // namespace creator::testing
