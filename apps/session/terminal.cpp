#include "session/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>

namespace creator::session {
namespace {

std::atomic<bool> interrupted;

void on_interrupt(int number)
{
    interrupted = true;
    std::signal(number, SIG_DFL);
}

} // namespace

TerminalLog::TerminalLog() : is_terminal_(isatty(STDERR_FILENO) != 0) {}

void TerminalLog::print(std::string_view line)
{
    if (keeps_output_) {
        output_.append(line).push_back('\n');
    }
    if (!muted_) {
        show_status({});
        Log::print(line);
    }
}

void TerminalLog::report(const Diagnostic& diagnostic)
{
    if (muted_) {
        return;
    }
    warnings_ += diagnostic.severity == Severity::Warning ? 1 : 0;
    show_status({});
    Log::report(diagnostic);
}

void TerminalLog::say(std::string_view line)
{
    show_status({});
    flush();
    fmt::print(stderr, "{}\n", line);
}

void TerminalLog::show_status(std::string_view text)
{
    if (is_terminal_ && (status_shown_ || !text.empty())) {
        status_shown_ = !text.empty();
        fmt::print(stderr, "\r\x1b[K{}", text);
    }
}

void catch_interrupts()
{
    std::signal(SIGINT, on_interrupt);
    std::signal(SIGTERM, on_interrupt);
}

bool was_interrupted()
{
    return interrupted;
}

long process_id()
{
    return getpid();
}

} // namespace creator::session
