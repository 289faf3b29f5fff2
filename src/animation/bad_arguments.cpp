#include "animation/bad_arguments.hpp"

#include "animation/store.hpp"

#include <creator/hasher.hpp>
#include <creator/spelling.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace creator::detail {
namespace {

enum class BadArgument : std::uint8_t { Parameter, State, Layer, Joint, Number };

bool is_first(const AnimatorInstance& animator, BadArgument kind, std::uint64_t subject)
{
    const SourceLocation& where = animator.code().setup.where;
    Hasher key;
    key.add(kind);
    key.add(subject);
    key.add(where.line);
    key.add_text(where.file);
    return animator.store().is_new_bad_argument(key.value());
}

void report_bad_argument(const AnimatorInstance& animator, const std::string& fault, std::string remedy)
{
    World& world = animator.store().world();
    world.report({Severity::Warning, animator.code().setup.where,
                  fmt::format("the animator of '{}' {}", world.name(animator.entity()), fault), std::move(remedy)});
}

/// A remedy that offers the nearest name among `items`, or else lists them.
template <class Items>
std::string use_one_of(const Items& items, Name wanted)
{
    std::vector<std::string> names(items.size());
    std::ranges::transform(items, names.begin(), &Items::value_type::name);
    if (const std::optional<std::string> nearest = nearest_name(wanted.text, names)) {
        return fmt::format("did you mean '{}'?", *nearest);
    }
    constexpr std::size_t shown = 24;
    const std::span listed = std::span(names).first(std::min(names.size(), shown));
    return names.empty()
               ? "add it to the controller"
               : fmt::format("use one of '{}'{}", fmt::join(listed, "', '"), names.size() > shown ? " and more" : "");
}

const char* type_name(ParameterType type)
{
    constexpr std::array names{"Float", "Int", "Bool", "Trigger"};
    return names.at(static_cast<std::size_t>(type));
}

} // namespace

void warn_of_parameter(const AnimatorInstance& animator, Name name, ParameterType wanted)
{
    if (!is_first(animator, BadArgument::Parameter, name.hash)) {
        return;
    }
    if (const std::optional<ParameterType> type = animator.parameter_type(name)) {
        report_bad_argument(
            animator,
            fmt::format("has '{}' as a {} parameter, not as a {}", name.text, type_name(*type), type_name(wanted)),
            "use the call for its type");
    } else {
        report_bad_argument(animator, fmt::format("has no parameter '{}'", name.text),
                            use_one_of(animator.controller().parameters, name));
    }
}

void warn_of_state(const AnimatorInstance& animator, Name name, std::size_t layer)
{
    if (is_first(animator, BadArgument::State, name.hash + layer)) {
        std::vector<AnimatorState> states = animator.controller().layers[layer].states;
        std::erase_if(states, [](const AnimatorState& state) { return state.is_any; });
        report_bad_argument(animator, fmt::format("has no state '{}' in layer {}", name.text, layer),
                            use_one_of(states, name));
    }
}

void warn_of_layer(const AnimatorInstance& animator, std::size_t layer)
{
    if (is_first(animator, BadArgument::Layer, layer)) {
        report_bad_argument(animator, fmt::format("has no layer {}", static_cast<std::ptrdiff_t>(layer)),
                            fmt::format("give a layer from 0 to {}", animator.layers().size() - 1));
    }
}

void warn_of_joint(const AnimatorInstance& animator, Name name)
{
    if (!is_first(animator, BadArgument::Joint, name.hash)) {
        return;
    }
    if (const Model* model = animator.model()) {
        report_bad_argument(animator, fmt::format("has no joint '{}'", name.text), use_one_of(model->joints, name));
    } else {
        report_bad_argument(animator, fmt::format("has no skeleton, so joint '{}' is at the entity itself", name.text),
                            "name a rigged model in m_Motion");
    }
}

void warn_of_number(const AnimatorInstance& animator, Name what, float value)
{
    if (is_first(animator, BadArgument::Number, what.hash)) {
        report_bad_argument(animator, fmt::format("was given {} as {}, and ignores it", value, what.text),
                            "give a finite number that is not negative");
    }
}

} // namespace creator::detail
