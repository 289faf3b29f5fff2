#include "scene/type_registry.hpp"

#include <creator/detail/world_tables.hpp>

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <tuple>
#include <typeindex>
#include <unordered_map>

namespace creator::detail {

// Keys come from here, not from a counter in the header, so that shared libraries agree on them.
std::uint32_t object_key(const std::type_info& type) noexcept
{
    static std::mutex mutex;
    static std::unordered_map<std::type_index, std::uint32_t> keys;
    const std::scoped_lock lock(mutex);
    return keys.try_emplace(type, static_cast<std::uint32_t>(keys.size() + 1)).first->second;
}

void TypeRegistry::add(Entry entry)
{
    ComponentType* type = entry.type.get();
    const TypeInfo& info = type->info();
    if (by_name_.at(static_cast<std::size_t>(info.kind)).contains(info.name)) {
        throw std::invalid_argument("the type name '" + info.name + "' is already registered");
    }
    if (entry.object_key) {
        if (const ComponentType* other = find(*entry.object_key)) {
            throw std::invalid_argument("the C++ type of '" + info.name + "' is already registered as '" +
                                        other->info().name + "'");
        }
        by_object_key_.resize(std::max<std::size_t>(by_object_key_.size(), *entry.object_key + 1));
        by_object_key_[*entry.object_key] = type;
    }
    by_name_.at(static_cast<std::size_t>(info.kind)).emplace(info.name, type);
    types_.push_back(type);
    entries_.push_back(std::move(entry));
    reorder();
}

void TypeRegistry::clear()
{
    by_name_ = {};
    by_object_key_.clear();
    ordered_.clear();
    types_.clear();
    while (!entries_.empty()) {
        entries_.pop_back();
    }
}

ComponentType* TypeRegistry::find(std::string_view name, TypeKind kind) const
{
    const auto& names = by_name_.at(static_cast<std::size_t>(kind));
    const auto found = names.find(name);
    if (found != names.end()) {
        return found->second;
    }
    const std::size_t dot = name.rfind('.');
    return kind == TypeKind::Script && dot != std::string_view::npos ? find(name.substr(dot + 1), kind) : nullptr;
}

ComponentType* TypeRegistry::find(std::uint32_t object_key) const
{
    return object_key < by_object_key_.size() ? by_object_key_[object_key] : nullptr;
}

const std::vector<ComponentType*>& TypeRegistry::in_execution_order()
{
    if (order_is_stale_) {
        order_is_stale_ = false;
        ordered_ = types_;
        std::ranges::sort(ordered_, {}, [this](const ComponentType* type) {
            const TypeInfo& info = type->info();
            return std::tie(info.execution_order, (*this)[*type].in_runtime, info.name, info.kind);
        });
    }
    return ordered_;
}

} // namespace creator::detail
