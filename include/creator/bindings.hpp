#pragma once

#include <creator/detail/binding_types.hpp>

#include <functional>
#include <map>
#include <stdexcept>
#include <string>

namespace creator {

/// A host's functions, for scripts that declare them with `[HostFunction]`. Give it to `ScriptOptions::bindings`.
/// Any number of worlds may share one.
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
        if (!functions_.emplace(name, detail::bind_function(std::function(std::move(callable)))).second) {
            throw std::invalid_argument("the host function '" + name + "' is bound twice");
        }
        return *this;
    }

    /// Not part of the API.
    [[nodiscard]] const std::map<std::string, detail::BoundFunction, std::less<>>& functions() const
    {
        return functions_;
    }

private:
    std::map<std::string, detail::BoundFunction, std::less<>> functions_;
};

} // namespace creator
