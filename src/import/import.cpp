#include "core/platform/files.hpp"
#include "import/assimp_reader.hpp"
#include "import/gltf/reader.hpp"
#include "import/model_cache.hpp"
#include "import/model_files.hpp"

#include <creator/import.hpp>
#include <creator/text.hpp>

#include <algorithm>
#include <functional>

namespace creator {
namespace importing {
namespace {

constexpr std::size_t largest_file = std::size_t{1} << 31;

Import read_model(const std::filesystem::path& file, std::string_view bytes, ModelFiles& files)
{
    const std::string ending = fold_case(file.extension().string());
    SourceScene scene;
    if (ending == ".gltf" || ending == ".glb" || bytes.starts_with("glTF")) {
        scene = gltf::read(bytes, std::bind_front(&ModelFiles::read_part, &files));
    } else if (ending == ".fbx") {
        scene = read_fbx(file, bytes, files);
    } else if (ending == ".obj") {
        scene = read_obj(file, files);
    } else {
        refuse("'{}' files are not supported, only .gltf, .glb, .fbx and .obj", ending);
    }
    Import imported = assemble(std::move(scene));
    imported.model.parts = files.parts();
    return imported;
}

/// False, with an error, for the plain reasons why a file is no model.
bool read_model_bytes(const std::filesystem::path& file, std::string& bytes, Diagnostics& diagnostics)
{
    std::error_code failure;
    if (std::filesystem::file_size(file, failure) >= largest_file && !failure) {
        diagnostics.error({file.string()}, "the model file has 2 GiB or more", "split it");
    } else if (failure = platform::read_file_start(file, largest_file, bytes); failure) {
        diagnostics.error({file.string()}, "the model cannot be read: " + failure.message(),
                          "check its path and permissions");
    } else if (bytes.empty()) {
        diagnostics.error({file.string()}, "the model file is empty", "export it again");
    } else if (bytes.starts_with("version https://git-lfs")) {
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
    using namespace importing;
    const auto report = [&](const Refusal& refusal) {
        diagnostics.error({file.string(), refusal.line},
                          "the model cannot be imported: " + printable_reason(refusal.what()), refusal.remedy);
    };
    try {
        std::string bytes;
        if (!read_model_bytes(file, bytes, diagnostics)) {
            return nullptr;
        }
        ModelFiles files(file, options.root_folder);
        const ModelCache cache(options.cache_folder, file, bytes);
        std::optional<Import> imported = cache.read(files);
        if (!imported) {
            imported = read_model(file, bytes, files);
            cache.write(*imported);
        }
        for (Loss& loss : imported->losses) {
            diagnostics.warning({file.string()}, printable_reason(std::move(loss.cause)), std::move(loss.remedy));
        }
        imported->model.file = file.string();
        return std::make_shared<Model>(std::move(imported->model));
    } catch (const Refusal& refusal) {
        report(refusal);
    } catch (const std::exception& problem) {
        report(Refusal(problem.what()));
    }
    return nullptr;
}

} // namespace creator
