#include "core/platform/files.hpp"
#include "import/conversion.hpp"
#include "import/gltf_details.hpp"
#include "import/model_cache.hpp"

#include <creator/import.hpp>

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace creator {
namespace importing {
namespace {

namespace fs = std::filesystem;

fs::path real_path(const fs::path& path)
{
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, ignored), ignored);
}

/// Keeps Assimp to the regular files of one folder, and notes which it reads.
class ConfinedFiles final : public Assimp::DefaultIOSystem {
public:
    ConfinedFiles(const fs::path& model_file, const fs::path& root)
        : model_file_(real_path(model_file)),
          folder_(real_path(model_file.parent_path())),
          root_(root.empty() ? folder_ : real_path(root))
    {
    }

    bool Exists(const char* file) const override { return admits(file); }

    Assimp::IOStream* Open(const char* file, const char* mode) override
    {
        if (!admits(file)) {
            return nullptr;
        }
        const fs::path path = real_path(file);
        if (const std::string part = path.lexically_relative(folder_).generic_string();
            path != model_file_ && std::ranges::count(parts_, part) == 0) {
            parts_.push_back(part);
        }
        return DefaultIOSystem::Open(file, mode);
    }

    [[nodiscard]] const std::vector<std::string>& parts() const { return parts_; }
    /// A file that was refused for lying outside, or empty.
    [[nodiscard]] const std::string& outsider() const { return outsider_; }

private:
    bool admits(const char* file) const
    {
        const fs::path path = real_path(file);
        const fs::path way = path.lexically_relative(root_);
        std::error_code ignored;
        if (!fs::is_regular_file(path, ignored)) {
            return false;
        }
        if (path != model_file_ && (way.empty() || *way.begin() == "..")) {
            outsider_ = file;
            return false;
        }
        return true;
    }

    fs::path model_file_;
    fs::path folder_;
    fs::path root_;
    std::vector<std::string> parts_;
    mutable std::string outsider_;
};

Import read_with_assimp(const fs::path& file, const fs::path& root)
{
    constexpr unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GenSmoothNormals |
                               aiProcess_JoinIdenticalVertices;
    Assimp::Importer importer;
    auto* files = new ConfinedFiles(file, root); // The importer owns it.
    importer.SetIOHandler(files);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 60);
    const aiScene* scene = importer.ReadFile(file.string(), steps);
    // On its own, because Assimp would otherwise turn generated normals inside out.
    scene = scene != nullptr ? importer.ApplyPostProcessing(aiProcess_ConvertToLeftHanded) : nullptr;
    if (scene == nullptr && !files->outsider().empty()) {
        throw std::runtime_error(fmt::format("it needs '{}', which lies outside the project", files->outsider()));
    }
    if (scene == nullptr || scene->mRootNode == nullptr) {
        throw std::runtime_error(scene == nullptr ? importer.GetErrorString() : "it holds nothing");
    }
    Import imported{{.parts = files->parts()}};
    Model& model = imported.model;
    convert_meshes(*scene, convert_skeleton(*scene, model), model);
    convert_clips(*scene, model, imported.losses);
    convert_materials(*scene, model);
    restore_gltf_interpolation(file, model, imported.losses);
    return imported;
}

bool has_admitted_parts(const Model& model, const fs::path& file, const fs::path& root)
{
    const ConfinedFiles files(file, root);
    return std::ranges::all_of(model.parts, [&](const std::string& part) {
        return files.Exists((real_path(file.parent_path()) / part).string().c_str());
    });
}

/// Gives the plain reasons why a file is no model a better message than Assimp would.
bool looks_like_a_model(const fs::path& file, Diagnostics& diagnostics)
{
    std::string start;
    if (const std::error_code failure = platform::read_file_start(file, 64, start)) {
        diagnostics.error({file.string()}, "the model cannot be read: " + failure.message(),
                          "check its path and permissions");
    } else if (start.empty()) {
        diagnostics.error({file.string()}, "the model file is empty", "export it again");
    } else if (start.starts_with("version https://git-lfs")) {
        diagnostics.error({file.string()}, "the model file is only a Git LFS pointer", "run 'git lfs pull'");
    } else {
        return true;
    }
    return false;
}

/// On one line, and without bytes of the file that a terminal would act on.
std::string printable_reason(std::string text)
{
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
    text.erase(text.find_last_not_of(". ") + 1);
    return text;
}

} // namespace
} // namespace importing

std::shared_ptr<const Model> import_model(const std::filesystem::path& file, Diagnostics& diagnostics,
                                          const ImportOptions& options)
{
    if (!importing::looks_like_a_model(file, diagnostics)) {
        return nullptr;
    }
    try {
        const importing::ModelCache cache(options.cache_folder, file);
        std::optional<importing::Import> imported = cache.read();
        if (!imported || !importing::has_admitted_parts(imported->model, file, options.root_folder)) {
            imported = importing::read_with_assimp(file, options.root_folder);
            cache.write(*imported);
        }
        for (std::string& loss : imported->losses) {
            diagnostics.warning({file.string()}, std::move(loss),
                                "bake the clip into sampled joint keys when you export it");
        }
        imported->model.file = file.string();
        return std::make_shared<Model>(std::move(imported->model));
    } catch (const std::exception& problem) {
        diagnostics.error({file.string()},
                          "the model cannot be imported: " + importing::printable_reason(problem.what()),
                          "export it again as glTF 2.0 or FBX");
        return nullptr;
    }
}

} // namespace creator
