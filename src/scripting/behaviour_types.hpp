#pragma once

// C# behaviours as component types. Creating one never enters managed code: it is logged, and the object is made
// when managed code next runs. An instance's number is its component's index.

#include "scripting/core_exports.hpp"

#include <creator/component_type.hpp>

#include <map>
#include <string>
#include <vector>

namespace creator::scripting {

class BehaviourType;
class Context;

struct FieldRecord {
    Text name;
    /// For an enum: "Name=1,Other=2", after "flags," if its values combine.
    Text choices;
    /// Separated by commas.
    Text former_names;
    FieldType type = FieldType::Float;
};

struct ClassRecord {
    Text name;
    /// Separated by commas.
    Text methods;
    const FieldRecord* fields = nullptr;
    std::uint32_t field_count = 0;
    std::int32_t execution_order = 0;
    HookMask hooks = 0;
};

/// A behaviour was created, or released if `entity` is null.
struct BehaviourChange {
    ComponentRef component;
    EntityRef entity;
    std::uint32_t type = 0;
    std::uint32_t setting_count = 0;
};

class BehaviourTypes {
public:
    explicit BehaviourTypes(Context& context) : context_(&context) {}

    /// Registers or redescribes a class. Null if a C++ script has its name.
    ComponentType* define(const ClassRecord& record);
    /// Makes the classes that were not defined since the last call inert.
    void retire_undefined();

    void log_creation(const ComponentType& type, const NewComponent& component);
    void log_release(std::uint32_t instance);
    [[nodiscard]] std::size_t pending_changes() const { return changes_.size() - taken_; }
    /// The oldest change not yet taken. False if there is none.
    bool take_change(BehaviourChange& change);
    /// A setting of the change last taken. Gives the field's index.
    std::uint32_t read_setting(std::uint32_t index, FieldValue& value) const;

private:
    struct Logged {
        BehaviourChange change;
        std::shared_ptr<const ComponentRecipe> recipe;
        /// Where its settings' entities start in `entities_`, if any setting names one.
        std::size_t first_entity = 0;
    };

    void log(Logged logged);

    Context* context_;
    std::map<std::string, BehaviourType*, std::less<>> types_;
    std::vector<Logged> changes_;
    std::vector<EntityRef> entities_;
    std::size_t taken_ = 0;
};

} // namespace creator::scripting
