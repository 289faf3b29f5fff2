#pragma once

#include "ai/board.hpp"

#include <creator/trees.hpp>

#include <memory>
#include <span>
#include <vector>

namespace creator::ai {

class PlayedTrees;

/// What the executor asks of the script runtime.
enum class ScriptOperation : std::uint8_t {
    None,
    Tick,
    StartAndTick,
    ChildReturned,
    Abort,
    // For all script nodes of the agent:
    Create,
    Release,
    // For one node of each agent in `ScriptArguments::batch`:
    TickBatch,
    StartAndTickBatch,
    /// The scripts from `ScriptArguments::waypoint` on, and those of the agents after this one, as far as links lead.
    Follow,
};

/// An operation in the low byte and, above it, the node's number among the tree's script nodes. 0 is the end.
using ScriptRequest = std::uint32_t;

/// The agents that an executor plays, and how far it has come.
struct Crowd {
    Agent* records = nullptr;
    const Waypoint* waypoints = nullptr;
    std::uint64_t* ticks = nullptr;
    const std::uint32_t* ids = nullptr;
    std::uint32_t count = 0;
    /// That of the next agent.
    std::uint32_t position = 0;
    float dt = 0;
};

/// The rest of a request.
struct ScriptArguments {
    Agent* agent = nullptr;
    std::uint32_t instance = 0;
    float dt = 0;
    std::uint32_t child = 0;
    std::uint32_t status = 0;
    /// An instance whose turn comes soon, for prefetching.
    std::uint32_t upcoming = 0;
    detail::NodeBatch batch;
    /// `Follow` leaves here the waypoint that it could not take, and the one before it, having set `instance` and
    /// `dt`. The first is null if it stopped between two agents.
    const Waypoint* waypoint = nullptr;
    const Waypoint* passed = nullptr;
    Crowd crowd;
};

/// Plays a list of agents once. It keeps no stack, so it can return to a script runtime in the middle of a tree and
/// go on with the answer.
class Executor final : public NodeContext {
public:
    /// Ticks the store's agents, oldest first but for batched ones.
    Executor(AgentStore& store, PlayedTrees& played_trees, TreeCounters& counters, float dt);
    /// Aborts what these agents have running, and lets go of their scripts.
    Executor(AgentStore& store, PlayedTrees& played_trees, TreeCounters& counters,
             std::span<const std::uint32_t> stopping);

    /// Each runs until a script is needed.
    ScriptRequest start();
    /// `code` and `child` are those of a `Flow`. They are ignored after an operation that has no result.
    ScriptRequest resume(std::uint32_t code, std::uint32_t child);
    [[nodiscard]] ScriptArguments& arguments() { return arguments_; }

    // For the node being called

    [[nodiscard]] static Executor& of(NodeContext& context) { return static_cast<Executor&>(context); }
    [[nodiscard]] Agent& agent() const { return Board::agent_of(board_); }
    [[nodiscard]] const NodeDefinition& definition() const { return program_->definition(current_); }
    [[nodiscard]] std::span<const BoundPort> ports() const { return program_->ports_of(current_); }
    [[nodiscard]] Board board() const { return Board(agent(), program_->details[current_].scope); }
    [[nodiscard]] Cell port(std::size_t index) const { return board().read_port(ports()[index]); }
    /// Scratch space for `MemberPorts`.
    [[nodiscard]] std::vector<Cell>& port_values() { return port_values_; }
    /// Gives a warning about the node, once for all agents of its tree.
    void warn(std::string_view cause, std::string_view remedy) const { warn(cause, remedy, node().where); }
    void warn(std::string_view cause, std::string_view remedy, const SourceLocation& where) const;
    [[nodiscard]] bool has_warned() const { return agent().plan().warned.contains(current_); }
    /// Runs the script of its first port, as `evaluate` does.
    [[nodiscard]] std::optional<bool> run_code() const;
    /// Whether it is a `Program::is_lone_test` that failed last time.
    [[nodiscard]] bool was_left_failed() const;
    [[nodiscard]] bool was_child_skipped(std::uint32_t child) const;
    /// Reports the exception being handled, and makes the node fail from now on.
    void switch_off();

private:
    friend class creator::NodeContext;

    /// Agents of the ticking group that have had the same results so far.
    struct Part {
        enum Stage : std::uint8_t { Stepping, Called, Alone };

        /// A range of `LockstepGroup::ids`.
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        /// They stand in for the agents' own.
        NodeWord* words = nullptr;
        Step step;
        /// After `Called` they are split by result. `Alone`, each goes on from `step` by itself.
        Stage stage = Stepping;
    };

    /// The tick of one group.
    struct Batch {
        LockstepGroup* group = nullptr;
        std::size_t node_count = 0;
        /// A stack.
        std::array<Part, LockstepGroup::capacity> parts;
        std::uint32_t part_count = 0;
        std::array<NodeStatus, LockstepGroup::capacity> results{};
        /// That of the part which goes on alone.
        Abortion abortion;
    };

    ScriptRequest play(Step step);
    Step perform(Step step);
    [[nodiscard]] std::uint32_t leaf_ahead(std::uint32_t node) const;
    Step follow_leaf(std::uint32_t leaf, Flow flow);
    ScriptRequest request_leaf(std::uint32_t leaf);
    std::uint32_t lead_on(std::uint32_t node);
    std::uint32_t descend(std::uint32_t node);
    Step enter(std::uint32_t node);
    Step enter_native(std::uint32_t node);
    Step enter_script(std::uint32_t node);
    Step follow(std::uint32_t node, Flow flow);
    Step follow_condition(std::uint32_t node, Flow flow);
    Step follow_action(std::uint32_t node, Flow flow);
    Step follow_parent(std::uint32_t node, Flow flow);
    Step finish(std::uint32_t node, NodeStatus status);
    Step finish_traced(std::uint32_t node, NodeStatus status);
    Step conclude(Step step);
    Step hold(std::uint32_t child);
    Step report(Step step);
    Step tally(Step step);
    Step abort_below(std::uint32_t top, std::uint32_t spared, Step then);
    Step go_on_aborting();
    bool abort_node(std::uint32_t node);
    std::optional<Step> check_preconditions(std::uint32_t node);
    void run_postcondition(std::uint32_t node, NodeDetails::Condition condition);
    Step leave(Step step);
    [[nodiscard]] NodeStatus last_status(std::uint32_t node) const;
    bool begin_cleanup(std::uint32_t node);
    bool end_cleanup(std::uint32_t node);
    Step request(ScriptOperation operation, std::uint32_t node);
    /// Makes a node the current one, and gives its object.
    void* select(std::uint32_t node)
    {
        const ProgramNode& selected = nodes_[node];
        current_ = node;
        Board::set_keys(board_, selected.keys);
        return selected.object != 0 ? reinterpret_cast<std::byte*>(words_) + selected.object : selected.shared;
    }
    bool call_hook(bool (*hook)(void*, NodeContext&), void* object);
    void trace_entry(std::uint32_t node);

    Step next_agent();
    void prefetch_agents();
    void load_agent(Agent& agent, std::uint32_t id, float dt)
    {
        program_ = &*agent.plan().program;
        nodes_ = program_->nodes.data();
        words_ = agent.words();
        state_ = agent.state;
        board_ = Board::view(agent, agent.keys);
        dt_ = dt;
        arguments_.agent = &agent;
        arguments_.instance = id;
        arguments_.dt = dt;
    }
    [[nodiscard]] Crowd& crowd() { return arguments_.crowd; }
    std::optional<Step> prepare_agent(std::uint32_t id);
    std::optional<Step> wind_down(Agent& agent, std::uint32_t id);
    void count_if_skipped(const Agent& agent);
    bool is_due(Agent& agent, float& dt);
    void begin_trace(const Agent& agent);
    void end_trace(Step step);

    bool advance_to_leaf(Step& step);
    void take_words(Agent& agent, const NodeWord* words) const;

    static const Waypoint* follow_any(const Waypoint* at, NodeContext& context);
    bool find_rest(Agent& agent, std::uint32_t id);
    Step tick_resting_agents();
    Step begin_tick();
    Step go_on_at(const Waypoint* reached);
    Step go_on_after_scripts();
    void come_to_rest(Agent& agent, const Waypoint& rest);
    void explore(const Waypoint& from, NodeStatus result);
    [[nodiscard]] Waypoint describe_leaf(std::uint32_t leaf, bool returns) const;

    std::optional<Step> gather();
    Step finish_groups();
    std::optional<Step> begin_batch(LockstepGroup& group);
    std::optional<Step> go_on_with_batch();
    Part& push_part(std::uint32_t begin, std::uint32_t end, const NodeWord* words);
    bool call_part(std::uint32_t node, std::span<const std::uint32_t> ids);
    void split_part(std::span<std::uint32_t> ids);
    void finish_part(const Part& part, std::span<const std::uint32_t> ids);
    Step send_on_alone(Part& part);

    AgentStore& store_;
    PlayedTrees& played_trees_;
    TreeCounters& counters_;
    bool stopping_ = false;

    const Program* program_ = nullptr;
    const ProgramNode* nodes_ = nullptr;
    NodeWord* words_ = nullptr;
    /// The script being waited for was reached by a short way. If not, `request_` is what it was asked.
    bool took_short_way_ = false;
    ScriptRequest request_ = 0;
    ScriptArguments arguments_;
    std::shared_ptr<Tracer> tracer_;
    Abortion abortion_;
    std::vector<Cell> port_values_;
    std::uint32_t groups_done_ = 0;
    Batch batch_;
};

} // namespace creator::ai
