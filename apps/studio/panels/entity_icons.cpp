#include "studio/panels/entity_icons.hpp"

#include "studio/widgets/widgets.hpp"

#include <algorithm>
#include <utility>

namespace creator::studio {

/// A plain entity that holds or is part of something solid is picked through that.
void EntityIcons::list_bodiless()
{
    World& world = shell_->workspace.world();
    const auto icon_of = [&](EntityRef entity) { return shell_->families.badge_of(world, entity).icon; };
    const auto is_solid = [&](EntityRef entity) {
        return icon_of(entity) == Icon::Solid || icon_of(entity) == Icon::States;
    };
    const auto is_in_figure = [&](EntityRef entity) {
        while (entity && icon_of(entity) != Icon::States) {
            entity = world.parent(entity);
        }
        return static_cast<bool>(entity);
    };
    const auto has_body = [&](EntityRef entity) {
        for (ComponentRef part = world.first_component(entity); part; part = world.next_component(part)) {
            if (shell_->families.badge_of(world, part).icon == Icon::Solid) {
                return true;
            }
        }
        return false;
    };
    bodiless_.clear();
    for (EntityRef entity = world.first_child({}); entity; entity = world.next_in_subtree(entity, {})) {
        const Icon icon = icon_of(entity);
        if (icon == Icon::Camera || icon == Icon::Light ||
            (icon != Icon::Solid && !has_body(entity) && !is_in_figure(entity) &&
             std::ranges::none_of(world.children(entity), is_solid) && !shell_->families.is_on_screen(world, entity))) {
            bodiless_.push_back(entity);
        }
    }
}

void EntityIcons::draw(const View& view, Vec2 origin, Vec2 size)
{
    constexpr std::size_t most_shown = 300;
    const Workspace& workspace = shell_->workspace;
    const World& world = workspace.world();
    if (const std::pair now(workspace.world_serial(), world.entity_count()); is_on && listed_for_ != now) {
        listed_for_ = now;
        list_bodiless();
    }
    shown_.clear();
    for (std::size_t i = 0; is_on && i < bodiless_.size(); ++i) {
        const Vec3 position = world.world_position(bodiless_[i]);
        const auto pixel = world.is_active(bodiless_[i]) ? view.to_screen(position, size) : std::nullopt;
        if (pixel && *pixel == glm::clamp(*pixel, Vec2(0.0F), size)) {
            shown_.push_back({bodiless_[i], *pixel, glm::distance(position, view.position)});
        }
    }
    std::ranges::stable_sort(shown_, {}, &Shown::distance);
    shown_.resize(std::min(shown_.size(), most_shown));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (auto icon = shown_.rbegin(); icon != shown_.rend(); ++icon) {
        const Badge badge = shell_->families.badge_of(world, icon->entity);
        list.AddCircleFilled(im(origin + icon->pixel), em(0.75F), with_alpha(color::canvas, 0.75F), 16);
        draw_icon(badge.icon, origin + icon->pixel, badge.color == color::dim ? color::text : badge.color);
    }
    const std::vector<EntityRef> selected = workspace.selected();
    for (std::size_t i = 0; selected.size() > 1 && i < std::min(selected.size(), most_shown); ++i) {
        if (const auto pixel = view.to_screen(world.world_position(selected[i]), size)) {
            list.AddCircle(im(origin + *pixel), em(0.8F), color::amber, 16, 2);
        }
    }
}

EntityRef EntityIcons::pick(Vec2 pixel) const
{
    const auto found =
        std::ranges::find_if(shown_, [&](const Shown& icon) { return glm::distance(icon.pixel, pixel) <= em(0.8F); });
    return found == shown_.end() ? EntityRef() : found->entity;
}

} // namespace creator::studio
