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

/// A behaviour was created, or released if `entity` is null.
struct BehaviourChange {
    ComponentRef component;
    EntityRef entity;
    std::uint32_t type = 0;
    /// Packed: for each field that is set, its index and its value. Valid until the next change is logged or taken.
    NativeText settings;
};

/// Sets one of a C# behaviour's own fields as its file would.
void load_script_field(World& world, ComponentRef component, const FieldInfo& field, const Value& value);

class BehaviourTypes {
public:
    explicit BehaviourTypes(Context& context) : context_(&context) {}

    /// Registers or redescribes a class. Null if a C++ script has its name.
    /// The parts are its name, execution order, hooks, methods, fields, unserialized fields and requirements.
    ComponentType* define(std::span<const Value> description);
    /// Makes the classes that were not defined since the last call inert.
    void retire_undefined();

    void log_creation(const ComponentType& type, const NewComponent& component);
    void log_release(std::uint32_t instance);
    /// Between these, only creations are logged, without settings, and managed code takes them for its restored
    /// objects.
    void begin_restore();
    void end_restore();
    [[nodiscard]] std::size_t pending_changes() const { return changes_.size() - taken_; }
    /// The oldest change not yet taken. False if there is none.
    bool take_change(BehaviourChange& change);

private:
    void log(const BehaviourChange& change);
    void clear_log();

    Context* context_;
    std::map<std::string, BehaviourType*, std::less<>> types_;
    std::vector<BehaviourChange> changes_;
    /// The settings of all changes, one after another.
    std::vector<char> settings_;
    std::size_t taken_ = 0;
    std::size_t taken_bytes_ = 0;
    bool is_restoring_ = false;
};

} // namespace creator::scripting
