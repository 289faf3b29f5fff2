#include "core/data_trivia.hpp"

#include <creator/prefab.hpp>

#include <algorithm>
#include <utility>

namespace creator {

std::span<const ScopedId> Prefab::find_id(const DataNode& value, std::uint64_t id) const
{
    const auto in_scope = [&](std::uint32_t scope) {
        const auto [first, last] = std::ranges::equal_range(
            ids, std::pair(scope, id), {}, [](const ScopedId& each) { return std::pair(each.scope, each.id); });
        return std::span<const ScopedId>(first, last);
    };
    const DataOrigin* origin = origin_of(value);
    const std::span<const ScopedId> found = in_scope(origin != nullptr ? origin->scope : 0);
    const bool is_settled = origin == nullptr || origin->instance_scope == 0 || found.empty() || found[0].is_own;
    const std::span<const ScopedId> nearer = is_settled ? found : in_scope(origin->instance_scope);
    return nearer.empty() ? found : nearer;
}

} // namespace creator
