#pragma once

// Seeing, moving and sizing the rectangles of the UI, in pixels of the game's screen. In a build without the UI these
// find nothing.

#include "editing/workspace.hpp"

namespace creator::studio {

struct RectOutline {
    Vec2 start{0.0F};
    Vec2 end{0.0F};
    bool is_shown = false;
    bool is_movable = false;
    bool is_sizable = false;

    /// Each part of a grip is -1 for the start, 0 for the middle or 1 for the end.
    [[nodiscard]] Vec2 point_of(glm::ivec2 grip) const { return glm::mix(start, end, Vec2(grip + 1) / 2.0F); }
    /// A corner or an edge within reach, else (0, 0) inside it. Nothing where a drag would do nothing.
    [[nodiscard]] std::optional<glm::ivec2> grip_at(Vec2 pixel, float reach) const;
};

/// Nothing unless the entity is a part of the UI.
[[nodiscard]] std::optional<RectOutline> outline_of_rect(World& world, EntityRef entity);
/// The smallest that is shown at a pixel. If `selected` is there, the next larger one, going round.
[[nodiscard]] EntityRef pick_rect(World& world, Vec2 pixel, EntityRef selected);

/// A drag of the selection's rectangle by a grip, or of all selected ones by their middle. It is undone as one step.
class RectDrag {
public:
    RectDrag(const Workspace& workspace, glm::ivec2 grip, Vec2 pixel);

    /// It goes in steps of `snap` units.
    void drag_to(Workspace& workspace, Vec2 pixel, float snap) const;
    [[nodiscard]] glm::ivec2 grip() const { return grip_; }

private:
    struct Start {
        Vec2 position{0.0F};
        Vec2 size{0.0F};
        Vec2 whole_size{0.0F};
        glm::bvec2 fits_content{false};
    };

    [[nodiscard]] std::vector<EntityRef> dragged(const Workspace& workspace) const;

    glm::ivec2 grip_;
    Vec2 from_;
    std::vector<Start> starts_;
};

void add_ui_presets(const World& world, std::vector<NewEntity>& presets);
/// For an entity that has just been given its first component: puts it on a canvas, and outside a layout gives it a
/// rectangle of this size.
void settle_new_element(Workspace& workspace, EntityRef entity, Vec2 size);

} // namespace creator::studio
