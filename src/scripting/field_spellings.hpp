#pragma once

#include <creator/data.hpp>

#include <optional>
#include <string>
#include <vector>

namespace creator::scripting {

/// What a C# field takes from a file beyond what its native type does: former keys, an enum's names, and a
/// number's own range.
struct FieldSpellings {
    std::string key;
    std::vector<std::string> former_keys;
    /// As `ScriptField.Choices`: an enum's "Name=1" after an optional "flags", or "range" and two bounds, or "real".
    std::vector<std::string> choices;

    /// Respells the field in a record as its native type reads it. A value that does not fit is taken out, with a
    /// warning.
    void normalise(DataNode& record, const DataReader& reader) const;

private:
    [[nodiscard]] std::optional<std::string> number_in_range(const DataNode& node) const;
    [[nodiscard]] std::optional<std::string> number_of_members(const DataNode& node) const;
    [[nodiscard]] std::string remedy() const;
};

} // namespace creator::scripting
