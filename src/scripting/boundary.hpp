#pragma once

// What managed code can look up by name: native functions, and the layouts of the records that both sides share.

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace creator::scripting {

/// UTF-8 that the receiver does not own.
struct Text {
    const char* data = nullptr;
    std::size_t size = 0;

    [[nodiscard]] static Text of(std::string_view text) { return {text.data(), text.size()}; }
    [[nodiscard]] std::string_view view() const { return {data, size}; }
    [[nodiscard]] std::string str() const { return std::string(view()); }
};

/// Filled once in a process. Exported functions must not throw.
class Exports {
public:
    template <class Result, class... Arguments>
    void function(std::string name, Result (*address)(Arguments...))
    {
        functions_[std::move(name)] = reinterpret_cast<void*>(address);
    }

    /// The managed side gives its own size and offsets to `Boundary.CheckRecord`.
    template <class T>
    void record(std::string name, std::initializer_list<std::size_t> offsets)
    {
        std::vector<std::size_t>& layout = records_[std::move(name)];
        layout.assign(1, sizeof(T));
        layout.insert(layout.end(), offsets);
    }

    /// Null if there is none.
    [[nodiscard]] void* find_function(std::string_view name) const;
    /// The size, then the offsets. Null if there is none.
    [[nodiscard]] const std::vector<std::size_t>* find_record(std::string_view name) const;

private:
    std::map<std::string, void*, std::less<>> functions_;
    std::map<std::string, std::vector<std::size_t>, std::less<>> records_;
};

/// Every area's exports.
const Exports& exports();

/// The first `ScriptCall::operation` of each area. Each has 32 codes, served by its managed `ScriptModule`.
enum AreaOperation : std::uint32_t {
    core_operations = 32,
    tree_operations = 64,
    animation_operations = 96,
    presentation_operations = 128,
    reload_operations = 160,
};

} // namespace creator::scripting
