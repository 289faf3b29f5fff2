#pragma once

#include <creator/diagnostics.hpp>
#include <creator/model.hpp>

#include <filesystem>
#include <memory>

namespace creator {

struct ImportOptions {
    /// Imports are kept here, by the content of their files, and read back in later runs. Empty: no cache.
    std::filesystem::path cache_folder;
    /// The folder that files named by the model, such as a glTF's buffers, must lie in. Empty: the model's own.
    std::filesystem::path root_folder;
};

/// Reads a glTF, FBX or OBJ file. Null, with an error, if it cannot be read. Needs the target Creator::Import.
[[nodiscard]] std::shared_ptr<const Model> import_model(const std::filesystem::path& file, Diagnostics& diagnostics,
                                                        const ImportOptions& options = {});

} // namespace creator
