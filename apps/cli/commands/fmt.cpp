#include "cli/command.hpp"

#include <creator/check.hpp>
#include <creator/project.hpp>
#include <creator/terminal.hpp>

namespace creator::cli {
namespace {

class FmtCommand final : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.option("paths", "PATH", paths_, "Asset files, or folders whose assets are all rewritten");
        arguments.flag("--check", only_check_, "Change nothing; fail if a file would be rewritten");
    }

    int run() override
    {
        for (const std::string& path : paths_) {
            if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
                format_folder(path);
            } else {
                format(path);
            }
        }
        log_.flush();
        return failed_ ? exit_error : exit_ok;
    }

private:
    void format_folder(const std::string& folder)
    {
        Diagnostics diagnostics;
        const std::shared_ptr<Project> project = Project::open(folder, diagnostics, all_modules());
        report(diagnostics);
        for (const AssetFile& file : project ? project->assets() : std::vector<AssetFile>()) {
            if (file.kind.is_text()) {
                format(file.path);
            }
        }
    }

    void format(const std::filesystem::path& file)
    {
        Diagnostics diagnostics;
        const bool differs = format_file(file, diagnostics, !only_check_, all_modules()).value_or(false);
        report(diagnostics);
        if (differs) {
            log_.print((only_check_ ? "would rewrite " : "rewrote ") + printable(file.string()));
            failed_ = failed_ || only_check_;
        }
    }

    void report(const Diagnostics& diagnostics)
    {
        for (const Diagnostic& diagnostic : diagnostics) {
            log_.report(diagnostic);
        }
        failed_ = failed_ || diagnostics.has_errors();
    }

    std::vector<std::string> paths_;
    bool only_check_ = false;
    bool failed_ = false;
    Log log_;
};

const Subcommand fmt_subcommand("fmt", "Rewrite assets in place as the studio saves them, losing nothing",
                                Subcommand::make<FmtCommand>);

} // namespace
} // namespace creator::cli
