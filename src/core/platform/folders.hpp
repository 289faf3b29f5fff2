#pragma once

#include <filesystem>

namespace creator::platform {

/// Where programs keep this user's own files.
[[nodiscard]] std::filesystem::path user_data_folder();

/// A new folder that only this user can read, removed with this object. Throws filesystem_error if it cannot be made.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

/// Waits until no other holds a folder's lock, in any process. Where the folder cannot be locked, it does nothing.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder);
    ~FolderLock();
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

private:
    int descriptor_;
};

} // namespace creator::platform
