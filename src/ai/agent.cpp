#include "ai/agent.hpp"

#include "ai/board.hpp"
#include "ai/problems.hpp"
#include "ai/tracer.hpp"

#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace creator::ai {
namespace {

/// Only address space is reserved.
constexpr std::size_t most_agents = std::size_t{1} << 24;

void construct_node(const Agent& agent, std::uint32_t node)
{
    const Plan& plan = agent.plan();
    const NodeDefinition& definition = plan.program->definition(node);
    try {
        definition.functions.construct(agent.state + plan.program->nodes[node].object, definition.prototype.get());
    } catch (...) {
        agent.words()[node] = never_constructed;
        report_node_fault(agent, node, std::current_exception());
    }
}

void set_direct_size(Agent& agent)
{
    agent.cells.direct_size = agent.has(Agent::Traced) || agent.keys == nullptr
                                  ? std::uint16_t{0}
                                  : std::min(agent.cells.size, agent.plan().layout.direct_words());
}

} // namespace

void report_node_fault(const Agent& agent, std::uint32_t node, const std::exception_ptr& fault)
{
    std::string what;
    try {
        std::rethrow_exception(fault);
    } catch (const std::exception& error) {
        what = error.what();
    } catch (...) {
        what = "something that is no std::exception";
    }
    World& world = agent.plan().store->world();
    const TreeNode& source = *agent.plan().program->placed[node].node;
    world.report({Severity::Error, source.where,
                  fmt::format("{} on '{}' threw: {}", describe(source), world.name(world.owner(agent.component)), what),
                  "the node fails from now on"});
}

AgentStore::AgentStore(World& world) : world_(world), agents_(most_agents), order_(most_agents) {}

AgentStore::~AgentStore() = default;

std::uint32_t AgentStore::add(ComponentRef component, Plan& plan)
{
    if (released_ != 0 && world_.is_restoring()) {
        // All were released, and they come back oldest first.
        released_bits_.clear();
        free_ids_.clear();
        order_size_ = released_ = id_count_ = 0;
    }
    if (free_ids_.empty()) {
        agents_.grow_to(id_count_ + 1);
        order_.grow_to(id_count_ + 1);
        released_bits_.resize((id_count_ / 64) + 1);
        free_ids_.push_back(id_count_++);
    }
    const std::uint32_t id = free_ids_.back();
    free_ids_.pop_back();
    order_[order_size_++] = id;
    Agent& agent = agents_[id] = Agent{.component = component};
    start_board(agent, plan);
    start_state(agent);
    return id;
}

void AgentStore::release(std::uint32_t id)
{
    Agent& agent = agents_[id];
    set_trace_length(agent, 0);
    end_state(agent);
    end_board(agent);
    agent = Agent{.flags = Agent::Released};
    released_bits_[id / 64] |= std::uint64_t{1} << (id % 64);
    ++released_;
}

void AgentStore::move_to(Agent& agent, Plan& plan, bool keep_state)
{
    agent.note_new_words();
    if (!keep_state) {
        end_state(agent);
    }
    if (const Plan& old = agent.plan(); &old != &plan) {
        const std::vector<CarriedValue> values = Board(agent).changed_values();
        end_board(agent);
        start_board(agent, plan);
        Board(agent).restore(values, old.layout);
        if (!keep_state && agent.has(Agent::Traced)) {
            tracer(agent)->clear();
        }
    }
    if (!keep_state) {
        start_state(agent);
    }
}

void AgentStore::start_board(Agent& agent, Plan& plan)
{
    ++plan.agents;
    agent.keys = plan.layout.tables();
    agent.set(Agent::Idle, !plan.program || plan.suspended);
    grow_cells(agent);
}

void AgentStore::grow_cells(Agent& agent)
{
    const std::span<const std::uint32_t> initial = agent.plan().layout.initial_words();
    detail::BoardCells& cells = agent.cells;
    auto* words = static_cast<std::uint32_t*>(blocks_.allocate(initial.size_bytes()));
    std::ranges::copy(initial, words);
    std::copy_n(cells.words, cells.size, words);
    blocks_.release(cells.words, cells.size * sizeof(std::uint32_t));
    cells = {.words = words, .size = static_cast<std::uint16_t>(initial.size())};
    set_direct_size(agent);
}

void AgentStore::end_board(Agent& agent)
{
    --agent.plan().agents;
    blocks_.release(agent.cells.words, agent.cells.size * sizeof(std::uint32_t));
    agent.cells = {};
    if (std::exchange(agent.has_spare_cells, false)) {
        spare_cells_.erase(id_of(agent));
    }
}

void AgentStore::start_state(Agent& agent)
{
    const std::optional<Program>& program = agent.plan().program;
    agent.status = Agent::never_ticked;
    agent.set(Agent::Fresh, true);
    if (program) {
        agent.state = static_cast<std::byte*>(blocks_.allocate(program->initial_state.size()));
        std::ranges::copy(program->initial_state, agent.state);
        for (const std::uint32_t node : program->constructed_nodes) {
            construct_node(agent, node);
        }
    }
}

void AgentStore::end_state(Agent& agent)
{
    if (const std::optional<Program>& program = agent.plan().program) {
        for (const std::uint32_t node : program->constructed_nodes) {
            if (agent.words()[node] != never_constructed) {
                program->definition(node).functions.destruct(agent.state + program->nodes[node].object);
            }
        }
        blocks_.release(std::exchange(agent.state, nullptr), program->initial_state.size());
    }
}

void AgentStore::reclaim_ids()
{
    // A set of bits is read in the order of age far sooner than the records are, and it sorts the ids.
    const auto is_released = [&](std::uint32_t id) { return ((released_bits_[id / 64] >> (id % 64)) & 1) != 0; };
    std::size_t kept = 0;
    for (const std::uint32_t id : order()) {
        order_[kept] = id;
        kept += is_released(id) ? 0 : 1;
    }
    order_size_ = kept;
    for (const std::uint32_t id : free_ids_) {
        released_bits_[id / 64] |= std::uint64_t{1} << (id % 64);
    }
    free_ids_.clear();
    for (std::size_t index = released_bits_.size(); index-- > 0;) {
        for (std::uint64_t& word = released_bits_[index]; word != 0;) {
            const auto bit = static_cast<std::size_t>(std::bit_width(word) - 1);
            free_ids_.push_back(static_cast<std::uint32_t>((index * 64) + bit));
            word ^= std::uint64_t{1} << bit;
        }
    }
    released_ = 0;
}

void AgentStore::tidy()
{
    // An id is reused only once it has left the order, which is worth a pass when a sixteenth have gone.
    if (released_ * 16 > order_size_) {
        reclaim_ids();
    }
    if (groups_.make_room()) {
        for (const std::uint32_t id : order()) {
            agents_[id].group = 0;
        }
    }
    if (waypoints_.make_room()) {
        for (const std::uint32_t id : order()) {
            agents_[id].rest = 0;
        }
    }
    if (strings_.wants_sweep(order_size_)) {
        for (const std::uint32_t id : order()) {
            if (!agents_[id].has(Agent::Released)) {
                Board(agents_[id]).for_each_value([&](const Key&, const Cell& cell) {
                    strings_.mark(cell.string_id());
                });
            }
        }
        strings_.sweep();
    }
}

void AgentStore::set_interval(Agent& agent, std::uint32_t frames)
{
    frames = std::clamp<std::uint32_t>(frames, 1, longest_interval);
    if (frames == interval(agent)) {
        return;
    }
    pacing_.resize(id_count_);
    const float waited = agent.has(Agent::Paced) ? pacing(agent).waited : 0;
    pacing(agent) = {waited, static_cast<std::uint16_t>(frames),
                     static_cast<std::uint16_t>(staggered_[frames]++ % frames)};
    agent.set(Agent::Paced, true);
}

void AgentStore::set_pacing(Agent& agent, Pacing turn)
{
    pacing_.resize(id_count_);
    pacing(agent) = turn;
    agent.set(Agent::Paced, true);
}

void AgentStore::visit_schedule(StateVisitor& visitor)
{
    std::vector<std::array<std::uint32_t, 2>> counts;
    counts.reserve(staggered_.size());
    for (const auto& [interval, count] : staggered_) {
        counts.push_back({interval, count});
    }
    std::ranges::sort(counts);
    visitor.list("staggered", counts);
    if (visitor.restores()) {
        staggered_.clear();
        for (const auto& [interval, count] : counts) {
            staggered_[interval] = count;
        }
    }
}

std::uint32_t AgentStore::interval(const Agent& agent) const
{
    return agent.has(Agent::Paced) ? pacing_[id_of(agent)].interval : 1;
}

bool AgentStore::join_group(std::uint32_t id)
{
    Agent& agent = agents_[id];
    agent.group = groups_.find(agent.plan(), agent.words());
    return agent.group != 0;
}

void AgentStore::set_trace_length(Agent& agent, std::size_t frames)
{
    if (frames != 0) {
        std::shared_ptr<Tracer>& tracer = tracers_[id_of(agent)];
        tracer = tracer != nullptr ? tracer : std::make_shared<Tracer>(world_);
        tracer->set_length(frames);
    } else if (agent.has(Agent::Traced)) {
        tracers_.erase(id_of(agent));
    }
    agent.set(Agent::Traced, frames != 0);
    set_direct_size(agent);
}

std::map<std::uint64_t, SpareCell>& AgentStore::spare_cells(Agent& agent)
{
    agent.has_spare_cells = true;
    return spare_cells_[id_of(agent)];
}

std::size_t AgentStore::bytes() const
{
    return (id_count_ * sizeof(Agent)) + blocks_.bytes() + (id_count_ * sizeof(std::uint32_t)) +
           (pacing_.capacity() * sizeof(Pacing)) + groups_.bytes() + waypoints_.bytes();
}

} // namespace creator::ai
