#pragma once

#include "editing/documents.hpp"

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
        /// Make one moved or deleted file anew, save to where it went, discard the edits, or stay?
        Missing,
    };

    explicit UnsavedGuard(Documents& documents) : documents_(&documents) {}

    /// Runs `action` at once if none of the assets is dirty, else asks.
    void leave(std::vector<OpenAsset*> assets, std::function<void()> action);
    /// Saves every dirty asset, asking first if one has a conflict or its file is missing.
    void save_all();

    [[nodiscard]] Question question() const { return question_; }
    /// What the question is about.
    [[nodiscard]] std::span<OpenAsset* const> assets() const { return asked_; }
    /// Where the missing file went, if that is known.
    [[nodiscard]] const std::optional<std::filesystem::path>& moved_to() const { return moved_to_; }
    /// The action does not run if a file cannot be saved.
    void answer_save();
    /// Saves to `moved_to`.
    void answer_follow();
    void answer_discard();
    void answer_cancel();

private:
    void save_unless_in_doubt();
    void save_and_go_on();

    Documents* documents_;
    Question question_ = Question::None;
    std::vector<OpenAsset*> leaving_;
    std::vector<OpenAsset*> asked_;
    /// Missing files that the user wants made anew.
    std::vector<OpenAsset*> remade_;
    std::optional<std::filesystem::path> moved_to_;
    std::function<void()> action_;
};

} // namespace creator::studio
