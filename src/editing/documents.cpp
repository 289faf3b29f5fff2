#include "editing/documents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace creator::studio {
namespace {

/// Past this, the oldest steps are forgotten.
constexpr std::size_t history_bytes = std::size_t{256} << 20;

} // namespace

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
    std::optional<std::vector<DataPath>> records;
    try {
        if (asset.kind_ == AssetKind::Scene && (options.records || options.scope.size() >= 2)) {
            records = asset.outline_.edit(asset.document_,
                                          options.records.value_or(std::vector<DataPath>{options.scope}), change);
        } else {
            asset.outline_.forget();
            change(asset.document_);
        }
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
    DataPatch patch = records ? DataPatch::between_records(asset.shadow_, root, *records)
                              : DataPatch::between(*asset.shadow_.at(scope), *root.at(scope), scope);
    if (patch.empty()) {
        return false;
    }
    patch.apply(asset.shadow_, &asset.touched_);
    record({.asset = &asset, .label = std::move(label), .patch = std::move(patch), .joins_last = options.joins_last},
           options.merge);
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
    const auto is_live = [](const Step& step) { return step.is_live(); };
    std::erase_if(done_, is_live);
    std::erase_if(undone_, is_live);
    end_gesture();
}

void Documents::record_action(std::string label, std::function<void()> undo, std::function<void()> redo)
{
    record({.label = std::move(label), .live_undo = std::move(undo), .live_redo = std::move(redo), .is_action = true},
           false);
}

void Documents::group(std::string label, const std::function<void()>& changes, bool merge)
{
    const bool goes_on = merge && in_gesture_ && undo_label() == label;
    run_group({std::move(label), merge, goes_on}, changes);
}

void Documents::join_last(const std::function<void()>& changes)
{
    run_group({std::string(undo_label()), false, !done_.empty()}, changes);
}

void Documents::run_group(Group group, const std::function<void()>& changes)
{
    if (group_) {
        return changes();
    }
    group_ = std::move(group);
    try {
        changes();
    } catch (...) {
        group_.reset();
        throw;
    }
    group_.reset();
}

void Documents::record(Step step, bool merge)
{
    bool may_join = merge && in_gesture_;
    if (group_) {
        step.label = group_->label;
        step.joins_last = std::exchange(group_->has_begun, true);
        may_join = step.joins_last && step.asset != nullptr && !step.asset->is_text_;
        merge = group_->merge;
    }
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
    std::erase_if(undone_, [&](const Step& undone) { return !step.is_live() || undone.is_live(); });
    const bool joins =
        may_join && !done_.empty() && done_.back().asset == step.asset && done_.back().label == step.label;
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
        // A copy, since an action may stop the game, which moves the steps.
        const std::function<void()> act = forward ? step.live_redo : step.live_undo;
        act();
        return;
    }
    asset->outline_.forget();
    asset->text_.text = forward ? step.text_after : step.text_before;
    const auto patch = forward ? &DataPatch::apply : &DataPatch::revert;
    (step.patch.*patch)(asset->document_.root, &asset->touched_);
    (step.patch.*patch)(asset->shadow_, nullptr);
    asset->version_ = forward ? step.version_after : step.version_before;
    asset->layout_revision_ = ++asset->revision_;
}

OpenAsset* Documents::undo()
{
    if (done_.empty()) {
        return nullptr;
    }
    end_gesture();
    OpenAsset* const changed = done_.back().asset;
    do {
        undone_.push_back(std::move(done_.back()));
        done_.pop_back();
        perform(undone_.back(), false);
    } while (undone_.back().joins_last && !done_.empty());
    return changed;
}

OpenAsset* Documents::redo()
{
    if (undone_.empty()) {
        return nullptr;
    }
    end_gesture();
    do {
        done_.push_back(std::move(undone_.back()));
        undone_.pop_back();
        perform(done_.back(), true);
    } while (!undone_.empty() && undone_.back().joins_last);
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

void Documents::report(const Diagnostics& diagnostics) const
{
    for (const Diagnostic& diagnostic : diagnostics) {
        log_->report(diagnostic);
    }
}

} // namespace creator::studio
