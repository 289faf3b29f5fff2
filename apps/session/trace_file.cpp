#include "session/trace_file.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <iterator>

namespace creator::session {

TraceFile::TraceFile(const std::string& file) : file_(file)
{
    pending_ = R"({"traceEvents": [
{"name":"thread_name","ph":"M","pid":1,"tid":1,"args":{"name":"Game"}})";
}

void TraceFile::begin(std::string_view zone)
{
    auto name = quoted_names_.find(zone);
    if (name == quoted_names_.end()) {
        const auto mend = nlohmann::json::error_handler_t::replace;
        name = quoted_names_.emplace(zone, nlohmann::json(zone).dump(-1, ' ', false, mend)).first;
    }
    pending_.append(",\n{\"name\":").append(name->second) += ',';
    ++depth_;
    finish_event('B');
}

void TraceFile::end()
{
    pending_ += ",\n{";
    finish_event('E');
    constexpr std::size_t batch_bytes = 1 << 16;
    if (--depth_ == 0 && pending_.size() >= batch_bytes) {
        file_.write(pending_);
        pending_.clear();
    }
}

void TraceFile::finish_event(char phase)
{
    const auto time = std::chrono::nanoseconds(std::chrono::steady_clock::now() - start_).count();
    fmt::format_to(std::back_inserter(pending_), R"("ph":"{}","pid":1,"tid":1,"ts":{}.{:03}}})", phase, time / 1000,
                   time % 1000);
}

std::error_code TraceFile::close()
{
    file_.write(pending_ + "\n]}\n");
    return file_.commit();
}

} // namespace creator::session
