#include "editing/console.hpp"

#include <utility>

namespace creator::studio {

void Console::print(std::string_view line)
{
    add({.text = std::string(line)});
    if (echo_) {
        echo_->print(line);
    }
}

void Console::report(const Diagnostic& diagnostic)
{
    add({diagnostic.severity, diagnostic.where, diagnostic.message()});
    if (echo_) {
        echo_->report(diagnostic);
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

void Console::add(ConsoleEntry entry)
{
    ++revision_;
    if (!entries_.empty()) {
        ConsoleEntry& last = entries_.back();
        if (last.severity == entry.severity && last.text == entry.text && last.where.file == entry.where.file &&
            last.where.line == entry.where.line) {
            ++last.count;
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
