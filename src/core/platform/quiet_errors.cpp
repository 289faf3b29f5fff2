#include "core/platform/quiet_errors.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <mutex>

namespace creator::platform {
namespace {

/// Two at once would each put back what the other had set.
std::mutex quiet_errors_turn;

} // namespace

QuietErrors::QuietErrors()
{
    quiet_errors_turn.lock();
    if (const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC); nowhere >= 0) {
        kept_ = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
        if (kept_ >= 0) {
            dup2(nowhere, STDERR_FILENO);
        }
        close(nowhere);
    }
}

QuietErrors::~QuietErrors()
{
    if (kept_ >= 0) {
        dup2(kept_, STDERR_FILENO);
        close(kept_);
    }
    quiet_errors_turn.unlock();
}

} // namespace creator::platform
