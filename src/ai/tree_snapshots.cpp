#include "ai/tree_snapshots.hpp"

#include "ai/board.hpp"

#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace creator::ai {
namespace {

/// A restore compiles each, so a file must not name any number of them.
constexpr std::size_t most_saved_plans = 16'384;
constexpr unsigned saved_agent_flags = Agent::Renew | Agent::Fresh | Agent::Paced | Agent::Batched;

} // namespace

struct TreeSnapshots::SavedAgent {
    enum Trait : std::uint16_t { HasScripts = 1, HasSpareCells = 2, FollowsRecord = 4 };

    std::uint32_t plan = none;
    /// The plan that it is about to play instead.
    std::uint32_t assigned = none;
    Pacing pacing;
    std::uint16_t traits = 0;
    std::uint8_t flags = 0;
    std::uint8_t status = Agent::never_ticked;
};

void TreeSnapshots::before_restore()
{
    store_.groups().clear();
    for (Plan* plan : played_trees_.plans()) {
        plan->layout.forget_late_names();
    }
}

void TreeSnapshots::gather()
{
    std::unordered_map<std::uint32_t, std::uint32_t> number_of_serial;
    for (Plan* plan : played_trees_.plans()) {
        number_of_serial[plan->serial] = numbers_[plan] = static_cast<std::uint32_t>(plans_.size());
        plans_.push_back(SavedPlan::of(*plan));
        bindings_.emplace_back().push_back({plan, true, NodeStates(*plan)});
    }
    const StringPool& strings = store_.strings();
    for (std::uint32_t id = 0; id < strings.size(); ++id) {
        strings_.emplace_back(strings.text(id));
    }
    // Batches tick in the order of their groups, so even an unused one has a part in the future.
    for (std::uint32_t number = 1; number <= store_.groups().size(); ++number) {
        const LockstepGroup& group = store_.groups()[number];
        SavedGroup& saved = groups_.emplace_back();
        if (const auto found = number_of_serial.find(group.plan_serial); found != number_of_serial.end()) {
            saved = {found->second, {group.words, group.words + group.plan->program->nodes.size()}};
        }
    }
}

void TreeSnapshots::visit_shared_state(StateVisitor& visitor)
{
    plans_.clear();
    strings_.clear();
    groups_.clear();
    bindings_.clear();
    numbers_.clear();
    if (!visitor.restores()) {
        gather();
    }
    visitor.list("plans", plans_, [&](SavedPlan& plan) { plan.visit_state(visitor); });
    visitor.list("strings", strings_, [&](std::string& text) { visitor.text("text", text); });
    visitor.list("groups", groups_, [&](SavedGroup& group) {
        visitor.value("plan", group.plan);
        visitor.list("words", group.words);
    });
    visitor.value("frames with full groups", store_.groups().frames_full());
    store_.visit_schedule(visitor);
    if (plans_.size() > most_saved_plans) {
        return visitor.fail(fmt::format("it has more than {} different trees", most_saved_plans),
                            "let agents share them");
    }
    if (!visitor.restores() || !visitor.require(groups_.size() <= LockstepGroups::most, "groups") ||
        visitor.has_failed()) {
        return;
    }
    string_ids_.assign(strings_.size(), 0);
    bindings_.resize(plans_.size());
    found_.assign(plans_.size(), nullptr);
    for (std::uint32_t number = 0; number < plans_.size(); ++number) {
        if (found_[number] = find(plans_[number]); found_[number] != nullptr) {
            bind(number, *found_[number]->plan);
        }
    }
}

void TreeSnapshots::visit_state(Agent& agent, StateVisitor& visitor)
{
    visitor.restores() ? restore(agent, visitor) : save(agent, visitor);
}

void TreeSnapshots::save(Agent& agent, StateVisitor& visitor)
{
    const PlayedTree& played = played_trees_.played_by(agent);
    SavedAgent saved{number_of(agent.plan()),
                     &played != agent.plan().played ? number_of(*played.plan) : none,
                     agent.has(Agent::Paced) ? store_.pacing(agent) : Pacing{},
                     static_cast<std::uint16_t>((agent.has_scripts ? SavedAgent::HasScripts : 0) |
                                                (agent.has_spare_cells ? SavedAgent::HasSpareCells : 0) |
                                                (agent.follows_record ? SavedAgent::FollowsRecord : 0)),
                     static_cast<std::uint8_t>(agent.flags & saved_agent_flags),
                     agent.status};
    visitor.value("agent", saved);
    visitor.block("cells", std::as_bytes(std::span(agent.cells.words, agent.cells.size)));
    if (agent.has_spare_cells) {
        visit_spare_cells(agent, visitor);
    }
    bindings_[saved.plan].front().nodes.visit_state(agent, visitor);
}

/// Null if this game has no such tree.
PlayedTree* TreeSnapshots::find(const SavedPlan& saved)
{
    Diagnostics diagnostics;
    PlayedTree* played = nullptr;
    if (saved.tree || saved.blackboard) {
        played = &played_trees_.described(saved.tree, saved.blackboard, diagnostics);
    } else if (!saved.is_described) {
        played = &played_trees_.named(saved.names, diagnostics);
    } else {
        const std::vector<Plan*> plans = played_trees_.plans();
        const auto alike = std::ranges::find_if(plans, [&](const Plan* plan) {
            return !names_something(plan->played->names.tree) && plan->tree && shape_of(*plan) == saved.shape;
        });
        played = alike != plans.end() ? (*alike)->played : nullptr;
    }
    // One that is gone matters only to the agents that played it.
    if (!diagnostics.has_errors()) {
        store_.world().report(diagnostics);
    }
    return played;
}

const TreeSnapshots::Binding& TreeSnapshots::bind(std::uint32_t number, Plan& plan)
{
    std::deque<Binding>& known = bindings_[number];
    if (const auto found = std::ranges::find(known, &plan, &Binding::plan); found != known.end()) {
        return *found;
    }
    const SavedPlan& saved = plans_[number];
    BoardLayout& layout = plan.layout;
    for (const SavedPlan::Key& late : saved.late_names) {
        if (const std::uint32_t scope = layout.scope_with_path(late.scope); scope != none) {
            layout.find_or_add(scope, late.name, static_cast<ValueType>(late.type));
        }
    }
    Binding& binding = known.emplace_back(Binding{&plan, shape_of(plan) == saved.shape, NodeStates(plan)});
    binding.targets.reserve(saved.slots.size());
    for (const SavedPlan::Key& slot : saved.slots) {
        Target& target = binding.targets.emplace_back(Target{.saved_initial = slot.initial});
        const std::uint32_t scope = layout.scope_with_path(slot.scope);
        if (scope == none || !translate(target.saved_initial)) {
            target.rule = Target::Drop;
            continue;
        }
        target.key = layout.find_or_add(scope, slot.name, static_cast<ValueType>(slot.type));
        if (const Cell initial = target.key.slot != none ? layout.slot(target.key.slot).initial : Cell{};
            initial.tag != 0 && initial != target.saved_initial) {
            target.rule = Target::KeepIfChanged;
            target.new_type = initial.tag != target.saved_initial.tag ? initial.type() : ValueType::None;
        }
    }
    return binding;
}

/// Gives a saved cell this world's string numbers. False if it is none.
bool TreeSnapshots::translate(Cell& cell)
{
    if (cell.tag > static_cast<std::uint32_t>(ValueType::Entity)) {
        return false;
    }
    if (const std::uint32_t saved = cell.string_id(); saved != 0) {
        if (saved >= strings_.size()) {
            return false;
        }
        std::uint32_t& id = string_ids_[saved];
        id = id != 0 ? id : store_.strings().intern(strings_[saved]);
        cell.payload[cell.type() == ValueType::String ? 0 : 2] = id;
    }
    return true;
}

void TreeSnapshots::restore(Agent& agent, StateVisitor& visitor)
{
    SavedAgent saved;
    visitor.value("agent", saved);
    if (!visitor.require(saved.plan < plans_.size() && (saved.assigned == none || saved.assigned < plans_.size()) &&
                             (saved.flags & ~saved_agent_flags) == 0 && saved.pacing.interval != 0 &&
                             (saved.status == Agent::never_ticked || saved.status < same_status.size()),
                         "agents")) {
        return;
    }
    agent.follows_record = agent.follows_record && (saved.traits & SavedAgent::FollowsRecord) != 0;
    if (!agent.follows_record && found_[saved.plan] != nullptr && found_[saved.plan]->plan.get() != &agent.plan()) {
        store_.move_to(agent, *found_[saved.plan]->plan, false);
    }
    const SavedPlan& plan = plans_[saved.plan];
    const Binding& binding = bind(saved.plan, agent.plan());
    restore_cells(agent, plan, binding, visitor);
    if ((saved.traits & SavedAgent::HasSpareCells) != 0) {
        visit_spare_cells(agent, visitor);
    }
    agent.set_batched((saved.flags & Agent::Batched) != 0);
    if ((saved.flags & Agent::Paced) != 0) {
        store_.set_pacing(agent, saved.pacing);
    }

    if (binding.has_same_shape) {
        const bool needs_scripts = agent.plan().program && !agent.plan().program->script_nodes.empty();
        agent.has_scripts = needs_scripts && (saved.traits & SavedAgent::HasScripts) != 0;
        agent.set(Agent::Fresh, (saved.flags & Agent::Fresh) != 0);
        agent.set(Agent::Renew, (saved.flags & Agent::Renew) != 0);
        agent.status = saved.status;
        binding.nodes.visit_state(agent, visitor);
        visitor.require(!needs_scripts || agent.has_scripts != agent.has(Agent::Fresh), "agents");
        visitor.require(!agent.has(Agent::Fresh) || !agent.is_running(), "agents");
    } else {
        visitor.skip_rest();
        if (plan.shape != 0 && (saved.flags & Agent::Fresh) == 0) {
            visitor.lose(fmt::format("the tree '{}' {}", plan.is_described ? "made in code" : plan.names.tree.name,
                                     agent.plan().program ? "has changed, so it starts again with its blackboard"
                                                          : "is gone or broken, so it does not play"));
        }
    }
    if (saved.assigned != none && found_[saved.assigned] != nullptr) {
        played_trees_.assign(agent, *found_[saved.assigned]);
    }
}

void TreeSnapshots::restore_cells(Agent& agent, const SavedPlan& saved, const Binding& binding, StateVisitor& visitor)
{
    const std::span<const std::byte> words = visitor.block("cells", {}).value_or(std::span<const std::byte>());
    const Board board(agent);
    for (std::size_t index = 0; index < saved.slots.size(); ++index) {
        const SavedPlan::Key& slot = saved.slots[index];
        const Target& target = binding.targets[index];
        Cell cell;
        const std::size_t start = std::size_t{slot.offset} * sizeof(std::uint32_t);
        if (const std::size_t size = (1 + slot.capacity) * sizeof(std::uint32_t); start + size <= words.size()) {
            std::memcpy(static_cast<void*>(&cell), &words[start], size);
        }
        if (!visitor.require(translate(cell), "cells")) {
            return;
        }
        if (target.rule != Target::Keep) [[unlikely]] {
            // Words past a value's own may be left over from a longer one.
            std::fill(cell.payload.begin() + (cell.tag != 0 ? payload_words(cell.type()) : 0), cell.payload.end(), 0);
            if (cell.unresolved() == target.saved_initial) {
                continue;
            }
            if (target.rule == Target::Drop || (target.new_type != ValueType::None && cell.type() != target.new_type)) {
                visitor.lose(
                    fmt::format("the blackboard key '{}' {}", slot.name,
                                target.rule == Target::Drop ? "is gone with its subtree" : "has changed its type"));
                continue;
            }
        }
        board.store(target.key, cell);
    }
}

void TreeSnapshots::visit_spare_cells(Agent& agent, StateVisitor& visitor)
{
    BoardLayout& layout = agent.plan().layout;
    std::vector<SavedPlan::Key> spares;
    if (!visitor.restores()) {
        for (const auto& [hash, spare] : store_.spare_cells(agent)) {
            spares.push_back({.scope = layout.path_hash(spare.scope), .name = spare.name, .initial = spare.cell});
        }
    }
    visitor.list("spare cells", spares, [&](SavedPlan::Key& spare) {
        visitor.value("scope", spare.scope);
        visitor.text("name", spare.name);
        visitor.value("cell", spare.initial);
        if (!visitor.restores() || !visitor.require(translate(spare.initial), "cells")) {
            return;
        }
        if (const std::uint32_t scope = layout.scope_with_path(spare.scope); scope != none) {
            Board(agent).store(layout.find(scope, spare.name), spare.initial);
        } else {
            visitor.lose(fmt::format("the blackboard key '{}' is gone with its subtree", spare.name));
        }
    });
}

void TreeSnapshots::after_restore()
{
    LockstepGroups& groups = store_.groups();
    for (const SavedGroup& saved : groups_) {
        const std::uint32_t before = groups.size();
        if (saved.plan < found_.size() && found_[saved.plan] != nullptr) {
            const Binding& binding = bindings_[saved.plan].front();
            const std::optional<Program>& program = binding.plan->program;
            if (binding.has_same_shape && program && saved.words.size() == program->nodes.size()) {
                static_cast<void>(groups.find(*binding.plan, saved.words.data()));
            }
        }
        if (groups.size() == before) {
            groups.add_unused();
        }
    }
    plans_.clear();
    strings_.clear();
    groups_.clear();
    bindings_.clear();
    found_.clear();
}

} // namespace creator::ai
