#pragma once

#include <creator/diagnostics.hpp>
#include <creator/fields.hpp>
#include <creator/math.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace creator {

struct DataTrivia;

/// The way from a node down to another, as indices into `children`. Empty is the node itself.
using DataPath = std::vector<std::uint32_t>;

/// A YAML or JSON value as written: keys keep their order and scalars their spelling.
struct DataNode {
    enum class Kind : std::uint8_t { Null, Scalar, List, Map };
    /// A `Quoted` scalar is always text. A `Plain` one is a number or a flag if it reads as one.
    /// A `Flow` list or map is written on one line in YAML.
    enum class Style : std::uint8_t { Plain, Quoted, Flow };

    Kind kind = Kind::Null;
    Style style = Style::Plain;
    /// The field type that the file states for this value, as `m_fieldData` does.
    std::optional<FieldType> saved_type;
    /// Where the value starts. Zero on nodes made by code.
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    /// Set on the children of a map.
    std::string key;
    /// A scalar's text, unescaped.
    std::string text;
    std::vector<DataNode> children;
    /// Comments, unusual spellings, and the file of a value that a link brought. Usually null.
    std::shared_ptr<const DataTrivia> trivia;

    /// Where the value is written: in `file`, unless it came there from a linked prefab.
    [[nodiscard]] SourceLocation place(const std::string& file) const;

    /// The first child with this key, or null.
    [[nodiscard]] const DataNode* find(std::string_view name) const;
    [[nodiscard]] DataNode* find(std::string_view name);
    /// The node at `path`, or null.
    [[nodiscard]] const DataNode* at(const DataPath& path) const;
    [[nodiscard]] DataNode* at(const DataPath& path);

    // Editing. Adding a child invalidates references to its siblings.

    [[nodiscard]] static DataNode map(Style style = Style::Plain);
    [[nodiscard]] static DataNode list(Style style = Style::Plain);
    /// A node that holds anything that `set` takes.
    template <class T>
    [[nodiscard]] static DataNode of(const T& value)
    {
        DataNode node;
        node.set(value);
        return node;
    }

    /// The child with this key, added last as null if absent. A node that is no map becomes an empty one first.
    DataNode& entry(std::string_view name);
    /// Adds a last item. A node that is no list becomes an empty one first.
    DataNode& append(DataNode item);
    /// Removes the children with this key. False if there is none.
    bool erase(std::string_view name);

    /// Each keeps the key and comments, and also the spelling if the node already means `value`.
    void set(bool value);
    void set(std::int32_t value);
    void set(std::uint32_t value);
    void set(std::int64_t value);
    void set(std::uint64_t value);
    /// Files hold finite numbers only: NaN is stored as 0, and an infinity as the largest float.
    void set(float value);
    /// Any UTF-8 text reads back the same; it is quoted where it must be.
    void set(std::string_view value);
    void set(const char* value) { set(std::string_view(value)); }
    /// Parts keep their names (x, y, z, w or r, g, b, a), and other keys stay.
    void set(const Vec2& value);
    void set(const Vec3& value);
    void set(const Vec4& value);
    void set(const Quat& value);
    /// As for a Vec4, but a new map gets r, g, b, a.
    void set_color(const Vec4& value);
    /// Takes the content of `value`.
    void set(DataNode value);

    /// Compares kinds, text and children with their keys, in order; not places, styles or comments.
    [[nodiscard]] bool same_content(const DataNode& other) const;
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

    /// Reports an error that says what the node holds, and to write what is `expected`. Gives false.
    bool refuse(const DataNode& node, std::string_view expected) const;

    [[nodiscard]] SourceLocation locate(const DataNode& node) const { return node.place(file_); }
    [[nodiscard]] Diagnostics& diagnostics() const { return *diagnostics_; }

private:
    std::string file_;
    Diagnostics* diagnostics_;
};

} // namespace creator
