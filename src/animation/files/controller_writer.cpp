#include <creator/authoring/controller_writer.hpp>
#include <creator/authoring/records.hpp>
#include <creator/document.hpp>

#include <type_traits>

namespace creator {
namespace {

constexpr ControllerKey state_name_key{"state_name", "m_name"};

std::string or_none(const std::string& name)
{
    return name.empty() ? "None" : name;
}

} // namespace

template <class Part>
class ControllerWriter::Changes {
public:
    Changes(const ControllerWriter& writer, DataNode& record, const Part& now, const Part* was)
        : writer_(&writer), record_(&record), now_(&now), was_(was)
    {
    }

    template <class T>
    [[nodiscard]] bool differs(T Part::* member) const
    {
        return was_ == nullptr || was_->*member != now_->*member;
    }

    template <class T>
    void put(ControllerKey key, T Part::* member) const
    {
        if (!differs(member)) {
            return;
        }
        if constexpr (std::is_enum_v<T>) {
            writer_->entry(*record_, key).set(static_cast<std::int32_t>(now_->*member));
        } else {
            writer_->entry(*record_, key).set(now_->*member);
        }
    }

    /// For the flags that CreatorEngine's JSON holds as 0 and 1.
    void put_numeric_flag(ControllerKey key, bool Part::* member) const
    {
        if (differs(member) && writer_->json_ && record_->find(key.json) == nullptr) {
            record_->entry(key.json).set(0);
        }
        put(key, member);
    }

    /// For keys that CreatorEngine does not have: a new record gets one only if it says something.
    template <class T>
    void put_own(ControllerKey key, T Part::* member) const
    {
        if (was_ != nullptr || now_->*member != Part{}.*member) {
            put(key, member);
        }
    }

private:
    const ControllerWriter* writer_;
    DataNode* record_;
    const Part* now_;
    const Part* was_;
};

DataNode& ControllerWriter::entry(DataNode& map, ControllerKey key) const
{
    const std::string_view own = json_ ? key.json : key.embedded;
    const std::string_view other = json_ ? key.embedded : key.json;
    return map.entry(map.find(own) == nullptr && map.find(other) != nullptr ? other : own);
}

DataNode& ControllerWriter::item(DataNode& map, ControllerKey list, int index) const
{
    return entry(map, list).children.at(static_cast<std::size_t>(index));
}

void ControllerWriter::write(DataNode& record, const AnimatorParameter& now, const AnimatorParameter* was) const
{
    const Changes changes(*this, record, now, was);
    changes.put({"param_name", "name"}, &AnimatorParameter::name);
    changes.put({"param_vType", "vType"}, &AnimatorParameter::type);
    if (was == nullptr && !json_) {
        record.entry("fValue").set(0);
        record.entry("iValue").set(0);
        record.entry("bValue").set(false);
        record.entry("tValue").set(false);
    }
    changes.put_own({"fValue"}, &AnimatorParameter::float_value);
    changes.put_own({"iValue"}, &AnimatorParameter::int_value);
    changes.put_own({now.type == ParameterType::Trigger ? "tValue" : "bValue"}, &AnimatorParameter::bool_value);
}

void ControllerWriter::write(DataNode& record, const AnimatorLayer& now, const AnimatorLayer* was) const
{
    const Changes changes(*this, record, now, was);
    changes.put({"controller_name", "name"}, &AnimatorLayer::name);
    changes.put_numeric_flag({"useController"}, &AnimatorLayer::plays_clips);
    changes.put_own({"weight"}, &AnimatorLayer::weight);
    changes.put_own({"additive"}, &AnimatorLayer::additive);
    if (was == nullptr) {
        record.entry("useMask").set(json_ ? DataNode::of(0) : DataNode::of(false));
    }
}

void ControllerWriter::write(DataNode& record, const AnimatorState& now, const AnimatorState* was) const
{
    const Changes changes(*this, record, now, was);
    changes.put(state_name_key, &AnimatorState::name);
    changes.put({"behaviourName"}, &AnimatorState::behaviour);
    write_clip(record, now.clip, was != nullptr ? &was->clip : nullptr);
    changes.put({"animationSpeed"}, &AnimatorState::speed);
    changes.put({"multiplerAnimationSpeed"}, &AnimatorState::multiplier);
    if (changes.differs(&AnimatorState::speed_parameter)) {
        record.entry("animationSpeedParameterName").set(or_none(now.speed_parameter));
    }
    changes.put({"m_isAny"}, &AnimatorState::is_any);
    changes.put_numeric_flag({"useMultipler"}, &AnimatorState::use_multiplier);
    if (was == nullptr) {
        entry(record, controller_keys::transitions).set(json_ ? DataNode::list() : DataNode());
    }
    if (now.blend_tree) {
        write_blend_tree(record.entry("blendTree"), *now.blend_tree,
                         was != nullptr ? was->blend_tree.value_or(BlendTree()) : BlendTree());
    } else if (was != nullptr && was->blend_tree) {
        record.erase("blendTree");
    }
}

void ControllerWriter::write_clip(DataNode& record, const ClipReference& now, const ClipReference* was) const
{
    const Changes changes(*this, record, now, was);
    changes.put({"animationIndex", "AnimationIndex"}, &ClipReference::index);
    if (changes.differs(&ClipReference::name)) {
        set_or_erase(record, "clipName", now.name);
    }
}

void ControllerWriter::write_blend_tree(DataNode& record, const BlendTree& now, const BlendTree& was) const
{
    record.entry("parameter").set(now.parameter_x);
    if (now.parameter_y != was.parameter_y) {
        set_or_erase(record, "parameterY", now.parameter_y);
    }
    DataNode& points = record.entry("points");
    if (points.kind != DataNode::Kind::List) {
        points.set(DataNode::list());
    }
    if (now.points.size() < was.points.size()) {
        std::size_t removed = 0;
        while (removed < now.points.size() && now.points[removed].position == was.points[removed].position) {
            ++removed;
        }
        remove_item(points, removed);
    }
    points.children.resize(now.points.size(), DataNode::map(json_ ? DataNode::Style::Plain : DataNode::Style::Flow));
    for (std::size_t i = 0; i < now.points.size(); ++i) {
        DataNode& point = points.children[i];
        const ClipReference held{value_of(point, "animationIndex", value_of(point, "AnimationIndex", -1)),
                                 value_of<std::string>(point, "clipName")};
        write_clip(point, now.points[i].clip, &held);
        point.entry("x").set(now.points[i].position.x);
        set_unless_default(point, "y", now.points[i].position.y, 0.0F);
    }
}

void ControllerWriter::write(DataNode& record, const AnimatorTransition& now, const AnimatorTransition* was,
                             const std::string& source) const
{
    const Changes changes(*this, record, now, was);
    if (was == nullptr) {
        record.entry("conditions").set(json_ ? DataNode::list() : DataNode());
    }
    changes.put({"transName", "m_name"}, &AnimatorTransition::name);
    if (was == nullptr || record.find("curStateName") != nullptr) {
        record.entry("curStateName").set(source);
    }
    changes.put({"nextStateName"}, &AnimatorTransition::destination);
    changes.put({"exitTime"}, &AnimatorTransition::exit_time);
    changes.put({"blendTime"}, &AnimatorTransition::blend_time);
    changes.put_numeric_flag({"hasExitTime"}, &AnimatorTransition::has_exit_time);
    changes.put_own({"matchAll"}, &AnimatorTransition::match_all);
}

void ControllerWriter::write(DataNode& record, const TransitionCondition& now, const TransitionCondition* was,
                             ParameterType type) const
{
    const Changes changes(*this, record, now, was);
    changes.put({"valueName"}, &TransitionCondition::parameter);
    changes.put({"cType"}, &TransitionCondition::comparison);

    const bool is_nested = record.find("CompareParameter") != nullptr || (was == nullptr && !json_);
    DataNode& values = is_nested ? record.entry("CompareParameter") : record;
    if (is_nested && changes.differs(&TransitionCondition::parameter)) {
        values.entry("name").set(now.parameter);
        values.entry("vType").set(static_cast<std::int32_t>(type));
    }
    const Changes value_changes(*this, values, now, was);
    value_changes.put({"fValue"}, &TransitionCondition::float_value);
    value_changes.put({"iValue"}, &TransitionCondition::int_value);
    if (was == nullptr) {
        values.entry("bValue").set(true);
        values.entry("tValue").set(false);
    }
}

void ControllerWriter::write_initial_state(DataNode& layer, int state) const
{
    if (state < 0) {
        layer.erase("m_curState");
        return;
    }
    // CreatorEngine embeds a copy of the state, of which only the name counts.
    const DataNode name = entry(item(layer, controller_keys::states, state), state_name_key);
    DataNode& initial = layer.entry("m_curState");
    const bool is_copy = initial.kind == DataNode::Kind::Map || (!json_ && initial.kind == DataNode::Kind::Null);
    (is_copy ? entry(initial, state_name_key) : initial).set(name.text);
}

std::string new_controller_text()
{
    const ControllerWriter writer(true);
    Document document{.syntax = Syntax::Json};
    DataNode& layer = writer.entry(document.root, controller_keys::layers).append(DataNode::map());
    writer.write(layer, AnimatorLayer{.name = "Base"}, nullptr);
    for (const AnimatorState& state :
         {AnimatorState{.name = "Any State", .is_any = true}, AnimatorState{.name = "Idle", .clip = {0}}}) {
        writer.write(writer.entry(layer, controller_keys::states).append(DataNode::map()), state, nullptr);
    }
    writer.write_initial_state(layer, 1);
    writer.entry(document.root, controller_keys::parameters).set(DataNode::list());
    return write_document(document);
}

} // namespace creator
