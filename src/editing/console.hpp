#pragma once

#include <creator/diagnostics.hpp>

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <set>
#include <string>

namespace creator::studio {

struct ConsoleEntry {
    /// A script's line is a note.
    Severity severity = Severity::Note;
    SourceLocation where;
    std::string text;
    /// How many times it came in a row.
    std::uint32_t count = 1;
    /// For an error of the game that is playing: the moment to rewind to, just before its first time.
    std::optional<std::uint64_t> frame_before = {};
    bool is_of_game = false;
};

/// The latest output of the studio and its worlds.
class Console final : public Log {
public:
    static constexpr std::size_t capacity = 5000;

    /// Everything is passed on to `echo`, unless that is null.
    explicit Console(std::shared_ptr<Log> echo = nullptr) : echo_(std::move(echo)) {}

    void print(std::string_view line) override;
    void report(const Diagnostic& diagnostic) override { add_diagnostic(diagnostic, false, std::nullopt); }
    void report_of_game(const Diagnostic& diagnostic, std::optional<std::uint64_t> frame_before = {})
    {
        add_diagnostic(diagnostic, true, frame_before);
    }
    /// For a new play: the errors and warnings of earlier ones stay to be read, but only as messages.
    void retire_games_problems();
    /// For frames that are gone: errors no longer offer to go back to this one, or a later.
    void forget_frames_from(std::uint64_t frame);
    void flush() override;
    void clear();
    /// Leaves out warnings about this file as a whole for as long as it is missing: the user has moved it.
    void expect_missing(const std::string& file) { moved_.insert(file); }
    /// Removes the entries of a problem that has been mended.
    void withdraw(const Diagnostic& diagnostic);

    /// Oldest first.
    [[nodiscard]] const std::deque<ConsoleEntry>& entries() const { return entries_; }
    [[nodiscard]] std::size_t count(Severity severity) const { return counts_[static_cast<std::size_t>(severity)]; }
    /// Grows with every change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    void add_diagnostic(const Diagnostic& diagnostic, bool is_of_game, std::optional<std::uint64_t> frame);
    void add(ConsoleEntry entry);
    void drop_oldest();

    std::shared_ptr<Log> echo_;
    std::deque<ConsoleEntry> entries_;
    std::array<std::size_t, 3> counts_{};
    std::set<std::string> moved_;
    std::uint64_t revision_ = 0;
};

} // namespace creator::studio
