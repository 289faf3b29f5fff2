#pragma once

#include "animation/instance.hpp"

#include <creator/script_bridge.hpp>

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace creator::detail {

enum class BehaviourOperation : std::uint8_t { Create, Enter, Update, Exit, Release };

[[nodiscard]] Diagnostic missing_behaviour(const AnimatorController& controller, const AnimatorState& state);

/// The state behaviour classes of a world, and a slot for each object of theirs.
class StateBehaviours {
public:
    using Factory = std::function<std::unique_ptr<StateBehaviour>()>;

    /// A class that a script runtime performs.
    struct RuntimeClass {
        std::string name;
        bool has_update = true;
    };

    void attach(World& world) { world_ = &world; }
    void add_class(std::string name, Factory make, bool can_be_saved);
    /// Replaces the runtime's classes. Its calls have the code `first_operation` plus a `BehaviourOperation`, the
    /// slot as `instance` and the class as `type`.
    void set_runtime_classes(const std::vector<RuntimeClass>& classes, std::uint32_t first_operation);
    [[nodiscard]] bool has_class(std::string_view name) const;
    [[nodiscard]] const std::string& class_name(std::uint32_t index) const { return classes_[index].name; }

    /// A slot for one of the behaviours of the animator's program. Its object comes with `Create`.
    std::uint32_t reserve(AnimatorInstance& animator, std::size_t behaviour);
    /// Frees a slot whose object, if it ever had one, was released.
    void free(std::uint32_t slot);
    /// Warns once about each class that a state names but that does not exist.
    void warn_if_missing(std::uint32_t slot, std::size_t behaviour);

    [[nodiscard]] bool is_created(std::uint32_t slot) const { return slots_[slot].created; }
    /// Whether its class exists now.
    [[nodiscard]] bool can_run(std::uint32_t slot) const;

    /// Snapshots keep the slots' numbers, by which a script runtime knows its objects. After a restore no slot is
    /// free until `keep_only` has said which are not.
    void visit_state(const ComponentType& animator_type, StateVisitor& visitor);
    void keep_only(const std::vector<bool>& in_use);
    [[nodiscard]] std::size_t slot_count() const { return slots_.size(); }
    [[nodiscard]] const AnimatorInstance* animator_of(std::uint32_t slot) const { return slots_[slot].animator; }

    /// Performs an operation if it is native. Otherwise gives true, having filled `call` for the runtime.
    bool perform(BehaviourOperation operation, std::uint32_t slot, float dt, ScriptCall& call);

private:
    struct Class {
        std::string name;
        Factory make;
        bool in_runtime = false;
        bool has_update = true;
        bool warned = false;
        bool can_be_saved = true;
    };
    struct Slot {
        AnimatorInstance* animator = nullptr;
        /// Null for the runtime's, and after a fault.
        std::unique_ptr<StateBehaviour> native;
        std::uint32_t class_index = 0;
        bool created = false;
        bool in_runtime = false;
    };

    std::uint32_t class_called(std::string_view name);
    void visit_native(std::uint32_t slot, StateVisitor& visitor);
    void perform_native(BehaviourOperation operation, std::uint32_t slot, float dt);

    World* world_ = nullptr;
    /// A hook may register classes and add animators, so hold no reference into `slots_` across one.
    std::deque<Class> classes_;
    std::map<std::string, std::uint32_t, std::less<>> class_of_name_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_slots_;
    std::uint32_t first_operation_ = 0;
};

} // namespace creator::detail
