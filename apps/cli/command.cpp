#include "cli/command.hpp"

#include <creator/diagnostics.hpp>
#include <creator/terminal.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <cstdio>
#include <type_traits>

namespace creator::cli {
namespace {

std::vector<const Subcommand*>& subcommands()
{
    static std::vector<const Subcommand*> all;
    return all;
}

/// The program's exit status, which is a failure if any of its output was lost.
int after_output(int status)
{
    Log log;
    log.flush();
    if (!has_output_failed()) {
        return status;
    }
    log.report({Severity::Error,
                {},
                "standard output is closed or full, so output was lost",
                "send it to a program that reads all of it, or to a disk with room"});
    return std::max(status, exit_error);
}

/// The exit status, if parsing already settles it.
std::optional<int> parse(CLI::App& app, int argc, char** argv)
{
    app.set_version_flag("--version", "creator " CREATOR_VERSION);
    try {
        app.parse(argc, argv);
        return std::nullopt;
    } catch (const CLI::ParseError& problem) {
        if (problem.get_exit_code() == 0) {
            return after_output(app.exit(problem));
        }
        Log().report({Severity::Error, {}, problem.what(), "see --help"});
        return exit_usage;
    }
}

int run_guarded(Command& command)
{
    try {
        return after_output(command.run());
    } catch (const std::exception& problem) {
        Log().report({Severity::Error, {}, problem.what(), {}});
        return exit_error;
    }
}

} // namespace

void Arguments::flag(const std::string& name, bool& value, const std::string& help)
{
    app_->add_flag(name, value, help);
}

template <class T>
void Arguments::option(const std::string& name, const std::string& placeholder, T& value, const std::string& help,
                       bool required)
{
    const bool positional = !name.starts_with('-');
    CLI::Option* added = app_->add_option(name, value, help)->type_name(placeholder)->required(required || positional);
    if constexpr (std::is_same_v<T, std::vector<std::string>>) {
        added->allow_extra_args(positional);
    } else if constexpr (!std::is_same_v<T, std::string>) {
        added->check([](const std::string& text) { return text.starts_with('-') ? text + " is negative" : ""; });
    }
}

using Text = const std::string&;
template void Arguments::option(Text, Text, std::string&, Text, bool);
template void Arguments::option(Text, Text, std::vector<std::string>&, Text, bool);
template void Arguments::option(Text, Text, std::uint64_t&, Text, bool);
template void Arguments::option(Text, Text, std::optional<std::uint64_t>&, Text, bool);
template void Arguments::option(Text, Text, unsigned&, Text, bool);
template void Arguments::option(Text, Text, double&, Text, bool);

Subcommand::Subcommand(const char* command_name, const char* command_summary, Factory factory)
    : name(command_name), summary(command_summary), create(factory)
{
    subcommands().push_back(this);
}

int run_subcommand(int argc, char** argv)
{
    guard_standard_streams();
    CLI::App app("Plays, checks, edits and ships Creator Runtime projects.", "creator");
    app.require_subcommand(0, 1);
    std::ranges::sort(subcommands(), {}, [](const Subcommand* entry) { return std::string_view(entry->name); });
    std::vector<std::pair<CLI::App*, std::unique_ptr<Command>>> commands;
    for (const Subcommand* entry : subcommands()) {
        commands.emplace_back(app.add_subcommand(entry->name, entry->summary), entry->create());
        Arguments arguments(*commands.back().first);
        commands.back().second->declare(arguments);
    }
    if (const auto status = parse(app, argc, argv)) {
        return *status;
    }
    for (const auto& [parser, command] : commands) {
        if (parser->parsed()) {
            return run_guarded(*command);
        }
    }
    std::fputs(app.help().c_str(), stderr);
    return exit_usage;
}

int run_command(Command& command, const char* summary, int argc, char** argv)
{
    guard_standard_streams();
    CLI::App app(summary);
    Arguments arguments(app);
    command.declare(arguments);
    const auto status = parse(app, argc, argv);
    return status ? *status : run_guarded(command);
}

} // namespace creator::cli
