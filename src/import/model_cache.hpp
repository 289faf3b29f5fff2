#pragma once

#include "import/model_files.hpp"
#include "import/source_scene.hpp"

#include <filesystem>
#include <optional>

namespace creator::importing {

/// The cached import of one model file. It holds while that file and its parts keep their content.
class ModelCache {
public:
    /// An empty `folder` caches nothing.
    ModelCache(const std::filesystem::path& folder, std::filesystem::path model_file, std::string_view content);

    /// Nothing if the entry is absent, stale or damaged, or if `files` does not admit its parts.
    [[nodiscard]] std::optional<Import> read(const ModelFiles& files) const;
    /// A folder that cannot be written to costs only the time of importing again.
    void write(const Import& imported) const;

private:
    [[nodiscard]] std::uint64_t fingerprint(const Model& model) const;

    std::filesystem::path entry_;
    std::filesystem::path model_file_;
    /// Taken before the import, so that a save during it leaves a stale entry and not a wrong one.
    std::uint64_t content_ = 0;
};

} // namespace creator::importing
