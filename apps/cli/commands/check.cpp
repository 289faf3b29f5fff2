#include "cli/command.hpp"
#include "session/setup.hpp"

#include <creator/check.hpp>
#include <creator/document.hpp>
#include <creator/terminal.hpp>

#include <fmt/format.h>

#include <set>

namespace creator::cli {
namespace {

/// Prints and keeps the diagnostics of one path. A mistake that many assets lead to counts once.
class FindingsLog final : public Log {
public:
    void print(std::string_view /*line*/) override {}

    void report(const Diagnostic& diagnostic) override
    {
        if (diagnostic.severity != Severity::Note && seen_.insert(to_string(diagnostic)).second) {
            Log::report(diagnostic);
            found_.add(diagnostic);
        }
    }

    void report_all(const Diagnostics& diagnostics)
    {
        for (const Diagnostic& diagnostic : diagnostics) {
            report(diagnostic);
        }
    }

    [[nodiscard]] const Diagnostics& found() const { return found_; }

private:
    std::set<std::string> seen_;
    Diagnostics found_;
};

DataNode check_folder(const std::string& folder, const std::shared_ptr<FindingsLog>& log)
{
    Diagnostics diagnostics;
    const std::shared_ptr<Project> project = session::open_project(folder, diagnostics);
    log->report_all(diagnostics);
    if (!project) {
        return {};
    }
    const std::unique_ptr<World> world = session::make_world(project, {.dormant = true, .log = log});
    if (world->error_count() == 0) {
        return check_project(*world);
    }
    // Every use of a script would now be reported too, and bury the cause.
    Diagnostics own_mistakes;
    check_project_files(*project, own_mistakes);
    log->report_all(own_mistakes);
    Log().report({Severity::Note, {folder}, "references were not followed, because the scripts did not load"});
    return {};
}

DataNode check_path(const std::string& path, const std::shared_ptr<FindingsLog>& log)
{
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
        return check_folder(path, log);
    }
    Diagnostics diagnostics;
    DataNode facts = check_file(path, diagnostics, all_modules());
    log->report_all(diagnostics);
    return facts;
}

DataNode json_text(std::string text)
{
    return {.kind = DataNode::Kind::Scalar, .style = DataNode::Style::Quoted, .text = std::move(text)};
}

DataNode findings_as_json(const Diagnostics& found, DataNode facts)
{
    DataNode result;
    result.entry("errors").set(DataNode::list());
    result.entry("warnings").set(DataNode::list());
    for (const Diagnostic& diagnostic : found) {
        DataNode item;
        item.entry("file").set(json_text(diagnostic.where.file));
        item.entry("line").set(diagnostic.where.line);
        item.entry("column").set(diagnostic.where.column);
        item.entry("message").set(json_text(diagnostic.message()));
        result.entry(diagnostic.severity == Severity::Error ? "errors" : "warnings").append(std::move(item));
    }
    for (std::size_t i = 0; !found.has_errors() && i < facts.children.size(); ++i) {
        result.children.push_back(std::move(facts.children[i]));
    }
    return result;
}

std::string counted_noun(std::size_t count, std::string_view noun)
{
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

class CheckCommand final : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.option("paths", "PATH", paths_,
                         "A file is checked alone. A folder is a project: its scripts are compiled and every "
                         "reference is followed");
        arguments.flag("--json", json_, "Print each path's errors, warnings and facts as JSON");
    }

    int run() override
    {
        Document results{.syntax = Syntax::Json, .final_newline = false};
        std::size_t errors = 0;
        std::size_t warnings = 0;
        for (const std::string& path : paths_) {
            const auto log = std::make_shared<FindingsLog>();
            DataNode facts = check_path(path, log);
            errors += log->found().error_count();
            warnings += log->found().size() - log->found().error_count();
            results.root.entry(path).set(findings_as_json(log->found(), std::move(facts)));
        }
        Log output;
        output.print(json_
                         ? write_document(results)
                         : fmt::format("checked {}: {}, {}",
                                       paths_.size() == 1 ? printable(paths_[0]) : counted_noun(paths_.size(), "path"),
                                       counted_noun(errors, "error"), counted_noun(warnings, "warning")));
        output.flush();
        return errors == 0 ? exit_ok : exit_error;
    }

private:
    std::vector<std::string> paths_;
    bool json_ = false;
};

const Subcommand check_subcommand("check", "Find mistakes in assets or a project without playing",
                                  Subcommand::make<CheckCommand>);

} // namespace
} // namespace creator::cli
