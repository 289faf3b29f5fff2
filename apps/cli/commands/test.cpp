#ifdef CREATOR_WITH_SCRIPTING

#include "cli/command.hpp"
#include "cli/junit.hpp"
#include "session/setup.hpp"
#include "session/terminal.hpp"

#include <creator/files.hpp>
#include <creator/terminal.hpp>
#include <creator/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <mutex>
#include <set>

namespace creator::cli {
namespace {

/// Prints as a run does, and keeps a test's share for its record. The watchdog's thread may use it too.
class TestLog final : public Log {
public:
    void print(std::string_view line) override
    {
        const std::scoped_lock lock(mutex_);
        Log::print(line);
        keep(record_.output, printable(line));
    }

    void report(const Diagnostic& diagnostic) override
    {
        const std::scoped_lock lock(mutex_);
        const std::string text = to_string(diagnostic);
        // Each world loads the scripts anew, and would repeat the compiler's warnings.
        if (!is_testing_) {
            of_loading_.insert(text);
        } else if (diagnostic.severity != Severity::Error && of_loading_.contains(text)) {
            return;
        }
        Log::report(diagnostic);
        keep(record_.diagnostics, text);
        if (diagnostic.severity == Severity::Error && record_.failure.cause.empty()) {
            record_.failure = diagnostic;
        }
    }

    void report_all(const Diagnostics& diagnostics)
    {
        for (const Diagnostic& diagnostic : diagnostics) {
            report(diagnostic);
        }
    }

    void begin(const GameTest& test)
    {
        const std::scoped_lock lock(mutex_);
        is_testing_ = true;
        record_ = {test};
        began_ = std::chrono::steady_clock::now();
    }

    [[nodiscard]] TestRecord end(bool passed)
    {
        const std::scoped_lock lock(mutex_);
        record_.passed = passed;
        record_.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
        return record_;
    }

private:
    static void keep(std::string& lines, const std::string& line)
    {
        constexpr std::size_t most_bytes = std::size_t{1} << 20;
        if (lines.size() < most_bytes) {
            lines += line + (lines.size() + line.size() + 1 < most_bytes ? "\n" : "\n(the rest is left out)\n");
        }
    }

    std::mutex mutex_;
    std::set<std::string> of_loading_;
    bool is_testing_ = false;
    TestRecord record_;
    std::chrono::steady_clock::time_point began_;
};

class TestCommand final : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.option("DIR", "", folder_, "The project's folder");
        arguments.option("--filter", "TEXT", filters_,
                         "Run the tests whose Class.Method contains this, in any case; may be repeated");
        arguments.flag("--list", lists_, "Name the tests, and run none");
        arguments.option("--junit", "FILE", junit_, "Write the results as JUnit XML");
        arguments.option("--dt", "SECONDS", dt_, "The length of a frame (default: 1/60)");
        arguments.option("--seed", "N", seed_, "The source of all randomness (default: 0)");
        arguments.option("--threads", "N", threads_, "The most threads to use (default: all cores)");
        arguments.option("--stuck", "SECONDS", stuck_seconds_,
                         "End the run when a script has not returned for so long (default: 60); 0 never does");
        arguments.flag("--wait-for-debugger", waits_for_debugger_,
                       "Leave scripts unoptimised, and run none until a .NET debugger attaches");
    }

    int run() override
    {
        if (!(dt_ > 0) || !std::isfinite(static_cast<float>(dt_))) {
            log_->report({Severity::Error, {}, "--dt takes a number of seconds above 0", {}});
            return exit_usage;
        }
        session::catch_interrupts();
        const std::vector<GameTest> tests = chosen_tests();
        if (tests.empty()) {
            return exit_error;
        }
        for (auto test = tests.begin(); test != tests.end() && !session::was_interrupted(); ++test) {
            lists_ ? log_->print(test->name()) : play(*test);
        }
        return lists_ ? exit_ok : finish();
    }

private:
    std::unique_ptr<World> make_world(const std::filesystem::path& saves, bool dormant = false)
    {
        return session::make_world(project_, {.seed = seed_, .dormant = dormant, .log = log_, .jobs = jobs_},
                                   {.save_folder = saves.string(),
                                    .wait_for_debugger = waits_for_debugger_,
                                    .on_stuck = [this](const Diagnostic& report) { give_up(report); },
                                    .stuck_seconds = stuck_seconds_});
    }

    /// None after an error.
    std::vector<GameTest> chosen_tests()
    {
        Diagnostics diagnostics;
        if (const std::error_code error = junit_.empty() ? std::error_code() : OutputFile::probe(junit_)) {
            diagnostics.add(write_error(junit_, error));
        }
        project_ = session::open_project(folder_, diagnostics);
        log_->report_all(diagnostics);
        if (diagnostics.has_errors()) {
            return {};
        }
        jobs_ = make_job_system(threads_);
        const std::unique_ptr<World> world = make_world({}, true);
        if (world->error_count() != 0) {
            return {};
        }
        std::vector<GameTest> tests = find_game_tests(*world);
        const bool has_any = !tests.empty();
        std::erase_if(tests, [this](const GameTest& test) {
            return !filters_.empty() && std::ranges::none_of(filters_, [&](const std::string& filter) {
                return fold_case(test.name()).find(fold_case(filter)) != std::string::npos;
            });
        });
        if (tests.empty()) {
            log_->report({Severity::Error,
                          {folder_},
                          has_any ? "no test matches the filter" : "the project has no test",
                          has_any ? "--list names them all" : "mark a public method of a behaviour [GameTest]"});
        }
        chosen_ = tests.size();
        return tests;
    }

    void play(const GameTest& test)
    {
        log_->begin(test);
        current_ = test.where;
        const GameTestResult result = run_game_test(
            test, {[this](const auto& saves) { return make_world(saves); }, dt_, session::was_interrupted});
        tell(log_->end(result.passed));
    }

    void tell(TestRecord record)
    {
        const SourceLocation& place = record.failure.where.line != 0 ? record.failure.where : record.test.where;
        output_.print(record.passed ? "ok    " + record.test.name()
                                    : printable(fmt::format("FAIL  {}: {}:{}: {}", record.test.name(), place.file,
                                                            place.line, record.failure.cause)));
        output_.flush();
        records_.push_back(std::move(record));
    }

    /// Nothing can stop a script that never returns, so the process ends, on the watchdog's thread.
    void give_up(const Diagnostic& report)
    {
        log_->report({Severity::Error, current_, report.cause,
                      "look there for an endless loop or a blocking wait, or allow more with --stuck"});
        tell(log_->end(false));
        std::_Exit(finish());
    }

    int finish()
    {
        const auto passed = static_cast<std::size_t>(std::ranges::count(records_, true, &TestRecord::passed));
        const std::size_t left = chosen_ - records_.size();
        output_.print(fmt::format("{} passed, {} failed{}", passed, records_.size() - passed,
                                  left != 0 ? fmt::format(", {} not run", left) : ""));
        output_.flush();
        if (!junit_.empty()) {
            OutputFile file(junit_);
            file.write(junit_xml(records_));
            if (const std::error_code error = file.commit()) {
                log_->report(write_error(junit_, error));
                return exit_error;
            }
        }
        return passed == chosen_ ? exit_ok : exit_error;
    }

    std::string folder_;
    std::vector<std::string> filters_;
    std::string junit_;
    double dt_ = 1.0 / 60;
    double stuck_seconds_ = 60;
    std::uint64_t seed_ = 0;
    unsigned threads_ = 0;
    bool lists_ = false;
    bool waits_for_debugger_ = false;

    std::shared_ptr<TestLog> log_ = std::make_shared<TestLog>();
    Log output_;
    std::shared_ptr<Project> project_;
    std::shared_ptr<JobSystem> jobs_;
    std::size_t chosen_ = 0;
    SourceLocation current_;
    std::vector<TestRecord> records_;
};

const Subcommand test_subcommand("test", "Run a project's [GameTest] methods", Subcommand::make<TestCommand>);

} // namespace
} // namespace creator::cli

#endif
