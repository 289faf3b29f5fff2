#pragma once

#include "editing/hierarchy_rows.hpp"
#include "studio/panels/shell.hpp"

namespace creator::studio {

class HierarchyPanel {
public:
    explicit HierarchyPanel(Shell& shell) : shell_(&shell), rows_(shell.workspace) {}

    void draw();

private:
    void draw_rows();
    void draw_row(const HierarchyRow& row);
    void take_drops(const HierarchyRow& row);
    void draw_empty_space();
    void draw_entity_menu(EntityRef entity);
    void draw_create_menu(EntityRef parent);
    void take_keys(std::span<const HierarchyRow> rows);
    void scroll_to_selection(std::span<const HierarchyRow> rows);
    void place(const std::optional<EntityRef>& entity, EntityRef parent, EntityRef before);
    void take_asset(EntityRef parent);
    /// Ctrl adds or removes the row, and Shift takes all from the one that is selected.
    void click(EntityRef entity);

    Shell* shell_;
    HierarchyRows rows_;
    std::span<const HierarchyRow> listed_;
    std::vector<EntityRef> selected_;
    std::string search_;
    /// The selection that was last brought into view.
    EntityRef revealed_;
};

} // namespace creator::studio
