#include "ai/files/tree_reading.hpp"

#include <creator/asset_kind.hpp>
#include <creator/project.hpp>
#include <creator/tree_files.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace creator {
namespace ai {

std::filesystem::path identity_of_file(const std::filesystem::path& file)
{
    std::error_code failure;
    std::filesystem::path canonical = std::filesystem::weakly_canonical(file, failure);
    return failure ? file : canonical;
}

std::string stem_of_file(const std::filesystem::path& file)
{
    const std::string name = file.filename().string();
    return normal_reference(name.substr(0, name.size() - lower_extension(file).size()));
}

void TreeReading::open(const std::string& file)
{
    if (open_files_.empty()) {
        description_.file = file;
    }
    seen_files_.insert(open_files_.emplace_back(identity_of_file(file)));
}

void TreeReading::read_bt(const Document& document)
{
    open(document.file);
    add_bt_tree(document, *this);
    open_files_.pop_back();
}

void TreeReading::read_xml(const TextFile& text)
{
    open(text.file);
    add_xml_trees(text, *this);
    open_files_.pop_back();
}

void TreeReading::read_file(const std::filesystem::path& file)
{
    if (open_files_.empty()) {
        description_.file = file.string();
    }
    if (lower_extension(file) == ".xml") {
        if (const std::optional<TextFile> text = read_text(file, diagnostics_)) {
            read_xml(*text);
        }
    } else if (const std::optional<Document> document = read_document(file, diagnostics_)) {
        read_bt(*document);
    }
}

void TreeReading::include(std::string_view relative, const SourceLocation& from)
{
    const std::filesystem::path beside = std::filesystem::path(from.file).parent_path() / normal_reference(relative);
    const std::optional<std::filesystem::path> file =
        project_ != nullptr ? project_->resolve(from.file, relative, from, diagnostics_) : beside.lexically_normal();
    if (!file) {
        return;
    }
    included_files_.push_back(*file);
    const std::filesystem::path identity = identity_of_file(*file);
    if (std::error_code ignored;
        !tree_kind.has_extension_of(*file) || !std::filesystem::is_regular_file(*file, ignored)) {
        diagnostics_.error(from, fmt::format("the included '{}' is no .xml or .bt file that exists", relative),
                           "give its path from the folder of this file");
    } else if (std::ranges::count(open_files_, identity) != 0) {
        diagnostics_.error(from,
                           fmt::format("including '{}' makes a cycle, since it leads back to this file", relative),
                           "remove one of the includes");
    } else if (open_files_.size() > limits::include_depth) {
        diagnostics_.error(from, fmt::format("includes are nested past the limit of {}", limits::include_depth),
                           "include the files from the first one");
    } else if (!seen_files_.contains(identity)) {
        read_file(*file);
    }
}

} // namespace ai

TreeDescription read_bt_tree(const Document& document, const Project* project, Diagnostics& diagnostics)
{
    ai::TreeReading reading(project, diagnostics);
    reading.read_bt(document);
    reading.find_subtrees();
    return std::move(reading.description());
}

TreeDescription read_xml_tree(const TextFile& text, const Project* project, Diagnostics& diagnostics)
{
    ai::TreeReading reading(project, diagnostics);
    reading.read_xml(text);
    reading.find_subtrees();
    return std::move(reading.description());
}

TreeDescription read_tree(const std::filesystem::path& file, const Project* project, Diagnostics& diagnostics)
{
    ai::TreeReading reading(project, diagnostics);
    reading.read_file(file);
    reading.find_subtrees();
    return std::move(reading.description());
}

} // namespace creator
