#include "fuzz/saved_game.hpp"

#include <creator/animation_assets.hpp>
#include <creator/animator.hpp>
#include <creator/overlay.hpp>
#include <creator/register_node.hpp>
#include <creator/trees.hpp>
#include <creator/visuals.hpp>

namespace creator::fuzz {

namespace {

struct Shout {
    static constexpr Name event_name = "Shout";

    std::uint32_t loudness = 0;
};

struct Wander {
    std::uint32_t ticks_left = 0;

    void on_start(NodeContext& context) { ticks_left = context.world().random().below(6); }
    NodeStatus tick(NodeContext& context)
    {
        const Blackboard& board = context.blackboard();
        board.set_float("Stamina", (board.has("Stamina") ? board.get_float("Stamina") : 1) - (4 * context.dt()));
        return ticks_left-- == 0 ? NodeStatus::Success : NodeStatus::Running;
    }
};

struct Say {
    std::string words;
    std::uint64_t times = 0;

    NodeStatus tick(NodeContext& context)
    {
        context.world().print(std::to_string(context.entity().index) + " says " + words + ' ' +
                              std::to_string(++times));
        return NodeStatus::Success;
    }
    void visit_state(StateVisitor& visitor) { visitor.value("times", times); }
};

struct Swinging : StateBehaviour {
    std::uint32_t updates = 0;

    void enter() override { world().print(std::to_string(entity().index) + " swings"); }
    void update(float /*dt*/) override { ++updates; }
    void exit() override { world().print("a swing ends after " + std::to_string(updates)); }
    void visit_state(StateVisitor& visitor) override { visitor.value("updates", updates); }
};

class Director : public Behaviour {
public:
    std::vector<EntityRef> crowd;

    void awake() override
    {
        if (world().find("Director") != entity()) {
            world().destroy(entity());
        }
        world().dont_destroy_on_load(entity());
    }
    void update(float /*dt*/) override { act(); }
    void late_update(float /*dt*/) override { act(); }

    void act()
    {
        World& own = world();
        Random& random = own.random();
        const Cast& cast = own.resource<Cast>();
        const auto pick = [&](const auto& items) {
            return items[random.below(static_cast<std::uint32_t>(items.size()))];
        };
        std::erase_if(crowd, [&](EntityRef each) { return !own.is_alive(each); });
        if (crowd.size() < 3 + random.below(8)) {
            const auto prefab = own.load_prefab(pick(cast.prefabs));
            const Vec3 place{random.range(-4, 4), 1, random.range(-4, 4)};
            crowd.push_back(own.instantiate(prefab, {.position = place, .wake = random.below(2) == 0}));
            return;
        }
        const EntityRef one = pick(crowd);
        const std::uint32_t choice = random.below(40);
        if (choice == 0 && random.below(4) == 0) {
            own.request_scene(pick(cast.scenes));
        } else if (choice < 20) {
            change_entity(one, pick(crowd), choice);
        } else if (choice < 30) {
            change_tree(Trees(own).find(one), choice - 20);
        } else if (auto* animator = own.get<Animator>(one)) {
            change_animator(*animator, choice - 30);
        }
    }

private:
    void change_entity(EntityRef one, EntityRef other, std::uint32_t choice) const
    {
        World& own = world();
        Random& random = own.random();
        Pack* pack = own.get<Pack>(one);
        if (choice < 3) {
            own.destroy(one);
        } else if (choice < 5) {
            own.set_enabled(one, random.below(3) != 0);
        } else if (choice == 5 && one != other && !own.parent(other)) {
            own.set_parent(one, other);
        } else if (choice == 6) {
            own.set_name(one, random.below(2) == 0 ? "Post" : "Named " + std::to_string(random.below(3)));
            own.print("the oldest post is " + std::to_string(own.find("Post").index));
        } else if (choice == 7) {
            own.dont_destroy_on_load(one);
        } else if (choice == 8) {
            own.add<Walker>(own.create("Follower", one));
        } else if (choice == 9) {
            own.set_time_scale(random.range(0.5F, 2));
        } else if (choice == 10) {
            own.set_enabled(own.first_component(one), random.below(3) != 0);
        } else if (choice < 13) {
            own.post(one, Shout{random.below(100)});
        } else if (choice == 13) {
            own.post(one, MethodCall{"Step"});
        } else if (choice == 14) {
            Overlay::of(own).text("hello", {});
        } else if (pack != nullptr) {
            pack->owner = other;
            pack->element = static_cast<Element>(random.below(3));
            pack->items.resize(random.below(4), {"coin", static_cast<std::int32_t>(random.below(9))});
            pack->marks[std::to_string(random.below(3))] += 0.5;
        }
    }

    void change_tree(const TreeAgent& tree, std::uint32_t choice) const
    {
        Random& random = world().random();
        if (choice == 0) {
            tree.restart();
        } else if (choice == 1) {
            tree.set_tick_interval(1 + random.below(3));
        } else if (choice == 2) {
            tree.set_batched(!tree.is_batched());
        } else if (choice < 5) {
            tree.blackboard().set_string("Mood", "mood " + std::to_string(random.below(5)));
        } else if (choice < 8) {
            // A key that is made as a number has no room for a vector.
            const std::string key = "made up " + std::to_string(random.below(4));
            tree.blackboard().set(key, choice == 5 ? Value(3) : choice == 6 ? Value(Vec3(1, 2, 3)) : Value());
        } else if (tree.blackboard().has("Home")) {
            world().print("home is " + std::to_string(tree.blackboard().get_entity("Home").index));
        }
    }

    void change_animator(Animator& animator, std::uint32_t choice) const
    {
        Random& random = world().random();
        if (choice < 4) {
            animator.cross_fade(choice == 0 ? "Back" : choice == 1 ? "Swing" : "Move", random.range(0, 0.4F));
        } else if (choice == 4) {
            animator.stop_animation(0.1F);
        } else if (choice == 5) {
            animator.set_posed(random.below(3) != 0);
        } else if (choice == 6) {
            animator.set_layer_weight(0, random.range(0.5F, 1));
        } else if (choice == 7) {
            animator.set_speed(random.range(0.5F, 2));
        } else {
            animator.set_float("Pace", random.range(0, 2));
        }
    }
};

std::shared_ptr<const Model> make_figure()
{
    auto model = std::make_shared<Model>(Model{.joints = {{"Hips"}, {"Spine", 0}, {"Hand", 1}}});
    float reach = 0;
    for (const char* name : {"Walk", "Run", "Swing"}) {
        reach += 0.5F;
        model->clips.push_back({name,
                                0.5F,
                                {{"Hips", {{0, Vec3(0)}, {0.5F, Vec3(0, 0, reach)}}},
                                 {"Hand", {{0, Vec3(0)}, {0.5F, Vec3(reach, 1, 0)}}}}});
    }
    return model;
}

} // namespace

void Walker::say(const std::string& what) const
{
    world().print(std::to_string(entity().index) + '.' + std::to_string(entity().generation) + ' ' + what);
}

void Walker::awake()
{
    pack = world().get<Pack>(entity());
    say("wakes");
}

void Walker::on_restored()
{
    pack = world().get<Pack>(entity());
    ++restores;
}

void Walker::on_event(const Event& event)
{
    if (const auto* shout = event.as<Shout>()) {
        say("hears " + std::to_string(shout->loudness) + (pack != nullptr ? " with a pack" : ""));
    }
}

void Walker::fixed_update(float dt)
{
    world().set_local_position(entity(), world().local_transform(entity()).position + Vec3(pace * dt, 0, 0));
}

void Walker::late_update(float /*dt*/)
{
    auto* animator = world().get<Animator>(entity());
    trail.resize(trail.size() % 3);
    trail.emplace_back(animator != nullptr && animator->model() != nullptr && steps % 2 == 0
                           ? animator->bone_matrix("Hand")[3]
                           : Vec4(0));
}

std::unique_ptr<World> make_saved_game(const std::shared_ptr<Project>& project, WorldOptions options)
{
    auto world = std::make_unique<World>(std::move(options));
    attach_project(*world, project);
    static const std::shared_ptr<const Model> figure = make_figure();
    add_model(*world, "Figure", figure);
    register_visuals(*world);
    register_component<Pack>(*world, "Pack")
        .field("owner", &Pack::owner)
        .field("element", &Pack::element)
        .field("items", &Pack::items)
        .field("marks", &Pack::marks);
    register_script<Walker>(*world, "Walker")
        .field("pace", &Walker::pace)
        .field("steps", &Walker::steps)
        .method("Step", &Walker::step);
    register_script<Director>(*world, "Director").field("crowd", &Director::crowd);
    register_action<Wander>(*world, "Wander");
    register_action<Say>(*world, "Say").input("words", &Say::words);
    register_state_behaviour<Swinging>(*world, "Swinging");
    // What it does here is still marked, queued or requested when a snapshot is taken.
    world->add_system("Late director", Slot::AfterFrame, 0, [](World& own, float) {
        for_each<Director>(own, [](EntityRef, Director& director) { director.act(); });
    });
    return world;
}

void start_saved_game(World& world)
{
    world.request_scene(world.resource<Cast>().scenes.front());
}

} // namespace creator::fuzz
