#pragma once

#include "editing/animation/controller_document.hpp"
#include "studio/graphs/canvas.hpp"

#include <creator/animator.hpp>

namespace creator::studio::graphs {

/// Draws the selected layer as a graph, and turns the mouse and keys on it into edits.
class StateGraph {
public:
    StateGraph(ControllerDocument& document, ControllerPart& selection) : document_(&document), selection_(&selection)
    {
    }

    /// Fills the current window. `clips` names the clips by index, and `status` is where the layer stands, if it plays.
    void draw(std::span<const std::string> clips, const LayerStatus& status);
    void take_shortcuts();
    void add_state(std::optional<Vec2> position = {}, bool is_any = false);
    /// Lays the layer out afresh, and saves the positions.
    void arrange();
    void fit() { canvas_.fit(); }

private:
    enum class Drag : std::uint8_t { None, State, Link };

    struct Arrow {
        ControllerPart part;
        int destination = -1;
        Segment line;
    };

    void lay_out();
    void place_arrows();
    [[nodiscard]] Box box_of(int state) const;
    [[nodiscard]] std::optional<Severity> problem_of(ControllerPart part) const;
    void draw_arrow(const Arrow& arrow, const LayerStatus& status) const;
    void draw_state(int index, std::span<const std::string> clips, const LayerStatus& status) const;

    void find_hovered();
    void press();
    void drag();
    void link_to(int destination);
    void draw_menu();
    void remove_selection();

    ControllerDocument* document_;
    ControllerPart* selection_;
    Canvas canvas_;
    /// What `centers_` and `arrows_` show.
    std::uint64_t revision_ = 0;
    int layer_ = -1;
    std::vector<Vec2> centers_;
    std::vector<Arrow> arrows_;

    ControllerPart hovered_;
    bool is_on_handle_ = false;
    Drag drag_ = Drag::None;
    /// A link begun from the menu ends with a click, not by letting go.
    bool links_by_click_ = false;
    Vec2 grip_{0.0F};
    Vec2 menu_point_{0.0F};
};

/// A transition's conditions and exit time in a few words, such as "Speed > 0.1 and Grounded".
[[nodiscard]] std::string describe(const ControllerDocument& document, const AnimatorTransition& transition);
/// Its name, else the name of the clip at its index, else that index.
[[nodiscard]] std::string describe(const ClipReference& clip, std::span<const std::string> clips);

} // namespace creator::studio::graphs
