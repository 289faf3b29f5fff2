#include "studio/animation/state_graph.hpp"

#include "editing/animation/state_layout.hpp"
#include "studio/graphs/panes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace creator::studio::graphs {
namespace {

constexpr float arrow_spacing = 11;
constexpr float loop_radius = 11;

Vec2 link_handle_of(const Box& box)
{
    return {box.high.x, box.center().y};
}

std::string describe_condition(const ControllerDocument& document, const TransitionCondition& condition)
{
    constexpr std::array<const char*, 7> signs{">", "<", "=", "≠", "?", "?", "?"};
    const AnimatorParameter* parameter = document.parameter(condition.parameter);
    if (parameter == nullptr || parameter->type == ParameterType::Trigger) {
        return condition.parameter;
    }
    if (parameter->type == ParameterType::Bool) {
        return (condition.comparison == Comparison::False ? "not " : "") + condition.parameter;
    }
    const float value =
        parameter->type == ParameterType::Int ? static_cast<float>(condition.int_value) : condition.float_value;
    return fmt::format("{} {} {:g}", condition.parameter, signs[static_cast<std::size_t>(condition.comparison)], value);
}

} // namespace

std::string describe(const ControllerDocument& document, const AnimatorTransition& transition)
{
    std::string text;
    for (const TransitionCondition& condition : transition.conditions) {
        text += text.empty() ? "" : transition.match_all ? " and " : " or ";
        text += describe_condition(document, condition);
    }
    if (transition.has_exit_time) {
        text += fmt::format("{}after {:.0f}%", text.empty() ? "" : ", ", transition.exit_time * 100);
    }
    return text.empty() ? "when the clip ends" : text;
}

std::string describe(const ClipReference& clip, std::span<const std::string> clips)
{
    if (!clip.name.empty() || clip.index < 0) {
        return clip.name.empty() ? "no clip" : clip.name;
    }
    const auto index = static_cast<std::size_t>(clip.index);
    return index < clips.size() && !clips[index].empty() ? clips[index] : fmt::format("clip {}", index);
}

void StateGraph::draw(std::span<const std::string> clips, const LayerStatus& status)
{
    lay_out();
    std::vector<Box> boxes;
    boxes.reserve(centers_.size());
    for (int state = 0; state < std::ssize(centers_); ++state) {
        boxes.push_back(box_of(state));
    }
    canvas_.begin(bounds_of(boxes).grown(14));
    find_hovered();
    for (const Arrow& arrow : arrows_) {
        draw_arrow(arrow, status);
    }
    for (int state = 0; state < std::ssize(centers_); ++state) {
        if (canvas_.view().overlaps(boxes[state])) {
            draw_state(state, clips, status);
        }
    }
    canvas_.hint("Double click: add a state   Drag a state's handle: add a transition   Right button: pan, menu");
    if (const AnimatorTransition* transition = document_->transition(hovered_)) {
        tooltip(fmt::format("{} → {}\n{}", document_->state(hovered_)->name, transition->destination,
                            describe(*document_, *transition)));
    }
    press();
    drag();
    draw_menu();
}

void StateGraph::lay_out()
{
    if (layer_ != selection_->layer) {
        canvas_.fit();
    } else if (revision_ == document_->asset().revision()) {
        return;
    }
    layer_ = selection_->layer;
    revision_ = document_->asset().revision();
    centers_ = document_->positions(layer_);
    place_arrows();
}

void StateGraph::place_arrows()
{
    const AnimatorLayer& layer = *document_->layer({layer_});
    std::map<std::pair<int, int>, int> counts;
    arrows_.clear();
    for (ControllerPart part{layer_, 0}; document_->state(part) != nullptr; ++part.state) {
        for (part.transition = 0; document_->transition(part) != nullptr; ++part.transition) {
            const int to = find_state(layer, document_->transition(part)->destination);
            if (to >= 0) {
                arrows_.push_back({part, to});
                ++counts[{part.state, to}];
            }
        }
    }
    // Arrows between the same two states run side by side, each keeping to its right.
    std::map<std::pair<int, int>, int> placed;
    for (Arrow& arrow : arrows_) {
        const int from = arrow.part.state;
        const auto lane = static_cast<float>(placed[{from, arrow.destination}]++);
        const Vec2 way = centers_[arrow.destination] - centers_[from];
        if (glm::length(way) < 1) {
            const Vec2 top = box_of(from).low + Vec2(24 + lane * 3 * loop_radius, -loop_radius + 3);
            arrow.line = {top, top};
            continue;
        }
        const Vec2 heading = glm::normalize(way);
        const auto all = static_cast<float>(counts[{from, arrow.destination}] + counts[{arrow.destination, from}]);
        const float spacing = std::min(arrow_spacing, (state_size.y - 4) / all);
        const Vec2 aside = Vec2(-heading.y, heading.x) * (((all - 1) / 2 - lane) * spacing);
        arrow.line = {exit_point(box_of(from), centers_[from] + aside, heading),
                      exit_point(box_of(arrow.destination), centers_[arrow.destination] + aside, -heading)};
    }
}

Box StateGraph::box_of(int state) const
{
    return Box::around(centers_[state], state_size);
}

std::optional<Severity> StateGraph::problem_of(ControllerPart part) const
{
    for (const ControllerProblem& problem : document_->problems()) {
        if (problem.part.layer == part.layer && problem.part.state == part.state &&
            (part.transition < 0 || problem.part.transition == part.transition)) {
            return problem.diagnostic.severity;
        }
    }
    return std::nullopt;
}

void StateGraph::draw_arrow(const Arrow& arrow, const LayerStatus& status) const
{
    const int focus = hovered_.state >= 0 && hovered_.transition < 0 ? hovered_.state : selection_->state;
    const bool is_taken =
        status.blend < 1 && status.transition_owner == arrow.part.state && status.transition == arrow.part.transition;
    const bool is_picked = arrow.part == *selection_ || arrow.part == hovered_;
    // Around a state, its own transitions stand out from the rest.
    const bool is_near = focus == arrow.part.state || focus == arrow.destination;
    ImU32 shade = document_->state(arrow.part)->is_any ? color::teal
                  : focus == arrow.part.state          ? color::text
                                                       : color::dim;
    shade = with_alpha(shade, focus < 0 ? 0.8F : is_near ? 1.0F : 0.3F);
    if (const std::optional<Severity> problem = problem_of(arrow.part)) {
        shade = color_of(*problem);
    }
    shade = is_taken ? color::amber : is_picked ? color::accent : shade;

    const auto [from, to] = arrow.line;
    if (from == to) {
        canvas_.ring(from, loop_radius, shade);
        canvas_.arrowhead(from + Vec2(loop_radius - 1, loop_radius - 3), {0, 1}, 9, shade);
        return;
    }
    const Vec2 heading = glm::normalize(to - from);
    canvas_.line(from, to - heading * 6.0F, shade, is_taken || is_picked ? 2.6F : 1.4F);
    canvas_.arrowhead(to, heading, 10, shade);
    if (is_taken) {
        canvas_.disc(glm::mix(from, to, status.blend), 5, color::amber);
    }
}

void StateGraph::draw_state(int index, std::span<const std::string> clips, const LayerStatus& status) const
{
    const ControllerPart part{layer_, index};
    const AnimatorState& state = *document_->state(part);
    const Box box = box_of(index);
    const bool is_initial = index == document_->initial_state(layer_);
    const float rounding = state.is_any ? 20 : 6;
    const float share = index == status.state ? status.blend : index == status.previous_state ? 1 - status.blend : 0;

    canvas_.fill(box, hovered_ == part ? color::hovered : color::raised, rounding);
    canvas_.outline(box, state.is_any ? color::teal : is_initial ? color::green : color::line, 1.2F, rounding);
    if (share > 0 || index == status.state) {
        const float progress =
            std::clamp(index == status.state ? status.progress : status.previous_progress, 0.0F, 1.0F);
        canvas_.fill(box, with_alpha(color::amber, 0.22F * share), rounding);
        canvas_.outline(box, with_alpha(color::amber, 0.3F + 0.7F * share), 1.8F, rounding);
        canvas_.fill(
            {{box.low.x + 5, box.high.y - 5}, {box.low.x + 5 + (state_size.x - 10) * progress, box.high.y - 2}},
            color::amber, 1);
    }
    if (*selection_ == part) {
        canvas_.outline(box.grown(3), color::accent, 2, rounding + 2);
    }

    const float room = state_size.x - 12;
    std::string detail = state.is_any       ? "from every state"
                         : state.blend_tree ? "blend tree"
                                            : describe(state.clip, clips);
    detail = is_initial ? "start: " + detail : detail;
    canvas_.text(box.center() - Vec2(0, 8), Canvas::shortened(state.name, room), color::text, Canvas::font_size,
                 Vec2(0.5F));
    canvas_.text(box.center() + Vec2(0, 8), Canvas::shortened(detail, room, 13), with_alpha(color::text, 0.68F), 13,
                 Vec2(0.5F));
    if (const std::optional<Severity> problem = problem_of(part)) {
        canvas_.problem_mark({box.high.x - 2, box.low.y + 2}, *problem);
    }
    if (drag_ == Drag::None && (hovered_ == part || *selection_ == part)) {
        canvas_.disc(link_handle_of(box), hovered_ == part && is_on_handle_ ? 9 : 7, color::accent);
        canvas_.arrowhead(link_handle_of(box) + Vec2(4.5F, 0), {1, 0}, 7, color::canvas);
    }
}

void StateGraph::find_hovered()
{
    hovered_ = {layer_};
    is_on_handle_ = false;
    if (!canvas_.is_hovered()) {
        return;
    }
    const Vec2 pointer = canvas_.pointer();
    float nearest = 6 / std::min(canvas_.scale(), 1.0F);
    for (const Arrow& arrow : arrows_) {
        const float distance = distance_to(arrow.line, pointer) - (arrow.line.from == arrow.line.to ? loop_radius : 0);
        if (distance < nearest && drag_ == Drag::None) {
            nearest = distance;
            hovered_ = arrow.part;
        }
    }
    for (int state = 0; state < std::ssize(centers_); ++state) {
        const bool is_on_handle = glm::distance(link_handle_of(box_of(state)), pointer) < 10;
        if (is_on_handle || box_of(state).contains(pointer)) {
            hovered_ = {layer_, state};
            is_on_handle_ = is_on_handle;
        }
    }
}

} // namespace creator::studio::graphs
