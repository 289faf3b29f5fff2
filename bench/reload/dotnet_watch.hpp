#pragma once

#include "reload/sample_project.hpp"

#include <cstdio>

namespace creator::bench {

/// Plays a sample project under `dotnet watch`, as a console program with stand-ins for the engine's types.
class DotnetWatch {
public:
    /// Returns once the program runs.
    explicit DotnetWatch(const SampleProject& project);
    ~DotnetWatch();
    DotnetWatch(const DotnetWatch&) = delete;
    DotnetWatch& operator=(const DotnetWatch&) = delete;

    /// Throws if the program ends first, which it does after five minutes.
    void await_line(std::string_view line);

private:
    std::FILE* output_ = nullptr;
    int process_ = 0;
};

} // namespace creator::bench
