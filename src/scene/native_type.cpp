#include "scene/faults.hpp"

#include <creator/behaviour.hpp>

#include <fmt/format.h>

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

// C++ cannot list a type's members. But where the bytes that nothing accounts for differ from those of a new object,
// a restore would lose something.
void NativeTypeBase::visit_shared_state(std::span<const std::uint32_t> instances, StateVisitor& visitor)
{
    if (visitor.restores() || visit_object_ != nullptr || instances.empty()) {
        return;
    }
    const auto bytes_of = [](const void* object) { return static_cast<const std::byte*>(object); };
    const Entry& sample = entries_[entry_of_instance_[instances.front()]];
    std::vector<bool> is_known(object_size_);
    const auto know = [&](std::span<const std::byte> member) {
        std::fill_n(is_known.begin() + (member.data() - bytes_of(sample.object)), member.size(), true);
    };
    std::ranges::for_each(accessors_, [&](const Accessor& field) { know(field.place(sample.object)); });
    std::ranges::for_each(not_saved_, [&](const MemberPlace& place) { know(place(sample.object)); });
    if (sample.behaviour != nullptr) {
        know(std::as_bytes(std::span(sample.behaviour, 1)));
    }
    // Assigning a whole struct fills its padding with anything. Where all members are counted, a small gap is that.
    const std::size_t most_padding = member_count_ == accessors_.size() + not_saved_.size() ? object_alignment_ - 1 : 0;
    std::vector<std::size_t> unknown;
    for (std::size_t start = 0, end = 0; start < object_size_; start = end + 1) {
        end = static_cast<std::size_t>(std::find(is_known.begin() + start, is_known.end(), true) - is_known.begin());
        for (std::size_t offset = start; offset < end && (end - start > most_padding || member_count_ == 0); ++offset) {
            unknown.push_back(offset);
        }
    }
    if (unknown.empty()) {
        return;
    }

    Entry fresh{.instance = unused_instance()};
    construct(fresh);
    const std::vector<std::byte> initial(bytes_of(fresh.object), bytes_of(fresh.object) + object_size_);
    destruct(fresh);
    for (const std::uint32_t instance : instances) {
        const Entry& entry = entries_[entry_of_instance_[instance]];
        const std::byte* object = bytes_of(entry.object);
        const auto changed = std::ranges::find_if(unknown, [&](std::size_t at) { return object[at] != initial[at]; });
        if (changed == unknown.end()) {
            continue;
        }
        std::string before;
        const std::byte* nearest = nullptr;
        for (std::size_t field = 0; field < accessors_.size(); ++field) {
            const std::byte* start = accessors_[field].place(entry.object).data();
            if (start < object + *changed && (nearest == nullptr || start > nearest)) {
                nearest = start;
                before = fmt::format(", after '{}'", fields_[field].name);
            }
        }
        return visitor.fail(fmt::format("on '{}' it has state in a member that is not described, at byte {}{}",
                                        world().name(entry.entity), *changed, before),
                            "describe it with field, mark it with not_saved, or give the type a visit_state");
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
