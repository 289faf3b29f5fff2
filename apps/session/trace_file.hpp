#pragma once

#include <creator/files.hpp>
#include <creator/profiler.hpp>

#include <chrono>
#include <map>
#include <string>

namespace creator::session {

/// Streams zones to a file in the Trace Event format, which Perfetto opens.
class TraceFile final : public Profiler {
public:
    explicit TraceFile(const std::string& file);

    void begin(std::string_view zone) override;
    void end() override;

    /// Puts the file in place. Until then an older one stays.
    [[nodiscard]] std::error_code close();

private:
    void finish_event(char phase);

    OutputFile file_;
    /// Written between frames, so that no zone includes the time of a write.
    std::string pending_;
    std::map<std::string, std::string, std::less<>> quoted_names_;
    int depth_ = 0;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

} // namespace creator::session
