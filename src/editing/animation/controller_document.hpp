#pragma once

#include "editing/documents.hpp"

#include <creator/authoring/controller_writer.hpp>

#include <functional>
#include <map>
#include <optional>

namespace creator::studio::graphs {

/// An "Animator" record of a scene or a prefab.
struct AnimatorPlace {
    DataPath record;
    /// Of its entity.
    std::string name;
    std::uint64_t id = 0;
};

/// In document order.
[[nodiscard]] std::vector<AnimatorPlace> find_animators(const Document& document);

/// A layer, one of its states, or one of that state's transitions. What it does not name is -1.
struct ControllerPart {
    int layer = -1;
    int state = -1;
    int transition = -1;

    friend bool operator==(const ControllerPart&, const ControllerPart&) = default;
};

struct ControllerProblem {
    Diagnostic diagnostic;
    ControllerPart part;
};

/// An open controller: a .json file, or the one that an Animator embeds.
/// Each edit is one step of the history, and gives false if it changed nothing. Repeats of a `set_` within one gesture
/// are one step. Edits and `refresh` invalidate references into `controller`.
class ControllerDocument {
public:
    /// Without a place, the asset is a controller file.
    ControllerDocument(Documents& documents, OpenAsset& asset, std::optional<AnimatorPlace> place = {});

    /// Follows undo and other edits of the asset, wherever they move the Animator.
    void refresh();

    [[nodiscard]] OpenAsset& asset() const { return *asset_; }
    [[nodiscard]] const std::optional<AnimatorPlace>& place() const { return place_; }
    /// False while the Animator is not in its file.
    [[nodiscard]] bool exists() const { return exists_; }
    [[nodiscard]] const AnimatorController& controller() const { return controller_; }
    [[nodiscard]] const std::vector<ControllerProblem>& problems() const { return problems_; }
    /// The clips that the file itself lists, by index.
    [[nodiscard]] const std::vector<std::string>& clip_names() const { return clip_names_; }

    /// Each is null if there is no such part.
    [[nodiscard]] const AnimatorLayer* layer(ControllerPart part) const;
    [[nodiscard]] const AnimatorState* state(ControllerPart part) const;
    [[nodiscard]] const AnimatorTransition* transition(ControllerPart part) const;
    [[nodiscard]] const AnimatorParameter* parameter(std::string_view name) const;
    /// The state in which a layer starts, or -1.
    [[nodiscard]] int initial_state(int layer) const;
    /// The centre of each state: as saved, else laid out.
    [[nodiscard]] std::vector<Vec2> positions(int layer);

    // What is added comes last in its list, with a name of its own.

    bool add_parameter(ParameterType type);
    /// Conditions, speeds and blend trees follow a new name, and conditions a new type. Refuses a name that is taken.
    bool set_parameter(int index, const AnimatorParameter& value);
    /// What uses it stays, as a mistake.
    bool remove_parameter(int index);

    bool add_layer();
    bool set_layer(int layer, const AnimatorLayer& value);
    bool shift_layer(int layer, bool later);
    bool remove_layer(int layer);

    /// The first ordinary state of a layer becomes its initial one.
    bool add_state(int layer, Vec2 position, bool is_any = false);
    bool duplicate_state(ControllerPart part);
    /// Transitions follow a new name. Refuses one that is taken.
    bool set_state(ControllerPart part, const AnimatorState& value);
    bool make_initial(ControllerPart part);
    /// The transitions that lead to it go too.
    bool remove_state(ControllerPart part);
    /// Saves one for each state of the layer.
    bool set_positions(int layer, std::span<const Vec2> centers);

    /// It needs all of its conditions.
    bool add_transition(ControllerPart source, int destination);
    bool set_transition(ControllerPart part, const AnimatorTransition& value);
    /// Moves it one place in the order in which they are tried.
    bool shift_transition(ControllerPart part, bool later);
    bool remove_transition(ControllerPart part);

    bool add_condition(ControllerPart part, const std::string& parameter);
    /// A comparison that does not fit the parameter's type becomes one that does.
    bool set_condition(ControllerPart part, int index, TransitionCondition value);
    bool remove_condition(ControllerPart part, int index);

private:
    bool edit(std::string label, const std::function<void(DataNode& root)>& change, bool merge = false);
    void locate();
    void check(const Diagnostics& read_problems);
    [[nodiscard]] const DataNode& root() const;
    DataNode& record(DataNode& root, ControllerPart part) const;
    void write_positions(DataNode& root, int layer, std::span<const Vec2> centers) const;
    void write_condition(DataNode& record, TransitionCondition now, const TransitionCondition* was,
                         ParameterType type) const;
    void follow_parameter(DataNode& root, ControllerPart part, const std::string& was,
                          const AnimatorParameter& now) const;
    void follow_state_name(DataNode& root, int layer, const std::string& was, const std::string& now) const;
    [[nodiscard]] std::string unused_state_name(int layer, const std::string& wanted) const;

    Documents* documents_;
    OpenAsset* asset_;
    std::optional<AnimatorPlace> place_;
    ControllerWriter writer_;
    std::uint64_t asset_revision_ = 0;
    bool exists_ = true;
    bool is_editable_ = true;
    AnimatorController controller_;
    std::vector<ControllerProblem> problems_;
    std::vector<std::string> clip_names_;
    /// By layer and state name, so that states with no saved position stay put while others are edited.
    std::map<std::pair<std::string, std::string>, Vec2> laid_out_;
};

} // namespace creator::studio::graphs
