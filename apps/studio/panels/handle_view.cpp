#include "studio/panels/handle_view.hpp"

#include "studio/widgets/widgets.hpp"

#include <algorithm>
#include <array>

namespace creator::studio {
namespace {

constexpr std::array<ImU32, 3> axis_colors{color::red, color::green, color::accent};

struct ToolButton {
    Tool tool;
    const char* name;
    char key;
};
constexpr std::array<ToolButton, 3> tool_buttons{
    {{Tool::Move, "Move", 'W'}, {Tool::Turn, "Turn", 'E'}, {Tool::Scale, "Scale", 'R'}}};

void draw_block(ImDrawList& list, Vec2 middle, ImU32 shade)
{
    list.AddRectFilled(im(middle - em(0.35F)), im(middle + em(0.35F)), shade);
}

void draw_arm(ImDrawList& list, Vec2 base, Vec2 tip, ImU32 shade, bool is_arrow)
{
    const Vec2 along = is_arrow ? glm::normalize(tip - base) * em(0.85F) : Vec2(0.0F);
    const Vec2 across = Vec2(-along.y, along.x) * 0.4F;
    list.AddLine(im(base), im(tip - along), IM_COL32(0, 0, 0, 90), 5);
    list.AddLine(im(base), im(tip - along), shade, 3);
    is_arrow ? list.AddTriangleFilled(im(tip), im(tip - along + across), im(tip - along - across), shade)
             : draw_block(list, tip, shade);
}

void draw_handle(const TransformHandle& handle, Vec2 origin, std::optional<HandlePart> lit)
{
    const auto shade = [&](HandlePart part) { return part == lit ? color::amber : axis_colors[part.axis]; };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int axis = 0; axis < 3 && handle.tool() == Tool::Move; ++axis) {
        if (const auto corners = handle.arms().square(axis)) {
            const auto at = [&](std::size_t corner) { return im(origin + (*corners)[corner]); };
            list.AddQuadFilled(at(0), at(1), at(2), at(3), with_alpha(shade({axis, true}), 0.35F));
            list.AddQuad(at(0), at(1), at(2), at(3), shade({axis, true}));
        }
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (handle.tool() == Tool::Turn) {
            for (const Vec2 pixel : handle.ring(axis)) {
                list.PathLineTo(im(origin + pixel));
            }
            list.PathStroke(shade({axis, false}), ImDrawFlags_None, 3.0F);
        } else if (const auto ends = handle.arms().arrow(axis)) {
            draw_arm(list, origin + (*ends)[0], origin + (*ends)[1], shade({axis, false}), handle.tool() == Tool::Move);
        }
    }
    if (const auto middle = handle.center_pixel(); middle && handle.tool() == Tool::Scale) {
        draw_block(list, origin + *middle, lit && lit->is_plane ? color::amber : color::text);
    }
}

} // namespace

void HandleView::draw_buttons()
{
    for (const auto& [tool, name, key] : tool_buttons) {
        ImGui::SameLine(0, tool == Tool::Move ? em(1) : 2);
        tool_ = toggle_button(name, tool == tool_) ? tool : tool_;
        tooltip(std::string(name) + " the selection (" + key + ')');
    }
    ImGui::SameLine(0, em(1));
    is_local_ = is_local_ != toggle_button("Local", is_local_ || tool_ == Tool::Scale);
    tooltip("Use the entity's own axes, and not the world's (X). Scaling always does");
    ImGui::SameLine(0, 2);
    snaps_ = snaps_ != toggle_button("Snap", snaps_);
    tooltip("Drag in steps. Holding Ctrl does the opposite. Right-click to set the steps");
    draw_snap_menu();
}

void HandleView::draw_snap_menu()
{
    if (!begin_context_menu("steps")) {
        return;
    }
    ImGui::Dummy({em(14), 0});
    for (const auto& [name, step] :
         {std::pair("Metres", &steps_.metres), {"Degrees", &steps_.degrees}, {"Scale", &steps_.factor}}) {
        property(name);
        if (Value value = *step; edit_value(name, FieldType::Float, value)) {
            *step = std::clamp(std::get<float>(value), 0.001F, 1000.0F);
        }
    }
    ImGui::EndPopup();
}

void HandleView::take_keys()
{
    for (const ToolButton& button : tool_buttons) {
        tool_ = !drag_ && shortcut(button.key) ? button.tool : tool_;
    }
    is_local_ = is_local_ != shortcut('X');
}

bool HandleView::draw(const View& view, Vec2 origin, Vec2 size)
{
    Workspace& workspace = shell_->workspace;
    const World& world = workspace.world();
    const EntityRef entity = workspace.selection();
    if (!ImGui::IsItemActive() || !entity) {
        drag_.reset();
    }
    if (!entity) {
        return false;
    }
    const auto axes = is_local_ || tool_ == Tool::Scale ? std::optional(world.world_rotation(entity)) : std::nullopt;
    const TransformHandle handle(tool_, view, size, world.world_position(entity), axes, em(6));
    const Vec2 pointer = vec(ImGui::GetMousePos()) - origin;
    const std::optional<HandlePart> pointed = ImGui::IsItemHovered() ? handle.part_at(pointer) : std::nullopt;
    if (pointed && ImGui::IsItemActivated() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        drag_ = {handle, *pointed, pointer, SelectionDrag(workspace, handle)};
    }
    draw_handle(handle, origin, drag_ ? drag_->part : ImGui::IsAnyMouseDown() ? std::nullopt : pointed);
    if (drag_ && ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > 9) {
        const SnapSteps snap = snaps_ != ImGui::GetIO().KeyCtrl ? steps_ : SnapSteps();
        if (const auto motion = drag_->handle.dragged(drag_->part, drag_->from, pointer, snap)) {
            shell_->later([selection = drag_->selection, motion = *motion] { selection.apply(motion); });
        }
    }
    return drag_.has_value();
}

} // namespace creator::studio
