#include "scripting/behaviour_types.hpp"

#include "scripting/context.hpp"
#include "scripting/field_spellings.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace creator::scripting {

namespace {

std::vector<std::string> comma_separated(Text text)
{
    std::vector<std::string> items;
    for (std::string_view rest = text.view(); !rest.empty();) {
        items.emplace_back(rest.substr(0, rest.find(',')));
        rest.remove_prefix(std::min(rest.size(), items.back().size() + 1));
    }
    return items;
}

/// An enum's names, if they stand for 0, 1 and so on.
std::vector<std::string> numbered_names(const std::vector<std::string>& choices)
{
    std::vector<std::string> names;
    for (const std::string& choice : choices) {
        const std::string number = '=' + std::to_string(names.size());
        if (!choice.ends_with(number)) {
            return {};
        }
        names.push_back(choice.substr(0, choice.size() - number.size()));
    }
    return names;
}

} // namespace

/// Crosses with `get_field_operation` and `set_field_operation`.
struct FieldAccess {
    FieldValue value;
    std::uint32_t field = 0;
    std::uint32_t found = 0;
};

class BehaviourType final : public ComponentType {
public:
    BehaviourType(Context& context, std::string name)
        : ComponentType({std::move(name), TypeKind::Script}), context_(&context)
    {
    }

    void describe(const ClassRecord& record)
    {
        TypeInfo next{info().name, TypeKind::Script, record.execution_order, record.hooks, {}};
        spellings_.clear();
        for (const FieldRecord& field : std::span(record.fields, record.field_count)) {
            FieldSpellings spellings{field.name.str(), comma_separated(field.former_names),
                                     comma_separated(field.choices)};
            next.fields.push_back({spellings.key, field.type, numbered_names(spellings.choices)});
            if (!spellings.former_keys.empty() || !spellings.choices.empty()) {
                spellings_.push_back(std::move(spellings));
            }
        }
        methods_ = comma_separated(record.methods);
        exists_ = defined_lately_ = true;
        redefine(std::move(next));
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
            diagnostics.warning({prefab.file, source.data.line, source.data.column},
                                "the script class '" + info().name + "' no longer exists",
                                "its data is kept until the class returns");
            return nullptr;
        }
        if (spellings_.empty()) {
            return ComponentType::prepare(source, prefab, diagnostics);
        }
        ComponentTemplate plain = source;
        for (const FieldSpellings& field : spellings_) {
            field.normalise(plain.data, {prefab.file, diagnostics});
        }
        return ComponentType::prepare(plain, prefab, diagnostics);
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
        const FieldType type = info().fields[field].type;
        return access.found != 0 ? access.value.to_value(type) : default_value(type);
    }

    void set_field(std::uint32_t instance, std::size_t field, const Value& value) override
    {
        FieldAccess access{FieldValue::of(value), static_cast<std::uint32_t>(field)};
        perform(set_field_operation, instance, access);
    }

private:
    void perform(CoreOperation operation, std::uint32_t instance, FieldAccess& access) const
    {
        context_->enter({.operation = operation, .type = index(), .instance = instance, .event = {.data = &access}});
    }

    Context* context_;
    std::vector<FieldSpellings> spellings_;
    std::vector<std::string> methods_;
    bool exists_ = false;
    bool defined_lately_ = false;
};

ComponentType* BehaviourTypes::define(const ClassRecord& record)
{
    World& world = context_->world();
    auto found = types_.find(record.name.view());
    if (found == types_.end()) {
        const ComponentType* taken = world.find_type(record.name.view(), TypeKind::Script);
        if (taken != nullptr && taken->info().name == record.name.view()) {
            return nullptr;
        }
        auto type = std::make_unique<BehaviourType>(*context_, record.name.str());
        found = types_.emplace(record.name.str(), type.get()).first;
        detail::register_runtime_type(world, std::move(type));
    }
    found->second->describe(record);
    return found->second;
}

void BehaviourTypes::retire_undefined()
{
    for (const auto& [name, type] : types_) {
        type->retire_unless_defined();
    }
    context_->world().forget_recipes();
}

void BehaviourTypes::log_creation(const ComponentType& type, const NewComponent& component)
{
    Logged logged{{component.component, component.entity, type.index()}, nullptr, entities_.size()};
    if (component.recipe && !component.recipe->settings.empty()) {
        logged.recipe = component.recipe;
        logged.change.setting_count = static_cast<std::uint32_t>(logged.recipe->settings.size());
        for (const ComponentRecipe::Setting& setting : logged.recipe->settings) {
            entities_.push_back(setting.entity >= 0 ? std::get<EntityRef>(component.value_of(setting)) : EntityRef{});
        }
    }
    log(std::move(logged));
}

void BehaviourTypes::log_release(std::uint32_t instance)
{
    log({.change = {.component = {instance}}});
}

void BehaviourTypes::log(Logged logged)
{
    changes_.push_back(std::move(logged));
    context_->signals().changed = 1;
}

bool BehaviourTypes::take_change(BehaviourChange& change)
{
    if (taken_ == changes_.size()) {
        changes_.clear();
        entities_.clear();
        taken_ = 0;
        context_->signals().changed = 0;
        return false;
    }
    change = changes_[taken_++].change;
    return true;
}

std::uint32_t BehaviourTypes::read_setting(std::uint32_t index, FieldValue& value) const
{
    const Logged& logged = changes_[taken_ - 1];
    const ComponentRecipe::Setting& setting = logged.recipe->settings[index];
    value = FieldValue::of(setting.value);
    if (setting.entity >= 0) {
        value.entity = entities_[logged.first_entity + index];
    }
    return setting.field;
}

void export_behaviours(Exports& exports)
{
    exports.record<FieldValue>("FieldValue", {offsetof(FieldValue, vector), offsetof(FieldValue, entity),
                                              offsetof(FieldValue, text), offsetof(FieldValue, integer)});
    exports.record<FieldAccess>(
        "FieldAccess", {offsetof(FieldAccess, value), offsetof(FieldAccess, field), offsetof(FieldAccess, found)});
    exports.record<FieldRecord>("FieldRecord", {offsetof(FieldRecord, name), offsetof(FieldRecord, choices),
                                                offsetof(FieldRecord, former_names), offsetof(FieldRecord, type)});
    exports.record<ClassRecord>("ClassRecord", {offsetof(ClassRecord, name), offsetof(ClassRecord, methods),
                                                offsetof(ClassRecord, fields), offsetof(ClassRecord, field_count),
                                                offsetof(ClassRecord, execution_order), offsetof(ClassRecord, hooks)});
    exports.record<BehaviourChange>("BehaviourChange",
                                    {offsetof(BehaviourChange, component), offsetof(BehaviourChange, entity),
                                     offsetof(BehaviourChange, type), offsetof(BehaviourChange, setting_count)});

    exports.function(
        "behaviours.define", +[](Context* context, const ClassRecord* record) {
            const ComponentType* type = context->behaviours().define(*record);
            return type != nullptr ? static_cast<std::int32_t>(type->index()) : -1;
        });
    exports.function(
        "behaviours.retire_undefined", +[](Context* context) { context->behaviours().retire_undefined(); });
    exports.function(
        "behaviours.take_change",
        +[](Context* context, BehaviourChange* change) { return context->behaviours().take_change(*change); });
    exports.function(
        "behaviours.read_setting", +[](Context* context, std::uint32_t index, FieldValue* value) {
            return context->behaviours().read_setting(index, *value);
        });
}

} // namespace creator::scripting
