#include "rigs.hpp"
#include "stage.hpp"

#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t allocations_made = 0;

} // namespace

// Sanitizers bring their own allocator.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define CREATOR_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define CREATOR_SANITIZED
#endif
#endif

#ifndef CREATOR_SANITIZED
void* operator new(std::size_t size)
{
    ++allocations_made;
    void* memory = std::malloc(size + 1);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void* operator new(std::size_t size, std::align_val_t alignment)
{
    ++allocations_made;
    const auto unit = static_cast<std::size_t>(alignment);
    void* memory = std::aligned_alloc(unit, ((size / unit) + 1) * unit);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void operator delete(void* memory) noexcept
{
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept
{
    std::free(memory);
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept
{
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept
{
    std::free(memory);
}
#endif

namespace creator::testing {
namespace {

TEST(Allocation, AFrameThatCreatesNothingAllocatesNothing)
{
    Random random(2);
    AnimatorSetup setup =
        machine({layer_of({{"A", {0}, {on("Go", "B", 0.5F)}}, {"B", {1}, {on("Go", "A", 0.5F)}, "Quiet"}})},
                {trigger("Go")}, {{.events = {{"Unheard", 0.5F}}}});
    setup.model = random_rig(random, 12, 2);
    setup.root_motion = RootMotionMode::Apply;
    Stage stage(setup);
    register_state_behaviour<StateBehaviour>(stage.world, "Quiet");
    stage.world.create("joint5", stage.entity);
    const auto play_frame = [&](bool interrupt) {
        if (interrupt) {
            stage.animator->set_trigger("Go");
        }
        stage.animator->set_float("Misspelt", 1);
        stage.step(0.1);
        EXPECT_EQ(stage.animator->skinning_matrices().size(), 12U);
    };
    play_frame(false);
    play_frame(false);
    if (allocations_made == 0) {
        GTEST_SKIP() << "allocations are not counted under a sanitizer";
    }
    const std::size_t before = allocations_made;
    for (int frame = 0; frame < 50; ++frame) {
        play_frame(frame % 3 == 0);
    }
    EXPECT_EQ(allocations_made, before);
}

} // namespace
} // namespace creator::testing
