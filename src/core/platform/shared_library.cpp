#include "core/platform/shared_library.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <sstream>

namespace creator::platform {

void* load_library(const std::filesystem::path& file, std::string& problem)
{
    std::error_code ignored;
    void* library = dlopen(std::filesystem::absolute(file, ignored).c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (library == nullptr) {
        problem = dlerror();
    }
    return library;
}

void* find_symbol(void* library, const char* name)
{
    return dlsym(library, name);
}

std::string library_file_name(const std::string& name)
{
    return "lib" + name + ".so";
}

std::string environment_variable(const char* name)
{
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

void set_environment_variable(const char* name, const char* value)
{
    setenv(name, value, 1);
}

std::vector<std::filesystem::path> command_folders()
{
    std::vector<std::filesystem::path> folders;
    std::istringstream path(environment_variable("PATH"));
    for (std::string folder; std::getline(path, folder, ':');) {
        if (!folder.empty()) {
            folders.emplace_back(folder);
        }
    }
    return folders;
}

} // namespace creator::platform
