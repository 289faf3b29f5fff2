#pragma once

#include "scripting/compile/script_code.hpp"

#include <string_view>

namespace creator::scripting {

struct SourceFile {
    std::filesystem::path path;
    /// As saved. The compiler decodes it.
    std::string bytes;
};

/// Everything that a build is made from, as it was at one moment.
struct Sources {
    /// The scripts; or a prebuilt assembly and then its symbols, which may be empty.
    std::vector<SourceFile> files;
    std::vector<std::string> defines;
    std::vector<std::filesystem::path> references;
    /// Changes whenever a reference does.
    std::uint64_t references_stamp = 0;
    /// Changes whenever anything here does.
    std::uint64_t key = 0;
    /// Files that could not be read, and mistakes in the .csproj.
    Diagnostics problems;
};

[[nodiscard]] Sources read_sources(const CodeOptions& options);

/// Whether this is the engine or a host's assembly. A project's copy would hold types that only look like theirs.
[[nodiscard]] bool is_provided_by_host(const CodeOptions& options, const std::filesystem::path& assembly);

/// Compares without regard to case. `extension` is in lower case, with its dot.
[[nodiscard]] bool has_file_extension(const std::filesystem::path& file, std::string_view extension);

/// The files directly in a folder that have an extension, in order.
[[nodiscard]] std::vector<std::filesystem::path> list_files(const std::filesystem::path& folder,
                                                            std::string_view extension);

/// A number that changes when one of the files is rewritten, made or deleted.
[[nodiscard]] std::uint64_t stamp_files(std::span<const std::filesystem::path> files);

[[nodiscard]] std::filesystem::path symbols_file_of(std::filesystem::path assembly);

} // namespace creator::scripting
