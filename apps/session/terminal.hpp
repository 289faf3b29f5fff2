#pragma once

#include <creator/diagnostics.hpp>

#include <string>
#include <string_view>
#include <utility>

namespace creator::session {

/// The default log, with a status line below its output when standard error is a terminal.
class TerminalLog final : public Log {
public:
    TerminalLog();

    void print(std::string_view line) override;
    void report(const Diagnostic& diagnostic) override;

    /// A line for the user that is neither a result nor a diagnostic.
    void say(std::string_view line);
    /// Shows until the next output. Empty text clears it.
    void show_status(std::string_view text);
    [[nodiscard]] std::size_t warning_count() const { return warnings_; }
    /// While it is muted, it shows no line and no diagnostic.
    void mute(bool muted) { muted_ = muted; }
    /// From now on printed lines are also kept, each with its line end, until they are taken.
    void keep_output(bool keeps) { keeps_output_ = keeps; }
    [[nodiscard]] std::string take_output() { return std::exchange(output_, {}); }

private:
    bool is_terminal_;
    bool status_shown_ = false;
    bool muted_ = false;
    bool keeps_output_ = false;
    std::string output_;
    std::size_t warnings_ = 0;
};

/// From now on the first Ctrl-C or request to terminate only sets `was_interrupted`. The second ends the process.
void catch_interrupts();
[[nodiscard]] bool was_interrupted();

[[nodiscard]] long process_id();

} // namespace creator::session
