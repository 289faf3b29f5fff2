#include "physics/solver_library.hpp"

#include "core/platform/processor.hpp"
#include "core/platform/shared_library.hpp"

#include <creator/installation.hpp>

namespace creator::physics {
namespace {

namespace fs = std::filesystem;

/// A release has it in lib, and an installed copy or a host beside the assemblies.
fs::path solver_file()
{
    const std::string name = platform::library_file_name("creator_jolt");
    std::error_code missing;
    for (const char* relative : {"lib", "../lib/creator", "lib/creator"}) {
        const fs::path file = executable_folder() / relative / name;
        if (fs::exists(file, missing)) {
            return file.lexically_normal();
        }
    }
    const fs::path built = fs::path(CREATOR_BUILT_SOLVER_DIR) / name;
    return fs::exists(built, missing) ? built : executable_folder() / "lib/creator" / name;
}

} // namespace

std::vector<fs::path> solver_files()
{
    std::vector files{solver_file()};
    for (const std::string& name : {platform::library_file_name("Jolt"), std::string("Jolt-LICENSE.txt")}) {
        const fs::path file = files[0].parent_path() / name;
        if (std::error_code missing; fs::exists(file, missing)) {
            files.push_back(file);
        }
    }
    return files;
}

std::unique_ptr<Solver> make_solver(const PhysicsSettings& settings, Diagnostics& diagnostics)
{
    // Loading Jolt already runs its code.
    if (platform::is_x86_64() && !platform::is_x86_64_v3()) {
        diagnostics.error({}, "physics needs a processor with AVX2, which this one lacks, so nothing will collide",
                          "play on an Intel Core from 2013 or an AMD from 2015 on, or let the virtual machine use it");
        return nullptr;
    }
    const fs::path file = solver_file();
    std::string problem = "it belongs to another release";
    void* library = platform::load_library(file, problem);
    auto* make = reinterpret_cast<MakeSolver*>(
        library != nullptr ? platform::find_symbol(library, "creator_make_solver") : nullptr);
    std::unique_ptr<Solver> solver(make != nullptr ? make(solver_version, settings) : nullptr);
    if (!solver) {
        diagnostics.error({file.string()}, "the physics library cannot be loaded, so nothing will collide: " + problem,
                          "copy this release's lib/creator beside the program, as CMake's creator_deploy_managed does");
    }
    return solver;
}

} // namespace creator::physics
