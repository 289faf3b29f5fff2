#pragma once

#include <creator/script_bridge.hpp>

#include <array>
#include <cstddef>
#include <set>
#include <string>
#include <vector>

namespace creator::detail {

/// Posted events, copied, until they are delivered in one batch.
class EventQueue final : private CallQueue {
public:
    explicit EventQueue(World& world) : world_(&world) {}

    void post(EntityRef receiver, const Event& event);
    /// Events that receivers post wait for the next call.
    void deliver();

    /// Calls `visit(receiver, event)` for those that wait.
    template <class Visit>
    void for_each_posted(const Visit& visit) const
    {
        for (const Entry& entry : posted_.entries) {
            visit(entry.receiver, Event{entry.type, posted_.blocks.data() + entry.first_block, entry.size});
        }
    }
    void clear();
    /// A copy that lasts until `clear`, for the name in a restored `MethodCall`.
    [[nodiscard]] const std::string& keep_text(const std::string& text) { return *kept_texts_.insert(text).first; }

private:
    struct alignas(16) Block {
        std::array<std::byte, 16> bytes;
    };
    struct Entry {
        EntityRef receiver;
        std::uint64_t type;
        std::size_t first_block;
        std::uint32_t size;
    };
    struct Batch {
        std::vector<Entry> entries;
        std::vector<Block> blocks;
    };

    bool next(ScriptCall& call) override;

    World* world_;
    Batch posted_;
    Batch delivering_;
    std::size_t cursor_ = 0;
    EventDelivery current_;
    std::set<std::string> kept_texts_;
};

} // namespace creator::detail
