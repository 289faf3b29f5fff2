#pragma once

namespace creator::platform {

/// While it lives, what the process writes to standard error is dropped. For a short call into a library that chatters.
class QuietErrors {
public:
    QuietErrors();
    ~QuietErrors();
    QuietErrors(const QuietErrors&) = delete;
    QuietErrors& operator=(const QuietErrors&) = delete;

private:
    int kept_ = -1;
};

} // namespace creator::platform
