#pragma once

#include "editing/scene_edits.hpp"
#include "studio/panels/field_editor.hpp"
#include "studio/panels/link_view.hpp"
#include "studio/panels/shell.hpp"

namespace creator::studio {

class InspectorPanel {
public:
    explicit InspectorPanel(Shell& shell) : shell_(&shell), fields_(shell), links_(shell) {}

    void draw();

private:
    void draw_identity(EntityRef entity);
    void draw_text(const char* id, EntityRef entity, EntityText which);
    void draw_transform(EntityRef entity);
    void draw_component(ComponentRef component);
    void draw_field(ComponentRef component, const FieldInfo& field);
    void draw_add_menu(EntityRef entity);
    /// Has the change made after the panel is drawn.
    void edit(std::function<void(Workspace&)> change);
    /// The same for each selected entity.
    void edit_all(const char* verb, std::function<void(SceneEdits&, EntityRef)> change);

    Shell* shell_;
    FieldEditor fields_;
    LinkView links_;
    std::vector<EntityRef> selected_;
    std::string search_;
};

/// Shows, and lets the user edit, what a component's record holds beyond the fields of its type.
void draw_kept_data(Shell& shell, ComponentRef component);

} // namespace creator::studio
