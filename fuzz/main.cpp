#include "fuzz/snapshot_target.hpp"
#include "fuzz/targets.hpp"

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

const creator::fuzz::Target* chosen = nullptr;

} // namespace

/// libFuzzer leaves arguments with two dashes to the program.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments)
{
    std::string names;
    for (const auto family :
         {creator::fuzz::targets(), creator::fuzz::model_targets(), creator::fuzz::snapshot_targets()}) {
        for (const creator::fuzz::Target& target : family) {
            names.append(" ").append(target.name);
            for (int i = 1; i < *count; ++i) {
                chosen = (*arguments)[i] == "--reader=" + std::string(target.name) ? &target : chosen;
            }
        }
    }
    if (chosen == nullptr) {
        std::fprintf(stderr, "give --reader=NAME, with one of:%s\n", names.c_str());
        std::exit(2);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size)
{
    chosen->run({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
