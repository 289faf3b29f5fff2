#include "cli/command.hpp"

#include <creator/diagnostics.hpp>
#include <creator/document.hpp>
#include <creator/files.hpp>
#include <creator/installation.hpp>
#include <creator/terminal.hpp>

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace creator::cli {
namespace {

namespace fs = std::filesystem;

/// Where in its folder a project is put together, so that a failure or a kill leaves no half of one.
constexpr const char* unfinished_project = ".unfinished";

/// MSBuild's escapes also cover what XML would need escaped.
std::string escaped_for_msbuild(std::string_view text)
{
    std::string escaped;
    for (const char c : text) {
        const bool special = std::string_view("%$@';?*&<>\"").find(c) != std::string_view::npos;
        escaped += special ? fmt::format("%{:02X}", c) : std::string(1, c);
    }
    return escaped;
}

std::string as_json(std::string text)
{
    return write_document(
        {.syntax = Syntax::Json,
         .root = {.kind = DataNode::Kind::Scalar, .style = DataNode::Style::Quoted, .text = std::move(text)},
         .final_newline = false});
}

void replace_marker(std::string& text, std::string_view marker, const std::string& value)
{
    for (std::size_t place = 0; (place = text.find(marker, place)) != std::string::npos; place += value.size()) {
        text.replace(place, marker.size(), value);
    }
}

/// A template file whose name ends in .in is completed, and gitignore gets its dot.
void write_from_template(const fs::path& source, fs::path target, const fs::path& managed_folder)
{
    std::ostringstream buffer;
    buffer << std::ifstream(source, std::ios::binary).rdbuf();
    std::string text = buffer.str();
    if (target.extension() == ".in") {
        target.replace_filename(target.stem() == "gitignore" ? ".gitignore" : target.stem());
        replace_marker(text, "@MANAGED@", escaped_for_msbuild(managed_folder.string()));
        replace_marker(text, "\"@CREATOR@\"", as_json((executable_folder() / "creator").string()));
    }
    fs::create_directories(target.parent_path());
    OutputFile output(target);
    output.write(text);
    if (const std::error_code error = output.commit()) {
        throw fs::filesystem_error("cannot write", target, error);
    }
}

void write_project(const fs::path& source, const fs::path& folder, const fs::path& managed_folder)
{
    const fs::path unfinished = folder / unfinished_project;
    const bool is_new = fs::create_directories(folder);
    try {
        fs::remove_all(unfinished);
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source)) {
            if (entry.is_regular_file()) {
                write_from_template(entry, unfinished / entry.path().lexically_relative(source), managed_folder);
            }
        }
        for (const fs::path& part : std::vector<fs::path>(fs::directory_iterator(unfinished), {})) {
            fs::rename(part, folder / part.filename());
        }
        fs::remove(unfinished);
    } catch (const fs::filesystem_error&) {
        std::error_code ignored;
        fs::remove_all(unfinished, ignored);
        if (is_new) {
            fs::remove(folder, ignored);
        }
        throw;
    }
}

/// A fresh clone, with only its .git folder, counts as empty.
bool is_vacant(const fs::path& folder)
{
    if (!fs::is_directory(folder)) {
        return !fs::exists(folder);
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().filename() != ".git" && entry.path().filename() != unfinished_project) {
            return false;
        }
    }
    return true;
}

class NewCommand final : public Command {
public:
    void declare(Arguments& arguments) override { arguments.option("DIR", "", folder_, "A new or empty folder"); }

    int run() override
    {
        const fs::path home = executable_folder().parent_path();
        const fs::path source = home / "share/creator/template";
        try {
            if (!is_vacant(folder_)) {
                return fail(folder_, "it exists and is not an empty folder", "choose another name");
            }
            if (!fs::is_directory(source)) {
                return fail(source.string(), "the project template is missing", "install Creator Runtime again");
            }
            write_project(source, folder_, home / "lib/creator");
        } catch (const fs::filesystem_error& problem) {
            return fail(folder_, "the project cannot be written: " + problem.code().message(),
                        "choose a folder that you can write to, on a disk with room");
        }
        fmt::print(stderr, "Made a project. Play it with: creator run \"{}\" --watch\n", printable(folder_));
        return exit_ok;
    }

private:
    static int fail(std::string file, std::string cause, std::string remedy)
    {
        Log().report({Severity::Error, {std::move(file)}, std::move(cause), std::move(remedy)});
        return exit_error;
    }

    std::string folder_;
};

const Subcommand new_entry("new", "Write a small project that runs as it is", Subcommand::make<NewCommand>);

} // namespace
} // namespace creator::cli
