#include "harness/harness.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <memory>
#include <optional>
#include <string_view>

namespace {

using creator::bench::Figures;
using creator::bench::Workload;
using creator::bench::workloads;

double figure_named(const Figures& figures, std::string_view name)
{
    const auto found = std::ranges::find(figures, name, &Figures::value_type::first);
    return found == figures.end() ? 0 : found->second;
}

void print_figures(const Workload& workload, const Figures& figures)
{
    fmt::print("{}", workload.name);
    if (const double baseline = figure_named(figures, "baseline"); baseline > 0) {
        const double ratio = figure_named(figures, "ours") / baseline;
        fmt::print(": {:.3f} of the baseline", ratio);
        if (workload.target > 0) {
            fmt::print(", target {} {}", workload.target, ratio <= workload.target ? "met" : "MISSED");
        }
    }
    fmt::print("\n");
    for (const auto& [name, value] : figures) {
        fmt::print("    {:<36}{:>18.3f}\n", name, value);
    }
    std::fflush(stdout);
}

/// Runs in the child process. Its figures go to `results`, a name and a value a line.
[[noreturn]] void run_and_exit(const Workload& workload, std::FILE* results)
{
    int status = 0;
    try {
        for (const auto& [name, value] : workload.run()) {
            fmt::print(results, "{} {}\n", name, value);
        }
    } catch (const std::exception& problem) {
        fmt::print(stderr, "error: {}: {}\n", workload.name, problem.what());
        status = 1;
    }
    std::exit(status);
}

/// Each workload gets a process of its own, so that none inherits another's heap, threads or compiled code.
std::optional<Figures> run_isolated(const Workload& workload)
{
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> results(std::tmpfile(), std::fclose);
    const pid_t child = results ? fork() : -1;
    if (child == 0) {
        run_and_exit(workload, results.get());
    }
    if (int status = 0; child < 0 || waitpid(child, &status, 0) != child || status != 0) {
        return std::nullopt;
    }
    Figures figures;
    std::array<char, 128> name{};
    double value = 0;
    std::fseek(results.get(), 0, SEEK_SET);
    while (std::fscanf(results.get(), "%127s %lf", name.data(), &value) == 2) {
        figures.emplace_back(name.data(), value);
    }
    return figures;
}

int usage()
{
    fmt::print(stderr, "usage: bench [--json FILE] [WORKLOAD...]\nworkloads:");
    for (const Workload* workload : workloads()) {
        fmt::print(stderr, " {}", workload->name);
    }
    fmt::print(stderr, "\n");
    return 2;
}

} // namespace

int main(int argc, char** argv)
{
    std::string json_file;
    std::vector<const Workload*> chosen;
    for (int i = 1; i < argc; ++i) {
        const std::string_view argument = argv[i];
        const auto found = std::ranges::find(workloads(), argument, &Workload::name);
        if (argument == "--json" && i + 1 < argc) {
            json_file = argv[++i];
        } else if (found != workloads().end()) {
            chosen.push_back(*found);
        } else {
            return usage();
        }
    }

    int status = 0;
    auto json = nlohmann::ordered_json::object();
    for (const Workload* workload : chosen.empty() ? workloads() : chosen) {
        if (const std::optional<Figures> figures = run_isolated(*workload)) {
            print_figures(*workload, *figures);
            json[std::string(workload->name)] = nlohmann::ordered_json::object_t(figures->begin(), figures->end());
        } else {
            fmt::print(stderr, "error: {} did not finish\n", workload->name);
            status = 1;
        }
    }
    if (!json_file.empty() && !(std::ofstream(json_file) << json.dump(2) << '\n' << std::flush)) {
        fmt::print(stderr, "error: cannot write {}\n", json_file);
        status = 1;
    }
    return status;
}
