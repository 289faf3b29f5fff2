#pragma once

// Not part of the API: spells direct functions and shared records as managed/Generator/DirectSignature.cs does.

#include <creator/detail/binding_types.hpp>

#include <array>

namespace creator::detail {

/// Pointers are followed this far, since a record may point to its own kind.
inline constexpr int deepest_pointer = 8;

/// Whether C# may look into what a pointer to it points to.
template <class T>
concept SharedWithScripts =
    requires { sizeof(T); } && (std::is_scalar_v<T> || known_type_name<T> != nullptr ||
                                (std::is_aggregate_v<T> && std::is_trivially_copyable_v<T> && !std::is_empty_v<T>));

template <class T>
inline constexpr bool is_fixed_array = false;
template <class T, std::size_t Size>
inline constexpr bool is_fixed_array<std::array<T, Size>> = true;

template <class T>
std::string direct_type_name(int depth = 0);

template <class... Types>
std::string direct_type_names(MemberList<Types...> /*types*/, [[maybe_unused]] int depth)
{
    std::string text;
    ((text.append(text.empty() ? "" : ", ").append(direct_type_name<Types>(depth))), ...);
    return text;
}

template <class T>
std::string direct_type_name([[maybe_unused]] int depth)
{
    if constexpr (std::is_void_v<T>) {
        return "void";
    } else if constexpr (std::is_pointer_v<T>) {
        using Target = std::remove_cv_t<std::remove_pointer_t<T>>;
        if constexpr (SharedWithScripts<Target>) {
            return depth < deepest_pointer ? direct_type_name<Target>(depth + 1) + '*' : "nint";
        } else {
            return "nint";
        }
    } else if constexpr (std::same_as<T, bool> || std::same_as<T, char>) {
        return "byte";
    } else if constexpr (known_type_name<T> != nullptr || std::is_scalar_v<T>) {
        return host_type_name<T>();
    } else if constexpr (is_fixed_array<T>) {
        return direct_type_name<typename T::value_type>(depth) + '[' + std::to_string(std::tuple_size_v<T>) + ']';
    } else {
        static_assert(std::is_class_v<T> && SharedWithScripts<T>, "this type cannot cross to C#: pass a pointer to it");
        using Members = decltype(members_of(std::declval<T>()));
        static_assert(Members::natural_size() == sizeof(T),
                      "a struct that crosses to C# must not be packed or aligned");
        return '{' + direct_type_names(Members{}, depth) + '}';
    }
}

template <class Result, class... Parameters>
BoundFunction bind_direct(Result (*function)(Parameters...))
{
    return {.signature =
                "direct " + direct_type_name<Result>() + '(' + direct_type_names(MemberList<Parameters...>{}, 0) + ')',
            .address = reinterpret_cast<void*>(function)};
}

} // namespace creator::detail
