#pragma once

#include <creator/profiler.hpp>

#include <chrono>
#include <fstream>
#include <string>

namespace creator::session {

/// Streams zones to a file in the Trace Event format, which Perfetto opens.
class TraceFile final : public Profiler {
public:
    explicit TraceFile(const std::string& file);

    void begin(std::string_view zone) override;
    void end() override;

    [[nodiscard]] bool is_good() const { return file_.good(); }
    /// False if anything could not be written.
    bool close();

private:
    void finish_event(char phase);

    std::ofstream file_;
    /// Written between frames, so that no zone includes the time of a write.
    std::string pending_;
    int depth_ = 0;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

} // namespace creator::session
