#pragma once

#include "ai/block_pool.hpp"
#include "ai/lockstep_groups.hpp"
#include "ai/program.hpp"
#include "ai/waypoints.hpp"

#include <creator/detail/stable_array.hpp>

#include <exception>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <unordered_map>
#include <vector>

namespace creator::ai {

class AgentStore;
class Tracer;
struct PlayedTree;

/// A tree and a blackboard, compiled together for one world.
struct Plan {
    AgentStore* store = nullptr;
    PlayedTree* played = nullptr;
    /// Unique in its world.
    std::uint32_t serial = 0;
    std::shared_ptr<const TreeDescription> tree;
    std::shared_ptr<const BlackboardDescription> blackboard;
    BoardLayout layout;
    /// Empty if the tree could not be built.
    std::optional<Program> program;
    /// Its scripts no longer fit it. Its agents keep their state, and wait for them.
    bool suspended = false;
    std::size_t agents = 0;
    /// The nodes, and the hashes of the keys, that have had their warning.
    std::set<std::uint64_t> warned;
};

/// One BehaviorTreeComponent. Scripts read the members up to `component` directly.
struct Agent {
    /// Reasons to leave the usual path of a tick.
    enum Flag : std::uint8_t {
        Released = 1,
        /// It has no tree to play.
        Idle = 2,
        /// What runs must be aborted, and the state made anew from its played tree's latest plan.
        Renew = 4,
        /// Its state is new: nothing has ticked, and its scripts have not been made.
        Fresh = 8,
        Paced = 16,
        Traced = 32,
        Batched = 64,
    };
    static constexpr std::uint8_t never_ticked = 0xff;

    detail::BoardCells cells;
    /// The plan's tables, by scope.
    const detail::KeyTable* keys = nullptr;
    ComponentRef component;
    std::byte* state = nullptr;
    std::uint8_t flags = 0;
    std::uint8_t status = never_ticked;
    bool has_scripts = false;
    bool has_spare_cells = false;
    /// If it is batched: the group that has its node words, or 0 while that is not known.
    std::uint8_t group = 0;
    /// It plays what its prefab's record names.
    bool follows_record = false;
    /// The number of the waypoint that has its node words and its status, or 0 while that is not known.
    std::uint16_t rest = 0;

    [[nodiscard]] Plan& plan() const { return *keys->plan; }
    [[nodiscard]] NodeWord* words() const { return reinterpret_cast<NodeWord*>(state); }
    [[nodiscard]] bool is_running() const { return state != nullptr && (words()[0] & running_flag) != 0; }
    [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
    void set(Flag flag, bool value) { flags = value ? flags | flag : flags & ~flag; }
    void set_batched(bool batched)
    {
        set(Batched, batched);
        note_new_words();
    }
    /// Call when its node words or its status may change by other means than its group or its waypoints.
    void note_new_words() { rest = group = 0; }
};

/// Reports what a C++ node threw.
void report_node_fault(const Agent& agent, std::uint32_t node, const std::exception_ptr& fault);

inline constexpr std::uint32_t longest_interval = 65'535;

/// For an agent that does not tick in every frame.
struct Pacing {
    float waited = 0;
    std::uint16_t interval = 1;
    std::uint16_t countdown = 0;
};

/// A value that has no slot, or does not fit its slot.
struct SpareCell {
    std::uint32_t scope = 0;
    std::string name;
    Cell cell;
};

/// The memory of a world's agents. Records and node states never move.
class AgentStore {
public:
    explicit AgentStore(World& world);
    ~AgentStore();
    AgentStore(const AgentStore&) = delete;
    AgentStore& operator=(const AgentStore&) = delete;

    std::uint32_t add(ComponentRef component, Plan& plan);
    void release(std::uint32_t id);
    /// Moves an agent to a plan. Values are kept by name. With `keep_state`, the plans must have the same state.
    void move_to(Agent& agent, Plan& plan, bool keep_state);
    /// Gives an agent the cells that its layout has gained.
    void grow_cells(Agent& agent);
    /// Frees what is no longer used. Nothing may be ticking.
    void tidy();

    void set_interval(Agent& agent, std::uint32_t frames);
    /// For a restore, with `visit_schedule` for what decides the turns of later agents.
    void set_pacing(Agent& agent, Pacing turn);
    void visit_schedule(StateVisitor& visitor);
    [[nodiscard]] Pacing& pacing(const Agent& agent) { return pacing_[id_of(agent)]; }
    [[nodiscard]] std::uint32_t interval(const Agent& agent) const;
    /// Looks up the group of an agent that has a tree. False if there is no room for it.
    bool join_group(std::uint32_t id);
    [[nodiscard]] LockstepGroups& groups() { return groups_; }
    [[nodiscard]] Waypoints& waypoints() { return waypoints_; }
    /// A stack of those that wait for a node to clean up. It is empty between ticks.
    [[nodiscard]] std::vector<Abortion>& waiting_abortions() { return waiting_abortions_; }
    void set_trace_length(Agent& agent, std::size_t frames);
    /// The agent must be traced.
    [[nodiscard]] const std::shared_ptr<Tracer>& tracer(const Agent& agent) const { return tracers_.at(id_of(agent)); }
    [[nodiscard]] std::map<std::uint64_t, SpareCell>& spare_cells(Agent& agent);

    [[nodiscard]] Agent& operator[](std::uint32_t id) const { return agents_[id]; }
    [[nodiscard]] std::uint32_t id_of(const Agent& agent) const
    {
        return static_cast<std::uint32_t>(&agent - agents_.data());
    }
    /// Oldest first, with some that were released. It stays in place while agents are added.
    [[nodiscard]] std::span<const std::uint32_t> order() const { return {order_.data(), order_size_}; }
    [[nodiscard]] World& world() const { return world_; }
    [[nodiscard]] StringPool& strings() { return strings_; }
    [[nodiscard]] std::size_t bytes() const;

private:
    void reclaim_ids();
    void start_board(Agent& agent, Plan& plan);
    void start_state(Agent& agent);
    void end_board(Agent& agent);
    void end_state(Agent& agent);

    World& world_;
    StringPool strings_;
    BlockPool blocks_;
    detail::StableArray<Agent> agents_;
    std::uint32_t id_count_ = 0;
    detail::StableArray<std::uint32_t> order_;
    std::size_t order_size_ = 0;
    /// Those in the order: their number, and a bit for each id.
    std::size_t released_ = 0;
    std::vector<std::uint64_t> released_bits_;
    std::vector<std::uint32_t> free_ids_;
    LockstepGroups groups_;
    Waypoints waypoints_;
    std::vector<Abortion> waiting_abortions_;
    std::vector<Pacing> pacing_;
    /// By interval: how many agents were given it.
    std::unordered_map<std::uint32_t, std::uint32_t> staggered_;
    std::unordered_map<std::uint32_t, std::shared_ptr<Tracer>> tracers_;
    std::unordered_map<std::uint32_t, std::map<std::uint64_t, SpareCell>> spare_cells_;
};

} // namespace creator::ai
