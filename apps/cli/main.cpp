#include "cli/command.hpp"

int main(int argc, char** argv)
{
    return creator::cli::run_subcommand(argc, argv);
}
