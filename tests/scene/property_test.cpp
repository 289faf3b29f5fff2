#include "scene_fixture.hpp"

#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <regex>

namespace creator::testing {
namespace {

/// Plays a list of numbers as changes to a world. Hooks draw from the same list, so changes nest inside them.
struct Chaos {
    World* world = nullptr;
    std::vector<std::uint16_t> numbers;
    std::vector<EntityRef> entities{EntityRef{}};
    /// By component: a letter for each hook that it got.
    std::vector<std::string> histories;
    std::vector<std::string> violations;

    std::uint16_t draw()
    {
        const std::uint16_t number = numbers.empty() ? 0 : numbers.back();
        numbers.resize(numbers.empty() ? 0 : numbers.size() - 1);
        return number;
    }
    EntityRef any() { return entities[draw() % entities.size()]; }
    std::string any_name() { return {static_cast<char>('a' + (draw() % 3))}; }
    void expect(bool holds, const char* rule)
    {
        if (!holds) {
            violations.emplace_back(rule);
        }
    }
    void change();
};

struct Meddler : Behaviour {
    std::size_t history = SIZE_MAX;

    void note(char hook)
    {
        auto& chaos = world().resource<Chaos>();
        if (history == SIZE_MAX) {
            history = chaos.histories.size();
            chaos.histories.emplace_back();
        }
        chaos.histories[history] += hook;
        if (hook == 'U' || hook == 'S') {
            chaos.expect(world().is_active(component()) && !world().is_marked(entity()), "only the active tick");
        }
        if (chaos.draw() % 4 == 1) {
            chaos.change();
        }
    }

    void awake() override { note('A'); }
    void on_added_to_scene() override { note('+'); }
    void on_enable() override { note('E'); }
    void start() override { note('S'); }
    void update(float) override { note('U'); }
    void on_disable() override { note('D'); }
    void on_removing_from_scene() override { note('-'); }
    void on_destroy() override { note('X'); }
};

void Chaos::change()
{
    const std::uint16_t kind = draw() % 12;
    const EntityRef subject = any();
    switch (kind) {
    case 0:
        return world->destroy(subject);
    case 1:
        return world->destroy(world->first_component(subject));
    case 2:
        return world->set_enabled(subject, draw() % 2 == 0);
    case 3:
        return world->set_enabled(world->first_component(subject), draw() % 2 == 0);
    case 4:
        return void(world->set_parent(subject, any()));
    case 5:
        return world->dont_destroy_on_load(subject);
    case 6:
        return draw() % 4 == 0 ? world->request_scene(std::shared_ptr<const Prefab>()) : void();
    case 7:
        return world->set_name(subject, any_name());
    case 8:
        return void(world->add<Meddler>(subject));
    default:
        if (const EntityRef entity = world->create(any_name(), subject)) {
            expect(std::ranges::find(entities, entity) == entities.end(), "no handle is issued twice");
            entities.push_back(entity);
            world->add<Meddler>(entity);
        }
    }
}

/// Checks what must hold between frames. `dead` gathers the entities seen dead.
void check_structure(Chaos& chaos, std::vector<EntityRef>& dead)
{
    const World& world = *chaos.world;
    std::size_t alive = 0;
    std::map<std::string, EntityRef> oldest;
    for (const EntityRef entity : dead) {
        chaos.expect(!world.is_alive(entity), "the dead stay dead");
    }
    dead.clear();
    for (const EntityRef entity : chaos.entities) {
        if (!world.is_alive(entity)) {
            dead.push_back(entity);
            continue;
        }
        ++alive;
        oldest.try_emplace(std::string(world.name(entity)), entity);
        const EntityRef parent = world.parent(entity);
        chaos.expect(!world.is_marked(entity), "nothing marked outlives its frame");
        chaos.expect(world.resolve(world.handle(entity)) == entity, "both handles agree");
        chaos.expect(std::ranges::count(world.children(parent), entity) == 1, "a child is listed by its parent");
        chaos.expect(world.is_active(entity) == (world.is_enabled(entity) && (!parent || world.is_active(parent))),
                     "activity follows the ancestors");
    }
    chaos.expect(alive == world.entity_count(), "the count is right");
    for (const char* name : {"a", "b", "c"}) {
        chaos.expect(world.find(name) == oldest[name], "find gives the oldest");
    }
}

std::string only(std::string history, std::string_view hooks)
{
    std::erase_if(history, [&](char hook) { return hooks.find(hook) == std::string_view::npos; });
    return history;
}

void check_history(Chaos& chaos, const std::string& history)
{
    static const std::regex life("A[^AX]*X");
    static const std::regex scenes(R"((\+-)*)");
    static const std::regex activity("(E[SU]*D)*");
    static const std::regex ticks("(SU*)?");
    if (!std::regex_match(history, life) || !std::regex_match(only(history, "+-"), scenes) ||
        !std::regex_match(only(history, "ESUD"), activity) || !std::regex_match(only(history, "SU"), ticks)) {
        chaos.violations.push_back("a component got " + history);
    }
}

void play_chaos(std::vector<std::uint16_t> numbers)
{
    World world({.log = std::make_shared<RecordingLog>()});
    register_script<Meddler>(world, "Meddler");
    auto& chaos = world.resource<Chaos>();
    chaos.world = &world;
    chaos.numbers = std::move(numbers);
    std::vector<EntityRef> dead;
    while (chaos.numbers.size() > 40) {
        for (int i = 0; i < 6; ++i) {
            chaos.change();
        }
        world.step(0.01);
        check_structure(chaos, dead);
    }
    world.end();
    for (const std::string& history : chaos.histories) {
        check_history(chaos, history);
    }
    RC_ASSERT(chaos.violations == Lines{});
    RC_ASSERT(world.error_count() == 0U);
    RC_ASSERT(world.entity_count() == 0U);
}

TEST(SceneProperties, HandlesAndHookOrderHoldUnderRandomChangesInsideHooks)
{
    rc::detail::TestParams seeded;
    seeded.seed = 20260101;
    seeded.maxSuccess = 300;
    rc::detail::TestListenerAdapter quiet;
    const auto result = rc::detail::checkTestable(
        [] {
            const auto number = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint16_t>());
            play_chaos(*rc::gen::scale(15, rc::gen::container<std::vector<std::uint16_t>>(number)));
        },
        rc::detail::TestMetadata(), seeded, quiet);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str().substr(0, 4000);
}

} // namespace
} // namespace creator::testing
