#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace creator::platform {

struct Command {
    /// The first is the program: a path, or a name to look up on PATH.
    std::vector<std::string> arguments;
    /// "NAME=value" entries that take precedence over this process's.
    std::vector<std::string> environment;
};

/// A helper program whose standard input and output are connected to this object, and which is killed with it.
/// If this process dies first, the helper's input ends. Ctrl-C in a terminal does not reach it.
class ChildProcess {
public:
    /// Throws std::system_error if the program cannot be started.
    explicit ChildProcess(const Command& command);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// False once the helper has gone.
    [[nodiscard]] bool write(std::string_view bytes) const;
    /// Waits for exactly `size` bytes. False once the helper has gone.
    [[nodiscard]] bool read(char* bytes, std::size_t size) const;
    /// Makes every read and write fail, those under way too. Only this may be called from another thread.
    void hang_up() const;

private:
    int id_ = 0;
    int channel_ = -1;
};

struct CommandResult {
    /// The exit status, or 128 plus the signal that ended it.
    int status = 0;
    /// Standard output and standard error, together.
    std::string output;
};

/// Runs a program to its end. Throws std::system_error if it cannot be started.
[[nodiscard]] CommandResult run_command(const Command& command);

} // namespace creator::platform
