#pragma once

#include <creator/component_type.hpp>

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace creator::detail {

inline bool has_hook(const ComponentType& type, Hook hook)
{
    return (type.info().hooks & hook_mask({hook})) != 0;
}

/// A world's component types, by name and in execution order.
class TypeRegistry {
public:
    struct Entry {
        std::unique_ptr<ComponentType> type;
        std::optional<std::uint32_t> object_key;
        /// Its hooks are yielded to the script runtime.
        bool in_runtime = false;
        std::size_t live_components = 0;
    };

    /// Throws std::invalid_argument if the name or the object key is taken.
    void add(Entry entry);
    /// Destroys the types, newest first.
    void clear();
    /// Call when a type's execution order may have changed.
    void reorder() { order_is_stale_ = true; }

    /// A script's name may come with a namespace.
    [[nodiscard]] ComponentType* find(std::string_view name, TypeKind kind) const;
    [[nodiscard]] ComponentType* find(std::uint32_t object_key) const;
    [[nodiscard]] const std::vector<ComponentType*>& all() const { return types_; }
    /// It changes only when this is called.
    [[nodiscard]] const std::vector<ComponentType*>& in_execution_order();
    Entry& operator[](const ComponentType& type) { return entries_[type.index()]; }

private:
    std::vector<Entry> entries_;
    std::vector<ComponentType*> types_;
    std::vector<ComponentType*> ordered_;
    bool order_is_stale_ = false;
    std::array<std::map<std::string, ComponentType*, std::less<>>, 2> by_name_;
    std::vector<ComponentType*> by_object_key_;
};

} // namespace creator::detail
