#pragma once

#include "ui/canvases.hpp"

namespace creator::ui {

/// Keeps the focus on something that can have it, as canvases come and go. The canvases must be refreshed.
class Focus {
public:
    Focus(World& world, Canvases& canvases) : world_(&world), canvases_(&canvases) {}

    /// Gives what has the focus, or null.
    Element* settle();
    bool set(EntityRef entity);
    /// The highest modal canvas that is shown, or null.
    [[nodiscard]] const Tree* barrier() const;
    /// By the element's link, or else the nearest stop that lies that way. Null if there is none.
    [[nodiscard]] Element* neighbour(const Element& from, UIDirection direction) const;
    /// In the order of the hierarchy, going round.
    [[nodiscard]] static Element* next(const Element& from, bool backward);

    void visit_state(StateVisitor& visitor);

private:
    [[nodiscard]] Element* reachable(EntityRef entity) const;
    [[nodiscard]] const Tree* top_menu() const;
    [[nodiscard]] EntityRef target_of(const UILink& link, EntityRef from) const;

    World* world_;
    Canvases* canvases_;
    EntityRef focused_;
    /// The root of `top_menu` when it was last settled.
    EntityRef top_;
    /// Where the focus was in the menus that others now cover.
    std::vector<EntityRef> covered_;
};

} // namespace creator::ui
