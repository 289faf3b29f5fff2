#include "core/platform/folders.hpp"

#include "core/platform/shared_library.hpp"

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>

namespace creator::platform {

std::filesystem::path user_data_folder()
{
    if (std::filesystem::path chosen = environment_variable("XDG_DATA_HOME"); chosen.is_absolute()) {
        return chosen;
    }
    std::filesystem::path home = environment_variable("HOME");
    passwd user{};
    passwd* found = nullptr;
    std::array<char, 4096> strings{};
    if (home.empty() && getpwuid_r(getuid(), &user, strings.data(), strings.size(), &found) == 0 && found != nullptr) {
        home = user.pw_dir;
    }
    return home / ".local/share";
}

TemporaryFolder::TemporaryFolder()
{
    std::string name = absolute(std::filesystem::temp_directory_path() / "creator-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        throw std::filesystem::filesystem_error("cannot make", name, std::error_code(errno, std::generic_category()));
    }
    path_ = name;
}

TemporaryFolder::~TemporaryFolder()
{
    std::error_code ignored;
    remove_all(path_, ignored);
}

FolderLock::FolderLock(const std::filesystem::path& folder) : descriptor_(open(folder.c_str(), O_RDONLY | O_CLOEXEC))
{
    while (flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
    }
}

FolderLock::~FolderLock()
{
    close(descriptor_);
}

} // namespace creator::platform
