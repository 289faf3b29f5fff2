#include "scene/record_reader.hpp"
#include "scene/world_state.hpp"

#include <creator/component_type.hpp>

#include <utility>

namespace creator {
namespace {

void hash_value(const Value& value, Hasher& hasher)
{
    std::visit(
        [&]<class T>(const T& held) {
            if constexpr (std::is_same_v<T, Parts>) {
                hasher.add(std::uint64_t{held.items.size()});
                for (const Value& part : held.items) {
                    hash_value(part, hasher);
                }
            } else if constexpr (std::is_same_v<T, std::string>) {
                hasher.add_text(held);
            } else if constexpr (!std::is_same_v<T, std::monostate>) {
                hasher.add(held);
            }
        },
        value);
}

} // namespace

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

void ComponentType::hash(std::uint32_t instance, Hasher& hasher) const
{
    for (std::size_t field = 0; field < info_.fields.size(); ++field) {
        hash_value(get_field(instance, field), hasher);
    }
}

void ComponentType::redefine(TypeInfo info)
{
    info.name = std::move(info_.name);
    info.kind = info_.kind;
    info_ = std::move(info);
    if (world_ != nullptr) {
        detail::WorldState::of(*world_).types.reorder();
        world_->forget_recipes();
    }
}

} // namespace creator
