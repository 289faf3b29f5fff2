#ifdef CREATOR_WITH_SCRIPTING

#include "cli/command.hpp"
#include "session/setup.hpp"

#include <creator/animation_assets.hpp>
#include <creator/check.hpp>
#include <creator/import.hpp>
#include <creator/installation.hpp>
#include <creator/publish.hpp>

#include <fmt/format.h>

#include <set>

namespace creator::cli {
namespace {

/// Prints each diagnostic once, though checking and compiling may both find it.
class PublishLog final : public Log {
public:
    void print(std::string_view /*line*/) override {}

    void report(const Diagnostic& diagnostic) override
    {
        failed_ = failed_ || diagnostic.severity == Severity::Error;
        if (printed_.insert(to_string(diagnostic)).second) {
            Log::report(diagnostic);
        }
    }

    void report_each(const Diagnostics& diagnostics)
    {
        for (const Diagnostic& diagnostic : diagnostics) {
            report(diagnostic);
        }
    }

    [[nodiscard]] bool failed() const { return failed_; }

private:
    std::set<std::string> printed_;
    bool failed_ = false;
};

class PublishCommand final : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.option("dir", "DIR", folder_, "The project");
        arguments.option("-o,--output", "OUT", output_,
                         "The folder to write: a new or empty one, or one published before", true);
        arguments.option("--include", "PATH", included_,
                         "Also publish this file or folder of the project; may be repeated");
        arguments.flag("--ahead-of-time", ahead_of_time_,
                       "Compile the scripts ahead of time, whatever that compiler warns of");
        arguments.flag("--with-runtime", with_runtime_, "Carry the .NET runtime, and do not compile ahead of time");
        arguments.flag("--old-processors", old_processors_,
                       "Also run on x86-64 processors without AVX2. Scripts may then round differently than under run");
        arguments.flag("--for-host", for_host_,
                       "Write only the assets and the scripts, for your own program to load. The assets are "
                       "not checked, since only that program knows all their types");
        arguments.option("--host-assembly", "DLL", host_assemblies_,
                         "With --for-host, one of your program's own assemblies; may be repeated");
    }

    int run() override
    {
        if (!for_host_ && !host_assemblies_.empty()) {
            fmt::print(stderr, "error: --host-assembly needs --for-host\n");
            return exit_usage;
        }
        if (ahead_of_time_ && with_runtime_) {
            fmt::print(stderr, "error: give only one of --ahead-of-time and --with-runtime\n");
            return exit_usage;
        }
        const std::shared_ptr<Project> project = open_checked();
        if (!project) {
            fmt::print(stderr, "nothing was published\n");
            return exit_error;
        }
        Diagnostics diagnostics;
        World world({.dormant = true, .log = log_});
#ifdef CREATOR_WITH_IMPORT
        set_model_importer(world, import_model);
#endif
        attach_project(world, project);
        const bool published = publish_game(publish_options(world), diagnostics);
        log_->report_each(diagnostics);
        if (published) {
            fmt::print("published {}\n", for_host_ ? output_ : (std::filesystem::path(output_) / "game").string());
        }
        return published ? exit_ok : exit_error;
    }

private:
    [[nodiscard]] PublishOptions publish_options(World& world) const
    {
        PublishOptions options{
            .scripts = {.project = folder_, .host_assemblies = {host_assemblies_.begin(), host_assemblies_.end()}},
            .output = output_,
            .program = for_host_ ? std::filesystem::path() : executable_folder() / "creator-game",
            .old_processors = old_processors_,
            .progress = [](std::string_view stage) { fmt::print(stderr, "{}\n", stage); },
            .world = &world,
            .included = {included_.begin(), included_.end()}};
        if (ahead_of_time_ || with_runtime_) {
            options.form = ahead_of_time_ ? ScriptForm::AheadOfTime : ScriptForm::WithRuntime;
        }
        return options;
    }

    /// Null after an error.
    std::shared_ptr<Project> open_checked()
    {
        Diagnostics diagnostics;
        const std::shared_ptr<Project> project = session::open_project(folder_, diagnostics);
        log_->report_each(diagnostics);
        if (project && !for_host_) {
            check_project(*session::make_world(project, {.dormant = true, .log = log_}));
        }
        return log_->failed() ? nullptr : project;
    }

    std::shared_ptr<PublishLog> log_ = std::make_shared<PublishLog>();
    std::string folder_;
    std::string output_;
    std::vector<std::string> host_assemblies_;
    std::vector<std::string> included_;
    bool ahead_of_time_ = false;
    bool with_runtime_ = false;
    bool for_host_ = false;
    bool old_processors_ = false;
};

const Subcommand publish_subcommand("publish", "Build a folder that plays without .NET",
                                    Subcommand::make<PublishCommand>);

} // namespace
} // namespace creator::cli

#endif
