#include "scene/record_reader.hpp"
#include "scene/world_state.hpp"

#include <creator/component_type.hpp>

#include <utility>

namespace creator {
Value NewComponent::value_of(const ComponentRecipe::Setting& setting) const
{
    return replace_entities(setting.value,
                            [this](EntityRef entity) { return ComponentRecipe::remap(entity, entities); });
}

std::shared_ptr<const ComponentRecipe> ComponentType::prepare(const ComponentTemplate& source, const Prefab& prefab,
                                                              Diagnostics& diagnostics)
{
    auto recipe = std::make_shared<ComponentRecipe>();
    read_fields(source, prefab, *recipe, diagnostics);
    return recipe;
}

void ComponentType::read_fields(const ComponentTemplate& source, const Prefab& prefab, ComponentRecipe& recipe,
                                Diagnostics& diagnostics) const
{
    detail::RecordReader(*this, prefab, diagnostics).read(source, recipe);
}

void ComponentType::visit_state(std::uint32_t instance, StateVisitor& visitor)
{
    for (std::size_t field = 0; field < info_.fields.size(); ++field) {
        Value value = visitor.restores() ? Value() : get_field(instance, field);
        visitor.field(info_.fields[field], value);
        if (visitor.restores() && !std::holds_alternative<std::monostate>(value)) {
            set_field(instance, field, value);
        }
    }
}

void ComponentType::redefine(TypeInfo info)
{
    info.name = std::move(info_.name);
    info.kind = info_.kind;
    info_ = std::move(info);
    if (world_ != nullptr) {
        detail::WorldState::of(*world_).types.reorder();
        forget_recipes(*world_);
    }
}

} // namespace creator
