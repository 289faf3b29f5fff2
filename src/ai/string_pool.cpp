#include "ai/string_pool.hpp"

namespace creator::ai {

std::uint32_t StringPool::intern(std::string_view text)
{
    if (const auto found = ids_.find(text); found != ids_.end()) {
        return found->second;
    }
    if (free_ids_.empty()) {
        free_ids_.push_back(static_cast<std::uint32_t>(entries_.size()));
        entries_.emplace_back();
    }
    const std::uint32_t id = free_ids_.back();
    free_ids_.pop_back();
    entries_[id].text = text;
    ids_.emplace(entries_[id].text, id);
    return id;
}

std::uint32_t StringPool::pin(std::string_view text)
{
    const std::uint32_t id = intern(text);
    entries_[id].pinned = true;
    return id;
}

void StringPool::sweep()
{
    for (std::uint32_t id = 1; id < entries_.size(); ++id) {
        Entry& entry = entries_[id];
        if (!entry.pinned && !entry.marked && !entry.text.empty()) {
            ids_.erase(entry.text);
            std::string().swap(entry.text);
            free_ids_.push_back(id);
        }
        entry.marked = false;
    }
    survivors_ = ids_.size();
    ++epoch_;
}

} // namespace creator::ai
