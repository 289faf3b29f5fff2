// The executor at nodes with scripts before or after them, and at a TryCatch that cleans up when it is aborted.

#include "ai/executor.hpp"
#include "ai/language/evaluator.hpp"
#include "ai/tracer.hpp"

namespace creator::ai {
namespace {

/// In the word of a Control, which has no other use for a place.
constexpr NodeWord cleaning_place = 1;
constexpr NodeWord cleaned_place = 2;

} // namespace

std::optional<bool> Executor::run_code() const
{
    return evaluate(*this, program_->expressions[program_->details[current_].code]);
}

NodeStatus Executor::last_status(std::uint32_t node) const
{
    const std::uint32_t offset = program_->details[node].last_status;
    return offset != 0 ? static_cast<NodeStatus>(agent().state[offset]) : NodeStatus::Success;
}

bool Executor::was_left_failed() const
{
    return program_->is_lone_test(current_) && last_status(current_) == NodeStatus::Failure;
}

bool Executor::was_child_skipped(std::uint32_t child) const
{
    return last_status(program_->child(current_, child)) == NodeStatus::Skipped;
}

/// Gives what follows if a pre-condition decides in place of the node.
std::optional<Step> Executor::check_preconditions(std::uint32_t node)
{
    constexpr std::array<NodeStatus, 4> outcomes{NodeStatus::Failure, NodeStatus::Success, NodeStatus::Skipped,
                                                 NodeStatus::Skipped};
    select(node);
    if (was_left_failed()) {
        return std::nullopt;
    }
    const bool is_running = (words_[node] & running_flag) != 0;
    for (std::size_t index = is_running ? NodeDetails::While : NodeDetails::FailureIf; index < outcomes.size();
         ++index) {
        const std::uint32_t expression = program_->details[node].conditions[index];
        if (expression == none) {
            continue;
        }
        const std::optional<bool> answer = evaluate(*this, program_->expressions[expression]);
        if (answer == (index == NodeDetails::While)) {
            continue;
        }
        const Step outcome(Step::Finish, node, answer ? outcomes[index] : NodeStatus::Failure);
        if (tracer_ != nullptr) {
            tracer_->decided(node, node_conditions[index], outcome.status(), answer);
        }
        if (!is_running) {
            return outcome;
        }
        const std::uint32_t parent = nodes_[node].parent;
        abortion_ = {parent, none, parent, node, nodes_[node].end, node, none, outcome};
        return Step::Abort;
    }
    return std::nullopt;
}

void Executor::run_postcondition(std::uint32_t node, NodeDetails::Condition condition)
{
    if (const std::uint32_t expression = program_->details[node].conditions[condition]; expression != none) {
        select(node);
        if (tracer_ != nullptr) {
            tracer_->set_current(node);
        }
        static_cast<void>(evaluate(*this, program_->expressions[expression]));
    }
}

Step Executor::leave(Step step)
{
    const std::uint32_t node = step.node();
    const NodeStatus status = step.status();
    if (const std::uint32_t offset = program_->details[node].last_status; offset != 0) {
        agent().state[offset] = static_cast<std::byte>(status);
    }
    if (status != NodeStatus::Running && status != NodeStatus::Skipped) {
        run_postcondition(node, status == NodeStatus::Success ? NodeDetails::OnSuccess : NodeDetails::OnFailure);
        run_postcondition(node, NodeDetails::Post);
    }
    return program_->route_to_parent(node, status);
}

/// For a node whose children have been aborted: sets the abortion aside if its last child must have a tick first.
bool Executor::begin_cleanup(std::uint32_t node)
{
    const auto wants_cleanup = program_->definition(node).wants_cleanup;
    if (wants_cleanup == nullptr || words_[node] != running_flag || !wants_cleanup(select(node), *this)) {
        return false;
    }
    words_[node] = running_flag | cleaning_place;
    store_.waiting_abortions().push_back(abortion_);
    return true;
}

/// For a Control whose child has returned: takes the abortion up again, at that child, if one was set aside.
bool Executor::end_cleanup(std::uint32_t node)
{
    if (words_[node] != (running_flag | cleaning_place)) {
        return false;
    }
    words_[node] = running_flag | cleaned_place;
    abortion_ = store_.waiting_abortions().back();
    store_.waiting_abortions().pop_back();
    abortion_.next = node + 1;
    return true;
}

} // namespace creator::ai
