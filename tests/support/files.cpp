#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace creator::testing {

TempFolder::TempFolder()
{
    std::string pattern = (std::filesystem::temp_directory_path() / "creator-test-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) {
        throw std::runtime_error("cannot make " + pattern);
    }
    path_ = pattern;
}

TempFolder::~TempFolder()
{
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(const std::filesystem::path& name, std::string_view text) const
{
    std::filesystem::path file = path_ / name;
    const std::filesystem::path draft = file.string() + ".tmp";
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(draft, std::ios::binary) << text;
    std::filesystem::rename(draft, file);
    return file;
}

std::string TempFolder::read(const std::filesystem::path& name) const
{
    return read_file(path_ / name);
}

std::string read_file(const std::filesystem::path& file)
{
    const std::ifstream stream(file, std::ios::binary);
    if (!stream) {
        throw std::runtime_error("cannot read " + file.string());
    }
    std::ostringstream text;
    text << stream.rdbuf();
    return text.str();
}

std::filesystem::path source_folder()
{
    return CREATOR_SOURCE_DIR;
}

std::filesystem::path build_folder()
{
    return CREATOR_BINARY_DIR;
}

std::filesystem::path corpus_folder()
{
    const char* chosen = std::getenv("CREATOR_CORPUS");
    return chosen != nullptr ? chosen : source_folder().parent_path() / "shared" / "corpus";
}

} // namespace creator::testing
