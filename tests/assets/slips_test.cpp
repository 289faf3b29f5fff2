#include "documents.hpp"

#include <creator/project.hpp>

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// What reading a prefab reports whose third line is this one, of its root.
std::string slips_in(const std::string& line)
{
    Diagnostics diagnostics;
    EXPECT_TRUE(read_prefab(parsed("PrefabNode:\n  - m_name: A\n    " + line + '\n'), diagnostics));
    return printed(diagnostics);
}

TEST(Slips, AMisspeltOrMiscasedKeyIsLocatedAtAnyDepth)
{
    for (const auto& [line, meant] : {std::pair{"m_transform: {postion: {x: 1}}", "'position'"},
                                      {"m_transform: {Scale: {x: 1}}", "'scale'"},
                                      {"m_transform: {pos: {x: 1}}", "has position"},
                                      {"m_components: [{Transform: 0, rotaton: {w: 1}}]", "'rotation'"},
                                      {"m_transform: {position: {X: 1}}", "no part of a vector"},
                                      {"Children: [{m_name: B}]", "'children'"},
                                      {"children: [{children: [{m_Tag: B}]}]", "'m_tag'"},
                                      {"children: [{name: B}]", "'m_name'"},
                                      {"m_component: []", "'m_components'"}}) {
        EXPECT_THAT(slips_in(line), AllOf(HasSubstr("f:3:"), HasSubstr(meant))) << line;
    }
    EXPECT_THAT(slips_in("m_isStatic: true"), IsEmpty());
}

TEST(Slips, ARotationInDegreesIsLocated)
{
    EXPECT_THAT(slips_in("m_transform: {rotation: {x: 0, y: 90, z: 0}}"),
                AllOf(HasSubstr("f:3:"), HasSubstr("eulerAngles")));
    EXPECT_THAT(slips_in("m_transform: {rotation: {x: 0, y: -45, z: 0, w: 0}}"), HasSubstr("looks like angles"));
    EXPECT_THAT(slips_in("m_transform: {rotation: {y: 0.5}}"), HasSubstr("looks like angles"));
    EXPECT_THAT(slips_in("m_transform: {rotation: {y: 0.71, w: 0.71}}"), IsEmpty());
}

TEST(Slips, AnIdThatTwoEntitiesShareIsLocated)
{
    EXPECT_THAT(slips_in("children: [{m_name: B, m_instanceID: 7}, {m_name: C, m_instanceID: 7}]"),
                AllOf(HasSubstr("f:3:"), HasSubstr("'C' has m_instanceID 7")));
    EXPECT_THAT(slips_in("children: [{m_instanceID: 0}, {m_instanceID: 0}]"), IsEmpty());
}

TEST(Slips, OnlyTheFirstBrokenReferencesCostASearch)
{
    const TempFolder folder;
    folder.write("Monster.prefab", "PrefabNode: [{m_name: M}]\n");
    Diagnostics diagnostics;
    const std::shared_ptr<Project> project = Project::open(folder.path(), diagnostics);
    for (int i = 0; i < 500; ++i) {
        EXPECT_FALSE(project->load_prefab("Monstre", diagnostics));
    }
    ASSERT_EQ(diagnostics.error_count(), 500U);
    EXPECT_THAT(diagnostics[0].remedy, HasSubstr("'Monster'"));
    EXPECT_THAT(diagnostics[499].remedy, Not(HasSubstr("'Monster'")));
}

} // namespace
} // namespace creator::testing
