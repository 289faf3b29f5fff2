#include "ai/setups.hpp"

#include "ai/compiler.hpp"

#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace creator::ai {
namespace {

/// Whether the agents of one plan can go on in another from where they are.
bool can_go_on(const Plan& from, const Plan& to)
{
    return from.program && to.program && from.tree == to.tree && from.program->has_same_state(*to.program);
}

std::string messages_of(const Diagnostics& diagnostics)
{
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        text += diagnostic.severity == Severity::Error ? diagnostic.message() : "";
    }
    return text;
}

void add_as_warnings(const Diagnostics& from, Diagnostics& to)
{
    for (const Diagnostic& diagnostic : from) {
        to.warning(diagnostic.where, diagnostic.cause, diagnostic.remedy);
    }
}

} // namespace

bool names_something(const TreeReference& reference)
{
    return !reference.name.empty() || reference.guid.find_first_not_of("0-{}") != std::string::npos;
}

template <class Self, class Visit>
void Setups::for_each_setup(Self& self, Visit visit)
{
    for (auto& entry : self.named_) {
        visit(entry.second);
    }
    for (const std::unique_ptr<Setup>& setup : self.described_) {
        visit(*setup);
    }
}

void Setups::set_source(std::shared_ptr<TreeSource> source)
{
    source_ = std::move(source);
    request_reload();
}

Setup& Setups::named(const SetupNames& names, Diagnostics& diagnostics)
{
    const auto [entry, added] = named_.try_emplace(
        {names.tree.name, names.tree.guid, names.blackboard.name, names.blackboard.guid, names.main});
    Setup& setup = entry->second;
    if (added) {
        setup.names = names;
        Diagnostics found;
        load(setup, found);
        setup.complaint = messages_of(found);
        diagnostics.append(found);
        setup.plan = build(setup, setup.tree, setup.blackboard, diagnostics);
    }
    return setup;
}

Setup& Setups::described(std::shared_ptr<const TreeDescription> tree,
                         std::shared_ptr<const BlackboardDescription> blackboard, Diagnostics& diagnostics)
{
    const auto found = std::find_if(described_.rbegin(), described_.rend(), [&](const std::unique_ptr<Setup>& setup) {
        return setup->tree == tree && setup->blackboard == blackboard;
    });
    if (found != described_.rend()) {
        return **found;
    }
    drop_unused();
    Setup& setup =
        *described_.emplace_back(std::make_unique<Setup>(Setup{{}, std::move(tree), std::move(blackboard), {}, {}}));
    setup.plan = build(setup, setup.tree, setup.blackboard, diagnostics);
    return setup;
}

/// A description that only a setup and its plan hold can never be asked for again.
void Setups::drop_unused()
{
    if (retired_.empty() && assigned_.empty()) {
        std::erase_if(described_, [](const std::unique_ptr<Setup>& setup) {
            return setup->plan->agents == 0 && (setup->tree.use_count() == 2 || setup->blackboard.use_count() == 2);
        });
    }
}

/// True if either file is another than before. What fails to load stays as it was.
bool Setups::load(Setup& setup, Diagnostics& diagnostics)
{
    const SetupNames& names = setup.names;
    if (source_ == nullptr) {
        if (names_something(names.tree) || names_something(names.blackboard)) {
            diagnostics.error(
                names.tree.where,
                fmt::format("there is nowhere to look for the tree '{}' and its blackboard", names.tree.name),
                "attach a project to the world, or call Trees::set_source");
        }
        return false;
    }
    const auto tree = names_something(names.tree) ? source_->load_tree(names.tree, diagnostics) : nullptr;
    const auto board =
        names_something(names.blackboard) ? source_->load_blackboard(names.blackboard, diagnostics) : nullptr;
    const bool changed = (tree != nullptr && tree != setup.tree) || (board != nullptr && board != setup.blackboard);
    setup.tree = tree != nullptr ? tree : setup.tree;
    setup.blackboard = board != nullptr ? board : setup.blackboard;
    return changed;
}

/// The source has already told of a file that broke or went, while its last version is in use.
bool Setups::load_again(Setup& setup, Diagnostics& diagnostics)
{
    Diagnostics found;
    const bool changed = load(setup, found);
    const bool lacks_file = (setup.tree == nullptr && names_something(setup.names.tree)) ||
                            (setup.blackboard == nullptr && names_something(setup.names.blackboard));
    const std::string before = std::exchange(setup.complaint, messages_of(found));
    if (lacks_file ? setup.complaint != before : changed && !found.has_errors()) {
        diagnostics.append(found);
    }
    return changed;
}

std::unique_ptr<Plan> Setups::build(Setup& setup, std::shared_ptr<const TreeDescription> tree,
                                    std::shared_ptr<const BlackboardDescription> blackboard, Diagnostics& diagnostics)
{
    if (plan_count_ == 0) {
        types_revision_ = types_.revision();
    }
    auto plan = std::make_unique<Plan>();
    plan->store = &store_;
    plan->setup = &setup;
    plan->serial = ++plan_count_;
    plan->tree = std::move(tree);
    plan->blackboard = std::move(blackboard);
    Problems problems;
    const CompileInput input{plan->tree.get(), plan->blackboard.get(), setup.names.main, &types_};
    plan->program = compile(input, plan->layout, plan.get(), store_.strings(), problems);
    for (TreeProblem& problem : problems.take()) {
        diagnostics.add(std::move(problem.diagnostic));
    }
    return plan;
}

void Setups::refresh()
{
    if (!retired_.empty()) {
        std::erase_if(retired_, [](const std::unique_ptr<Plan>& plan) { return plan->agents == 0; });
    }
    const bool types_changed = std::exchange(types_revision_, types_.revision()) != types_.revision();
    const bool reload = std::exchange(reload_requested_, false);
    if (!types_changed && !reload) {
        return;
    }
    Diagnostics diagnostics;
    for_each_setup(*this, [&](Setup& setup) {
        if ((reload && source_ != nullptr && load_again(setup, diagnostics)) || types_changed) {
            rebuild(setup, types_changed, diagnostics);
        }
    });
    move_agents();
    store_.world().report(diagnostics);
}

void Setups::rebuild(Setup& setup, bool types_changed, Diagnostics& diagnostics)
{
    Plan& old = *setup.plan;
    const bool same_files = old.tree == setup.tree && old.blackboard == setup.blackboard;
    Diagnostics found;
    std::unique_ptr<Plan> plan = build(setup, setup.tree, setup.blackboard, found);
    if (plan->program || !old.program) {
        if (!same_files || found.has_errors()) {
            diagnostics.append(found);
        }
        replace_plan(setup, std::move(plan));
        return;
    }
    if (!same_files) {
        diagnostics.append(found);
        diagnostics.add({Severity::Note, {old.tree->file}, "the previous version of the tree stays in use", {}});
        if (!types_changed) {
            return;
        }
        found = {};
        if (plan = build(setup, old.tree, old.blackboard, found); plan->program) {
            replace_plan(setup, std::move(plan));
            return;
        }
    }
    old.suspended = true;
    add_as_warnings(found, diagnostics);
    diagnostics.add(
        {Severity::Note, {old.tree->file}, "the tree waits, keeping its place, until its scripts fit it again", {}});
}

void Setups::replace_plan(Setup& setup, std::unique_ptr<Plan> plan)
{
    retired_.push_back(std::exchange(setup.plan, std::move(plan)));
}

void Setups::move_agents()
{
    std::unordered_map<const Plan*, bool> goes_on;
    for (const std::unique_ptr<Plan>& plan : retired_) {
        goes_on[plan.get()] = can_go_on(*plan, *plan->setup->plan);
    }
    for (const std::uint32_t id : store_.order()) {
        Agent& agent = store_[id];
        if (agent.has(Agent::Released) || agent.has(Agent::Renew)) {
            continue;
        }
        Plan& latest = *agent.plan().setup->plan;
        if (&latest == &agent.plan()) {
            agent.set(Agent::Idle, !latest.program || latest.suspended);
        } else if (goes_on[&agent.plan()]) {
            store_.move_to(agent, latest, true);
        } else if (!agent.is_running() && !agent.has_scripts) {
            renew(agent);
        } else {
            agent.set(Agent::Renew, true);
        }
    }
}

Setup& Setups::setup_of(const Agent& agent) const
{
    const auto found = assigned_.find(&agent);
    return found != assigned_.end() ? *found->second : *agent.plan().setup;
}

void Setups::assign(Agent& agent, Setup& setup)
{
    if (&setup == &setup_of(agent)) {
        return;
    }
    assigned_[&agent] = &setup;
    agent.set(Agent::Renew, true);
    if (agent.has(Agent::Fresh)) {
        renew(agent);
    }
}

void Setups::renew(Agent& agent)
{
    Setup& setup = setup_of(agent);
    forget(agent);
    agent.set(Agent::Renew, false);
    store_.move_to(agent, *setup.plan, false);
}

std::size_t Setups::built_agents() const
{
    std::size_t count = 0;
    const auto add = [&](const Plan& plan) { count += plan.program ? plan.agents : 0; };
    for_each_setup(*this, [&](const Setup& setup) { add(*setup.plan); });
    for (const std::unique_ptr<Plan>& plan : retired_) {
        add(*plan);
    }
    return count;
}

} // namespace creator::ai
