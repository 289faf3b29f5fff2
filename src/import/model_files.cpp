#include "import/model_files.hpp"

#include "core/platform/files.hpp"
#include "import/source_scene.hpp"

#include <algorithm>

namespace creator::importing {
namespace {

namespace fs = std::filesystem;

fs::path real_path(const fs::path& path)
{
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, ignored), ignored);
}

} // namespace

ModelFiles::ModelFiles(const fs::path& model_file, const fs::path& root)
    : model_file_(real_path(model_file)),
      folder_(real_path(model_file.parent_path())),
      root_(root.empty() ? folder_ : real_path(root))
{
}

bool ModelFiles::admits(const fs::path& file) const
{
    const fs::path path = real_path(file);
    const fs::path way = path.lexically_relative(root_);
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) {
        return false;
    }
    if (path != model_file_ && (way.empty() || *way.begin() == "..")) {
        outsider_ = file.string();
        return false;
    }
    return true;
}

void ModelFiles::note(const fs::path& file)
{
    const fs::path path = real_path(file);
    if (const std::string part = path.lexically_relative(folder_).generic_string();
        path != model_file_ && std::ranges::count(parts_, part) == 0) {
        parts_.push_back(part);
    }
}

std::string ModelFiles::read_part(const std::string& part, std::size_t size)
{
    std::string bytes;
    if (!admits_part(part) || platform::read_file_start(folder_ / part, size, bytes)) {
        refuse_outsider();
        throw Refusal(fmt::format("it needs '{}', which is missing or cannot be read", part),
                      "copy that file along with the model, or export one .glb file");
    }
    note(folder_ / part);
    return bytes;
}

void ModelFiles::refuse_outsider() const
{
    if (!outsider_.empty()) {
        throw Refusal(fmt::format("it needs '{}', which lies outside the project", outsider_),
                      "export it into the project, with the files that it names");
    }
}

} // namespace creator::importing
