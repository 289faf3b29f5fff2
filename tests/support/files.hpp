#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace creator::testing {

/// A folder that is removed with this object.
class TempFolder {
public:
    TempFolder();
    ~TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Saves as editors do, by renaming a new file into place. Makes the folders on the way.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view text) const;
    [[nodiscard]] std::string read(const std::filesystem::path& name) const;

private:
    std::filesystem::path path_;
};

[[nodiscard]] std::string read_file(const std::filesystem::path& file);
[[nodiscard]] std::filesystem::path source_folder();
[[nodiscard]] std::filesystem::path build_folder();
/// Real CreatorEngine assets: $CREATOR_CORPUS, else ../shared/corpus beside the checkout. It may not exist.
[[nodiscard]] std::filesystem::path corpus_folder();

} // namespace creator::testing

#define CREATOR_NEEDS_CORPUS()                                                                                         \
    if (!std::filesystem::exists(::creator::testing::corpus_folder()))                                                 \
    GTEST_SKIP() << "the corpus of real assets is not at " << ::creator::testing::corpus_folder()
