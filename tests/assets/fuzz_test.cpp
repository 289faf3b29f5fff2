#include "documents.hpp"
#include "fuzz/targets.hpp"

namespace creator::testing {
namespace {

TEST(FuzzTargets, HoldOnEverySample)
{
    for (const auto& entry : std::filesystem::directory_iterator(version1())) {
        for (const fuzz::Target& target : fuzz::targets()) {
            EXPECT_NO_THROW(target.run(read_file(entry.path()))) << target.name << ' ' << entry.path();
        }
    }
}

} // namespace
} // namespace creator::testing
