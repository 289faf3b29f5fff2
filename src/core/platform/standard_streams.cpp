#include <creator/terminal.hpp>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>

namespace creator {
namespace {

std::atomic<bool> output_reader_gone;

} // namespace

void guard_standard_streams()
{
    // Unlike SIG_IGN, a handler is not passed on to the programs that we start.
    std::signal(SIGPIPE, [](int) {});
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) {
            // It gets the lowest free number, which is the stream's.
            open("/dev/null", O_RDONLY);
        }
    }
}

bool has_output_failed()
{
    return output_reader_gone || std::ferror(stdout) != 0;
}

void check_output_reader()
{
    pollfd output{STDOUT_FILENO, 0, 0};
    if (poll(&output, 1, 0) > 0 && (output.revents & POLLERR) != 0) {
        output_reader_gone = true;
    }
}

} // namespace creator
