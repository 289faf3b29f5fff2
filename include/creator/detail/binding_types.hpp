#pragma once

// Not part of the API: describes a C++ function in C#'s words, and calls it with arguments that C# has pinned.

#include <creator/detail/member_count.hpp>
#include <creator/handles.hpp>
#include <creator/math.hpp>

#include <concepts>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace creator {
class World;
}

namespace creator::detail {

/// The address of a value, or a span's or a text's start and length.
struct HostArgument {
    void* data;
    std::size_t size;
};

struct BoundFunction {
    /// Such as "bool(Vector3, ref {Entity, float})".
    std::string signature;
    /// `arguments[0]` receives the result, but for a string, which goes to `text`.
    std::function<void(World& world, const HostArgument* arguments, std::string& text)> call = {};
    /// In place of `call`, for a direct function.
    void* address = nullptr;
};

template <class T>
concept HostText = std::same_as<T, std::string> || std::same_as<T, std::string_view>;

template <class T>
inline constexpr bool is_host_span = false;
template <class T>
inline constexpr bool is_host_span<std::span<T>> = true;

template <class T>
std::string host_type_name();

template <class... Members>
struct MemberList {
    /// The size of a struct of these members, as C# lays it out.
    static constexpr std::size_t natural_size()
    {
        std::size_t size = 0;
        std::size_t alignment = 1;
        const auto pad = [&](std::size_t to) { size = (size + to - 1) / to * to; };
        // NOLINTNEXTLINE(bugprone-sizeof-expression): a member may be a pointer
        ((pad(alignof(Members)), size += sizeof(Members),
          alignment = alignof(Members) > alignment ? alignof(Members) : alignment),
         ...);
        pad(alignment);
        return size;
    }

    static std::string name()
    {
        std::string text;
        ((text += (text.empty() ? "{" : ", ") + host_type_name<Members>()), ...);
        return text + '}';
    }
};

template <class... Members>
MemberList<Members...> list_members(const Members&... members);

#define CREATOR_MEMBERS(count, ...)                                                                                    \
    template <class T>                                                                                                 \
        requires(member_count<T>() == (count))                                                                         \
    auto members_of(const T& value)                                                                                    \
    {                                                                                                                  \
        const auto& [__VA_ARGS__] = value;                                                                             \
        return decltype(list_members(__VA_ARGS__)){};                                                                  \
    }
CREATOR_MEMBERS(1, a)
CREATOR_MEMBERS(2, a, b)
CREATOR_MEMBERS(3, a, b, c)
CREATOR_MEMBERS(4, a, b, c, d)
CREATOR_MEMBERS(5, a, b, c, d, e)
CREATOR_MEMBERS(6, a, b, c, d, e, f)
CREATOR_MEMBERS(7, a, b, c, d, e, f, g)
CREATOR_MEMBERS(8, a, b, c, d, e, f, g, h)
CREATOR_MEMBERS(9, a, b, c, d, e, f, g, h, i)
CREATOR_MEMBERS(10, a, b, c, d, e, f, g, h, i, j)
CREATOR_MEMBERS(11, a, b, c, d, e, f, g, h, i, j, k)
CREATOR_MEMBERS(12, a, b, c, d, e, f, g, h, i, j, k, l)
CREATOR_MEMBERS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
CREATOR_MEMBERS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
CREATOR_MEMBERS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
CREATOR_MEMBERS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
#undef CREATOR_MEMBERS

template <class T>
inline constexpr const char* known_type_name = nullptr;
template <>
inline constexpr const char* known_type_name<bool> = "bool";
template <>
inline constexpr const char* known_type_name<float> = "float";
template <>
inline constexpr const char* known_type_name<double> = "double";
template <>
inline constexpr const char* known_type_name<EntityRef> = "Entity";
template <>
inline constexpr const char* known_type_name<Vec2> = "Vector2";
template <>
inline constexpr const char* known_type_name<Vec3> = "Vector3";
template <>
inline constexpr const char* known_type_name<Vec4> = "Vector4";
template <>
inline constexpr const char* known_type_name<Quat> = "Quaternion";
template <>
inline constexpr const char* known_type_name<Mat4> = "Matrix4x4";

template <class T>
std::string host_type_name()
{
    if constexpr (known_type_name<T> != nullptr) {
        return known_type_name<T>;
    } else if constexpr (std::is_enum_v<T>) {
        return host_type_name<std::underlying_type_t<T>>();
    } else if constexpr (std::integral<T> && sizeof(T) == 1) {
        return std::is_signed_v<T> ? "sbyte" : "byte";
    } else if constexpr (std::integral<T>) {
        const std::string sign = std::is_signed_v<T> ? "" : "u";
        return sign + (sizeof(T) == 2 ? "short" : sizeof(T) == 4 ? "int" : "long");
    } else {
        static_assert(std::is_class_v<T> && std::is_aggregate_v<T> && std::is_trivially_copyable_v<T>,
                      "this type cannot cross to C#: see HostBindings::function");
        using Members = decltype(members_of(std::declval<T>()));
        static_assert(Members::natural_size() == sizeof(T),
                      "a struct that crosses to C# must not be packed or aligned");
        return Members::name();
    }
}

template <class Parameter>
std::string host_parameter_name()
{
    using T = std::remove_cvref_t<Parameter>;
    if constexpr (std::is_void_v<T>) {
        return "void";
    } else if constexpr (HostText<T>) {
        static_assert(!std::same_as<Parameter, T&>, "return a string instead of writing to one");
        return "string";
    } else if constexpr (is_host_span<T>) {
        const std::string kind = std::is_const_v<typename T::element_type> ? "ReadOnlySpan<" : "Span<";
        return kind + host_type_name<typename T::value_type>() + '>';
    } else {
        return (std::same_as<Parameter, T&> ? "ref " : "") + host_type_name<T>();
    }
}

template <class Parameter>
decltype(auto) read_host_argument(const HostArgument& argument)
{
    using T = std::remove_cvref_t<Parameter>;
    if constexpr (HostText<T>) {
        return T(static_cast<const char*>(argument.data), argument.size);
    } else if constexpr (is_host_span<T>) {
        return T(static_cast<typename T::pointer>(argument.data), argument.size);
    } else {
        return *static_cast<T*>(argument.data);
    }
}

template <class Result, class... Parameters, class Function, std::size_t... Index>
BoundFunction bind_with_world(Function function, std::index_sequence<Index...> /*indices*/)
{
    using Returned = std::remove_cvref_t<Result>;
    static_assert(!is_host_span<Returned>, "fill a span that the script passes instead of returning one");
    std::string parameters;
    ((parameters += (Index == 0 ? "" : ", ") + host_parameter_name<Parameters>()), ...);
    return {
        host_parameter_name<Returned>() + '(' + parameters + ')',
        [function](World& world, [[maybe_unused]] const HostArgument* arguments, [[maybe_unused]] std::string& text) {
            if constexpr (std::is_void_v<Result>) {
                function(world, read_host_argument<Parameters>(arguments[Index + 1])...);
            } else if constexpr (HostText<Returned>) {
                text = function(world, read_host_argument<Parameters>(arguments[Index + 1])...);
            } else {
                *static_cast<Returned*>(arguments[0].data) =
                    function(world, read_host_argument<Parameters>(arguments[Index + 1])...);
            }
        }};
}

template <class Result, class... Parameters>
BoundFunction bind_function(std::function<Result(World&, Parameters...)> function)
{
    return bind_with_world<Result, Parameters...>(std::move(function), std::index_sequence_for<Parameters...>{});
}

template <class Result, class... Parameters>
BoundFunction bind_function(std::function<Result(Parameters...)> function)
{
    return bind_with_world<Result, Parameters...>(
        [function](World& /*world*/, auto&&... arguments) -> Result {
            return function(std::forward<decltype(arguments)>(arguments)...);
        },
        std::index_sequence_for<Parameters...>{});
}

} // namespace creator::detail
