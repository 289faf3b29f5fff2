#include "editing/animation/controller_document.hpp"

#include "editing/animation/state_layout.hpp"

#include <creator/animation_assets.hpp>
#include <creator/authoring/records.hpp>

#include <algorithm>
#include <array>

namespace creator::studio::graphs {
namespace {

void collect_animators(const DataNode& node, DataPath& path, std::vector<AnimatorPlace>& found)
{
    for (std::uint32_t index = 0; index < node.children.size(); ++index) {
        const DataNode& child = node.children[index];
        path.push_back(index);
        if (child.key != "m_components") {
            collect_animators(child, path, found);
        }
        for (std::uint32_t i = 0; child.key == "m_components" && i < child.children.size(); ++i) {
            if (child.children[i].find("Animator") != nullptr) {
                found.push_back(
                    {path, value_of<std::string>(node, "m_name"), value_of<std::uint64_t>(node, "m_instanceID")});
                found.back().record.push_back(i);
            }
        }
        path.pop_back();
    }
}

template <class T>
const T* item_at(const std::vector<T>* list, int index)
{
    return list != nullptr && index >= 0 && index < std::ssize(*list) ? &(*list)[index] : nullptr;
}

std::span<const DataNode> items_under(const DataNode& map, ControllerKey key)
{
    const std::span<const DataNode> items = items_of(map, key.json);
    return items.empty() ? items_of(map, key.embedded) : items;
}

/// The reader skips an item that is no map, after which its indices are not those of the file.
bool lists_only_maps(const DataNode& map)
{
    using namespace controller_keys;
    return std::ranges::all_of(std::array{parameters, layers, states, transitions, conditions}, [&](ControllerKey key) {
        return std::ranges::all_of(items_under(map, key), [](const DataNode& item) {
            return item.kind == DataNode::Kind::Map && lists_only_maps(item);
        });
    });
}

} // namespace

std::vector<AnimatorPlace> find_animators(const Document& document)
{
    std::vector<AnimatorPlace> found;
    DataPath path;
    collect_animators(document.root, path, found);
    return found;
}

ControllerDocument::ControllerDocument(Documents& documents, OpenAsset& asset, std::optional<AnimatorPlace> place)
    : documents_(&documents), asset_(&asset), place_(std::move(place)), writer_(!place_)
{
    refresh();
}

void ControllerDocument::refresh()
{
    if (asset_revision_ == asset_->revision()) {
        return;
    }
    asset_revision_ = asset_->revision();
    if (place_) {
        locate();
    }
    Diagnostics read_problems;
    controller_ = read_controller(root(), asset_->document().file, read_problems);
    check(read_problems);
    is_editable_ = exists_ && lists_only_maps(root());

    const DataNode* skeleton = root().find("m_Skeleton");
    clip_names_.clear();
    for (const DataNode& clip : items_under(skeleton != nullptr ? *skeleton : root(), {"Clips", "m_animations"})) {
        clip_names_.push_back(value_of<std::string>(clip, "m_name"));
    }
}

void ControllerDocument::locate()
{
    const std::vector<AnimatorPlace> places = find_animators(asset_->document());
    const auto likeness = [&](const AnimatorPlace& other) {
        if (place_->id != 0 && other.id != place_->id) {
            return 0;
        }
        return (place_->id != 0 ? 4 : 0) + (other.name == place_->name ? 2 : 0) +
               (other.record == place_->record ? 1 : 0);
    };
    const auto best = std::ranges::max_element(places, {}, likeness);
    exists_ = best != places.end() && likeness(*best) >= 2;
    if (exists_) {
        place_ = *best;
    }
}

const DataNode& ControllerDocument::root() const
{
    static const DataNode nothing = DataNode::map();
    return !exists_ ? nothing : *asset_->document().root.at(place_ ? place_->record : DataPath());
}

void ControllerDocument::check(const Diagnostics& read_problems)
{
    // Edited parts have no lines, so each part gets a number in place of one, which leads back to it.
    struct Numbered {
        ControllerPart part;
        std::uint32_t line = 0;
    };
    std::vector<Numbered> numbered(1);
    const auto number = [&](std::uint32_t& line, ControllerPart part) {
        numbered.push_back({part, line});
        line = static_cast<std::uint32_t>(numbered.size() - 1);
    };
    AnimatorController copy = controller_;
    for (AnimatorParameter& parameter : copy.parameters) {
        number(parameter.line, {});
    }
    for (int layer = 0; layer < std::ssize(copy.layers); ++layer) {
        number(copy.layers[layer].line, {layer});
        for (int state = 0; AnimatorState & own : copy.layers[layer].states) {
            number(own.line, {layer, state});
            for (int index = 0; AnimatorTransition & transition : own.transitions) {
                number(transition.line, {layer, state, index++});
                for (TransitionCondition& condition : transition.conditions) {
                    number(condition.line, numbered.back().part);
                }
            }
            ++state;
        }
    }

    problems_.clear();
    for (const Diagnostic& diagnostic : read_problems) {
        problems_.push_back({diagnostic});
    }
    Diagnostics found;
    check_controller(copy, found);
    for (Diagnostic diagnostic : found) {
        const Numbered& subject = numbered.at(diagnostic.where.line);
        diagnostic.where.line = subject.line;
        problems_.push_back({std::move(diagnostic), subject.part});
    }
    std::ranges::stable_sort(problems_, std::greater(), [](auto& problem) { return problem.diagnostic.severity; });
}

const AnimatorLayer* ControllerDocument::layer(ControllerPart part) const
{
    return item_at(&controller_.layers, part.layer);
}

const AnimatorState* ControllerDocument::state(ControllerPart part) const
{
    return item_at(layer(part) != nullptr ? &layer(part)->states : nullptr, part.state);
}

const AnimatorTransition* ControllerDocument::transition(ControllerPart part) const
{
    return item_at(state(part) != nullptr ? &state(part)->transitions : nullptr, part.transition);
}

const AnimatorParameter* ControllerDocument::parameter(std::string_view name) const
{
    const auto found = std::ranges::find(controller_.parameters, name, &AnimatorParameter::name);
    return found != controller_.parameters.end() ? &*found : nullptr;
}

int ControllerDocument::initial_state(int layer) const
{
    const AnimatorLayer& own = controller_.layers.at(static_cast<std::size_t>(layer));
    if (const int named = find_state(own, own.initial_state); named >= 0 && !own.states[named].is_any) {
        return named;
    }
    const auto first = std::ranges::find_if(own.states, [](const AnimatorState& state) {
        return !state.is_any && (state.clip.index >= 0 || !state.clip.name.empty() || state.blend_tree);
    });
    return first != own.states.end() ? static_cast<int>(first - own.states.begin()) : -1;
}

std::vector<Vec2> ControllerDocument::positions(int layer)
{
    const AnimatorLayer& own = controller_.layers.at(static_cast<std::size_t>(layer));
    const std::span<const DataNode> layers = items_under(root(), controller_keys::layers);
    const std::span<const DataNode> records =
        layer < std::ssize(layers) ? items_under(layers[layer], controller_keys::states) : std::span<const DataNode>();
    std::vector<std::optional<Vec2>> known(own.states.size());
    for (int i = 0; i < std::ssize(known); ++i) {
        const auto remembered = laid_out_.find({own.name, own.states[i].name});
        if (i < std::ssize(records) && records[i].find("position") != nullptr) {
            known[i] = value_of(records[i], "position", Vec2(0.0F));
        } else if (remembered != laid_out_.end() && find_state(own, own.states[i].name) == i) {
            known[i] = remembered->second;
        }
    }
    std::vector<Vec2> centers = lay_out_states(own, known);
    for (std::size_t i = 0; i < known.size(); ++i) {
        if (!known[i]) {
            laid_out_.try_emplace({own.name, own.states[i].name}, centers[i]);
        }
    }
    return centers;
}

} // namespace creator::studio::graphs
