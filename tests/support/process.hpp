#pragma once

#include <array>
#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace creator::testing {

struct Finished {
    /// The exit status, or 128 plus the signal that ended it.
    int status = 0;
    std::string out;
    std::string err;
};

/// A child process that is killed with this object. Waiting too long throws, with the output so far.
class Process {
public:
    /// The first argument is looked up on PATH.
    explicit Process(const std::vector<std::string>& arguments);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Reads on to the next line, of either stream, that contains `text`.
    std::string wait_for(std::string_view text, std::chrono::seconds patience = std::chrono::seconds(120));
    void send_signal(int number) const;
    Finished finish(std::chrono::seconds patience = std::chrono::seconds(500));

private:
    bool read_some(std::chrono::steady_clock::time_point deadline);

    int pid_ = 0;
    std::array<int, 2> pipes_{};
    std::array<std::string, 2> text_;
    std::array<std::size_t, 2> searched_{};
};

[[nodiscard]] std::string creator_command();
/// Runs the built command to its end.
Finished run_creator(std::vector<std::string> arguments);
[[nodiscard]] std::vector<std::string> lines_of(std::string_view text);

} // namespace creator::testing
