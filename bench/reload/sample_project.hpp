#pragma once

#include <filesystem>
#include <string>

namespace creator::bench {

enum class EditKind { Body, Shape };

/// A temporary project of behaviours called Unit0, Unit1 and so on, in files of 100 lines each. After an edit, the
/// edited one prints `latest_line` once.
class SampleProject {
public:
    explicit SampleProject(int files);
    ~SampleProject();
    SampleProject(const SampleProject&) = delete;
    SampleProject& operator=(const SampleProject&) = delete;

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] int files() const { return files_; }
    [[nodiscard]] std::string latest_line() const { return "revision " + std::to_string(revision_); }

    /// Saves one file, another each time, with a constant in a method changed and, for `Shape`, a field added.
    void edit(EditKind kind);

private:
    void save(int unit, const std::string& added_field) const;

    std::filesystem::path folder_;
    int files_;
    int revision_ = 0;
};

} // namespace creator::bench
