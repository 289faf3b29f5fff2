#include "studio/panels/size_tool.hpp"

#include "studio/widgets/widgets.hpp"

namespace creator::studio {

bool SizeTool::use(Shell& shell, const View& view, Vec2 origin, Vec2 size)
{
    Workspace& workspace = shell.workspace;
    const std::vector<SizeHandle> handles = shell.families.size_handles(workspace.world(), workspace.selection());
    const Vec2 pointer = vec(ImGui::GetMousePos()) - origin;
    const SizeHandle* lit = ImGui::IsItemHovered() ? size_handle_at(handles, view, size, pointer, em(0.5F)) : nullptr;
    if (lit != nullptr && ImGui::IsItemActivated() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        drag_ = {*lit, static_cast<std::size_t>(lit - handles.data()), pointer};
    }
    const bool has_mouse = drag_.has_value();
    if (drag_ && (!ImGui::IsItemActive() || drag_->index >= handles.size())) {
        drag_.reset();
    }
    if (drag_) {
        lit = &handles[drag_->index];
        const float snap = ImGui::GetIO().KeyCtrl ? 0.25F : 0.001F;
        const std::optional<Value> value = drag_->handle.dragged(view, size, drag_->from, pointer, snap);
        if (value && pointer != drag_->from && *value != lit->value) {
            shell.later([&workspace, component = lit->component, field = *lit->field, value] {
                workspace.edits().set_field(component, field, *value);
            });
        }
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const SizeHandle& handle : handles) {
        if (const std::optional<Vec2> pixel = view.to_screen(handle.position, size)) {
            const Vec2 reach(em(0.25F));
            list.AddRectFilled(im(origin + *pixel - reach), im(origin + *pixel + reach),
                               &handle == lit ? color::amber : color::green);
        }
    }
    return has_mouse;
}

} // namespace creator::studio
