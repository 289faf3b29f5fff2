#include "studio/panels/viewport_panel.hpp"

#include "editing/scene_edits.hpp"
#include "studio/panels/drag_and_drop.hpp"
#include "studio/ui/widgets.hpp"

#include <creator/input.hpp>

#include <algorithm>
#include <utility>

namespace creator::studio {
namespace {

constexpr std::array<ImU32, 3> axis_colors{color::red, color::green, color::accent};
constexpr float snap_metres = 0.5F;

void draw_arrow(ImDrawList& list, Vec2 base, Vec2 tip, ImU32 shade)
{
    const Vec2 along = glm::normalize(tip - base) * em(0.85F);
    const Vec2 across = Vec2(-along.y, along.x) * 0.4F;
    list.AddLine(im(base), im(tip - along), IM_COL32(0, 0, 0, 90), 5);
    list.AddLine(im(base), im(tip - along), shade, 3);
    list.AddTriangleFilled(im(tip), im(tip - along + across), im(tip - along - across), shade);
}

void add_pyramid(std::vector<DebugLine>& lines, const World& world, const ViewportMark& mark)
{
    const auto [entity, corner, shade] = mark;
    const ImVec4 rgba = ImGui::ColorConvertU32ToFloat4(shade);
    const Vec4 color(rgba.x, rgba.y, rgba.z, 0.8F);
    const Vec3 apex = world.world_position(entity);
    const Quat rotation = world.world_rotation(entity);
    constexpr std::array<Vec3, 4> signs{Vec3(1, 1, 1), Vec3(-1, 1, 1), Vec3(-1, -1, 1), Vec3(1, -1, 1)};
    for (std::size_t i = 0; i < signs.size(); ++i) {
        const Vec3 point = apex + (rotation * (corner * signs[i]));
        lines.push_back({apex, point, color});
        lines.push_back({point, apex + (rotation * (corner * signs[(i + 1) % signs.size()])), color});
    }
}

} // namespace

void ViewportPanel::update()
{
    Workspace& workspace = shell_->workspace;
    if (std::exchange(was_playing_, workspace.is_playing()) != workspace.is_playing()) {
        shows_game_ = wants_focus_ = workspace.is_playing();
        drag_.reset();
    }
    // Nothing feeds the game while the panel is hidden, so a key that was down would stay down.
    if (!std::exchange(was_drawn_, false) && std::exchange(game_has_keyboard_, false) && workspace.is_playing()) {
        Input::of(workspace.world()).release_all();
    }
}

void ViewportPanel::draw()
{
    Workspace& workspace = shell_->workspace;
    if (workspace.scene_asset() == nullptr && !workspace.is_playing()) {
        placeholder("No scene is open. Double-click one in Assets, or make one with File > New.");
        return;
    }
    was_drawn_ = true;
    if (std::exchange(framed_, workspace.scene_asset()) != workspace.scene_asset()) {
        frame_selection();
    }
    if (std::exchange(shell_->wants_framing, false)) {
        shows_game_ = false;
        frame_selection();
    }
    draw_bar();
    if (std::exchange(wants_focus_, false)) {
        ImGui::SetNextWindowFocus();
    }
    ImGui::BeginChild("picture", {0, 0}, 0, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    draw_picture();
    ImGui::SetCursorScreenPos(im(origin_));
    ImGui::InvisibleButton("surface", im(size_),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    if (!shows_game_) {
        draw_handle();
        take_mouse();
        take_keys();
    }
    ImGui::EndChild();
    shell_->focus_point = camera_.focus();
}

void ViewportPanel::draw_bar()
{
    if (toggle_button("Scene", !shows_game_)) {
        shows_game_ = false;
    }
    tooltip("Look through the editor's camera");
    ImGui::SameLine(0, 2);
    if (toggle_button("Game", shows_game_)) {
        shows_game_ = wants_focus_ = true;
    }
    tooltip("Look through the game's camera");
    const char* hint = "Drag to orbit, Shift+drag to pan, wheel to zoom, F to look at the selection";
    if (shows_game_) {
        const char* while_playing = game_has_keyboard_ ? "The game has the keyboard" : "Click the picture to steer";
        hint = shell_->workspace.is_playing() && !shell_->workspace.is_paused() ? while_playing : "";
    }
    ImGui::SameLine();
    const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(hint).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
    label(spare < 0 ? "" : hint, with_alpha(color::dim, 0.7F));
}

void ViewportPanel::draw_picture()
{
    Workspace& workspace = shell_->workspace;
    origin_ = vec(ImGui::GetCursorScreenPos());
    size_ = glm::max(glm::floor(vec(ImGui::GetContentRegionAvail())), Vec2(1.0F));
    ViewportFrame frame{origin_, size_};
    const bool steers = shows_game_ && workspace.is_playing() && !workspace.is_paused();
    // The key or click that gives the game the keyboard is not the game's.
    const bool had_keyboard = std::exchange(game_has_keyboard_, steers && ImGui::IsWindowFocused());
    frame.game_has_keyboard = had_keyboard && game_has_keyboard_;
    frame.game_has_mouse = frame.game_has_keyboard && (ImGui::IsAnyMouseDown() || ImGui::IsWindowHovered());
    if (!shows_game_) {
        marks_.clear();
        for (const ViewportMark& mark : shell_->families.marks(workspace.world())) {
            add_pyramid(marks_, workspace.world(), mark);
        }
        frame.view = camera_.view();
        frame.selected = workspace.selection();
        frame.lines = marks_;
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (shell_->options.draw_viewport) {
        shell_->options.draw_viewport(workspace.world(), frame);
    } else {
        list.AddRectFilled(im(origin_), im(origin_ + size_), color::canvas);
    }
    if (workspace.is_playing()) {
        list.AddRect(im(origin_), im(origin_ + size_), workspace.is_paused() ? color::amber : color::green);
    }
}

Vec2 ViewportPanel::pointer() const
{
    return vec(ImGui::GetMousePos()) - origin_;
}

MoveHandle ViewportPanel::handle_of_selection() const
{
    const Workspace& workspace = shell_->workspace;
    return {camera_.view(), size_, workspace.world().world_position(workspace.selection()), em(6)};
}

void ViewportPanel::draw_handle()
{
    if (!shell_->workspace.selection()) {
        return;
    }
    const MoveHandle handle = handle_of_selection();
    const bool is_pointed_at = ImGui::IsItemHovered() && !ImGui::IsAnyMouseDown();
    const auto lit = drag_ ? drag_->part : is_pointed_at ? handle.part_at(pointer()) : std::nullopt;
    const auto shade = [&](HandlePart part) { return part == lit ? color::amber : axis_colors[part.axis]; };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int axis = 0; axis < 3; ++axis) {
        if (const auto corners = handle.square(axis)) {
            const auto at = [&](std::size_t corner) { return im(origin_ + (*corners)[corner]); };
            list.AddQuadFilled(at(0), at(1), at(2), at(3), with_alpha(shade({axis, true}), 0.35F));
            list.AddQuad(at(0), at(1), at(2), at(3), shade({axis, true}));
        }
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (const auto ends = handle.arrow(axis)) {
            draw_arrow(list, origin_ + (*ends)[0], origin_ + (*ends)[1], shade({axis, false}));
        }
    }
}

void ViewportPanel::take_mouse()
{
    Workspace& workspace = shell_->workspace;
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActivated() && ImGui::IsMouseDown(ImGuiMouseButton_Left) && workspace.selection()) {
        const MoveHandle handle = handle_of_selection();
        if (const auto part = handle.part_at(pointer())) {
            drag_ = {handle, *part, pointer()};
        }
    }
    const bool has_moved = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > 9;
    if (drag_ && has_moved) {
        drag_handle();
    } else if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !has_moved) {
        pick();
    } else if (!drag_ && ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
        const bool pans = io.KeyShift || ImGui::IsMouseDown(ImGuiMouseButton_Middle);
        pans ? camera_.pan(vec(io.MouseDelta), size_.y) : camera_.orbit(vec(io.MouseDelta));
    }
    if (!ImGui::IsItemActive()) {
        drag_.reset();
    }
    if (ImGui::IsItemHovered() && !drag_) {
        camera_.zoom(io.MouseWheel);
    }
    if (const auto prefab = dropped_asset(AssetKind::Prefab)) {
        const Vec3 point = ground_point(camera_.view().ray_through(pointer(), size_)).value_or(camera_.pivot());
        shell_->later(
            [&workspace, prefab, point] { workspace.select(workspace.edits().instantiate(*prefab, {}, point)); });
    }
}

void ViewportPanel::drag_handle()
{
    Workspace& workspace = shell_->workspace;
    const World& world = workspace.world();
    const EntityRef entity = workspace.selection();
    const float snap = ImGui::GetIO().KeyCtrl ? snap_metres : 0.001F;
    const auto target = drag_->handle.dragged(drag_->part, drag_->from, pointer(), snap);
    if (const auto local = target ? world.to_local_point(world.parent(entity), *target) : std::nullopt) {
        Transform transform = world.local_transform(entity);
        transform.position = *local;
        shell_->later([&workspace, entity, transform] { workspace.edits().set_transform(entity, transform); });
    }
}

void ViewportPanel::pick()
{
    Workspace& workspace = shell_->workspace;
    World& world = workspace.world();
    const auto& host_pick = shell_->options.pick;
    // What is marked has no body, so a click right on its origin counts first.
    EntityRef hit = pick_by_origin(world, camera_.view(), size_, pointer(), em(host_pick ? 0.6F : 2));
    if (host_pick && std::ranges::count(shell_->families.marks(world), hit, &ViewportMark::entity) == 0) {
        const EntityRef solid = host_pick(world, camera_.view().ray_through(pointer(), size_));
        hit = solid ? solid : hit;
    }
    workspace.select(next_pick(world, hit, workspace.selection()));
}

void ViewportPanel::take_keys()
{
    Shell& shell = *shell_;
    if ((ImGui::IsWindowFocused() || ImGui::IsWindowHovered()) && shortcut('F')) {
        shell.wants_framing = true;
    } else if (ImGui::IsWindowFocused() && shortcut(NamedKey::Delete)) {
        shell.later([&shell] { shell.delete_selection(); });
    } else if (ImGui::IsWindowFocused() && shortcut('D', Modifier::Control)) {
        shell.later([&shell] { shell.duplicate_selection(); });
    }
}

void ViewportPanel::frame_selection()
{
    World& world = shell_->workspace.world();
    const EntityRef root = shell_->workspace.selection();
    std::optional<BoundingSphere> bounds = shell_->options.bounds ? shell_->options.bounds(world, root) : std::nullopt;
    // A scene's ground and sky are often far larger than the place where things happen.
    const OpenAsset* asset = shell_->workspace.scene_asset();
    const bool is_whole_scene = !root && asset != nullptr && asset->kind() == AssetKind::Scene;
    const std::optional<BoundingSphere> origins = bounds_of_origins(world, root);
    if (!bounds || (is_whole_scene && origins && origins->radius > 2 && origins->radius < bounds->radius)) {
        bounds = origins;
    }
    if (bounds) {
        // The lens is given for the height, which a narrow picture does not have across.
        const Vec2 room = glm::max(vec(ImGui::GetContentRegionAvail()), Vec2(1.0F));
        bounds->radius *= (root ? 2.0F : 1.0F) * std::clamp(1.2F * room.y / room.x, 1.0F, 4.0F);
        camera_.frame(*bounds);
    }
}

} // namespace creator::studio
