#include "scene/faults.hpp"

#include <creator/behaviour.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace creator::detail {

void NativeTypeBase::clear_storage(void* storage, std::size_t size)
{
    std::memset(storage, 0, size);
}

std::uint32_t NativeTypeBase::unused_instance()
{
    if (free_instances_.empty()) {
        free_instances_.push_back(static_cast<std::uint32_t>(entry_of_instance_.size()));
        entry_of_instance_.push_back(0);
    }
    return free_instances_.back();
}

ComponentType::Instance NativeTypeBase::create(const NewComponent& component)
{
    Entry entry{nullptr, nullptr, component.component, component.entity, unused_instance()};
    construct(entry);
    free_instances_.pop_back();
    if (entry.behaviour != nullptr) {
        entry.behaviour->world_ = &world();
        entry.behaviour->entity_ = component.entity;
        entry.behaviour->component_ = component.component;
    }
    if (component.recipe) {
        for (const ComponentRecipe::Setting& setting : component.recipe->settings) {
            const auto& set = accessors_[setting.field].set;
            setting.has_entities ? set(entry.object, component.value_of(setting), false)
                                 : set(entry.object, setting.value, false);
        }
    }
    entry_of_instance_[entry.instance] = static_cast<std::uint32_t>(entries_.size());
    entries_.push_back(entry);
    return {entry.instance, entry.object};
}

void NativeTypeBase::release(std::uint32_t instance)
{
    Entry& entry = entries_[entry_of_instance_[instance]];
    destruct(entry);
    entry = {};
    free_instances_.push_back(instance);
    if (++released_entries_ > entries_.size() / 4) {
        compact();
    }
}

void NativeTypeBase::compact()
{
    std::erase_if(entries_, [](const Entry& entry) { return entry.object == nullptr; });
    for (std::uint32_t i = 0; i < entries_.size(); ++i) {
        entry_of_instance_[entries_[i].instance] = i;
    }
    released_entries_ = 0;
}

void NativeTypeBase::call(Hook hook, std::uint32_t instance)
{
    Behaviour& behaviour = *entries_[entry_of_instance_[instance]].behaviour;
    switch (hook) {
    case Hook::Awake:
        return behaviour.awake();
    case Hook::OnAddedToScene:
        return behaviour.on_added_to_scene();
    case Hook::OnEnable:
        return behaviour.on_enable();
    case Hook::Start:
        return behaviour.start();
    case Hook::OnDisable:
        return behaviour.on_disable();
    case Hook::OnRemovingFromScene:
        return behaviour.on_removing_from_scene();
    case Hook::OnDestroy:
        return behaviour.on_destroy();
    case Hook::OnRestored:
        return behaviour.on_restored();
    default:
        return;
    }
}

void NativeTypeBase::tick(Hook hook, float dt)
{
    void (Behaviour::* const member)(float) = hook == Hook::FixedUpdate ? &Behaviour::fixed_update
                                              : hook == Hook::Update    ? &Behaviour::update
                                                                        : &Behaviour::late_update;
    // A released entry has the null component, which never ticks.
    for (std::size_t i = 0, count = entries_.size(); i < count; ++i) {
        if (const ComponentRef component = entries_[i].component; world().is_ticking(component)) {
            guard_hook(world(), component, hook, [&] { (entries_[i].behaviour->*member)(dt); });
        }
    }
}

void NativeTypeBase::receive(const Event& event, std::uint32_t instance)
{
    const Entry entry = entries_[entry_of_instance_[instance]];
    if (const auto* request = event.as<MethodCall>()) {
        for (const auto& [name, invoke] : methods_) {
            if (name == request->method.hash) {
                return invoke(entry.object, request->argument);
            }
        }
    } else if (entry.behaviour == nullptr) {
        return;
    } else if (const auto* contact = event.as<Contact>()) {
        constexpr std::array hooks{&Behaviour::on_trigger_enter,  &Behaviour::on_trigger_stay,
                                   &Behaviour::on_trigger_exit,   &Behaviour::on_collision_enter,
                                   &Behaviour::on_collision_stay, &Behaviour::on_collision_exit};
        (entry.behaviour->*hooks.at(static_cast<std::size_t>(contact->kind)))(contact->collision);
    } else {
        entry.behaviour->on_event(event);
    }
}

bool NativeTypeBase::has_method(std::string_view name) const
{
    return std::ranges::any_of(methods_, [&](const auto& method) { return method.first == hash_name(name); });
}

Value NativeTypeBase::get_field(std::uint32_t instance, std::size_t field) const
{
    return accessors_[field].get(entries_[entry_of_instance_[instance]].object);
}

void NativeTypeBase::set_field(std::uint32_t instance, std::size_t field, const Value& value)
{
    accessors_[field].set(entries_[entry_of_instance_[instance]].object, value, true);
}

void NativeTypeBase::visit_state(std::uint32_t instance, StateVisitor& visitor)
{
    ComponentType::visit_state(instance, visitor);
    if (visit_object_ != nullptr) {
        visit_object_(entries_[entry_of_instance_[instance]].object, visitor);
    }
}

void NativeTypeBase::leave_unhashed()
{
    TypeInfo description = info();
    description.is_hashed = false;
    redefine(std::move(description));
}

void NativeTypeBase::add_method(Name name, std::function<void(void*, Vec2)> invoke)
{
    methods_.emplace_back(name.hash, std::move(invoke));
    TypeInfo description = info();
    description.hooks |= hook_mask({Hook::OnEvent});
    redefine(std::move(description));
}

void NativeTypeBase::add_requirement(std::string type)
{
    TypeInfo description = info();
    DataType& required = description.required.emplace_back(FieldType::Component);
    required.choices = {{type}};
    required.name = std::move(type);
    redefine(std::move(description));
}

void NativeTypeBase::fields_changed()
{
    TypeInfo description = info();
    description.fields = fields_;
    redefine(std::move(description));
}

} // namespace creator::detail
