#pragma once

#include <creator/diagnostics.hpp>

#include <string>
#include <vector>

namespace creator::testing {

/// Keeps a world's output, diagnostics in their printed form.
struct RecordingLog : Log {
    std::vector<std::string> lines;
    std::vector<std::string> reports;

    void print(std::string_view line) override { lines.emplace_back(line); }
    void report(const Diagnostic& diagnostic) override { reports.push_back(to_string(diagnostic)); }
    void flush() override {}
};

/// One printed diagnostic a line.
inline std::string printed(const Diagnostics& diagnostics)
{
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        text += to_string(diagnostic) + '\n';
    }
    return text;
}

} // namespace creator::testing
