#pragma once

#include "editing/workspace.hpp"

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace creator::studio {

struct HierarchyRow {
    EntityRef entity;
    std::uint32_t depth = 0;
    bool has_children = false;
    bool is_open = false;
};

/// The lines of the hierarchy panel: the open part of the tree or, during a search, the entities that match.
class HierarchyRows {
public:
    explicit HierarchyRows(const Workspace& workspace) : workspace_(&workspace) {}

    /// Words match a name. `t:word` matches the type of a component or a script.
    [[nodiscard]] std::span<const HierarchyRow> list(std::string_view search);
    /// What is open stays so across edits, play and stop.
    void set_open(EntityRef entity, bool open);
    /// Opens the entity's ancestors.
    void reveal(EntityRef entity);

private:
    [[nodiscard]] std::uint64_t identity(EntityRef entity) const;
    [[nodiscard]] bool is_open(EntityRef entity) const;
    void list_tree();
    void list_matches(std::string_view search);

    const Workspace* workspace_;
    std::unordered_map<std::uint64_t, bool> opened_;
    std::vector<HierarchyRow> rows_;
};

/// The name of a component's type, also if it is only kept as data.
[[nodiscard]] std::string_view type_name(const World& world, ComponentRef component);

} // namespace creator::studio
