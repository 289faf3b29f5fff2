#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace creator::ai {

/// Gives each text a number, so that blackboards stay plain bytes. 0 is the empty text.
class StringPool {
public:
    StringPool() { pin({}); }

    /// The number holds until a sweep finds it unmarked.
    std::uint32_t intern(std::string_view text);
    /// The number holds for ever.
    std::uint32_t pin(std::string_view text);
    [[nodiscard]] std::string_view text(std::uint32_t id) const { return entries_[id].text; }
    /// One past the highest number.
    [[nodiscard]] std::size_t size() const { return entries_.size(); }

    /// Room to build a text in, which keeps its memory.
    [[nodiscard]] std::string& scratch() { return scratch_; }

    /// Whether enough has been added to pay for marking the strings of `boards` blackboards.
    [[nodiscard]] bool wants_sweep(std::size_t boards) const { return ids_.size() > (2 * survivors_) + boards + 1024; }
    void mark(std::uint32_t id) { entries_[id].marked = true; }
    void sweep();
    /// Rises with each sweep. It never moves, so scripts read it directly.
    [[nodiscard]] const std::uint32_t& epoch() const { return epoch_; }

private:
    struct Entry {
        std::string text;
        bool pinned = false;
        bool marked = false;
    };

    std::deque<Entry> entries_;
    std::unordered_map<std::string_view, std::uint32_t> ids_;
    std::vector<std::uint32_t> free_ids_;
    std::string scratch_;
    std::size_t survivors_ = 0;
    std::uint32_t epoch_ = 0;
};

} // namespace creator::ai
