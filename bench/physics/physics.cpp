// 2,000 tilted boxes fall into a pile, each an entity with a C# script that hears collisions.

#include "bare_jolt.hpp"
#include "harness/harness.hpp"

#include <creator/module.hpp>
#include <creator/physics.hpp>
#include <creator/scripting.hpp>
#include <creator/world.hpp>

#include <stdexcept>

namespace creator::bench {
namespace {

constexpr int pile_size = 2000;

/// Each pile has five storeys of 20 by 20.
std::vector<Transform> pile_boxes(int piles)
{
    std::vector<Transform> boxes;
    for (int pile = 0; pile < piles; ++pile) {
        Random random(1);
        const auto tilt = [&] { return random.range(-0.4F, 0.4F); };
        for (int i = 0; i < pile_size; ++i) {
            const Vec3 cell(i % 20, 1 + (i / 400), (i / 20) % 20);
            boxes.push_back({(cell * 1.6F) + Vec3(8, 0, -45 * ((pile + 1) / 2) * (pile % 2 == 0 ? 1 : -1)),
                             look_rotation({tilt(), tilt(), 1}, {tilt(), 1, 0})});
        }
    }
    return boxes;
}

struct Pile {
    explicit Pile(std::span<const Transform> places) : world({.fixed_step = pile_step})
    {
        const Modules modules{physics_module()};
        install_modules(world, modules);
        scripts = &ScriptHost::attach(world, {.assembly = PHYSICS_SCRIPTS}, modules);
        const EntityRef floor = world.create();
        world.set_local_position(floor, {0, -pile_floor.y, 0});
        world.add<BoxCollider>(floor)->edit().half_extents = pile_floor;
        for (const Transform& place : places) {
            const EntityRef box = boxes.emplace_back(world.create());
            world.set_local_transform(box, place);
            world.add<RigidBody>(box);
            world.add<BoxCollider>(box)->edit().half_extents = Vec3(0.5F);
            crates.push_back(add_script(box, "Crate"));
        }
    }

    ComponentRef add_script(EntityRef entity, std::string_view name)
    {
        ComponentType* type = world.find_type(name, TypeKind::Script);
        if (type == nullptr) {
            throw std::runtime_error("the scripts did not load");
        }
        return world.add_component(entity, *type);
    }

    /// With no time left over, a frame shows the step before its last.
    [[nodiscard]] double sum_of_shown_heights() const
    {
        double sum = 0;
        for (const EntityRef box : boxes) {
            sum += world.world_position(box).y;
        }
        return sum;
    }

    World world;
    const ScriptHost* scripts = nullptr;
    std::vector<EntityRef> boxes;
    std::vector<ComponentRef> crates;
};

/// The mean times of two kinds of step, taken in turns. Steps of a fall differ too much to take the least.
std::pair<double, double> mean_step_times(int steps, const std::function<void()>& first,
                                          const std::function<void()>& second)
{
    constexpr int burst = 10;
    const auto time = [](const std::function<void()>& step) {
        const double start = thread_nanoseconds();
        for (int i = 0; i < burst; ++i) {
            step();
        }
        return thread_nanoseconds() - start;
    };
    std::pair<double, double> sums;
    for (int done = 0; done < steps; done += burst) {
        sums.first += time(first);
        sums.second += time(second);
    }
    return {sums.first / steps, sums.second / steps};
}

Figures measure_physics_step()
{
    const std::vector<Transform> places = pile_boxes(1);
    Pile pile(places);
    BareJolt bare(places);
    // Building the bodies and starting the scripts is not part of a step.
    pile.world.step(0);
    const auto [ours, baseline] = mean_step_times(300, [&] { pile.world.step(pile_step); }, [&] { bare.step(); });
    pile.world.step(pile_step);
    require_same(pile.sum_of_shown_heights(), bare.sum_of_heights(), 1e-6);
    double heard = 0;
    for (const ComponentRef crate : pile.crates) {
        heard += std::get<std::int32_t>(pile.world.get_field(crate, "hits"));
    }
    return {{"ours", ours},
            {"baseline", baseline},
            {"enters_heard", heard},
            {"managed_bytes", static_cast<double>(pile.scripts->last_frame().managed_bytes)}};
}

Figures measure_raycasts()
{
    const std::vector<Transform> places = pile_boxes(1);
    Pile pile(places);
    BareJolt bare(places);
    mean_step_times(60, [&] { pile.world.step(pile_step); }, [&] { bare.step(); });
    const ComponentRef shooter = pile.add_script(pile.world.create(), "Shooter");
    double checksum = 0;
    Figures figures =
        race({{"ours", [&] { pile.world.step(0); }}, {"baseline", [&] { checksum = bare.cast_rays(); }}}, 20);
    require_same(std::get<double>(pile.world.get_field(shooter, "checksum")), checksum, 1e-4);
    figures.emplace_back("managed_bytes", static_cast<double>(pile.scripts->last_frame().managed_bytes));
    return figures;
}

/// Ten piles against ten times one. Memory counts a whole box: entity, components, script, body and contacts.
Figures measure_physics_growth()
{
    constexpr int piles = 10;
    Pile one(pile_boxes(1));
    one.world.step(pile_step);
    const std::size_t before = resident_bytes();
    Pile ten(pile_boxes(piles));
    ten.world.step(pile_step);
    const auto bytes_a_box = [&] { return static_cast<double>(resident_bytes() - before) / (piles * pile_size); };
    const double in_the_air = bytes_a_box();
    const auto [large, small] =
        mean_step_times(90, [&] { ten.world.step(pile_step); }, [&] { one.world.step(pile_step); });
    return {{"ours", large},
            {"baseline", piles * small},
            {"bytes_a_body", in_the_air},
            {"bytes_a_body_in_a_pile", bytes_a_box()}};
}

const Workload physics_step("physics_step", 1.2, measure_physics_step);
const Workload raycasts("raycasts", 1.3, measure_raycasts);
const Workload physics_growth("physics_growth", 0, measure_physics_growth);

} // namespace
} // namespace creator::bench
