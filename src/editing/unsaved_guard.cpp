#include "editing/unsaved_guard.hpp"

#include <algorithm>
#include <utility>

namespace creator::studio {

void UnsavedGuard::leave(std::vector<OpenAsset*> assets, std::function<void()> action)
{
    std::erase_if(assets, [](const OpenAsset* asset) { return asset == nullptr || !asset->is_dirty(); });
    asked_ = leaving_ = std::move(assets);
    action_ = std::move(action);
    question_ = Question::Unsaved;
    if (leaving_.empty()) {
        save_and_go_on();
    }
}

void UnsavedGuard::save_all()
{
    leaving_ = documents_->dirty();
    action_ = nullptr;
    save_unless_in_doubt();
}

void UnsavedGuard::answer_save()
{
    if (question_ == Question::Missing) {
        remade_.push_back(asked_.front());
    }
    question_ == Question::Conflict ? save_and_go_on() : save_unless_in_doubt();
}

void UnsavedGuard::answer_follow()
{
    if (question_ == Question::Missing && moved_to_) {
        documents_->follow_move(*asked_.front(), *moved_to_);
        save_unless_in_doubt();
    }
}

void UnsavedGuard::answer_discard()
{
    for (OpenAsset* asset : asked_) {
        documents_->discard(*asset);
    }
    std::erase_if(leaving_, [](const OpenAsset* asset) { return !asset->is_dirty(); });
    save_unless_in_doubt();
}

void UnsavedGuard::answer_cancel()
{
    question_ = Question::None;
    leaving_.clear();
    asked_.clear();
    remade_.clear();
    action_ = nullptr;
}

void UnsavedGuard::save_unless_in_doubt()
{
    documents_->follow_files();
    for (OpenAsset* asset : leaving_) {
        if (asset->is_missing() && std::ranges::count(remade_, asset) == 0) {
            asked_ = {asset};
            moved_to_ = documents_->find_moved(*asset);
            question_ = Question::Missing;
            return;
        }
    }
    asked_ = leaving_;
    std::erase_if(asked_, [](const OpenAsset* asset) { return !asset->has_conflict() || asset->is_missing(); });
    question_ = Question::Conflict;
    if (asked_.empty()) {
        save_and_go_on();
    }
}

void UnsavedGuard::save_and_go_on()
{
    bool all_saved = true;
    for (OpenAsset* asset : leaving_) {
        all_saved = (!asset->is_dirty() || documents_->save(*asset)) && all_saved;
    }
    const std::function<void()> action = std::move(action_);
    answer_cancel();
    if (all_saved && action) {
        action();
    }
}

} // namespace creator::studio
