#pragma once

// Large state that never changes, such as a level's geometry, in snapshots that are taken all the time.

#include <creator/state.hpp>

#include <functional>

namespace creator {
namespace detail {

/// What a snapshot keeps in place of a group, which `save` fills when the snapshot becomes bytes.
struct FrozenGroup {
    std::shared_ptr<const void> object;
    std::function<void(StateVisitor&)> save;
};

} // namespace detail

/// Saves `object`, unless it is null, as the group that `visit` fills. Snapshots in memory share the object, and only
/// their files get a copy. So `visit` may be called on any thread, and after the world has ended.
template <class T>
void save_frozen(StateVisitor& visitor, std::string_view name, const std::shared_ptr<const T>& object,
                 void (*visit)(T&, StateVisitor&))
{
    if (object) {
        auto group = std::make_shared<const detail::FrozenGroup>(detail::FrozenGroup{
            object, [object, visit](StateVisitor& writer) { visit(const_cast<T&>(*object), writer); }});
        visitor.shared(name, group);
    }
}

/// The object that was saved or, from a file, a new one that `visit` has read. Null if there was none.
template <class T>
[[nodiscard]] std::shared_ptr<const T> restore_frozen(StateVisitor& visitor, std::string_view name,
                                                      void (*visit)(T&, StateVisitor&))
{
    std::shared_ptr<const detail::FrozenGroup> group;
    visitor.shared(name, group);
    if (group) {
        return std::static_pointer_cast<const T>(group->object);
    }
    const auto object = std::make_shared<T>();
    return visitor.group(name, [&] { visit(*object, visitor); }) ? object : nullptr;
}

} // namespace creator
