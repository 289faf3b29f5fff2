#include "support/process.hpp"

#include "support/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>

namespace creator::testing {

Process::Process(const std::vector<std::string>& arguments)
{
    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (const std::string& argument : arguments) {
        argv.push_back(const_cast<char*>(argument.c_str()));
    }
    argv.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    std::array<std::array<int, 2>, 2> ends{};
    for (int stream = 0; stream < 2; ++stream) {
        if (pipe2(ends[stream].data(), O_CLOEXEC) != 0) {
            throw std::runtime_error("cannot make a pipe");
        }
        posix_spawn_file_actions_adddup2(&actions, ends[stream][1], STDOUT_FILENO + stream);
        pipes_[stream] = ends[stream][0];
    }
    const int error = posix_spawnp(&pid_, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0][1]);
    close(ends[1][1]);
    if (error != 0) {
        throw std::runtime_error("cannot start " + arguments.front());
    }
}

Process::~Process()
{
    if (pid_ != 0) {
        kill(pid_, SIGKILL);
        waitpid(pid_, nullptr, 0);
    }
    for (const int pipe : pipes_) {
        close(pipe);
    }
}

bool Process::read_some(std::chrono::steady_clock::time_point deadline)
{
    if (pipes_[0] < 0 && pipes_[1] < 0) {
        return false;
    }
    if (std::chrono::steady_clock::now() > deadline) {
        throw std::runtime_error("timed out after:\n" + text_[0] + text_[1]);
    }
    std::array<pollfd, 2> watched{{{pipes_[0], POLLIN, 0}, {pipes_[1], POLLIN, 0}}};
    poll(watched.data(), watched.size(), 200);
    for (std::size_t stream = 0; stream < 2; ++stream) {
        if (watched[stream].revents == 0) {
            continue;
        }
        std::array<char, 16384> buffer{};
        const ssize_t size = read(pipes_[stream], buffer.data(), buffer.size());
        if (size > 0) {
            text_[stream].append(buffer.data(), size);
        } else {
            close(pipes_[stream]);
            pipes_[stream] = -1;
        }
    }
    return true;
}

std::string Process::wait_for(std::string_view text, std::chrono::seconds patience)
{
    const auto deadline = std::chrono::steady_clock::now() + patience;
    do {
        for (std::size_t stream = 0; stream < 2; ++stream) {
            std::size_t& start = searched_[stream];
            for (std::size_t end = 0; (end = text_[stream].find('\n', start)) != std::string::npos;) {
                std::string line = text_[stream].substr(start, end - start);
                start = end + 1;
                if (line.find(text) != std::string::npos) {
                    return line;
                }
            }
        }
    } while (read_some(deadline));
    throw std::runtime_error("ended without printing '" + std::string(text) + "':\n" + text_[0] + text_[1]);
}

void Process::send_signal(int number) const
{
    if (pid_ != 0) {
        kill(pid_, number);
    }
}

Finished Process::finish(std::chrono::seconds patience)
{
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (read_some(deadline)) {
    }
    int status = 0;
    waitpid(pid_, &status, 0);
    pid_ = 0;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), text_[0], text_[1]};
}

std::string creator_command()
{
    return (build_folder() / "bin" / "creator").string();
}

Finished run_creator(std::vector<std::string> arguments)
{
    arguments.insert(arguments.begin(), creator_command());
    return Process(arguments).finish();
}

std::vector<std::string> lines_of(std::string_view text)
{
    std::vector<std::string> lines;
    while (!text.empty()) {
        const std::size_t end = text.find('\n');
        lines.emplace_back(text.substr(0, end));
        text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    }
    return lines;
}

} // namespace creator::testing
