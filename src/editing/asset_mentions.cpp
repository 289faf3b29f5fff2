#include "editing/asset_mentions.hpp"

#include "editing/edited_scene.hpp"
#include "editing/search.hpp"

#include <creator/asset_references.hpp>
#include <creator/described_file.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace creator::studio {
namespace {

void visit_file(Document& document, const AssetKind& kind, World& world, const TextVisitor& visit)
{
    Diagnostics ignored;
    const std::optional<DescribedFile> file = describe_file(kind, document, world, ignored);
    DataType type = file ? FieldType::Struct : FieldType::Any;
    type.members = file ? &file->fields : nullptr;
    visit_texts(document.root, type, world, visit);
}

std::vector<std::filesystem::path> script_files(const std::filesystem::path& root)
{
    std::vector<std::filesystem::path> files;
    std::error_code unreadable;
    for (std::filesystem::recursive_directory_iterator entry(root, unreadable), end; entry != end;
         entry.increment(unreadable)) {
        const std::string name = entry->path().filename().string();
        if (name.starts_with('.') || name == "bin" || name == "obj") {
            entry.disable_recursion_pending();
        } else if (name.ends_with(".cs")) {
            files.push_back(entry->path());
        }
    }
    return files;
}

} // namespace

AssetMentions::AssetMentions(Workspace& workspace, AssetFile asset, std::span<const std::string_view> naming_keys)
    : workspace_(&workspace), asset_(std::move(asset)), naming_keys_(naming_keys)
{
    workspace.documents().follow_files();
    for (const AssetFile& file : workspace.project().assets()) {
        if (file.kind.is_text()) {
            file.kind.is_document(file.path) ? search_document(file) : search_text(file.path);
        }
    }
    for (const std::filesystem::path& script : script_files(workspace.project().root())) {
        search_text(script);
    }
}

bool AssetMentions::names_it(const std::string& text)
{
    if (text.size() < std::min<std::size_t>(asset_.stem.size(), 32) ||
        (!matches_search(text, asset_.stem) && !matches_search(text, asset_.guid))) {
        return false;
    }
    const std::vector<AssetFile> found = workspace_->project().matches(asset_.kind, text);
    if (found.size() == 1 && found.front().path == asset_.path) {
        spellings_.insert(text);
    }
    return spellings_.contains(text);
}

/// A bare stem may be any word, while nothing else looks like a file's name or a GUID.
bool AssetMentions::is_certain(const DataNode& value, std::string_view kind) const
{
    if (!kind.empty() && kind != any_script_text) {
        return kind == asset_.kind.name;
    }
    return value.key != "m_name" &&
           (asset_.kind.has_extension_of(value.text) || matches_search(value.text, asset_.guid) ||
            (kind.empty() && std::ranges::count(naming_keys_, value.key) != 0));
}

void AssetMentions::search_document(const AssetFile& file)
{
    const auto note = [&](const DataNode& value, std::string_view kind) -> std::optional<std::string> {
        if (!names_it(value.text)) {
            return std::nullopt;
        }
        if (is_certain(value, kind)) {
            documents_.insert(file.path);
            references_.push_back({file.path.string(), value.line});
        } else if (kind == any_script_text) {
            others_.push_back({file.path.string(), value.line});
        }
        return std::nullopt;
    };
    Diagnostics ignored;
    const OpenAsset* open = workspace_->documents().find(file.path);
    if (std::optional<Document> document = open != nullptr ? open->document() : read_document(file.path, ignored)) {
        visit_file(*document, file.kind, workspace_->scene().world(), note);
    } else {
        search_text(file.path);
    }
}

void AssetMentions::search_text(const std::filesystem::path& file)
{
    Diagnostics ignored;
    std::istringstream lines(file == asset_.path ? "" : read_text(file, ignored).value_or(TextFile()).text);
    std::uint32_t number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        std::istringstream pieces(line);
        for (std::string quoted; std::getline(pieces, quoted, '"') && std::getline(pieces, quoted, '"');) {
            if (names_it(quoted)) {
                others_.push_back({file.string(), number});
            }
        }
    }
}

std::string AssetMentions::respelt(const std::string& text, const std::filesystem::path& target) const
{
    const Project& project = workspace_->project();
    const auto names_target = [&](const std::string& reference) {
        const std::vector<AssetFile> found = project.matches(asset_.kind, reference);
        return found.size() == 1 && found.front().path == target;
    };
    const std::string path = target.lexically_relative(project.root()).generic_string();
    const std::string wanted = names_target(text)                    ? text
                               : matches_search(text, asset_.guid)   ? guid_of_file_name(target.filename().string())
                               : text.starts_with("./")              ? "./" + path
                               : text.find('/') != std::string::npos ? path
                               : asset_.kind.has_extension_of(text)  ? target.filename().string()
                                                                     : target.stem().string();
    return names_target(wanted) ? wanted : "./" + path;
}

std::vector<OpenAsset*> AssetMentions::rewrite(const std::filesystem::path& target) const
{
    const auto respell = [&](const DataNode& value, std::string_view kind) {
        const bool is_ours = spellings_.contains(value.text) && is_certain(value, kind);
        return is_ours ? std::optional(respelt(value.text, target)) : std::nullopt;
    };
    std::vector<OpenAsset*> changed;
    for (const std::filesystem::path& file : documents_) {
        OpenAsset* open = workspace_->documents().open(file == asset_.path ? target : file);
        const auto change = [&](Document& document) {
            visit_file(document, open->kind(), workspace_->scene().world(), respell);
        };
        if (open != nullptr && workspace_->documents().edit(*open, "Follow " + asset_.stem, change)) {
            changed.push_back(open);
        }
    }
    if (std::ranges::any_of(spellings_, [&](const std::string& text) { return respelt(text, target) != text; })) {
        warn(others_, "is now " + target.lexically_relative(workspace_->project().root()).generic_string());
    }
    return changed;
}

void AssetMentions::warn_of_all() const
{
    warn(references_, "was deleted");
    warn(others_, "was deleted");
}

void AssetMentions::warn(std::span<const SourceLocation> places, const std::string& fate) const
{
    for (const SourceLocation& place : places) {
        workspace_->console().report(
            {Severity::Warning, place,
             fmt::format("this may name the {} '{}', which {}", asset_.kind.name, asset_.stem, fate),
             "change it here, or undo"});
    }
}

} // namespace creator::studio
