#pragma once

#include "cli/command.hpp"
#include "session/game.hpp"

namespace creator::cli {

/// The options and the work that `creator run` and a published game share.
class PlayCommand : public Command {
public:
    void declare(Arguments& arguments) override;
    int run() override;

protected:
    session::GameOptions options;

private:
    /// What is wrong with the call, if anything.
    std::string complete_options();

    std::vector<std::string> spawns_;
    bool headless_ = false;
};

} // namespace creator::cli
