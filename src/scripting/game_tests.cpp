#include <creator/game_tests.hpp>

#include "core/platform/folders.hpp"
#include "scripting/context.hpp"
#include "scripting/core_exports.hpp"

#include <creator/snapshot.hpp>

#include <fmt/format.h>

#include <chrono>
#include <thread>

namespace creator {
namespace {

/// As in managed/CreatorEngine/Hosting/TestRunner.cs.
enum class TestState : std::uint8_t { Over, WaitsForGame, WaitsForClock };

class TestPlayer {
public:
    TestPlayer(World& world, const GameTest& test, const GameTestOptions& options)
        : world_(&world), test_(&test), options_(&options), context_(scripting::Context::of(world))
    {
    }

    void play()
    {
        if (!start()) {
            return;
        }
        // Counted in frames, so that a paused game ends too, and here, since a load sets the world's count back.
        std::uint64_t frames = 0;
        for (TestState state = poll(); state != TestState::Over && world_->error_count() == 0; state = poll()) {
            if (options_->is_interrupted && options_->is_interrupted()) {
                fail("the test was interrupted", "");
            } else if (static_cast<double>(frames++) >= test_->seconds / options_->dt) {
                fail(fmt::format("the test did not end within {:g} seconds of game time", test_->seconds),
                     "see what it waits for, or allow more with [GameTest(Seconds = ...)]");
            } else {
                if (state == TestState::WaitsForClock) {
                    std::this_thread::sleep_for(std::chrono::duration<double>(options_->dt));
                }
                world_->step(options_->dt);
            }
        }
    }

private:
    /// The test begins once its scene, and then its own behaviour, have played a frame.
    bool start()
    {
        ComponentType* type = world_->find_type(test_->script, TypeKind::Script);
        if (type == nullptr || context_ == nullptr) {
            fail("the test's class was not loaded", "do not edit the scripts while tests run");
            return false;
        }
        if (!test_->scene.empty()) {
            if (!world_->request_scene(test_->scene)) {
                return false;
            }
            world_->step(options_->dt);
        }
        const EntityRef entity = world_->create(test_->name());
        world_->dont_destroy_on_load(entity);
        const ComponentRef script = world_->add_component(entity, *type);
        world_->step(options_->dt);
        if (world_->error_count() != 0) {
            return false;
        }
        if (!world_->is_alive(script)) {
            fail("the test's behaviour was destroyed before the test began", "keep it in Awake and Start");
            return false;
        }
        static_cast<void>(context_->ask(scripting::start_test_operation,
                                        Parts{{static_cast<std::int32_t>(script.index), test_->method}}));
        // This is between frames, so what the test has saved must not wait for the end of another.
        SaveSlots(*world_).finish();
        return true;
    }

    [[nodiscard]] TestState poll() const
    {
        const Value state = context_->ask(scripting::poll_test_operation);
        const auto* number = std::get_if<std::int32_t>(&state);
        return number != nullptr ? static_cast<TestState>(*number) : TestState::Over;
    }

    void fail(std::string cause, std::string remedy) const
    {
        world_->report({Severity::Error, test_->where, std::move(cause), std::move(remedy)});
    }

    World* world_;
    const GameTest* test_;
    const GameTestOptions* options_;
    scripting::Context* context_;
};

} // namespace

std::vector<GameTest> find_game_tests(World& world)
{
    scripting::Context* context = scripting::Context::of(world);
    const Value listed = context != nullptr ? context->ask(scripting::list_tests_operation) : Value();
    std::vector<GameTest> tests;
    for (const Value& test : parts_of(listed)) {
        const std::span<const Value> parts = parts_of(test);
        tests.push_back(
            {std::get<std::string>(parts[0]),
             std::get<std::string>(parts[1]),
             std::get<std::string>(parts[2]),
             std::get<double>(parts[3]),
             {std::get<std::string>(parts[4]), static_cast<std::uint32_t>(std::get<std::int32_t>(parts[5]))}});
    }
    return tests;
}

GameTestResult run_game_test(const GameTest& test, const GameTestOptions& options)
{
    const platform::TemporaryFolder saves;
    const std::unique_ptr<World> world = options.make_world(saves.path());
    TestPlayer(*world, test, options).play();
    world->end();
    return {world->error_count() == 0, world->time().frame};
}

} // namespace creator
