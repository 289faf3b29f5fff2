#include "animation/animator_type.hpp"

#include "animation/store.hpp"

#include <creator/spelling.hpp>

#include <algorithm>
#include <array>

namespace creator {
namespace detail {
namespace {

struct AnimatorRecipe : ComponentRecipe {
    std::shared_ptr<const AnimatorProgram> program;
    bool from_record = false;
};

enum AnimatorField : std::size_t { SpeedField, PosedField };

void visit_playback(Playback& playback, StateVisitor& visitor)
{
    visitor.value("state", playback.state);
    visitor.value("phase", playback.phase);
    visitor.value("lead", playback.lead);
    visitor.value("backward", playback.backward);
}

void visit_layer(LayerState& layer, StateVisitor& visitor)
{
    visit_playback(layer.current, visitor);
    visit_playback(layer.previous, visitor);
    visitor.derived("blend", layer.blend());
    visitor.value("weight", layer.weight);
    visitor.value("requested state", layer.request.state);
    visitor.derived("request", std::array{layer.request.seconds, layer.request.progress});
    visitor.derived("flags", std::array<bool, 2>{layer.ended, layer.in_use});
}

constexpr std::array<std::string_view, 10> loader_keys{
    "m_Skeleton", "m_AnimIndex",  "m_AnimIndexChosen", "m_Motion",    "m_animationControllers",
    "Parameters", "m_controller", "m_rootMotion",      "m_rootJoint", "m_rootRotation"};

class AnimatorType final : public ComponentType {
public:
    // Trees, at a lower order, abort their leaves before `stop` exits states.
    explicit AnimatorType(AnimatorStore& store)
        : ComponentType({.name = "Animator",
                         .execution_order = -1,
                         .fields = {{"m_speed", FieldType::Float}, {"m_posed", FieldType::Bool}}}),
          store_(&store)
    {
    }

    std::shared_ptr<const ComponentRecipe> prepare(const ComponentTemplate& source, const Prefab& prefab,
                                                   Diagnostics& diagnostics) override
    {
        if (!store_->loader()) {
            diagnostics.warning(source.data.place(prefab.file),
                                "an Animator record cannot be read, as the world has no project",
                                "call attach_project, or add the animator with add_animator");
            return nullptr;
        }
        auto recipe = std::make_shared<AnimatorRecipe>();
        read_fields(source, prefab, *recipe, diagnostics);
        std::erase_if(recipe->unread_keys, [&](const std::string& key) {
            return is_loader_key(key) ||
                   warn_if_misspelt({prefab.file, diagnostics}, *source.data.find(key),
                                    std::vector<std::string>(loader_keys.begin(), loader_keys.end()));
        });
        recipe->program = store_->loader()(source, prefab, diagnostics);
        recipe->from_record = true;
        return recipe->program ? recipe : nullptr;
    }

    Instance create(const NewComponent& component) override
    {
        const auto* recipe = dynamic_cast<const AnimatorRecipe*>(component.recipe.get());
        const std::uint32_t id = recipe != nullptr ? store_->create(component.component, recipe->program)
                                                   : store_->create(component.component, nullptr);
        AnimatorInstance& animator = (*store_)[id];
        if (recipe != nullptr) {
            animator.follows_record = recipe->from_record;
            for (const ComponentRecipe::Setting& setting : recipe->settings) {
                set_field(id, setting.field, setting.value);
            }
        }
        return {id, static_cast<Animator*>(&animator)};
    }

    void release(std::uint32_t instance) override { store_->release(instance); }
    void stop(std::span<const std::uint32_t> instances) override { store_->stop(instances); }

    [[nodiscard]] Value get_field(std::uint32_t instance, std::size_t field) const override
    {
        const Animator& animator = (*store_)[instance];
        return field == SpeedField ? Value(animator.speed()) : Value(animator.is_posed());
    }

    void set_field(std::uint32_t instance, std::size_t field, const Value& value) override
    {
        if (field == SpeedField) {
            (*store_)[instance].set_speed(std::get<float>(value));
        } else {
            (*store_)[instance].set_posed(std::get<bool>(value));
        }
    }

    void visit_shared_state(std::span<const std::uint32_t> instances, StateVisitor& visitor) override
    {
        store_->snapshots().visit_shared_state(instances, visitor);
    }

    void visit_state(std::uint32_t instance, StateVisitor& visitor) override
    {
        AnimatorInstance& animator = (*store_)[instance];
        if (visitor.is_snapshot()) {
            return store_->snapshots().visit_state(animator, visitor);
        }
        visitor.value("speed", animator.time_scale);
        visitor.derived("hold", std::array{animator.hold().left, animator.hold().held});
        visitor.derived("untaken move", animator.moves().untaken);
        visitor.derived("frozen travel", animator.moves().frozen_travel.value_or(GroundMove{}));
        visitor.bytes("parameters", std::as_writable_bytes(std::span(animator.values())));
        for (LayerState& layer : animator.layers()) {
            visit_layer(layer, visitor);
        }
        if (animator.posed_in_step) {
            visitor.bytes("pose", std::as_writable_bytes(std::span(animator.pose->matrices)));
        }
    }

private:
    AnimatorStore* store_;
};

} // namespace

bool is_loader_key(std::string_view key)
{
    return std::ranges::find(loader_keys, key) != loader_keys.end();
}

std::unique_ptr<ComponentType> make_animator_type(AnimatorStore& store)
{
    return std::make_unique<AnimatorType>(store);
}

} // namespace detail

void install_animation(World& world)
{
    detail::AnimatorStore::of(world);
}

Animator* add_animator(World& world, EntityRef entity, std::shared_ptr<const AnimatorProgram> program)
{
    auto recipe = std::make_shared<detail::AnimatorRecipe>();
    recipe->program = std::move(program);
    const ComponentRef component =
        world.add_component(entity, detail::AnimatorStore::of(world).type(), std::move(recipe));
    return static_cast<Animator*>(world.instance_of(component).object);
}

std::span<Animator* const> animators(World& world)
{
    return detail::AnimatorStore::of(world).all();
}

void register_state_behaviour(World& world, std::string name, std::function<std::unique_ptr<StateBehaviour>()> make,
                              bool can_be_saved)
{
    detail::AnimatorStore::of(world).behaviours().add_class(std::move(name), std::move(make), can_be_saved);
}

bool has_state_behaviour(World& world, std::string_view name)
{
    return detail::AnimatorStore::of(world).behaviours().has_class(name);
}

} // namespace creator
