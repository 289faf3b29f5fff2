#include "ai/played_trees.hpp"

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
void PlayedTrees::for_each_played(Self& self, Visit visit)
{
    for (auto& entry : self.named_) {
        visit(entry.second);
    }
    for (const std::unique_ptr<PlayedTree>& played : self.described_) {
        visit(*played);
    }
}

void PlayedTrees::set_source(std::shared_ptr<TreeSource> source)
{
    source_ = std::move(source);
    request_reload();
}

PlayedTree& PlayedTrees::named(const PlayedTreeNames& names, Diagnostics& diagnostics)
{
    const auto [entry, added] = named_.try_emplace(
        {names.tree.name, names.tree.guid, names.blackboard.name, names.blackboard.guid, names.main});
    PlayedTree& played = entry->second;
    if (added) {
        played.names = names;
        Diagnostics found;
        load(played, found);
        played.complaint = messages_of(found);
        diagnostics.append(found);
        played.plan = build(played, played.tree, played.blackboard, diagnostics);
    }
    return played;
}

PlayedTree& PlayedTrees::described(std::shared_ptr<const TreeDescription> tree,
                                   std::shared_ptr<const BlackboardDescription> blackboard, Diagnostics& diagnostics)
{
    const auto found =
        std::find_if(described_.rbegin(), described_.rend(), [&](const std::unique_ptr<PlayedTree>& played) {
            return played->tree == tree && played->blackboard == blackboard;
        });
    if (found != described_.rend()) {
        return **found;
    }
    drop_unused();
    PlayedTree& played = *described_.emplace_back(
        std::make_unique<PlayedTree>(PlayedTree{{}, std::move(tree), std::move(blackboard), {}, {}}));
    played.plan = build(played, played.tree, played.blackboard, diagnostics);
    return played;
}

/// A description that only a played tree and its plan hold can never be asked for again.
void PlayedTrees::drop_unused()
{
    if (retired_.empty() && assigned_.empty()) {
        std::erase_if(described_, [](const std::unique_ptr<PlayedTree>& played) {
            return played->plan->agents == 0 && (played->tree.use_count() == 2 || played->blackboard.use_count() == 2);
        });
    }
}

/// True if either file is another than before. What fails to load stays as it was.
bool PlayedTrees::load(PlayedTree& played, Diagnostics& diagnostics)
{
    const PlayedTreeNames& names = played.names;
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
    const bool changed = (tree != nullptr && tree != played.tree) || (board != nullptr && board != played.blackboard);
    played.tree = tree != nullptr ? tree : played.tree;
    played.blackboard = board != nullptr ? board : played.blackboard;
    return changed;
}

/// The source has already told of a file that broke or went, while its last version is in use.
bool PlayedTrees::load_again(PlayedTree& played, Diagnostics& diagnostics)
{
    Diagnostics found;
    const bool changed = load(played, found);
    const bool lacks_file = (played.tree == nullptr && names_something(played.names.tree)) ||
                            (played.blackboard == nullptr && names_something(played.names.blackboard));
    const std::string before = std::exchange(played.complaint, messages_of(found));
    if (lacks_file ? played.complaint != before : changed && !found.has_errors()) {
        diagnostics.append(found);
    }
    return changed;
}

std::unique_ptr<Plan> PlayedTrees::build(PlayedTree& played, std::shared_ptr<const TreeDescription> tree,
                                         std::shared_ptr<const BlackboardDescription> blackboard,
                                         Diagnostics& diagnostics)
{
    if (plan_count_ == 0) {
        types_revision_ = types_.revision();
    }
    auto plan = std::make_unique<Plan>();
    plan->store = &store_;
    plan->played = &played;
    plan->serial = ++plan_count_;
    plan->tree = std::move(tree);
    plan->blackboard = std::move(blackboard);
    Problems problems;
    const CompileInput input{plan->tree.get(), plan->blackboard.get(), played.names.main, &types_};
    plan->program = compile(input, plan->layout, plan.get(), store_.strings(), problems);
    for (TreeProblem& problem : problems.take()) {
        diagnostics.add(std::move(problem.diagnostic));
    }
    return plan;
}

void PlayedTrees::refresh()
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
    for_each_played(*this, [&](PlayedTree& played) {
        if ((reload && source_ != nullptr && load_again(played, diagnostics)) || types_changed) {
            rebuild(played, types_changed, diagnostics);
        }
    });
    move_agents();
    store_.world().report(diagnostics);
}

void PlayedTrees::rebuild(PlayedTree& played, bool types_changed, Diagnostics& diagnostics)
{
    Plan& old = *played.plan;
    const bool same_files = old.tree == played.tree && old.blackboard == played.blackboard;
    Diagnostics found;
    std::unique_ptr<Plan> plan = build(played, played.tree, played.blackboard, found);
    if (plan->program || !old.program) {
        if (!same_files || found.has_errors()) {
            diagnostics.append(found);
        }
        replace_plan(played, std::move(plan));
        return;
    }
    if (!same_files) {
        diagnostics.append(found);
        diagnostics.add({Severity::Note, {old.tree->file}, "the previous version of the tree stays in use", {}});
        if (!types_changed) {
            return;
        }
        found = {};
        if (plan = build(played, old.tree, old.blackboard, found); plan->program) {
            replace_plan(played, std::move(plan));
            return;
        }
    }
    old.suspended = true;
    add_as_warnings(found, diagnostics);
    diagnostics.add(
        {Severity::Note, {old.tree->file}, "the tree waits, keeping its place, until its scripts fit it again", {}});
}

void PlayedTrees::replace_plan(PlayedTree& played, std::unique_ptr<Plan> plan)
{
    retired_.push_back(std::exchange(played.plan, std::move(plan)));
}

void PlayedTrees::move_agents()
{
    std::unordered_map<const Plan*, bool> goes_on;
    for (const std::unique_ptr<Plan>& plan : retired_) {
        goes_on[plan.get()] = can_go_on(*plan, *plan->played->plan);
    }
    for (const std::uint32_t id : store_.order()) {
        Agent& agent = store_[id];
        if (agent.has(Agent::Released) || agent.has(Agent::Renew)) {
            continue;
        }
        Plan& latest = *agent.plan().played->plan;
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

PlayedTree& PlayedTrees::played_by(const Agent& agent) const
{
    const auto found = assigned_.find(&agent);
    return found != assigned_.end() ? *found->second : *agent.plan().played;
}

void PlayedTrees::assign(Agent& agent, PlayedTree& played)
{
    if (&played == &played_by(agent)) {
        return;
    }
    assigned_[&agent] = &played;
    agent.follows_record = false;
    agent.set(Agent::Renew, true);
    if (agent.has(Agent::Fresh)) {
        renew(agent);
    }
}

void PlayedTrees::renew(Agent& agent)
{
    PlayedTree& played = played_by(agent);
    forget(agent);
    agent.set(Agent::Renew, false);
    store_.move_to(agent, *played.plan, false);
}

std::vector<Plan*> PlayedTrees::plans() const
{
    std::vector<Plan*> all;
    for_each_played(*this, [&](const PlayedTree& played) { all.push_back(played.plan.get()); });
    for (const std::unique_ptr<Plan>& plan : retired_) {
        all.push_back(plan.get());
    }
    return all;
}

std::size_t PlayedTrees::built_agents() const
{
    std::size_t count = 0;
    for (const Plan* plan : plans()) {
        count += plan->program ? plan->agents : 0;
    }
    return count;
}

} // namespace creator::ai
