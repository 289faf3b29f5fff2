#pragma once

#include "studio/panels/shell.hpp"

namespace creator::studio {

/// The icons by which the viewport shows entities that have no body: lights, cameras and empty ones.
class EntityIcons {
public:
    explicit EntityIcons(Shell& shell) : shell_(&shell) {}

    /// Draws them over the picture at `origin`, and a ring at each entity of a selection of several.
    void draw(const View& view, Vec2 origin, Vec2 size);
    /// Among those last drawn. Null if none is at this pixel of the picture.
    [[nodiscard]] EntityRef pick(Vec2 pixel) const;

    bool is_on = true;

private:
    struct Shown {
        EntityRef entity;
        Vec2 pixel;
        float distance = 0;
    };

    void list_bodiless();

    Shell* shell_;
    std::vector<EntityRef> bodiless_;
    /// The world's serial and its count of entities, when those were listed.
    std::optional<std::pair<std::uint64_t, std::size_t>> listed_for_;
    /// Nearest first.
    std::vector<Shown> shown_;
};

} // namespace creator::studio
