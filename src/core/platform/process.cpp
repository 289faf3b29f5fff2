#include "core/platform/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

namespace creator::platform {
namespace {

enum class ChildRole { Helper, Command };

struct StartedChild {
    int id = 0;
    int channel = -1;
};

std::vector<char*> c_strings(const std::vector<std::string>& strings)
{
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (const std::string& text : strings) {
        pointers.push_back(const_cast<char*>(text.c_str()));
    }
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& settings)
{
    std::vector<std::string> all = settings;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view inherited = *entry;
        const std::string_view name = inherited.substr(0, inherited.find('=') + 1);
        if (std::ranges::none_of(settings, [&](const std::string& setting) { return setting.starts_with(name); })) {
            all.emplace_back(inherited);
        }
    }
    return all;
}

/// The channel is a socket because writing to a broken one, unlike a pipe, need not raise SIGPIPE in the host.
StartedChild start_child(const Command& command, ChildRole role)
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot start " + command.arguments.front());
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    if (role == ChildRole::Helper) {
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    } else {
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    }
    const std::vector<char*> arguments = c_strings(command.arguments);
    const std::vector<std::string> environment = environment_with(command.environment);
    pid_t id = 0;
    const int error =
        posix_spawnp(&id, arguments.front(), &actions, &attributes, arguments.data(), c_strings(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        throw std::system_error(error, std::generic_category(), "cannot start " + command.arguments.front());
    }
    return {id, ends[0]};
}

template <class Call>
auto despite_signals(Call call)
{
    auto result = call();
    while (result < 0 && errno == EINTR) {
        result = call();
    }
    return result;
}

int wait_for_child(int id)
{
    int status = 0;
    despite_signals([&] { return waitpid(id, &status, 0); });
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

} // namespace

ChildProcess::ChildProcess(const Command& command)
{
    const StartedChild child = start_child(command, ChildRole::Helper);
    id_ = child.id;
    channel_ = child.channel;
}

ChildProcess::~ChildProcess()
{
    kill(id_, SIGKILL);
    wait_for_child(id_);
    close(channel_);
}

bool ChildProcess::write(std::string_view bytes) const
{
    while (!bytes.empty()) {
        const ssize_t sent = despite_signals([&] { return send(channel_, bytes.data(), bytes.size(), MSG_NOSIGNAL); });
        if (sent <= 0) {
            return false;
        }
        bytes.remove_prefix(sent);
    }
    return true;
}

bool ChildProcess::read(char* bytes, std::size_t size) const
{
    for (std::size_t done = 0; done < size;) {
        const ssize_t received = despite_signals([&] { return recv(channel_, bytes + done, size - done, 0); });
        if (received <= 0) {
            return false;
        }
        done += received;
    }
    return true;
}

void ChildProcess::hang_up() const
{
    shutdown(channel_, SHUT_RDWR);
}

CommandResult run_command(const Command& command)
{
    const StartedChild child = start_child(command, ChildRole::Command);
    CommandResult result;
    std::array<char, 4096> buffer{};
    const auto receive = [&] { return recv(child.channel, buffer.data(), buffer.size(), 0); };
    for (ssize_t size = 0; (size = despite_signals(receive)) > 0;) {
        result.output.append(buffer.data(), size);
    }
    close(child.channel);
    result.status = wait_for_child(child.id);
    return result;
}

} // namespace creator::platform
