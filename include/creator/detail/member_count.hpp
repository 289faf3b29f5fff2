#pragma once

// Not part of the API: counts the members of a struct.

#include <cstddef>
#include <type_traits>
#include <utility>

namespace creator::detail {

/// Converts to any member of T. It does not convert to a base, whose members are then counted one by one.
template <class T>
struct AnyMemberOf {
    template <class Member>
        requires(!std::is_base_of_v<Member, T>)
    operator Member() const;
};

template <class T, std::size_t... index>
constexpr bool takes_initializers(std::index_sequence<index...> /*count*/)
{
    return requires { T{(static_cast<void>(index), AnyMemberOf<T>())...}; };
}

/// Those of an aggregate. 0 if they cannot be counted.
template <class T, std::size_t count = 0>
constexpr std::size_t member_count()
{
    if constexpr (!std::is_aggregate_v<T> || count == 64) {
        return 0;
    } else if constexpr (takes_initializers<T>(std::make_index_sequence<count + 1>())) {
        return member_count<T, count + 1>();
    } else {
        return count;
    }
}

} // namespace creator::detail
