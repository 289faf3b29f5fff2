#pragma once

#include "editing/link_edits.hpp"
#include "studio/panels/shell.hpp"

#include <tuple>

namespace creator::studio {

/// What the inspector shows of the instance that its entity is part of. While playing it shows nothing.
class LinkView {
public:
    explicit LinkView(Shell& shell) : shell_(&shell) {}

    /// The source and the commands. Call it first in each frame.
    void draw_header(EntityRef entity);
    /// Marks the last row, or all that was drawn from `top` on, if it overrides one of the fields, and gives its label
    /// a menu. The empty field stands for a component that is added.
    void mark(ComponentRef component, std::initializer_list<std::string_view> fields, std::optional<float> top = {});

private:
    void draw_list();
    /// As menu items or, in a row, as buttons.
    void draw_commands(const std::vector<Difference>& differences, bool as_menu, bool is_all = false);

    Shell* shell_;
    /// Null unless it is part of an instance.
    EntityRef entity_;
    std::vector<Difference> differences_;
    /// The world's serial, the document's revision and the entity that they were listed for.
    std::tuple<std::uint64_t, std::uint64_t, EntityRef> listed_for_;
};

/// The items of an entity's menu that open, unpack and make prefabs.
void draw_prefab_items(Shell& shell, EntityRef entity);
/// Whether the edited scene has the entity from a prefab.
[[nodiscard]] bool is_linked(const Workspace& workspace, EntityRef entity);

} // namespace creator::studio
