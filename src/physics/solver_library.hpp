#pragma once

#include "physics/solver.hpp"

#include <creator/diagnostics.hpp>

#include <filesystem>

namespace creator::physics {

/// The solver's library, Jolt's if that does not hold it, and Jolt's licence.
[[nodiscard]] std::vector<std::filesystem::path> solver_files();

/// Null, with an error, if the library cannot be loaded or the processor cannot run it.
[[nodiscard]] std::unique_ptr<Solver> make_solver(const PhysicsSettings& settings, Diagnostics& diagnostics);

} // namespace creator::physics
