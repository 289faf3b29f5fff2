#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace creator::importing {

/// Keeps a model to the regular files under one folder, and notes which it reads.
class ModelFiles {
public:
    /// An empty `root` stands for the model's own folder.
    ModelFiles(const std::filesystem::path& model_file, const std::filesystem::path& root);

    [[nodiscard]] bool admits(const std::filesystem::path& file) const;
    [[nodiscard]] bool admits_part(const std::string& part) const { return admits(folder_ / part); }
    /// Lists an admitted file among the parts.
    void note(const std::filesystem::path& file);
    /// The first `size` bytes of a file, named from the model's folder. Throws a `Refusal` if it is not admitted.
    [[nodiscard]] std::string read_part(const std::string& part, std::size_t size);
    /// Throws a `Refusal` if a file was turned away for lying outside.
    void refuse_outsider() const;

    [[nodiscard]] const std::vector<std::string>& parts() const { return parts_; }

private:
    std::filesystem::path model_file_;
    std::filesystem::path folder_;
    std::filesystem::path root_;
    std::vector<std::string> parts_;
    mutable std::string outsider_;
};

} // namespace creator::importing
