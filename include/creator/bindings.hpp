#pragma once

#include <creator/detail/direct_types.hpp>

#include <functional>
#include <map>
#include <stdexcept>
#include <string>

namespace creator {

/// UTF-8 that the receiver does not own, as direct functions pass it.
struct NativeText {
    const char* data = nullptr;
    std::size_t size = 0;

    [[nodiscard]] static NativeText of(std::string_view text) { return {text.data(), text.size()}; }
    [[nodiscard]] std::string_view view() const { return {data, size}; }
    [[nodiscard]] std::string str() const { return std::string(view()); }
};

namespace detail {
template <>
inline constexpr const char* known_type_name<NativeText> = "NativeText";
} // namespace detail

/// A host's or a module's functions, for C# that declares them with `[HostFunction]`. Give it to
/// `ScriptOptions::bindings`, or fill it in `Module::bind`. Any number of worlds may share one.
class HostBindings {
public:
    /// Exposes a function, or a lambda that is not generic. A name that is taken throws std::invalid_argument.
    ///
    /// A first parameter `World&` receives the caller's world, and is left out in C#. The others, and the result, are
    /// bools, numbers, enums, EntityRef, Vec2 to Vec4, Quat, Mat4, or aggregates of up to 16 of those. They pass by
    /// value or const reference, or by reference for C#'s `out` and `ref`. A parameter may also be a std::span of
    /// them. std::string_view and std::string stand for C#'s string. Views are valid during the call.
    ///
    /// An exception that the function throws reaches the script as a `HostException`.
    template <class Function>
    HostBindings& function(const std::string& name, Function callable)
    {
        return add(name, detail::bind_function(std::function(std::move(callable))));
    }

    /// Exposes a function, or a lambda without captures, that C# calls through a plain function pointer. It must not
    /// throw, and every world of a process must bind the same one to the name.
    ///
    /// It takes and gives the values that `function` does, NativeText and pointers. In C#, a bool is a byte, and a
    /// pointer is an nint unless it points to such a value. Aggregates may hold pointers and std::arrays too.
    template <class Function>
    HostBindings& direct(const std::string& name, Function callable)
    {
        return add(name, detail::bind_direct(+callable));
    }

    /// Has an aggregate compared with the `[HostRecord]` struct of this name. It is for one that no direct function
    /// mentions, such as the data of a `ScriptCall`.
    template <class T>
    HostBindings& record(const std::string& name)
    {
        return add(name, {"record " + detail::direct_type_name<T>()});
    }

    /// Not part of the API.
    [[nodiscard]] const std::map<std::string, detail::BoundFunction, std::less<>>& functions() const
    {
        return functions_;
    }

private:
    HostBindings& add(const std::string& name, detail::BoundFunction function)
    {
        if (!functions_.emplace(name, std::move(function)).second) {
            throw std::invalid_argument("the host function '" + name + "' is bound twice");
        }
        return *this;
    }

    std::map<std::string, detail::BoundFunction, std::less<>> functions_;
};

} // namespace creator
