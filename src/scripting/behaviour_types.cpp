#include "scripting/behaviour_types.hpp"

#include "scripting/context.hpp"

#include <creator/packed_values.hpp>

#include <algorithm>
#include <span>
#include <utility>

namespace creator::scripting {

/// Crosses with `get_field_operation` and `set_field_operation`.
struct FieldAccess {
    /// Packed. It stays empty where no object holds the field.
    NativeText value;
    std::uint32_t field = 0;
    /// Whether the value changes the objects that the field holds, instead of replacing them as a file's does.
    bool edits = false;
};

class BehaviourType final : public ComponentType {
public:
    BehaviourType(Context& context, std::string name)
        : ComponentType({std::move(name), TypeKind::Script}), context_(&context)
    {
    }

    void describe(std::span<const Value> description)
    {
        methods_ = texts_of(description[3]);
        exists_ = defined_lately_ = true;
        std::vector<DataType> required;
        for (const Value& requirement : parts_of(description[6])) {
            required.push_back(structs_.read_type(requirement));
        }
        redefine({info().name, TypeKind::Script, std::get<std::int32_t>(description[1]),
                  static_cast<HookMask>(std::get<std::int32_t>(description[2])), structs_.read_fields(description[4]),
                  texts_of(description[5]), std::move(required),
                  static_cast<HookMask>(std::get<std::int32_t>(description[7]))});
    }

    void retire_unless_defined()
    {
        if (!std::exchange(defined_lately_, false) && std::exchange(exists_, false)) {
            methods_.clear();
            redefine({info().name, TypeKind::Script, 0, 0, info().fields});
        }
    }

    [[nodiscard]] bool has_method(std::string_view name) const override
    {
        return std::ranges::find(methods_, name) != methods_.end();
    }

    std::shared_ptr<const ComponentRecipe> prepare(const ComponentTemplate& source, const Prefab& prefab,
                                                   Diagnostics& diagnostics) override
    {
        if (!exists_) {
            diagnostics.warning(source.data.place(prefab.file),
                                "the script class '" + info().name + "' no longer exists",
                                "its data is kept until the class returns");
            return nullptr;
        }
        return ComponentType::prepare(source, prefab, diagnostics);
    }

    Instance create(const NewComponent& component) override
    {
        context_->behaviours().log_creation(*this, component);
        return {component.component.index};
    }

    void release(std::uint32_t instance) override { context_->behaviours().log_release(instance); }

    [[nodiscard]] Value get_field(std::uint32_t instance, std::size_t field) const override
    {
        FieldAccess access{{}, static_cast<std::uint32_t>(field)};
        perform(get_field_operation, instance, access);
        return access.value.size != 0 ? unpack(access.value) : default_value(info().fields[field].type);
    }

    void set_field(std::uint32_t instance, std::size_t field, const Value& value) override
    {
        // An editor's objects may still be those of initializers, which other instances share.
        assign(instance, field, value, !world().is_dormant());
    }

    /// Snapshots hold the whole object: see `ScriptState`.
    void visit_state(std::uint32_t instance, StateVisitor& visitor) override
    {
        if (!visitor.is_snapshot()) {
            ComponentType::visit_state(instance, visitor);
        }
    }

    void assign(std::uint32_t instance, std::size_t field, const Value& value, bool edits)
    {
        std::vector<char> bytes;
        pack(value, bytes);
        FieldAccess access{{bytes.data(), bytes.size()}, static_cast<std::uint32_t>(field), edits};
        perform(set_field_operation, instance, access);
    }

private:
    void perform(CoreOperation operation, std::uint32_t instance, FieldAccess& access) const
    {
        context_->enter({.operation = operation, .type = index(), .instance = instance, .event = {.data = &access}});
    }

    Context* context_;
    DescribedStructs structs_;
    std::vector<std::string> methods_;
    bool exists_ = false;
    bool defined_lately_ = false;
};

void load_script_field(World& world, ComponentRef component, const FieldInfo& field, const Value& value)
{
    if (auto* type = dynamic_cast<BehaviourType*>(world.type_of(component))) {
        type->assign(world.instance_of(component).id, &field - type->info().fields.data(), value, false);
    }
}

ComponentType* BehaviourTypes::define(std::span<const Value> description)
{
    const auto& name = std::get<std::string>(description[0]);
    World& world = context_->world();
    auto found = types_.find(name);
    if (found == types_.end()) {
        const ComponentType* taken = world.find_type(name, TypeKind::Script);
        if (taken != nullptr && taken->info().name == name) {
            return nullptr;
        }
        auto type = std::make_unique<BehaviourType>(*context_, name);
        found = types_.emplace(name, type.get()).first;
        detail::register_runtime_type(world, std::move(type));
    }
    found->second->describe(description);
    return found->second;
}

void BehaviourTypes::retire_undefined()
{
    for (const auto& [name, type] : types_) {
        type->retire_unless_defined();
    }
    forget_recipes(context_->world());
}

void BehaviourTypes::log_creation(const ComponentType& type, const NewComponent& component)
{
    if (is_restoring_) {
        changes_.push_back({component.component, component.entity, type.index(), {}});
        return;
    }
    const std::size_t start = settings_.size();
    if (component.recipe) {
        for (const ComponentRecipe::Setting& setting : component.recipe->settings) {
            pack(static_cast<std::int32_t>(setting.field), settings_);
            pack(setting.value, settings_, component.entities);
        }
    }
    log({component.component, component.entity, type.index(), {nullptr, settings_.size() - start}});
}

void BehaviourTypes::log_release(std::uint32_t instance)
{
    if (!is_restoring_) {
        log({.component = {instance}});
    }
}

void BehaviourTypes::begin_restore()
{
    clear_log();
    is_restoring_ = true;
}

void BehaviourTypes::end_restore()
{
    clear_log();
    is_restoring_ = false;
}

void BehaviourTypes::clear_log()
{
    changes_.clear();
    settings_.clear();
    taken_ = taken_bytes_ = 0;
    context_->signals().changed = 0;
}

void BehaviourTypes::log(const BehaviourChange& change)
{
    changes_.push_back(change);
    context_->signals().changed = 1;
}

bool BehaviourTypes::take_change(BehaviourChange& change)
{
    if (taken_ == changes_.size()) {
        clear_log();
        return false;
    }
    change = changes_[taken_++];
    change.settings.data = settings_.data() + taken_bytes_;
    taken_bytes_ += change.settings.size;
    return true;
}

void bind_behaviours(HostBindings& bindings)
{
    bindings.record<FieldAccess>("FieldAccess");
    bindings.direct("BehaviourCalls.Define", [](Context* context, NativeText description) {
        const ComponentType* type = context->behaviours().define(parts_of(unpack(description)));
        return type != nullptr ? static_cast<std::int32_t>(type->index()) : -1;
    });
    bindings.direct("BehaviourCalls.RetireUndefined",
                    [](Context* context) { context->behaviours().retire_undefined(); });
    bindings.direct("BehaviourCalls.TakeChange", [](Context* context, BehaviourChange* change) {
        return context->behaviours().take_change(*change);
    });
}

} // namespace creator::scripting
