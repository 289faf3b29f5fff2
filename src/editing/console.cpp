#include "editing/console.hpp"

#include <filesystem>
#include <utility>

namespace creator::studio {

void Console::print(std::string_view line)
{
    add({.text = std::string(line)});
    if (echo_) {
        echo_->print(line);
    }
}

void Console::add_diagnostic(const Diagnostic& diagnostic, bool is_of_game, std::optional<std::uint64_t> frame)
{
    if (std::error_code unknown; diagnostic.severity == Severity::Warning && diagnostic.where.line == 0 &&
                                 moved_.contains(diagnostic.where.file) &&
                                 !std::filesystem::exists(diagnostic.where.file, unknown)) {
        return;
    }
    add({diagnostic.severity, diagnostic.where, diagnostic.message(), 1, frame, is_of_game});
    if (echo_) {
        echo_->report(diagnostic);
    }
}

void Console::retire_games_problems()
{
    for (ConsoleEntry& entry : entries_) {
        if (entry.is_of_game) {
            --counts_[static_cast<std::size_t>(std::exchange(entry.severity, Severity::Note))];
            ++counts_[static_cast<std::size_t>(Severity::Note)];
        }
    }
    ++revision_;
}

void Console::forget_frames_from(std::uint64_t frame)
{
    for (ConsoleEntry& entry : entries_) {
        if (entry.frame_before >= frame) {
            entry.frame_before.reset();
        }
    }
}

void Console::flush()
{
    if (echo_) {
        echo_->flush();
    }
}

void Console::clear()
{
    entries_.clear();
    counts_ = {};
    ++revision_;
}

void Console::withdraw(const Diagnostic& diagnostic)
{
    const std::string text = diagnostic.message();
    counts_[static_cast<std::size_t>(diagnostic.severity)] -= std::erase_if(entries_, [&](const ConsoleEntry& entry) {
        return entry.severity == diagnostic.severity && entry.text == text &&
               entry.where.file == diagnostic.where.file && entry.where.line == diagnostic.where.line;
    });
    ++revision_;
}

void Console::add(ConsoleEntry entry)
{
    ++revision_;
    if (!entries_.empty()) {
        ConsoleEntry& last = entries_.back();
        if (last.severity == entry.severity && last.text == entry.text && last.where.file == entry.where.file &&
            last.where.line == entry.where.line) {
            ++last.count;
            last.frame_before = last.frame_before ? last.frame_before : entry.frame_before;
            return;
        }
    }
    if (entries_.size() == capacity) {
        drop_oldest();
    }
    ++counts_[static_cast<std::size_t>(entry.severity)];
    entries_.push_back(std::move(entry));
}

void Console::drop_oldest()
{
    // A script that prints in every frame must not push errors out.
    auto oldest = entries_.begin();
    while (count(Severity::Note) > capacity / 2 && oldest->severity != Severity::Note) {
        ++oldest;
    }
    --counts_[static_cast<std::size_t>(oldest->severity)];
    entries_.erase(oldest);
}

} // namespace creator::studio
