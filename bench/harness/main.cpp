#include "harness/harness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <fstream>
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

std::string json_member(const Workload& workload, const Figures& figures)
{
    std::string members;
    for (const auto& [name, value] : figures) {
        members += fmt::format("{}\"{}\": {}", members.empty() ? "" : ", ", name, value);
    }
    return fmt::format("  \"{}\": {{{}}}", workload.name, members);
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
    std::string json;
    for (const Workload* workload : chosen.empty() ? workloads() : chosen) {
        try {
            const Figures figures = workload->run();
            print_figures(*workload, figures);
            json += (json.empty() ? "" : ",\n") + json_member(*workload, figures);
        } catch (const std::exception& problem) {
            fmt::print(stderr, "error: {}: {}\n", workload->name, problem.what());
            status = 1;
        }
    }
    if (!json_file.empty() && !(std::ofstream(json_file) << "{\n" << json << "\n}\n" << std::flush)) {
        fmt::print(stderr, "error: cannot write {}\n", json_file);
        status = 1;
    }
    return status;
}
