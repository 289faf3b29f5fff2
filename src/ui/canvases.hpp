#pragma once

#include "ui/element.hpp"

#include <creator/world.hpp>

namespace creator::ui {

/// A world's elements, by canvas. Components tell it of their changes, and only the canvases that they are in are
/// laid out and painted again.
class Canvases {
public:
    explicit Canvases(World& world) : assets(world), world_(&world) {}

    /// A component has come or is going.
    void note_membership(EntityRef entity);
    void note_activity(EntityRef entity);
    void note_edit(EntityRef entity);
    /// Has all be found afresh, after files changed or a snapshot was restored.
    void start_afresh();

    /// Brings the layout up to date. What follows is valid from then until the world changes.
    void refresh();
    /// Back to front.
    [[nodiscard]] std::span<const std::unique_ptr<Tree>> trees() const { return trees_; }
    [[nodiscard]] Element* find(EntityRef entity) const;
    /// What takes a click there: the control that it belongs to, if any.
    [[nodiscard]] Element* at(Vec2 pixel);
    [[nodiscard]] std::span<const UIDrawList> draw_lists(const Attention& attention);

    Assets assets;
    /// False while files are checked without their project.
    bool finds_assets = true;
    /// Of canvases, so far.
    std::uint64_t layouts = 0;
    std::uint64_t paintings = 0;

private:
    [[nodiscard]] bool is_element(EntityRef entity) const;
    [[nodiscard]] EntityRef root_of(EntityRef entity) const;
    Element& element_of(EntityRef entity);
    void regroup();
    void gather(Tree& tree);
    void walk(EntityRef root);
    [[nodiscard]] Makeup makeup_of(EntityRef entity, Element* parent);
    void find_assets(Element& element);

    World* world_;
    /// By entity index. One outlives its entity, for the next in that slot.
    std::vector<std::unique_ptr<Element>> elements_;
    std::vector<std::unique_ptr<Tree>> trees_;
    /// Entities that may be in no tree, or in the wrong one.
    std::vector<EntityRef> unplaced_;
    std::uint64_t moves_ = 0;
    Vec2 screen_{0.0F};

    struct Hit {
        Vec2 pixel{0.0F};
        Element* element = nullptr;
    };
    std::optional<Hit> last_hit_;
    Attention painted_;
    std::vector<UIDrawList> draw_lists_;

    std::vector<Makeup> walked_;
    /// The entities from the root down to the one in hand, each with the nearest element at or above it.
    std::vector<std::pair<EntityRef, Element*>> way_;
    std::vector<TextRun::Line> lines_;
};

} // namespace creator::ui
