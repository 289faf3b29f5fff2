#include <creator/diagnostics.hpp>
#include <creator/hasher.hpp>
#include <creator/jobs.hpp>
#include <creator/math.hpp>
#include <creator/name.hpp>
#include <creator/random.hpp>

#include <gmock/gmock.h>

namespace creator {
namespace {

TEST(Diagnostics, PrintsPlaceCauseAndRemedy)
{
    EXPECT_EQ(to_string({Severity::Error, {"a.bt", 3, 7}, "no root", "mark one"}),
              "a.bt:3:7: error: no root; mark one");
    EXPECT_EQ(to_string({Severity::Warning, {}, "odd", ""}), "warning: odd");
}

TEST(Name, HashIsFnv1a)
{
    EXPECT_EQ(hash_name("foobar"), 0x85944171f73967e8U);
}

TEST(Random, MatchesSplitMix64AndStaysInRange)
{
    Random random(1234567);
    EXPECT_EQ(random.next(), 6457827717110365317U);
    for (int i = 0; i < 1000; ++i) {
        EXPECT_LT(random.unit(), 1.0F);
        EXPECT_LT(random.below(7), 7U);
    }
}

TEST(Hasher, TellsWhereTextIsCut)
{
    Hasher first;
    Hasher second;
    first.add_text("ab");
    first.add_text("");
    second.add_text("");
    second.add_text("ab");
    EXPECT_NE(first.value(), second.value());
}

TEST(Jobs, CoverEachItemOnce)
{
    for (const unsigned threads : {1U, 2U}) {
        std::vector<int> visits(100'000);
        make_job_system(threads)->parallel_for(visits.size(), 100, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                ++visits[i];
            }
        });
        EXPECT_THAT(visits, ::testing::Each(1));
    }
}

TEST(Math, AMirroredMatrixSurvivesDecomposition)
{
    const Mat4 matrix = to_matrix({{1, 2, 3}, glm::angleAxis(1.0F, glm::normalize(Vec3(1, 2, 3))), {2, -3, 4}});
    const Mat4 again = to_matrix(to_transform(matrix));
    for (int column = 0; column < 4; ++column) {
        EXPECT_LT(glm::length(matrix[column] - again[column]), 1e-5F);
    }
}

TEST(Math, LookingStraightUpIsDefined)
{
    EXPECT_LT(glm::length(look_rotation({0, 2, 0}) * Vec3(0, 0, 1) - Vec3(0, 1, 0)), 1e-6F);
}

} // namespace
} // namespace creator
