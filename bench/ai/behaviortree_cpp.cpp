// The guard tree in BehaviorTree.CPP, with leaves that use its blackboard by key, as ours do.

#include "ai/busy_guard.hpp"

#ifdef BENCH_BEHAVIORTREE_CPP

#include <behaviortree_cpp/bt_factory.h>

namespace creator::bench {
namespace {

class PeerBusyAction final : public BT::StatefulActionNode {
public:
    PeerBusyAction(const std::string& name, const BT::NodeConfig& config, BusyAction action)
        : StatefulActionNode(name, config), action_(action)
    {
    }

    static BT::PortsList providedPorts() { return {}; }

private:
    BT::NodeStatus onStart() override
    {
        ticks_ = 0;
        return onRunning();
    }
    BT::NodeStatus onRunning() override
    {
        add(action_.number);
        return ++ticks_ < action_.ticks ? BT::NodeStatus::RUNNING : BT::NodeStatus::SUCCESS;
    }
    void onHalted() override { add(abort_mark); }
    void add(float number)
    {
        static const std::string key = "action";
        BT::Blackboard& board = *config().blackboard;
        board.set(key, board.get<float>(key) + number);
    }

    BusyAction action_;
    int ticks_ = 0;
};

class PeerGuards final : public GuardCrowd {
public:
    explicit PeerGuards(const char* tree)
    {
        add_condition("IsDead", "health", [](float health) { return health <= 0; });
        add_condition("IsHurt", "health", [](float health) { return health < 30; });
        add_condition("CanSee", "distance", [](float distance) { return distance < 20; });
        add_condition("InRange", "distance", [](float distance) { return distance < 2; });
        float action = Die;
        for (const char* name : {"Die", "Flee", "Attack", "Chase", "Wait", "Patrol"}) {
            factory_.registerSimpleAction(name, [value = action++, key = std::string("action")](BT::TreeNode& node) {
                board_of(node).set(key, value);
                return BT::NodeStatus::SUCCESS;
            });
        }
        for (const BusyAction& busy : busy_actions) {
            factory_.registerNodeType<PeerBusyAction>(busy.name, busy);
        }
        factory_.registerBehaviorTreeFromText(tree);
        trees_.reserve(guard_count);
        while (trees_.size() < guard_count) {
            trees_.push_back(factory_.createTree("Guard"));
            trees_.back().rootBlackboard()->set("action", 0.0F);
        }
    }

private:
    static BT::Blackboard& board_of(const BT::TreeNode& node) { return *node.config().blackboard; }

    template <class Holds>
    void add_condition(const char* name, std::string key, Holds holds)
    {
        factory_.registerSimpleCondition(name, [key = std::move(key), holds](BT::TreeNode& node) {
            return holds(board_of(node).get<float>(key)) ? BT::NodeStatus::SUCCESS : BT::NodeStatus::FAILURE;
        });
    }

    void tick() override
    {
        for (BT::Tree& tree : trees_) {
            tree.tickExactlyOnce();
        }
    }
    void set_inputs(std::uint32_t guard, GuardInputs inputs) override
    {
        trees_[guard].rootBlackboard()->set("health", inputs.health);
        trees_[guard].rootBlackboard()->set("distance", inputs.distance);
    }
    [[nodiscard]] float action(std::uint32_t guard) const override
    {
        return trees_[guard].subtrees.front()->blackboard->get<float>("action");
    }

    BT::BehaviorTreeFactory factory_;
    std::vector<BT::Tree> trees_;
};

} // namespace

Figures measure_behaviortree_cpp(const char* tree, int rounds, GuardCrowd& baseline)
{
    const std::size_t memory_before = resident_bytes();
    const double start = thread_nanoseconds();
    PeerGuards peer(tree);
    const double creation = thread_nanoseconds() - start;
    const auto memory = static_cast<double>(resident_bytes() - memory_before);
    const Figures times = race({peer.enter("behaviortree_cpp"), baseline.enter("baseline")}, rounds, guard_count);
    require_same(peer.checksum(), baseline.checksum());
    return {times[0],
            {"behaviortree_cpp_to_create", creation / guard_count},
            {"behaviortree_cpp_bytes", memory / guard_count}};
}

} // namespace creator::bench

#else

creator::bench::Figures creator::bench::measure_behaviortree_cpp(const char* /*tree*/, int /*rounds*/,
                                                                 GuardCrowd& /*baseline*/)
{
    return {};
}

#endif
