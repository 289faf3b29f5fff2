#pragma once

#include "studio/model/documents.hpp"

#include <functional>
#include <span>
#include <vector>

namespace creator::studio {

/// Holds back what would lose work until the user has answered a question about it.
class UnsavedGuard {
public:
    enum class Question : std::uint8_t {
        None,
        /// Save the assets, discard their edits, or stay?
        Unsaved,
        /// Overwrite what another program saved, take that instead, or stay?
        Conflict,
    };

    explicit UnsavedGuard(Documents& documents) : documents_(&documents) {}

    /// Runs `action` at once if none of the assets is dirty, else asks.
    void leave(std::vector<OpenAsset*> assets, std::function<void()> action);
    /// Saves every dirty asset, asking first if one has a conflict.
    void save_all();

    [[nodiscard]] Question question() const { return question_; }
    /// What the question is about.
    [[nodiscard]] std::span<OpenAsset* const> assets() const { return asked_; }
    /// The action does not run if a file cannot be saved.
    void answer_save();
    void answer_discard();
    void answer_cancel();

private:
    void save_unless_in_conflict();
    void save_and_go_on();

    Documents* documents_;
    Question question_ = Question::None;
    std::vector<OpenAsset*> leaving_;
    std::vector<OpenAsset*> asked_;
    std::function<void()> action_;
};

} // namespace creator::studio
