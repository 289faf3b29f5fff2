#include "animation/rebind.hpp"

#include "animation/playback.hpp"
#include "animation/store.hpp"

#include <algorithm>
#include <utility>

namespace creator::detail {
namespace {

/// What an animator had before its program changed.
struct FormerAnimator {
    std::shared_ptr<const AnimatorProgram> program;
    std::vector<LayerState> layers;
    std::vector<ParameterBits> values;
    std::vector<StateVisits> visits;
    /// A slot that has found its new place is taken out.
    std::vector<std::optional<std::uint32_t>> behaviours;
};

void start_parameters(AnimatorInstance& animator)
{
    const std::vector<ProgramParameter>& declared = animator.code().parameters;
    animator.declared = declared.data();
    animator.first_value = animator.few_values.data();
    animator.value_count = static_cast<std::uint16_t>(declared.size());
    animator.parameters_changed = true;
    if (declared.size() > animator.few_values.size()) {
        animator.make_extras().values.resize(declared.size());
        animator.first_value = animator.extras->values.data();
    }
    std::ranges::transform(declared, animator.first_value, &ProgramParameter::initial);
}

void start_layers(AnimatorInstance& animator)
{
    const AnimatorProgram& code = animator.code();
    const std::size_t count = code.layers.size();
    if (count > 1) {
        animator.make_extras().layers.assign(count, {});
    }
    animator.only_layer = {};
    animator.layer_total = static_cast<std::uint8_t>(count);
    if (code.has_events) {
        animator.make_extras().events.assign(count, {});
    }
    if (!animator.visits().empty()) {
        animator.extras->visits.assign(code.states_before(count), {});
    }
}

void keep_values(AnimatorInstance& animator, const FormerAnimator& former)
{
    for (std::size_t index = 0; index < animator.values().size(); ++index) {
        const ProgramParameter& parameter = animator.code().parameters[index];
        const std::int32_t old = former.program->find_parameter(parameter.name);
        if (old >= 0 && former.program->parameters[old].type == parameter.type) {
            animator.values()[index] = former.values[old];
        }
    }
}

/// The former layer of the same name, or failing that one at the same place that has lost its name.
std::optional<std::size_t> former_layer(const AnimatorProgram& program, const AnimatorProgram& former,
                                        std::size_t index)
{
    const std::vector<AnimatorLayer>& now = program.setup.controller->layers;
    const std::vector<AnimatorLayer>& then = former.setup.controller->layers;
    if (index < then.size() && then[index].name == now[index].name) {
        return index;
    }
    if (const auto named = std::ranges::find(then, now[index].name, &AnimatorLayer::name); named != then.end()) {
        return named - then.begin();
    }
    const bool renamed = index < then.size() && std::ranges::count(now, then[index].name, &AnimatorLayer::name) == 0;
    return renamed ? std::optional(index) : std::nullopt;
}

/// Carries one layer over from its former self.
class LayerHeir {
public:
    LayerHeir(AnimatorInstance& animator, std::size_t index, FormerAnimator& former, std::size_t old_index)
        : animator_(&animator),
          former_(&former),
          code_(&animator.code().layers[index]),
          old_code_(&former.program->layers[old_index]),
          source_(&animator.code().setup.controller->layers[index]),
          old_source_(&former.program->setup.controller->layers[old_index]),
          layer_(&animator.layers()[index]),
          old_(&former.layers[old_index]),
          index_(index),
          old_index_(old_index)
    {
    }

    void keep_states() const
    {
        layer_->in_use = old_->in_use;
        layer_->weight = source_->weight == old_source_->weight ? old_->weight : source_->weight;
        layer_->request = {renumbered(old_->request.state), old_->request.seconds, old_->request.progress};
        // Without a controller, a changed choice of clip is meant to be seen.
        const bool rechosen =
            animator_->code().implicit_controller && source_->initial_state != old_source_->initial_state;
        const bool restarts = renumbered(old_->current.state) < 0 || rechosen;
        if (!former_->visits.empty()) {
            keep_visits(restarts);
        }
        if (restarts) {
            return;
        }
        layer_->current = carried(old_->current);
        layer_->ended = old_->ended && !code_->states[layer_->current.state].looping;
        layer_->changed = old_->changed;
        layer_->untold_initial =
            static_cast<StateIndex>(old_->entered < 0 && !old_->changed ? layer_->current.state : -1);
        if (old_->fading && renumbered(old_->previous.state) >= 0) {
            layer_->previous = carried(old_->previous);
            layer_->fading = true;
            layer_->fade_elapsed = old_->fade_elapsed;
            layer_->fade_length = old_->fade_length;
        }
    }

    void keep_behaviours(StateBehaviours& behaviours) const
    {
        for (std::size_t old_state = 0; old_state < old_code_->states.size(); ++old_state) {
            const std::int32_t old = old_code_->states[old_state].behaviour;
            const std::int32_t state = old >= 0 ? renumbered(static_cast<std::int32_t>(old_state)) : -1;
            if (state < 0 || !former_->behaviours[old] ||
                source_->states[state].behaviour != old_source_->states[old_state].behaviour ||
                old_code_->find(old_code_->states[old_state].name) != static_cast<std::int32_t>(old_state)) {
                continue;
            }
            const std::int32_t behaviour = code_->states[state].behaviour;
            behaviours.free(animator_->behaviours()[behaviour]);
            animator_->behaviours()[behaviour] = *std::exchange(former_->behaviours[old], std::nullopt);
            if (old_->entered == old) {
                layer_->entered = behaviour;
                layer_->changed = layer_->changed || layer_->current.state != state;
            }
        }
    }

private:
    [[nodiscard]] std::int32_t renumbered(std::int32_t old_state) const
    {
        return old_state >= 0 ? code_->find(old_code_->states[old_state].name) : -1;
    }

    void keep_visits(bool restarts) const
    {
        const StateVisits* old_visits = former_->visits.data() + former_->program->states_before(old_index_);
        for (std::int32_t old = 0; old < std::ssize(old_code_->states); ++old) {
            if (const std::int32_t state = old_code_->states[old].is_any ? -1 : renumbered(old); state >= 0) {
                StateVisits& visits = animator_->visits_of(index_, state);
                visits =
                    restarts && state == code_->initial ? StateVisits{old_visits[old].entries + 1} : old_visits[old];
            }
        }
    }

    [[nodiscard]] Playback carried(const Playback& old) const
    {
        Playback playback = old;
        playback.state = renumbered(old.state);
        const ProgramState& state = code_->states[playback.state];
        const ProgramState& old_state = old_code_->states[old.state];
        playback.lead = old.lead < state.clips.size() ? old.lead : 0;
        if (state.looping != old_state.looping) {
            playback.phase = playback.from = progress_of(old_state, old);
        }
        return playback;
    }

    AnimatorInstance* animator_;
    FormerAnimator* former_;
    const ProgramLayer* code_;
    const ProgramLayer* old_code_;
    const AnimatorLayer* source_;
    const AnimatorLayer* old_source_;
    LayerState* layer_;
    const LayerState* old_;
    std::size_t index_;
    std::size_t old_index_;
};

template <class Layers>
bool is_entered(const Layers& layers, const AnimatorProgram& program, std::size_t behaviour)
{
    return std::cmp_equal(layers[program.behaviours[behaviour].layer].entered, behaviour);
}

} // namespace

void start_program(AnimatorInstance& animator, const std::shared_ptr<const AnimatorProgram>& program,
                   AnimatorStore& store)
{
    store.cast(animator, program);
    const AnimatorProgram& code = animator.code();
    start_parameters(animator);
    start_layers(animator);
    for (std::size_t index = 0; index < code.layers.size(); ++index) {
        LayerState& layer = animator.layers()[index];
        layer.current.state = layer.untold_initial = static_cast<StateIndex>(code.layers[index].initial);
        if (layer.current.state >= 0) {
            layer.current = start_playback(animator, code.layers[index], layer.current.state);
            if (!animator.visits().empty()) {
                animator.visits_of(index, layer.current.state).entries = 1;
            }
        }
        layer.weight = code.setup.controller->layers[index].weight;
    }
    if (animator.extras || !code.behaviours.empty() || code.root.joint >= 0) {
        animator.make_extras().behaviours.resize(code.behaviours.size());
        animator.extras->moves.last = {};
    }
    for (std::size_t behaviour = 0; behaviour < code.behaviours.size(); ++behaviour) {
        animator.behaviours()[behaviour] = store.behaviours().reserve(animator, behaviour);
    }
    animator.behaviours_offered = code.behaviours.empty();
    animator.pose.reset();
    animator.pose_current = animator.posed_in_step = animator.followers_current = false;
}

void change_program(AnimatorInstance& animator, const std::shared_ptr<const AnimatorProgram>& program,
                    std::vector<RetiredBehaviour>& retired)
{
    StateBehaviours& behaviours = animator.store().behaviours();
    FormerAnimator former{animator.program(),
                          {animator.layers().begin(), animator.layers().end()},
                          {animator.values().begin(), animator.values().end()},
                          {animator.visits().begin(), animator.visits().end()},
                          {animator.behaviours().begin(), animator.behaviours().end()}};
    start_program(animator, program, animator.store());
    keep_values(animator, former);
    for (std::size_t index = 0; index < animator.layers().size(); ++index) {
        if (const std::optional<std::size_t> old = former_layer(animator.code(), *former.program, index)) {
            const LayerHeir heir(animator, index, former, *old);
            heir.keep_states();
            heir.keep_behaviours(behaviours);
        }
    }
    for (std::size_t behaviour = 0; behaviour < former.behaviours.size(); ++behaviour) {
        const std::optional<std::uint32_t> slot = former.behaviours[behaviour];
        if (slot && behaviours.is_created(*slot)) {
            retired.push_back({*slot, is_entered(former.layers, *former.program, behaviour)});
        } else if (slot) {
            behaviours.free(*slot);
        }
    }
}

void retire_behaviours(AnimatorInstance& animator, std::vector<RetiredBehaviour>& retired)
{
    for (std::size_t behaviour = 0; behaviour < animator.behaviours().size(); ++behaviour) {
        retired.push_back(
            {animator.behaviours()[behaviour], is_entered(animator.layers(), animator.code(), behaviour)});
    }
    animator.drop_behaviours();
}

} // namespace creator::detail
