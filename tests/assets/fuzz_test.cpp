#include "documents.hpp"
#include "fuzz/targets.hpp"

namespace creator::testing {
namespace {

TEST(FuzzTargets, HoldOnEverySample)
{
    for (const std::filesystem::path& folder : {version1(), version2()}) {
        for (const auto& entry : std::filesystem::directory_iterator(folder)) {
            for (const fuzz::Target& target : fuzz::targets()) {
                EXPECT_NO_THROW(target.run(read_file(entry.path()))) << target.name << ' ' << entry.path();
            }
        }
    }
}

} // namespace
} // namespace creator::testing
