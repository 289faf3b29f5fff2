#include "studio/panels/viewport_panel.hpp"

#include "editing/geometry.hpp"
#include "studio/panels/asset_commands.hpp"
#include "studio/widgets/widgets.hpp"

#include <creator/input.hpp>

#include <algorithm>
#include <utility>

namespace creator::studio {
namespace {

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
        handle_.let_go();
    }
    // Whoever takes over wants to steer at once.
    if (workspace.is_playing() && std::exchange(takeovers_, workspace.takeovers()) != workspace.takeovers()) {
        shows_game_ = wants_focus_ = true;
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
    if (std::exchange(framed_, workspace.scenes_opened()) != workspace.scenes_opened()) {
        frame_selection();
    }
    if (std::exchange(shell_->wants_framing, false)) {
        shows_game_ = shell_->families.is_on_screen(workspace.world(), workspace.selection());
        frame_selection();
    }
    if (const std::uint64_t key = workspace.key_of(workspace.selection()); std::exchange(followed_, key) != key) {
        shows_game_ = shows_game_ || shell_->families.is_on_screen(workspace.world(), workspace.selection());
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
        icons_.draw(camera_.view(), origin_, size_);
        if (!size_tool_.use(*shell_, camera_.view(), origin_, size_)) {
            take_mouse(handle_.draw(camera_.view(), origin_, size_));
        }
        take_keys();
    } else if (!workspace.is_playing() || workspace.is_paused()) {
        for (std::function<void()>& edit : shell_->families.use_screen(origin_)) {
            shell_->later(std::move(edit));
        }
        if (ImGui::IsWindowFocused()) {
            shell_->take_selection_keys();
        }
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
    if (!shows_game_) {
        handle_.draw_buttons();
        ImGui::SameLine(0, 2);
        icons_.is_on = icons_.is_on != toggle_button("Icons", icons_.is_on);
        tooltip("Show lights, cameras and empty entities");
    }
    const char* hint = "Drag orbits, Shift+drag pans, Ctrl+drag selects, F frames";
    if (shows_game_) {
        const char* while_playing = game_has_keyboard_ ? "The game has the keyboard" : "Click the picture to steer";
        if (game_has_keyboard_ && shell_->workspace.world().resource<Input>().is_pointer_captured()) {
            while_playing = "Escape frees the pointer, and a click gives it back";
        }
        hint = shell_->workspace.is_playing() && !shell_->workspace.is_paused()
                   ? (shell_->workspace.is_rewound() ? "Recorded input steers" : while_playing)
                   : "";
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
    const bool steers = shows_game_ && workspace.is_playing() && !workspace.is_paused() && !workspace.is_rewound();
    // The key or click that gives the game the keyboard is not the game's.
    const bool had_keyboard = std::exchange(game_has_keyboard_, steers && ImGui::IsWindowFocused());
    frame.game_has_keyboard = had_keyboard && game_has_keyboard_;
    frame.game_has_mouse = frame.game_has_keyboard && (ImGui::IsAnyMouseDown() || ImGui::IsWindowHovered());
    if (!shows_game_) {
        marks_.clear();
        for (const ViewportMark& mark : shell_->families.marks(workspace.world())) {
            add_pyramid(marks_, workspace.world(), mark);
        }
        shell_->families.add_lines(workspace.world(), workspace.selection(), marks_);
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
        list.AddRect(im(origin_), im(origin_ + size_),
                     workspace.is_paused() || workspace.is_rewound() ? color::amber : color::green);
    }
}

Vec2 ViewportPanel::pointer() const
{
    return vec(ImGui::GetMousePos()) - origin_;
}

void ViewportPanel::take_mouse(bool handle_has_it)
{
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActivated()) {
        const bool selects = io.KeyCtrl && !handle_has_it && ImGui::IsMouseDown(ImGuiMouseButton_Left);
        box_corner_ = selects ? std::optional(pointer()) : std::nullopt;
    }
    const bool has_moved = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > 9;
    if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
        if (!has_moved) {
            pick();
        } else if (box_corner_) {
            select_in_box(*box_corner_);
        }
    } else if (ImGui::IsItemActive() && box_corner_) {
        ImGui::GetWindowDrawList()->AddRectFilled(im(origin_ + glm::min(*box_corner_, pointer())),
                                                  im(origin_ + glm::max(*box_corner_, pointer())),
                                                  with_alpha(color::accent, 0.25F));
    } else if (!handle_has_it && ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
        const bool pans = io.KeyShift || ImGui::IsMouseDown(ImGuiMouseButton_Middle);
        pans ? camera_.pan(vec(io.MouseDelta), size_.y) : camera_.orbit(vec(io.MouseDelta));
    }
    if (ImGui::IsItemHovered() && !handle_has_it) {
        camera_.zoom(io.MouseWheel);
    }
    if (const auto asset = dropped_placeable(*shell_)) {
        place_asset(*shell_, *asset, {},
                    ground_point(camera_.view().ray_through(pointer(), size_)).value_or(camera_.pivot()));
    }
}

void ViewportPanel::select_in_box(Vec2 corner)
{
    Workspace& workspace = shell_->workspace;
    const World& world = workspace.world();
    const graphs::Box box = graphs::Box::between(corner, pointer());
    const View view = camera_.view();
    const OpenAsset* asset = workspace.scene_asset();
    const bool is_prefab = asset != nullptr && asset->kind() == AssetKind::Prefab;
    std::vector<EntityRef> inside = world.children(is_prefab ? world.first_child({}) : EntityRef());
    std::erase_if(inside, [&](EntityRef entity) {
        const std::optional<Vec2> pixel = view.to_screen(world.world_position(entity), size_);
        return !pixel || !box.contains(*pixel) || !world.is_active(entity);
    });
    workspace.select_all(inside);
}

void ViewportPanel::pick()
{
    Workspace& workspace = shell_->workspace;
    World& world = workspace.world();
    const auto& host_pick = shell_->options.pick;
    const bool adds = ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift;
    EntityRef hit = icons_.pick(pointer());
    if (!hit) {
        hit = host_pick ? host_pick(world, camera_.view().ray_through(pointer(), size_)) : EntityRef();
        hit = hit ? hit : pick_by_origin(world, camera_.view(), size_, pointer(), em(host_pick ? 0.6F : 2));
        hit = next_pick(world, hit, adds ? EntityRef() : workspace.selection());
    }
    adds ? workspace.toggle_selected(hit) : workspace.select(hit);
}

void ViewportPanel::take_keys()
{
    if (ImGui::IsWindowFocused() || ImGui::IsWindowHovered()) {
        shell_->wants_framing = shell_->wants_framing || shortcut('F');
        handle_.take_keys();
    }
    if (ImGui::IsWindowFocused()) {
        shell_->take_selection_keys();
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
