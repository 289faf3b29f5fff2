#pragma once

#include <creator/system.hpp>

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace creator::detail {

class SystemList {
public:
    /// Throws std::invalid_argument if the name is taken. A system added to the running slot waits for its next run.
    System& add(std::string name, Slot slot, int order, std::unique_ptr<System> system);
    [[nodiscard]] System* find(std::string_view name) const;

    /// Whether the slot had a system when any last ran.
    [[nodiscard]] bool uses(Slot slot) const { return !schedule_.at(static_cast<std::size_t>(slot)).empty(); }

    void run(World& world, Slot slot, float dt);
    /// Calls `visit(name, system)` for each, oldest first, and for those that it adds.
    template <class Visit>
    void for_each(const Visit& visit) const
    {
        for (std::size_t i = 0; i < entries_.size(); ++i) { // NOLINT(modernize-loop-convert)
            visit(entries_[i]->name, *entries_[i]->system);
        }
    }
    /// These two go newest first.
    void end(World& world);
    void clear();

private:
    struct Entry {
        std::string name;
        Slot slot;
        int order;
        std::unique_ptr<System> system;
    };

    std::vector<std::unique_ptr<Entry>> entries_;
    std::size_t scheduled_ = 0;
    std::array<std::vector<Entry*>, static_cast<std::size_t>(Slot::AfterFrame) + 1> schedule_;
};

} // namespace creator::detail
