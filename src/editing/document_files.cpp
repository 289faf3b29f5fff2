// The half of `Documents` that reads, saves and follows files.

#include "editing/display.hpp"
#include "editing/documents.hpp"

#include <creator/hasher.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <utility>

namespace creator::studio {
namespace {

std::filesystem::file_time_type write_time_of(const std::filesystem::path& file)
{
    std::error_code missing;
    return std::filesystem::last_write_time(file, missing);
}

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b)
{
    std::error_code missing;
    return a == b || std::filesystem::equivalent(a, b, missing);
}

} // namespace

std::uint64_t fingerprint_of(const std::filesystem::path& file)
{
    std::error_code unreadable;
    if (std::filesystem::file_size(file, unreadable) > limits::file_bytes) {
        return 0;
    }
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    Hasher hasher;
    hasher.add_text(bytes.view());
    return hasher.value();
}

bool OpenAsset::is_missing() const
{
    std::error_code unknown;
    return !std::filesystem::exists(path_, unknown);
}

UnsavedEdits OpenAsset::unsaved_edits() const
{
    return {path_, fingerprint_, is_text_ ? text_.text : write_document(document_)};
}

OpenAsset* Documents::find(const std::filesystem::path& file) const
{
    for (const auto& asset : assets_) {
        if (is_same_file(asset->path_, file)) {
            return asset.get();
        }
    }
    return nullptr;
}

std::unique_ptr<OpenAsset> Documents::make_asset(const std::filesystem::path& file) const
{
    const std::optional<AssetKind> kind = project_->kind_of(file);
    if (!kind || !kind->is_text()) {
        std::vector<AssetKind> kinds(project_->kinds().begin(), project_->kinds().end());
        std::erase_if(kinds, [](const AssetKind& other) { return !other.is_text(); });
        log_->report({Severity::Error,
                      {file.string()},
                      "the studio has no editor for this kind of file",
                      "open " + one_of_kinds(kinds)});
        return nullptr;
    }
    auto asset = std::make_unique<OpenAsset>();
    asset->path_ = file;
    asset->kind_ = *kind;
    asset->is_text_ = !kind->is_document(file);
    return asset;
}

OpenAsset* Documents::open(const std::filesystem::path& file)
{
    if (OpenAsset* known = find(file)) {
        return known;
    }
    std::unique_ptr<OpenAsset> asset = make_asset(file);
    if (!asset || !read(*asset)) {
        return nullptr;
    }
    asset->shadow_ = asset->document_.root;
    return assets_.emplace_back(std::move(asset)).get();
}

OpenAsset* Documents::create(const std::filesystem::path& file, std::string_view text)
{
    Diagnostics diagnostics;
    if (std::error_code problem; std::filesystem::exists(file, problem)) {
        diagnostics.error({file.string()}, "there is a file of this name already", "choose another name");
    } else {
        std::filesystem::create_directories(file.parent_path(), problem);
        if (save_text(file, text, {}, diagnostics)) {
            project_->refresh({&file, 1}, diagnostics);
            report(diagnostics);
            follow_files();
            return open(file);
        }
    }
    report(diagnostics);
    return nullptr;
}

OpenAsset* Documents::restore(const UnsavedEdits& edits, const std::string& source)
{
    std::unique_ptr<OpenAsset> copy = make_asset(edits.path);
    if (!copy) {
        return nullptr;
    }
    if (copy->is_text_) {
        copy->text_ = {edits.path.string(), edits.text};
    } else {
        Diagnostics diagnostics;
        const Syntax syntax = lower_extension(edits.path) == ".json" ? Syntax::Json : Syntax::Yaml;
        std::optional<Document> document = parse_document({source, edits.text}, syntax, diagnostics);
        if (!document) {
            report(diagnostics);
            return nullptr;
        }
        copy->document_ = std::move(*document);
        copy->document_.file = edits.path.string();
    }
    follow_files();
    OpenAsset* asset = copy->is_missing() ? find(edits.path) : open(edits.path);
    if (asset == nullptr) {
        // The file is gone or broken, so there is nothing for an undo to go back to.
        copy->shadow_ = copy->document_.root;
        copy->written_ = write_time_of(edits.path);
        copy->version_ = ++last_version_;
        asset = assets_.emplace_back(std::move(copy)).get();
    } else if (const std::string label = "Restore " + asset->name(); asset->is_text_) {
        edit_text(*asset, label, edits.text);
    } else {
        edit(*asset, label, [&](Document& document) { document.root = std::move(copy->document_.root); });
    }
    if (asset->is_dirty()) {
        asset->fingerprint_ = edits.fingerprint;
        asset->has_conflict_ = !asset->is_missing() && fingerprint_of(edits.path) != edits.fingerprint;
    }
    return asset;
}

bool Documents::save(OpenAsset& asset)
{
    Diagnostics diagnostics;
    std::error_code reported_by_saving;
    std::filesystem::create_directories(asset.path_.parent_path(), reported_by_saving);
    const bool saved = asset.is_text_ ? save_text(asset.path_, asset.text_.text, asset.text_.form, diagnostics)
                                      : save_document(asset.path_, asset.document_, diagnostics);
    if (saved) {
        end_gesture();
        asset.saved_version_ = asset.version_;
        asset.written_ = write_time_of(asset.path_);
        asset.fingerprint_ = fingerprint_of(asset.path_);
        asset.has_conflict_ = false;
        project_->refresh({&asset.path_, 1}, diagnostics);
    }
    report(diagnostics);
    return saved;
}

bool Documents::save_all()
{
    bool all_saved = true;
    for (OpenAsset* asset : dirty()) {
        all_saved = save(*asset) && all_saved;
    }
    return all_saved;
}

void Documents::discard(OpenAsset& asset)
{
    if (asset.is_missing()) {
        asset.saved_version_ = asset.version_;
        // Should the file come back, it is read again.
        asset.written_ = write_time_of(asset.path_);
    } else {
        take_from_disk(asset, "Discard changes to " + asset.name());
    }
}

void Documents::follow_files()
{
    for (const auto& asset : assets_) {
        std::error_code missing;
        const auto written = std::filesystem::last_write_time(asset->path_, missing);
        if (missing || written == asset->written_) {
            continue;
        }
        asset->written_ = written;
        if (asset->is_dirty()) {
            asset->has_conflict_ = true;
            log_->report({Severity::Warning,
                          {asset->path_.string()},
                          "another program changed this file while it has unsaved edits here",
                          "saving will ask which to keep"});
        } else {
            take_from_disk(*asset, "Reload " + asset->name());
        }
    }
}

std::optional<std::filesystem::path> Documents::find_moved(const OpenAsset& asset)
{
    Diagnostics diagnostics;
    project_->refresh({&asset.path_, 1}, diagnostics);
    report(diagnostics);
    std::vector<AssetFile> files = project_->assets(asset.kind_);
    std::erase_if(files, [&](const AssetFile& file) {
        // The same bytes alone may be a copy's. A move keeps the name or the time too.
        const bool is_akin =
            file.path.filename() == asset.path_.filename() || write_time_of(file.path) == asset.written_;
        return !is_akin || find(file.path) != nullptr || fingerprint_of(file.path) != asset.fingerprint_;
    });
    return files.size() == 1 ? std::optional(files.front().path) : std::nullopt;
}

void Documents::follow_move(OpenAsset& asset, const std::filesystem::path& file)
{
    asset.path_ = file;
    asset.document_.file = asset.text_.file = file.string();
    asset.written_ = write_time_of(file);
    asset.has_conflict_ = fingerprint_of(file) != asset.fingerprint_;
    asset.layout_revision_ = ++asset.revision_;
    asset.touched_.note_all();
}

bool Documents::read(OpenAsset& asset) const
{
    Diagnostics diagnostics;
    asset.written_ = write_time_of(asset.path_);
    asset.fingerprint_ = fingerprint_of(asset.path_);
    if (asset.is_text_) {
        asset.text_ = read_text(asset.path_, diagnostics).value_or(TextFile());
    } else {
        asset.document_ = read_document(asset.path_, diagnostics).value_or(Document());
    }
    report(diagnostics);
    return !diagnostics.has_errors();
}

void Documents::take_from_disk(OpenAsset& asset, std::string label)
{
    OpenAsset fresh;
    fresh.path_ = asset.path_;
    fresh.is_text_ = asset.is_text_;
    // A file that cannot be read may be in the middle of a merge, which saving must not overwrite unasked.
    asset.has_conflict_ = !read(fresh);
    asset.written_ = fresh.written_;
    if (asset.has_conflict_) {
        asset.saved_version_ = asset.version_;
        return;
    }
    asset.fingerprint_ = fresh.fingerprint_;
    if (asset.is_text_) {
        asset.text_.form = fresh.text_.form;
        edit_text(asset, std::move(label), std::move(fresh.text_.text));
    } else if (write_document(fresh.document_) == write_document(asset.document_)) {
        asset.document_.form = fresh.document_.form;
    } else {
        edit(asset, std::move(label), [&](Document& document) { document = std::move(fresh.document_); });
    }
    asset.saved_version_ = asset.version_;
}

} // namespace creator::studio
