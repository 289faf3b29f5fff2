#include "cli/play_command.hpp"

namespace creator::cli {
namespace {

class RunCommand final : public PlayCommand {
public:
    void declare(Arguments& arguments) override
    {
        arguments.option("DIR", "", folder_, "The project's folder");
        PlayCommand::declare(arguments);
        arguments.flag("--always-swap", options.scripts.always_swap,
                       "Under --watch, keep scripts optimised and swap them whole on every edit");
        arguments.flag("--wait-for-debugger", options.scripts.wait_for_debugger,
                       "Leave scripts unoptimised, and run none until a .NET debugger attaches");
        arguments.option("--scripts", "FILE.dll", assembly_, "Use a prebuilt assembly in place of the .cs files");
    }

    int run() override
    {
        options.folder = folder_;
        options.scripts.assembly = assembly_;
        return PlayCommand::run();
    }

private:
    std::string folder_;
    std::string assembly_;
};

const Subcommand run_entry("run", "Play a project", Subcommand::make<RunCommand>);

} // namespace
} // namespace creator::cli
