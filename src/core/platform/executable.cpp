#include <creator/installation.hpp>

namespace creator {

std::filesystem::path executable_folder()
{
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
}

} // namespace creator
