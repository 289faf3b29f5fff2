#include "editing/game_log.hpp"

namespace creator::studio {

void GameLog::enter_frame(std::uint64_t moment, bool quiet)
{
    moment_ = moment;
    is_quiet_ = quiet;
}

bool GameLog::resume()
{
    moment_.reset();
    is_quiet_ = false;
    return std::exchange(has_error_, false);
}

void GameLog::report_once(const Diagnostic& diagnostic)
{
    if (is_new(diagnostic)) {
        console_->report_of_game(diagnostic);
    }
}

void GameLog::print(std::string_view line)
{
    if (!is_quiet_) {
        console_->print(line);
    }
}

void GameLog::report(const Diagnostic& diagnostic)
{
    if (diagnostic.severity == Severity::Error) {
        has_error_ = moment_.has_value();
        if (is_new(diagnostic) || !is_quiet_) {
            console_->report_of_game(diagnostic, moment_);
        }
    } else if (!is_quiet_) {
        console_->report_of_game(diagnostic);
    }
}

bool GameLog::is_new(const Diagnostic& diagnostic)
{
    // A game may word an error anew in every frame.
    constexpr std::size_t most_seen = 100'000;
    if (seen_.size() == most_seen) {
        seen_.clear();
    }
    return seen_.insert(std::hash<std::string>()(to_string(diagnostic))).second;
}

} // namespace creator::studio
