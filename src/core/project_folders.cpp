#include "core/project_folders.hpp"

#include <creator/text.hpp>

#include <algorithm>
#include <string>

namespace creator {
namespace {

bool holds_csproj(const std::filesystem::path& folder)
{
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        if (fold_case(entry->path().extension().string()) == ".csproj") {
            return true;
        }
    }
    return false;
}

} // namespace

bool is_skipped_folder(const std::filesystem::path& root, const std::filesystem::path& folder)
{
    const std::string name = folder.filename().string();
    if (name != "bin" && name != "obj") {
        return name.starts_with('.');
    }
    return folder.lexically_normal() == (root / name).lexically_normal() || holds_csproj(folder.parent_path());
}

} // namespace creator
