#pragma once

// All that decides a world's future is shown to a visitor, by one `visit_state` for each component type, system and
// resource. The same code serves the hash, saves a snapshot, and takes the values back from one.
//
// Names. Each component, system and resource has a scope of its own, and `group` opens another inside it. A restore
// finds values by name, and those of one name in order. One that the snapshot lacks, or has at another size, stays as
// it is. One that nothing asks for is listed as lost. So give a value a new name when its meaning changes, and save
// names and handles, not indices into anything that an update of the game may reorder.
//
// A restore goes in steps, and runs no hook before the last:
//   1. `System::check_state`, which may refuse the snapshot while nothing has changed.
//   2. `System::before_restore`, which drops all that refers to entities and components.
//   3. Every component is released. Entities come back with their handles, and then components, oldest first, each
//      created from its prefab's record if it had one. Flags are as they were: `World::has_joined_scene` tells which
//      of them had joined the systems. Instance ids and addresses are new.
//   4. The visits: component types in execution order, then resources, then systems as they were added.
//   5. `System::after_restore`, which rebuilds what follows from the rest.
//   6. `Hook::OnRestored`, for each component that has had `Awake`.
// If a visit of step 4 fails, step 2 comes next, and the world is restored to what it was.
//
// Players swap files, so `require` of restored values whatever the code relies on, such as indices, enums and the
// bools inside a struct. Make a resource that has state when its module is installed: a restore makes none.

#include <creator/fields.hpp>

#include <cstddef>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <typeinfo>
#include <vector>

namespace creator {

/// Is shown state by name. One `visit_state` serves the hash, saving and restoring: `<creator/state.hpp>` has the
/// rules.
class StateVisitor {
public:
    enum class Purpose : std::uint8_t { Show, Save, Restore };

    explicit StateVisitor(Purpose purpose = Purpose::Show) : purpose_(purpose) {}
    virtual ~StateVisitor() = default;

    /// Whether the visit writes to what it is shown. No other visit may change anything.
    [[nodiscard]] bool restores() const { return purpose_ == Purpose::Restore; }
    /// Whether it saves or restores.
    [[nodiscard]] bool is_snapshot() const { return purpose_ != Purpose::Show; }
    /// False for the hash. State that is kept, but must not tell two runs apart, is visited only if this is true.
    [[nodiscard]] virtual bool wants_unhashed() const { return true; }
    /// In `World::visit_state`: what follows belongs to an entity, a component type, a system or a resource.
    virtual void enter(std::string_view /*owner*/) {}

    // Values

    /// Memory of a fixed size, without addresses. If it is hashed, also without padding.
    virtual void bytes(std::string_view name, std::span<std::byte> memory) = 0;
    virtual void text(std::string_view name, std::string& text) = 0;
    /// A restore matches members and an enum's choices by name, and converts numbers. It leaves empty the parts that
    /// have no match. The default visits each plain part under the field's name.
    virtual void field(const FieldInfo& field, Value& value);
    /// Memory of any size. A restore gives the saved bytes in its place, which are not aligned and last until it has
    /// ended, or nothing if there are none. Other visits give nothing.
    virtual std::optional<std::span<const std::byte>> block(std::string_view name, std::span<const std::byte> memory);

    template <class T>
        requires std::is_trivially_copyable_v<T>
    void value(std::string_view name, T& plain)
    {
        if constexpr (std::is_same_v<T, bool>) {
            auto byte = static_cast<std::uint8_t>(plain);
            value(name, byte);
            plain = byte != 0;
        } else {
            bytes(name, std::as_writable_bytes(std::span(&plain, 1)));
        }
    }
    template <class T>
    void value(std::string_view name, std::optional<T>& plain)
    {
        group(name, [&] {
            if (restores()) {
                plain = has(name) ? std::optional<T>(plain.value_or(T{})) : std::nullopt;
            }
            if (plain) {
                value(name, *plain);
            }
        });
    }
    /// For what follows from other state. Snapshots leave it out.
    template <class T>
    void derived(std::string_view name, T copy)
    {
        if (is_snapshot()) {
            return;
        }
        if constexpr (std::is_convertible_v<T, std::string_view>) {
            std::string owned(copy);
            text(name, owned);
        } else {
            value(name, copy);
        }
    }

    // Lists and groups

    /// Plain items, in one piece. This is the quick way to visit many objects: a list for each of their members.
    template <class T, class Allocator>
        requires std::is_trivially_copyable_v<T>
    void list(std::string_view name, std::vector<T, Allocator>& items)
    {
        derived(name, std::uint64_t{items.size()});
        if (const auto saved = block(name, std::as_bytes(std::span(items)));
            saved && require(saved->size() % sizeof(T) == 0, name)) {
            items.resize(saved->size() / sizeof(T));
            if (!items.empty()) {
                std::memcpy(static_cast<void*>(items.data()), saved->data(), saved->size());
            }
        }
    }
    /// Calls `visit(item)` for each, in a scope of its own. A restore makes the items anew.
    template <class Items, class Visit>
    void list(std::string_view name, Items& items, Visit&& visit)
    {
        derived(name, std::uint64_t{items.size()});
        group(name, [&] {
            if (!restores()) {
                for (auto& item : items) {
                    group(name, [&] { visit(item); });
                }
                return;
            }
            items.clear();
            while (make_room(sizeof(typename Items::value_type)) && group(name, [&] { visit(items.emplace_back()); })) {
            }
        });
    }
    /// Calls `visit()` in a scope of its own. False, without the call, if a restore finds no such group.
    template <class Visit>
    bool group(std::string_view name, Visit&& visit)
    {
        if (!open_group(name)) {
            return false;
        }
        visit();
        close_group();
        return true;
    }

    // What only snapshots hold

    /// Bytes that only the same code can read, such as a solver's state. `stamp` names that code, and all else that
    /// the bytes depend on. A restore gives them as `block` does, if its stamp is equal. Otherwise they are dropped
    /// and not listed, so save the same in portable terms beside them.
    std::optional<std::span<const std::byte>> opaque(std::string_view name, std::string_view stamp,
                                                     std::span<const std::byte> memory);
    /// Keeps something immutable alive in a snapshot, such as a compiled asset that has no file. Restoring gives it
    /// back, unless the snapshot went through bytes or a file: then the pointer stays as it is.
    template <class T>
    void shared(std::string_view name, std::shared_ptr<const T>& object)
    {
        if (std::shared_ptr<const void> kept = keep(name, typeid(T), object)) {
            object = std::static_pointer_cast<const T>(std::move(kept));
        }
    }

    /// False if a restore has no more values of this name in the scope.
    [[nodiscard]] virtual bool has(std::string_view /*name*/) const { return true; }
    /// In a restore: drops what has not been asked for in the scope, without listing it.
    virtual void skip_rest() {}
    /// In a restore: lists what has no match in this version of the game, as in "the state 'Run' is gone". The owner
    /// is added, and equal texts are counted.
    virtual void lose(std::string_view /*what*/) {}
    /// Fails a save, with what cannot be held, or refuses a snapshot. The owner is added.
    virtual void fail(std::string_view /*cause*/, std::string_view /*remedy*/ = {}) {}
    [[nodiscard]] virtual bool has_failed() const { return false; }
    /// Gives `holds`. If that is false, a restore refuses the snapshot as damaged in `what`. Return then, and leave
    /// only what `release` and `before_restore` can deal with.
    bool require(bool holds, std::string_view what)
    {
        if (!holds && restores()) {
            fail("its '" + std::string(what) + "' is damaged");
        }
        return holds;
    }

protected:
    virtual bool open_group(std::string_view /*name*/) { return true; }
    virtual void close_group() {}
    /// False, having failed, if a restore's items take far more memory than their file could account for.
    virtual bool make_room(std::size_t /*bytes*/) { return true; }
    virtual std::shared_ptr<const void> keep(std::string_view /*name*/, const std::type_info& /*type*/,
                                             const std::shared_ptr<const void>& /*object*/)
    {
        return nullptr;
    }

private:
    Purpose purpose_;
};

/// A C++ component, script, tree node or state behaviour that shows what it keeps beside its described fields.
template <class T>
concept VisitsState = requires(T& object, StateVisitor& visitor) { object.visit_state(visitor); };

/// A resource with state of its own. The name orders it among the others, and finds it in a snapshot.
template <class T>
concept HasState = VisitsState<T> && requires {
    { T::state_name } -> std::convertible_to<std::string_view>;
};

} // namespace creator
