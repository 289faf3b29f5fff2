#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace creator::cli {

inline constexpr int exit_ok = 0;
inline constexpr int exit_error = 1;
inline constexpr int exit_usage = 2;

/// Declares a command's arguments. It keeps CLI11, which is slow to compile, in one file.
/// A name without dashes is a positional argument, which is required.
class Arguments {
public:
    explicit Arguments(CLI::App& app) : app_(&app) {}

    void flag(const std::string& name, bool& value, const std::string& help);
    /// T is std::string, std::vector<std::string>, std::uint64_t, unsigned, double, or an optional std::uint64_t.
    /// `placeholder` stands for the value in the help text.
    template <class T>
    void option(const std::string& name, const std::string& placeholder, T& value, const std::string& help,
                bool required = false);

private:
    CLI::App* app_;
};

class Command {
public:
    virtual ~Command() = default;

    virtual void declare(Arguments& arguments) = 0;
    /// Gives the exit status.
    virtual int run() = 0;
};

/// Adds a subcommand to the program: define one as a global constant.
struct Subcommand {
    using Factory = std::unique_ptr<Command> (*)();

    Subcommand(const char* command_name, const char* command_summary, Factory factory);

    template <class T>
    static std::unique_ptr<Command> make()
    {
        return std::make_unique<T>();
    }

    const char* name;
    const char* summary;
    Factory create;
};

/// Parses the arguments of a program with subcommands, and runs the one named.
int run_subcommand(int argc, char** argv);
/// The same for a program that is one command.
int run_command(Command& command, const char* summary, int argc, char** argv);

} // namespace creator::cli
