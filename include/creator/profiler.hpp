#pragma once

#include <string_view>

namespace creator {

/// Receives nested, named zones from the thread that steps a world: the frame, its steps, systems and script types.
class Profiler {
public:
    virtual ~Profiler() = default;

    /// `zone` is valid only during the call.
    virtual void begin(std::string_view zone) = 0;
    virtual void end() = 0;
};

/// A zone that lasts for a scope. With a null profiler it does nothing.
class ProfileZone {
public:
    ProfileZone(Profiler* profiler, std::string_view zone) : profiler_(profiler)
    {
        if (profiler_ != nullptr) {
            profiler_->begin(zone);
        }
    }
    ~ProfileZone()
    {
        if (profiler_ != nullptr) {
            profiler_->end();
        }
    }
    ProfileZone(const ProfileZone&) = delete;
    ProfileZone& operator=(const ProfileZone&) = delete;

private:
    Profiler* profiler_;
};

} // namespace creator
