#include "studio/model/documents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

namespace creator::studio {
namespace {

/// Past this, the oldest steps are forgotten.
constexpr std::size_t history_bytes = std::size_t{256} << 20;

bool is_xml_file(const std::filesystem::path& file)
{
    const auto same_letter = [](unsigned char typed, char lower) { return std::tolower(typed) == lower; };
    return std::ranges::equal(file.extension().string(), std::string_view(".xml"), same_letter);
}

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

OpenAsset* Documents::open(const std::filesystem::path& file)
{
    for (const auto& asset : assets_) {
        if (is_same_file(asset->path_, file)) {
            return asset.get();
        }
    }
    const std::optional<AssetKind> kind = asset_kind_of(file);
    if (!kind || *kind == AssetKind::Model || *kind == AssetKind::Texture) {
        log_->report({Severity::Error,
                      {file.string()},
                      "the studio has no editor for this kind of file",
                      "open a scene, a prefab, a tree, a blackboard or a controller"});
        return nullptr;
    }
    auto asset = std::make_unique<OpenAsset>();
    asset->path_ = file;
    asset->kind_ = *kind;
    asset->is_text_ = is_xml_file(file);
    if (!read(*asset)) {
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

std::vector<OpenAsset*> Documents::dirty() const
{
    std::vector<OpenAsset*> found;
    for (const auto& asset : assets_) {
        if (asset->is_dirty()) {
            found.push_back(asset.get());
        }
    }
    return found;
}

bool Documents::edit(OpenAsset& asset, std::string label, const std::function<void(Document&)>& change,
                     const EditOptions& options)
{
    DataNode& root = asset.document_.root;
    try {
        change(asset.document_);
    } catch (const std::exception& problem) {
        root = asset.shadow_;
        log_->report({Severity::Error,
                      {asset.path_.string()},
                      fmt::format("'{}' failed: {}", label, problem.what()),
                      "nothing was changed"});
        return false;
    }
    const bool is_scoped = root.at(options.scope) != nullptr && asset.shadow_.at(options.scope) != nullptr;
    const DataPath scope = is_scoped ? options.scope : DataPath();
    DataPatch patch = DataPatch::between(*asset.shadow_.at(scope), *root.at(scope), scope);
    if (patch.empty()) {
        return false;
    }
    patch.apply(asset.shadow_);
    record({.asset = &asset, .label = std::move(label), .patch = std::move(patch)}, options.merge);
    return true;
}

bool Documents::edit_text(OpenAsset& asset, std::string label, std::string text, bool merge)
{
    if (text == asset.text_.text) {
        return false;
    }
    std::string before = std::exchange(asset.text_.text, text);
    record(
        {.asset = &asset, .label = std::move(label), .text_before = std::move(before), .text_after = std::move(text)},
        merge);
    return true;
}

void Documents::record_live(std::string label, std::function<void()> undo, std::function<void()> redo, bool merge)
{
    record({.label = std::move(label), .live_undo = std::move(undo), .live_redo = std::move(redo)}, merge);
}

void Documents::forget_live_steps()
{
    const auto is_live = [](const Step& step) { return step.asset == nullptr; };
    std::erase_if(done_, is_live);
    std::erase_if(undone_, is_live);
    end_gesture();
}

void Documents::record(Step step, bool merge)
{
    if (OpenAsset* asset = step.asset) {
        step.version_before = std::exchange(asset->version_, ++last_version_);
        step.version_after = asset->version_;
        ++asset->revision_;
        if (step.patch.moves_nodes()) {
            asset->layout_revision_ = asset->revision_;
        }
    }
    step.size = sizeof(Step) + (step.patch.weight() * sizeof(DataNode)) + (2 * step.text_after.size());
    // A change to a playing world is gone when it stops, so it leaves the documents' redo alone.
    std::erase_if(undone_, [&](const Step& undone) { return step.asset != nullptr || undone.asset == nullptr; });
    const bool joins =
        merge && in_gesture_ && !done_.empty() && done_.back().asset == step.asset && done_.back().label == step.label;
    in_gesture_ = merge;
    if (!joins) {
        done_.push_back(std::move(step));
        trim_history();
        return;
    }
    Step& last = done_.back();
    last.size += step.patch.weight() * sizeof(DataNode);
    last.version_after = step.version_after;
    last.patch.append(std::move(step.patch));
    last.text_after = std::move(step.text_after);
    last.live_redo = std::move(step.live_redo);
}

void Documents::trim_history()
{
    std::size_t total = 0;
    for (const Step& step : done_) {
        total += step.size;
    }
    while (total > history_bytes && done_.size() > 1) {
        total -= done_.front().size;
        done_.pop_front();
    }
}

void Documents::perform(const Step& step, bool forward)
{
    OpenAsset* asset = step.asset;
    if (asset == nullptr) {
        (forward ? step.live_redo : step.live_undo)();
        return;
    }
    asset->text_.text = forward ? step.text_after : step.text_before;
    for (DataNode* root : {&asset->document_.root, &asset->shadow_}) {
        forward ? step.patch.apply(*root) : step.patch.revert(*root);
    }
    asset->version_ = forward ? step.version_after : step.version_before;
    asset->layout_revision_ = ++asset->revision_;
}

OpenAsset* Documents::undo()
{
    if (done_.empty()) {
        return nullptr;
    }
    end_gesture();
    undone_.push_back(std::move(done_.back()));
    done_.pop_back();
    perform(undone_.back(), false);
    return undone_.back().asset;
}

OpenAsset* Documents::redo()
{
    if (undone_.empty()) {
        return nullptr;
    }
    end_gesture();
    done_.push_back(std::move(undone_.back()));
    undone_.pop_back();
    perform(done_.back(), true);
    return done_.back().asset;
}

std::string_view Documents::undo_label() const
{
    return done_.empty() ? std::string_view() : done_.back().label;
}

std::string_view Documents::redo_label() const
{
    return undone_.empty() ? std::string_view() : undone_.back().label;
}

bool Documents::save(OpenAsset& asset)
{
    Diagnostics diagnostics;
    const bool saved = asset.is_text_ ? save_text(asset.path_, asset.text_.text, asset.text_.form, diagnostics)
                                      : save_document(asset.path_, asset.document_, diagnostics);
    if (saved) {
        end_gesture();
        asset.saved_version_ = asset.version_;
        asset.written_ = write_time_of(asset.path_);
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
    take_from_disk(asset, "Discard changes to " + asset.name());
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

bool Documents::read(OpenAsset& asset) const
{
    Diagnostics diagnostics;
    asset.written_ = write_time_of(asset.path_);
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

void Documents::report(const Diagnostics& diagnostics) const
{
    for (const Diagnostic& diagnostic : diagnostics) {
        log_->report(diagnostic);
    }
}

} // namespace creator::studio
