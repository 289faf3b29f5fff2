#include "core/folder_walk.hpp"

#include "core/project_folders.hpp"

#include <set>

namespace creator {
namespace {

struct FolderWalk {
    void step(const std::filesystem::directory_entry& entry, bool is_linked)
    {
        std::error_code error;
        if (!entry.is_directory(error)) {
            visit(entry);
            return;
        }
        if (entry.path() != root) {
            is_linked = is_linked || entry.is_symlink(error);
            if (is_skipped_folder(root, entry.path()) || (is_linked && !is_new_ground(entry.path()))) {
                return;
            }
        }
        visit(entry);
        for (std::filesystem::directory_iterator child(entry, error), end; !error && child != end;
             child.increment(error)) {
            step(*child, is_linked);
        }
    }

    bool is_new_ground(const std::filesystem::path& folder)
    {
        std::error_code gone;
        const std::filesystem::path real_root = std::filesystem::canonical(root, gone);
        const std::filesystem::path real = std::filesystem::canonical(folder, gone);
        return !gone && !is_within(real, real_root) && !is_within(real_root, real) && linked.insert(real).second;
    }

    const std::filesystem::path& root;
    const std::function<void(const std::filesystem::directory_entry&)>& visit;
    std::set<std::filesystem::path> linked;
};

} // namespace

void walk_folder(const std::filesystem::path& root, const std::filesystem::path& start,
                 const std::function<void(const std::filesystem::directory_entry&)>& visit)
{
    if (std::error_code missing; std::filesystem::exists(std::filesystem::symlink_status(start, missing))) {
        FolderWalk{root, visit, {}}.step(std::filesystem::directory_entry(start, missing), false);
    }
}

bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder)
{
    return path == folder || path.native().starts_with((folder / "").native());
}

} // namespace creator
