#include "assets/project/asset_index.hpp"

#include "assets/project/names.hpp"
#include "assets/text/places.hpp"
#include "core/project_folders.hpp"

#include <creator/spelling.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace creator::assets {
namespace {

namespace fs = std::filesystem;

fs::path plain_absolute(const fs::path& path)
{
    std::error_code ignored;
    const fs::path result = fs::absolute(path, ignored).lexically_normal();
    return result.has_filename() ? result : result.parent_path();
}

fs::path meta_file_of(fs::path file)
{
    return file += ".meta";
}

/// Editors and archivers leave hidden files that are named after an asset.
bool is_hidden_file(const fs::path& file)
{
    const std::string name = file.filename().string();
    return name.starts_with('.') && name.rfind('.') != 0;
}

} // namespace

void PathSet::add(const fs::path& path)
{
    std::error_code ignored;
    paths_.insert({plain_absolute(path), fs::weakly_canonical(plain_absolute(path), ignored)});
}

bool PathSet::contains(const fs::path& path) const
{
    for (fs::path part = plain_absolute(path); !paths_.empty() && part.has_relative_path(); part = part.parent_path()) {
        if (paths_.contains(part)) {
            return true;
        }
    }
    return false;
}

bool PathSet::contains_any_of(const PathSet& files) const
{
    return std::ranges::any_of(files.paths_, [&](const fs::path& file) { return contains(file); });
}

AssetIndex::AssetIndex(fs::path root, std::vector<AssetKind> kinds) : root_(std::move(root)), kinds_(std::move(kinds))
{
    std::error_code ignored;
    real_root_ = fs::canonical(root_, ignored);
}

bool AssetIndex::encloses(const fs::path& path) const
{
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
    return !error && std::ranges::mismatch(real_root_, real).in1 == real_root_.end();
}

void AssetIndex::warn_once(const fs::path& path, std::string cause, std::string remedy, Diagnostics& diagnostics)
{
    if (warned_.insert(path).second) {
        diagnostics.warning({path.string()}, std::move(cause), std::move(remedy));
    }
}

void AssetIndex::list(const fs::path& folder, std::set<fs::path>& found, Diagnostics& diagnostics)
{
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        std::error_code ignored;
        const fs::path& path = entry->path();
        const bool is_folder = entry->is_directory(ignored);
        if (is_folder ? is_skipped_folder(root_, path) : is_hidden_file(path) || !kind_by_extension(kinds_, path)) {
            continue;
        }
        const bool is_link = entry->is_symlink(ignored);
        if (is_link && !encloses(path)) {
            warn_once(path,
                      is_folder ? "this link leads outside the project, so its assets are left out"
                                : "this link leads outside the project, so it is left out",
                      "copy its target into the project", diagnostics);
        } else if (is_folder && !is_link) {
            list(path, found, diagnostics);
        } else if (entry->is_regular_file(ignored)) {
            found.insert(path);
        } else if (!is_folder) {
            warn_once(path, "this is a broken link or a special file, so it is left out",
                      "replace it with a regular file", diagnostics);
        }
    }
    if (error && error != std::errc::no_such_file_or_directory) {
        warn_once(folder, "the folder cannot be read, so its assets are left out: " + error.message(),
                  "check its permissions", diagnostics);
    }
}

AssetFile AssetIndex::describe(const fs::path& file, const AssetKind& kind, Diagnostics& diagnostics) const
{
    const std::string name = normal_reference(file.filename().string());
    AssetFile asset{kind, file, name.substr(0, name.rfind('.')), guid_of_file_name(name)};
    const fs::path meta = meta_file_of(file);
    if (std::error_code ignored; !fs::exists(meta, ignored) || !encloses(meta)) {
        return asset;
    }
    Diagnostics problems;
    const std::optional<Document> document = read_document(meta, problems);
    const DataNode* key = document ? document->root.find("guid") : nullptr;
    const std::string guid = key != nullptr ? normal_guid(key->text) : "";
    if (is_reference(guid)) {
        asset.guid = guid;
    } else if (guid.empty()) {
        const Diagnostic cause = document ? Diagnostic{.where = {meta.string(), key != nullptr ? key->line : 1},
                                                       .cause = "'guid' is missing or no GUID"}
                                          : problems[problems.size() - 1];
        diagnostics.warning(cause.where, cause.cause + ", so the asset has the GUID of its name",
                            "restore the .meta file, or delete it");
    }
    return asset;
}

std::vector<AssetFile> AssetIndex::scan(const PathSet& changed, Diagnostics& diagnostics)
{
    std::set<fs::path> found;
    list(root_, found, diagnostics);
    std::vector<AssetFile> touched;
    std::erase_if(foreign_, [&](const fs::path& file) { return !found.contains(file) || changed.contains(file); });
    std::erase_if(files_, [&](const auto& known) {
        if (!found.contains(known.first)) {
            touched.push_back(known.second);
        }
        return !found.contains(known.first);
    });
    for (const fs::path& file : found) {
        // An asset stays one when a save breaks it, so that the mistake is reported.
        if (const auto known = files_.find(file); known != files_.end()) {
            if (changed.contains(file) || changed.contains(meta_file_of(file))) {
                touched.push_back(known->second = describe(file, known->second.kind, diagnostics));
            }
        } else if (const AssetKind* kind = foreign_.contains(file) ? nullptr : kind_by_content(kinds_, file)) {
            touched.push_back(files_[file] = describe(file, *kind, diagnostics));
        } else {
            foreign_.insert(file);
        }
    }
    index_names();
    return touched;
}

std::string AssetIndex::key_of(const AssetKind& kind, Tier tier, std::string_view name)
{
    return std::string(kind.name).append(1, static_cast<char>(tier)).append(name);
}

void AssetIndex::index_names()
{
    names_.clear();
    hints_left_ = most_hints;
    for (const auto& [path, file] : files_) {
        const std::string name = normal_reference(path.filename().string());
        const std::string place = "./" + normal_reference(path.lexically_relative(root_).generic_string());
        const std::string bare_place = place.substr(0, place.rfind('.'));
        const std::string keys[] = {
            key_of(file.kind, Tier::Guid, file.guid),
            key_of(file.kind, Tier::DerivedGuid, guid_of_file_name(name)),
            key_of(file.kind, Tier::DerivedGuid, guid_of_file_name(path.filename().string())),
            key_of(file.kind, Tier::Name, name),
            key_of(file.kind, Tier::Name, place),
            key_of(file.kind, Tier::Stem, file.stem),
            key_of(file.kind, Tier::Stem, bare_place),
            key_of(file.kind, Tier::AnyCase, fold_case(name)),
            key_of(file.kind, Tier::AnyCase, fold_case(place)),
            key_of(file.kind, Tier::AnyCase, fold_case(file.stem)),
            key_of(file.kind, Tier::AnyCase, fold_case(bare_place)),
        };
        for (const std::string& key : keys) {
            if (std::vector<const AssetFile*>& named = names_[key]; named.empty() || named.back() != &file) {
                named.push_back(&file);
            }
        }
    }
}

std::vector<AssetFile> AssetIndex::matches(const AssetKind& kind, std::string_view reference) const
{
    std::string name = normal_reference(reference);
    if (name.find('/') != std::string::npos) {
        name = "./" + fs::path(name).lexically_normal().generic_string();
    }
    const std::string guid = normal_guid(reference);
    std::vector<AssetFile> found;
    for (const std::string& key :
         {key_of(kind, Tier::Guid, guid), key_of(kind, Tier::DerivedGuid, guid), key_of(kind, Tier::Name, name),
          key_of(kind, Tier::Stem, name), key_of(kind, Tier::AnyCase, fold_case(name))}) {
        if (const auto files = names_.find(key); files != names_.end() && found.empty() && !name.empty()) {
            for (const AssetFile* file : files->second) {
                found.push_back(*file);
            }
        }
    }
    return found;
}

Diagnostic AssetIndex::explain_missing(const AssetKind& kind, std::string_view reference)
{
    const std::string name = normal_reference(reference);
    if (name.starts_with('/') || name.find(":/") == 1 ||
        fs::path(name).lexically_normal().generic_string().starts_with("../")) {
        return {.cause =
                    fmt::format("the {} '{}' is an absolute path or lies outside the project", kind.name, reference),
                .remedy = "keep the file in the project, and refer to it by name"};
    }
    if (!normal_guid(reference).empty()) {
        return {.cause = fmt::format("no {} has the GUID {}", kind.name, reference),
                .remedy = "add the file to the project, under its old name or with its .meta file"};
    }
    Diagnostic result{.cause = fmt::format("there is no {} named '{}'", kind.name, reference),
                      .remedy = "add it to the project, or correct the name"};
    if (hints_left_ == 0) {
        return result;
    }
    --hints_left_;
    for (const fs::path& file : foreign_) {
        if (kind.has_extension_of(file) && (file.filename() == name || file.stem() == name)) {
            result.remedy =
                fmt::format("{} holds something else, or is broken: run 'creator check' on it", file.string());
            return result;
        }
    }
    std::vector<std::string> candidates;
    for (const auto& [path, file] : files_) {
        if (file.kind == kind) {
            candidates.push_back(kind.has_extension_of(name) ? path.filename().string() : file.stem);
        }
    }
    if (const std::optional<std::string> nearest = nearest_name(name, candidates)) {
        result.remedy = fmt::format("did you mean '{}'?", *nearest);
    }
    return result;
}

} // namespace creator::assets
