#pragma once

#include "studio/panels/shell.hpp"

#include <array>

namespace creator::studio {

class ConsolePanel {
public:
    explicit ConsolePanel(Shell& shell) : shell_(&shell) {}

    void draw();

private:
    /// Gives whether the filter changed.
    bool draw_filters();
    void list_entries();
    void draw_entry(const ConsoleEntry& entry);

    Shell* shell_;
    std::string search_;
    /// By severity.
    std::array<bool, 3> shown_{true, true, true};
    /// Indices of the entries that pass the filter, as of a revision of the console.
    std::vector<std::size_t> listed_;
    std::uint64_t listed_revision_ = 0;
};

} // namespace creator::studio
