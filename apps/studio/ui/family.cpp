#include "editing/ui/rect_editing.hpp"
#include "studio/widgets/editor.hpp"
#include "studio/widgets/widgets.hpp"

#include <utility>

namespace creator::studio {
namespace {

/// Selects, moves and sizes rectangles over the game's picture.
class RectTool {
public:
    explicit RectTool(Workspace& workspace) : workspace_(&workspace) {}

    std::function<void()> operator()(Vec2 origin)
    {
        const Vec2 pointer = vec(ImGui::GetMousePos()) - origin;
        const std::optional<RectOutline> outline = outline_of_rect(workspace_->world(), workspace_->selection());
        const std::optional<glm::ivec2> grip =
            outline && ImGui::IsItemHovered() ? outline->grip_at(pointer, em(0.4F)) : std::nullopt;
        if (ImGui::IsItemActivated() && ImGui::IsMouseDown(ImGuiMouseButton_Left) && grip) {
            drag_.emplace(*workspace_, *grip, pointer);
        } else if (!ImGui::IsItemActive()) {
            drag_.reset();
        }
        draw(origin, drag_ ? std::optional(drag_->grip()) : grip);

        const ImGuiIO& io = ImGui::GetIO();
        const bool has_moved = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > 9;
        if (drag_ && has_moved) {
            return [workspace = workspace_, drag = *drag_, pointer, snap = io.KeyCtrl ? 10.0F : 1.0F] {
                drag.drag_to(*workspace, pointer, snap);
            };
        }
        if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !has_moved) {
            const bool adds = io.KeyCtrl || io.KeyShift;
            const bool is_again = glm::distance(std::exchange(last_click_, pointer), pointer) < em(0.4F) && !adds;
            const EntityRef hit =
                pick_rect(workspace_->world(), pointer, is_again ? workspace_->selection() : EntityRef());
            adds ? workspace_->toggle_selected(hit) : workspace_->select(hit);
        }
        return {};
    }

private:
    void draw(Vec2 origin, std::optional<glm::ivec2> lit) const
    {
        World& world = workspace_->world();
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const auto frame = [&](EntityRef entity, ImU32 shade) {
            const std::optional<RectOutline> outline = outline_of_rect(world, entity);
            if (outline) {
                list.AddRect(im(origin + outline->start), im(origin + outline->end), shade);
            }
            return outline;
        };
        frame(world.parent(workspace_->selection()), with_alpha(color::green, 0.35F));
        std::optional<RectOutline> last;
        for (const EntityRef entity : workspace_->selected()) {
            last = frame(entity, lit == glm::ivec2(0) ? color::amber : color::green);
        }
        for (int cell = 0; last && last->is_sizable && cell < 9; ++cell) {
            if (const glm::ivec2 grip((cell % 3) - 1, (cell / 3) - 1); grip != glm::ivec2(0)) {
                const Vec2 point = origin + last->point_of(grip);
                list.AddRectFilled(im(point - em(0.25F)), im(point + em(0.25F)),
                                   grip == lit ? color::amber : color::green);
            }
        }
    }

    Workspace* workspace_;
    std::optional<RectDrag> drag_;
    Vec2 last_click_{-1000.0F};
};

} // namespace

EditorFamily ui_family(Workspace& workspace, EditorTabs& /*tabs*/)
{
    EditorFamily family{.assets = {{"font", {Icon::Dot, color::teal}}},
                        .components = {{"Canvas", {Icon::Scene, color::teal}, 20},
                                       {"RectTransformComponent", {Icon::Entity, color::teal}, -1}},
                        .add_presets = add_ui_presets};
    const auto add = [&](const char* type, Icon icon, Vec2 size) {
        const auto settle = [&workspace, size](EntityRef entity) { settle_new_element(workspace, entity, size); };
        family.components.push_back({type, {icon, color::teal}, 0, {}, settle});
    };
    add("UILayout", Icon::Board, {600, 400});
    add("ImageComponent", Icon::Picture, {200, 200});
    for (const char* type : {"TextComponent", "UIButton", "UISlider", "UIToggle", "UITextField"}) {
        add(type, Icon::Dot, {480, 72});
    }
    family.is_on_screen = [](World& world, EntityRef entity) { return outline_of_rect(world, entity).has_value(); };
    family.use_screen = RectTool(workspace);
    return family;
}

} // namespace creator::studio
