#pragma once

#include "editing/console.hpp"

#include <unordered_set>
#include <utility>

namespace creator::studio {

/// Stands between a playing world and the console, so that frames which are played again say nothing twice.
class GameLog final : public Log {
public:
    explicit GameLog(std::shared_ptr<Console> console) : console_(std::move(console)) {}

    /// Until `resume`, errors offer to go back to this moment. If it is `quiet`, only errors that are new pass.
    void enter_frame(std::uint64_t moment, bool quiet);
    void hush() { is_quiet_ = true; }
    /// Gives whether there was an error in the frame.
    bool resume();
    /// Passes it on unless it has come in this play already.
    void report_once(const Diagnostic& diagnostic);

    void print(std::string_view line) override;
    void report(const Diagnostic& diagnostic) override;
    void flush() override { console_->flush(); }

private:
    bool is_new(const Diagnostic& diagnostic);

    std::shared_ptr<Console> console_;
    std::unordered_set<std::size_t> seen_;
    std::optional<std::uint64_t> moment_;
    bool is_quiet_ = false;
    bool has_error_ = false;
};

} // namespace creator::studio
