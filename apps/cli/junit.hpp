#pragma once

#include <creator/game_tests.hpp>

#include <span>
#include <string>

namespace creator::cli {

struct TestRecord {
    GameTest test;
    bool passed = false;
    /// Real time.
    double seconds = 0;
    /// Its first error.
    Diagnostic failure;
    /// What its scripts logged, and its world's diagnostics, a line each.
    std::string output;
    std::string diagnostics;
};

/// A suite for each class. The records of one class follow each other.
[[nodiscard]] std::string junit_xml(std::span<const TestRecord> records);

} // namespace creator::cli
