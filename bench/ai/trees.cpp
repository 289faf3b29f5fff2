// 10,000 agents tick the guard tree, with C++, C# or scripted leaves. A whole frame of the world is timed, in ns an
// agent.

#include "ai/busy_guard.hpp"
#include "scene/churn.hpp"

#include <creator/register_node.hpp>
#include <creator/tree_files.hpp>
#include <creator/trees.hpp>

#ifdef BENCH_NODES
#include <creator/scripting.hpp>
#endif

#include <algorithm>
#include <iterator>
#include <stdexcept>

namespace creator::bench {
namespace {

constexpr Name health_key = "health";
constexpr Name distance_key = "distance";
constexpr Name action_key = "action";
constexpr double most_bytes_an_agent = 128;

template <GuardAction action>
struct GuardActionNode {
    static NodeStatus tick(NodeContext& context)
    {
        context.blackboard().set_float(action_key, action);
        return NodeStatus::Success;
    }
};

template <std::size_t index>
struct BusyActionNode {
    int ticks = 0;

    void on_start(NodeContext& /*context*/) { ticks = 0; }
    NodeStatus tick(NodeContext& context)
    {
        add(context, busy_actions[index].number);
        return ++ticks < busy_actions[index].ticks ? NodeStatus::Running : NodeStatus::Success;
    }
    static void on_abort(NodeContext& context) { add(context, abort_mark); }
    static void add(NodeContext& context, float number)
    {
        context.blackboard().set_float(action_key, context.blackboard().get_float(action_key) + number);
    }
};

void register_guard_leaves(World& world)
{
    register_condition(world, "IsDead",
                       [](NodeContext& context) { return context.blackboard().get_float(health_key) <= 0; });
    register_condition(world, "IsHurt",
                       [](NodeContext& context) { return context.blackboard().get_float(health_key) < 30; });
    register_condition(world, "CanSee",
                       [](NodeContext& context) { return context.blackboard().get_float(distance_key) < 20; });
    register_condition(world, "InRange",
                       [](NodeContext& context) { return context.blackboard().get_float(distance_key) < 2; });
    register_action<GuardActionNode<Die>>(world, "Die");
    register_action<GuardActionNode<Flee>>(world, "Flee");
    register_action<GuardActionNode<Attack>>(world, "Attack");
    register_action<GuardActionNode<Chase>>(world, "Chase");
    register_action<GuardActionNode<Wait>>(world, "Wait");
    register_action<GuardActionNode<Patrol>>(world, "Patrol");
    [&]<std::size_t... index>(std::index_sequence<index...>) {
        (register_action<BusyActionNode<index>>(world, busy_actions[index].name), ...);
    }(std::make_index_sequence<busy_actions.size()>());
}

struct GuardOptions {
    bool churned = false;
    bool batched = false;
    const char* tree = guard_tree;
};

class TreeGuards final : public GuardCrowd {
public:
    TreeGuards(World& world, GuardOptions options) : world_(world), trees_(world), agents_(guard_count)
    {
        Diagnostics diagnostics;
        const auto tree =
            std::make_shared<TreeDescription>(read_xml_tree({"guard.xml", options.tree, {}}, nullptr, diagnostics));
        const auto board = std::make_shared<BlackboardDescription>();
        for (const Name& key : {health_key, distance_key, action_key}) {
            board->entries.push_back({std::string(key.text), ValueType::Float, 0.0F, {}});
        }
        const auto spawn = [&](std::size_t place) {
            const EntityRef entity = world.create();
            agents_[place] = trees_.add(entity, tree, board);
            agents_[place].set_batched(options.batched);
            return entity;
        };
        std::vector<EntityRef> entities;
        entities.reserve(guard_count);
        const double start = thread_nanoseconds();
        for (std::size_t place = 0; place < guard_count; ++place) {
            entities.push_back(spawn(place));
        }
        creation_ = (thread_nanoseconds() - start) / guard_count;
        if (options.churned) {
            churn(world, entities, 0, spawn);
        }
        if (trees_.counters().alive != guard_count) {
            throw std::runtime_error("the guards' trees were not built");
        }
    }

    [[nodiscard]] double nanoseconds_to_create() const { return creation_; }

private:
    void tick() override { world_.step(1.0 / 60); }
    void set_inputs(std::uint32_t guard, GuardInputs inputs) override
    {
        const Blackboard board = agents_[guard].blackboard();
        board.set_float(health_key, inputs.health);
        board.set_float(distance_key, inputs.distance);
    }
    [[nodiscard]] float action(std::uint32_t guard) const override
    {
        return agents_[guard].blackboard().get_float(action_key);
    }

    World& world_;
    Trees trees_;
    std::vector<TreeAgent> agents_;
    double creation_ = 0;
};

std::unique_ptr<GuardCrowd> make_plain_guards(const char* tree)
{
    if (tree == busy_guard_tree) {
        return std::make_unique<PlainBusyGuards>();
    }
    return std::make_unique<PlainGuards<true>>();
}

Figures race_guards(World& world, GuardOptions options, int rounds)
{
    TreeGuards ours(world, options);
    const std::unique_ptr<GuardCrowd> plain = make_plain_guards(options.tree);
    PlainGuards<false> vectorised;
    std::vector<Contender> contenders{ours.enter("ours"), plain->enter("baseline")};
    const bool can_vectorise = options.tree != busy_guard_tree;
    if (can_vectorise) {
        contenders.push_back(vectorised.enter("vectorised"));
    }
    Figures figures = race(contenders, rounds, guard_count);
    require_same(ours.checksum(), plain->checksum());
    if (can_vectorise) {
        require_same(ours.checksum(), vectorised.checksum());
    }
    figures.emplace_back("to_create_with_entity", ours.nanoseconds_to_create());
    return figures;
}

Figures measure_cpp_trees(GuardOptions options)
{
    World world;
    register_guard_leaves(world);
    constexpr int rounds = 500;
    Figures figures = race_guards(world, options, rounds);
    figures.emplace_back("bytes", static_cast<double>(Trees(world).counters().bytes) / guard_count);
    figures.emplace_back("bytes_target", most_bytes_an_agent);
    if (!options.churned && !options.batched) {
        std::ranges::move(measure_behaviortree_cpp(options.tree, rounds, *make_plain_guards(options.tree)),
                          std::back_inserter(figures));
    }
    return figures;
}

const Workload cpp_trees_fresh("tree_cpp", 4, [] { return measure_cpp_trees({}); });
const Workload cpp_trees_churned("tree_cpp_churned", 4, [] { return measure_cpp_trees({.churned = true}); });
const Workload cpp_trees_batched("tree_cpp_batched", 4, [] { return measure_cpp_trees({.batched = true}); });
const Workload busy_cpp_trees("tree_cpp_running", 0, [] { return measure_cpp_trees({.tree = busy_guard_tree}); });
const Workload scripted_trees("tree_scripted", 0, [] { return measure_cpp_trees({.tree = scripted_guard_tree}); });
const Workload scripted_trees_batched("tree_scripted_batched", 0,
                                      [] { return measure_cpp_trees({.batched = true, .tree = scripted_guard_tree}); });

#ifdef BENCH_NODES
Figures measure_script_trees(GuardOptions options)
{
    World world;
    const ScriptHost& scripts = ScriptHost::attach(world, {.assembly = BENCH_NODES});
    Figures figures = race_guards(world, options, 1000);
    figures.emplace_back("managed_entries", static_cast<double>(scripts.last_frame().managed_entries));
    figures.emplace_back("managed_bytes", static_cast<double>(scripts.last_frame().managed_bytes));
    return figures;
}

const Workload script_trees_fresh("tree_cs", 7, [] { return measure_script_trees({}); });
const Workload script_trees_churned("tree_cs_churned", 7, [] { return measure_script_trees({.churned = true}); });
const Workload busy_script_trees("tree_cs_running", 0, [] { return measure_script_trees({.tree = busy_guard_tree}); });
const Workload script_trees_batched("tree_cs_batched", 7, [] { return measure_script_trees({.batched = true}); });
#endif

} // namespace
} // namespace creator::bench
