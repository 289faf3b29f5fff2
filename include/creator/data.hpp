#pragma once

#include <creator/diagnostics.hpp>
#include <creator/math.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace creator {

/// A YAML or JSON value as written: keys keep their order and scalars their spelling.
struct DataNode {
    enum class Kind : std::uint8_t { Null, Scalar, List, Map };
    enum class Style : std::uint8_t { Plain, Quoted, Flow };

    Kind kind = Kind::Null;
    Style style = Style::Plain;
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    /// Set on the children of a map.
    std::string key;
    /// A scalar's text, unescaped.
    std::string text;
    std::vector<DataNode> children;

    /// The first child with this key, or null.
    [[nodiscard]] const DataNode* find(std::string_view name) const;
    [[nodiscard]] DataNode* find(std::string_view name);
};

/// Converts nodes to values, with a located error for each that does not fit.
class DataReader {
public:
    DataReader(std::string file, Diagnostics& diagnostics) : file_(std::move(file)), diagnostics_(&diagnostics) {}

    /// Each returns false, leaving `value` alone, if the node is null or does not fit. Only the latter is an error.
    bool read(const DataNode& node, bool& value) const;
    bool read(const DataNode& node, std::int32_t& value) const;
    bool read(const DataNode& node, std::uint32_t& value) const;
    bool read(const DataNode& node, std::int64_t& value) const;
    bool read(const DataNode& node, std::uint64_t& value) const;
    bool read(const DataNode& node, float& value) const;
    bool read(const DataNode& node, std::string& value) const;
    /// Vectors are maps of x, y, z, w or r, g, b, a. Absent parts keep their value.
    bool read(const DataNode& node, Vec2& value) const;
    bool read(const DataNode& node, Vec3& value) const;
    bool read(const DataNode& node, Vec4& value) const;
    bool read(const DataNode& node, Quat& value) const;

    /// The value under `key` of a map, or `fallback`.
    template <class T>
    [[nodiscard]] T get(const DataNode& map, std::string_view key, T fallback) const
    {
        if (const DataNode* node = map.find(key)) {
            read(*node, fallback);
        }
        return fallback;
    }

    /// The items under `key`. None if it is absent or `~`, and an error if it is no list.
    [[nodiscard]] const std::vector<DataNode>& list(const DataNode& map, std::string_view key) const;

    [[nodiscard]] SourceLocation locate(const DataNode& node) const { return {file_, node.line, node.column}; }
    [[nodiscard]] Diagnostics& diagnostics() const { return *diagnostics_; }

private:
    std::string file_;
    Diagnostics* diagnostics_;
};

} // namespace creator
