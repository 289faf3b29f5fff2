#include "editing/ai/tree_debugger.hpp"

#include "editing/ai/tree_document.hpp"
#include "editing/rewind.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace creator::studio::graphs {
namespace {

unsigned bit_of(BreakOn event)
{
    return 1U << static_cast<unsigned>(event);
}

std::optional<BreakOn> break_event_of(const TraceEvent& event)
{
    if (event.kind == TraceEvent::Kind::Start) {
        return BreakOn::Start;
    }
    if (event.kind == TraceEvent::Kind::Abort) {
        return BreakOn::Abort;
    }
    const bool has_ended = event.status == NodeStatus::Success || event.status == NodeStatus::Failure;
    if (event.kind == TraceEvent::Kind::Result && has_ended) {
        return event.status == NodeStatus::Success ? BreakOn::Success : BreakOn::Failure;
    }
    return std::nullopt;
}

/// The agent's version of a tree, or null.
const TreeDefinition* played_version(const TreeAgent& agent, const TreeDefinition& tree)
{
    const std::shared_ptr<const TreeDescription> description = agent ? agent.description() : nullptr;
    if (!description) {
        return nullptr;
    }
    const auto found = std::ranges::find_if(description->trees, [&](const TreeDefinition& played) {
        return played.name == tree.name &&
               (played.where.file == tree.where.file || std::filesystem::path(played.where.file).lexically_normal() ==
                                                            std::filesystem::path(tree.where.file).lexically_normal());
    });
    return found != description->trees.end() ? &*found : nullptr;
}

} // namespace

std::string_view name_of(BreakOn event)
{
    constexpr std::array<std::string_view, 4> names{"starts", "succeeds", "fails", "is aborted"};
    return names[static_cast<std::size_t>(event)];
}

std::vector<NodeId> trace_to_tree(const TreeAgent& agent, const TreeDefinition& tree)
{
    std::vector<NodeId> ids;
    if (const TreeDefinition* played = played_version(agent, tree)) {
        NodeMap matches = match_nodes(*played, tree, ids_last_in(tree.where.file));
        for (const PlacedNode& placed : agent.nodes()) {
            ids.push_back(placed.tree == played ? matches[placed.node->id] : 0);
        }
    }
    return ids;
}

TreeAgent agent_near(World& world, EntityRef entity)
{
    const Trees trees(world);
    for (EntityRef above = entity; above; above = world.parent(above)) {
        if (const TreeAgent agent = trees.find(above)) {
            return agent;
        }
    }
    return {};
}

TreeDebugger::TreeDebugger(Workspace& workspace) : workspace_(&workspace)
{
    workspace.on_frame([this] { after_frame(); });
}

TreeAgent TreeDebugger::agent() const
{
    return workspace_->is_playing() ? agent_near(workspace_->world(), workspace_->selection()) : TreeAgent();
}

std::vector<EntityRef> TreeDebugger::agents_of(const TreeDefinition& tree) const
{
    std::vector<EntityRef> found;
    if (workspace_->is_playing() && world_serial_ == workspace_->world_serial()) {
        const Trees trees(workspace_->world());
        std::ranges::copy_if(agents_, std::back_inserter(found),
                             [&](EntityRef entity) { return played_version(trees.find(entity), tree) != nullptr; });
    }
    return found;
}

void TreeDebugger::follow(const SharedTree& tree)
{
    Breakpoints& breakpoints = breakpoints_[{tree->where.file, tree->name}];
    if (breakpoints.tree != tree && !breakpoints.events.empty()) {
        const NodeMap matches = match_nodes(*breakpoints.tree, *tree, ids_last_in(tree->where.file));
        std::map<NodeId, unsigned> moved;
        for (const auto& [node, events] : breakpoints.events) {
            if (const auto match = matches.find(node); match != matches.end()) {
                moved[match->second] = events;
            }
        }
        breakpoints.events = std::move(moved);
    }
    breakpoints.tree = tree;
}

void TreeDebugger::set_breakpoint(const TreeDefinition& tree, NodeId node, BreakOn event, bool set)
{
    std::map<NodeId, unsigned>& events = breakpoints_.at({tree.where.file, tree.name}).events;
    events[node] = set ? events[node] | bit_of(event) : events[node] & ~bit_of(event);
    if (events[node] == 0) {
        events.erase(node);
    }
    if (workspace_->is_playing()) {
        choose_recorded();
    }
}

bool TreeDebugger::has_breakpoint(const TreeDefinition& tree, NodeId node, std::optional<BreakOn> event) const
{
    const auto breakpoints = breakpoints_.find({tree.where.file, tree.name});
    if (breakpoints == breakpoints_.end()) {
        return false;
    }
    const auto found = breakpoints->second.events.find(node);
    return found != breakpoints->second.events.end() && (!event || (found->second & bit_of(*event)) != 0);
}

std::size_t TreeDebugger::breakpoint_count() const
{
    std::size_t count = 0;
    for (const auto& [key, breakpoints] : breakpoints_) {
        count += breakpoints.events.size();
    }
    return count;
}

void TreeDebugger::clear_breakpoints()
{
    for (auto& [key, breakpoints] : breakpoints_) {
        breakpoints.events.clear();
    }
}

const TreeDebugger::Hit* TreeDebugger::hit() const
{
    return hit_ && workspace_->is_paused() ? &*hit_ : nullptr;
}

void TreeDebugger::scrub_to(std::uint64_t frame)
{
    workspace_->set_paused(true);
    scrubbed_ = frame;
}

std::size_t TreeDebugger::shown_tick(const TreeHistory& history) const
{
    return scrubbed_ && workspace_->is_paused() ? history.tick_at(*scrubbed_) : history.size() - 1;
}

void TreeDebugger::after_frame()
{
    hit_.reset();
    scrubbed_.reset();
    find_agents();
    for (auto entry = breakpoints_.begin(); entry != breakpoints_.end() && !hit_ && !workspace_->is_seeking();
         ++entry) {
        hit_ = entry->second.events.empty() ? std::nullopt : find_hit(entry->second);
    }
    if (hit_) {
        workspace_->set_paused(true);
        workspace_->select(hit_->entity);
        if (on_hit_) {
            on_hit_(*hit_);
        }
    }
    choose_recorded();
}

void TreeDebugger::find_agents()
{
    World& world = workspace_->world();
    const Trees trees(world);
    if (world_serial_ != workspace_->world_serial()) {
        world_serial_ = workspace_->world_serial();
        recorded_.clear();
    } else if (world.entity_count() > 2000 && breakpoint_count() == 0 && world.time().frame % 30 != 1) {
        return;
    }
    agents_.clear();
    for (EntityRef entity = world.first_child({}); entity; entity = world.next_in_subtree(entity, {})) {
        if (trees.find(entity)) {
            agents_.push_back(entity);
        }
    }
    // A restore empties the histories, so going back fills them again, as far as that is quick.
    workspace_->rewind()->set_lead_in(agents_.empty() ? 1 : world.entity_count() > 2000 ? 5 : 120);
}

void TreeDebugger::choose_recorded()
{
    World& world = workspace_->world();
    const Trees trees(world);
    const auto is_recorded = [&](EntityRef entity) { return std::ranges::count(recorded_, entity) != 0; };
    std::erase_if(recorded_, [&](EntityRef entity) { return !trees.find(entity); });
    if (const TreeAgent selected = agent()) {
        std::erase(recorded_, world.owner(selected.component()));
        recorded_.insert(recorded_.begin(), world.owner(selected.component()));
    }
    for (std::size_t i = 0; i < agents_.size() && recorded_.size() < recorded_agents; ++i) {
        if (!is_recorded(agents_[i]) && trees.find(agents_[i])) {
            recorded_.push_back(agents_[i]);
        }
    }
    for (; recorded_.size() > recorded_agents + 1; recorded_.pop_back()) {
        trees.find(recorded_.back()).set_trace_length(0);
    }
    for (const EntityRef entity : recorded_) {
        trees.find(entity).set_trace_length(history_frames);
    }

    // Breakpoints need the last frames of every agent: the one in which they are hit, and the writes that led to it.
    const bool traced_all = std::exchange(traces_all_, breakpoint_count() != 0);
    for (std::size_t i = 0; i < agents_.size() && (traced_all || traces_all_); ++i) {
        if (const TreeAgent other = trees.find(agents_[i]); other && !is_recorded(agents_[i])) {
            other.set_trace_length(traces_all_ ? 2 : 0);
        }
    }
}

std::optional<TreeDebugger::Hit> TreeDebugger::find_hit(const Breakpoints& breakpoints) const
{
    World& world = workspace_->world();
    const Trees trees(world);
    const TreeAgent selected = agent();
    const std::vector<EntityRef> candidates = played_version(selected, *breakpoints.tree) != nullptr
                                                  ? std::vector{world.owner(selected.component())}
                                                  : agents_;

    std::map<const TreeDescription*, std::vector<NodeId>> ids_by_description;
    for (const EntityRef entity : candidates) {
        const TreeAgent candidate = trees.find(entity);
        const TreeTrace* trace = candidate ? candidate.trace() : nullptr;
        if (trace == nullptr || trace->empty() || trace->back().frame != world.time().frame) {
            continue;
        }
        const auto [known, is_new] = ids_by_description.try_emplace(candidate.description().get());
        const std::vector<NodeId>& ids =
            is_new ? known->second = trace_to_tree(candidate, *breakpoints.tree) : known->second;
        for (const TraceEvent& event : trace->back().events) {
            const std::optional<BreakOn> happened = break_event_of(event);
            const auto set = breakpoints.events.find(event.node < ids.size() ? ids[event.node] : 0);
            if (happened && set != breakpoints.events.end() && (set->second & bit_of(*happened)) != 0) {
                return Hit{entity, world.time().frame, breakpoints.tree, set->first, *happened};
            }
        }
    }
    return std::nullopt;
}

} // namespace creator::studio::graphs
