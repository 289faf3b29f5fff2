// The program of a published game. `creator publish` copies it beside the game's assets and compiled scripts.

#include "cli/play_command.hpp"

#include <creator/installation.hpp>

namespace {

class PublishedGame final : public creator::cli::PlayCommand {
public:
    PublishedGame()
    {
        const std::filesystem::path home = creator::executable_folder();
        options.folder = home / "assets";
        options.scripts.library = home;
    }
};

} // namespace

int main(int argc, char** argv)
{
    PublishedGame game;
    return creator::cli::run_command(game, "Plays the game.", argc, argv);
}
