#pragma once

#include "editing/ai/node_catalog.hpp"

#include <functional>
#include <optional>

namespace creator::studio::graphs {

/// A search box over a list of node types.
class Palette {
public:
    /// The drag and drop payload of a row: the index of its entry, as a std::size_t.
    static constexpr const char* payload = "creator.node";

    /// Empties the box, and gives it the keyboard.
    void start_typing();
    /// Fills the current window. Gives the entry that was clicked, or chosen with the arrows and Enter.
    std::optional<PaletteEntry> draw(std::span<const PaletteEntry> entries,
                                     const std::function<bool(const PaletteEntry&)>& offers = {});

private:
    bool draw_row(const PaletteEntry& entry, std::size_t index, bool is_current);

    std::string query_;
    int current_ = 0;
    bool wants_focus_ = false;
    bool was_typing_ = false;
};

} // namespace creator::studio::graphs
