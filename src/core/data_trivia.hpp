#pragma once

#include <creator/data.hpp>

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace creator {

/// Where a value of a prefab with links was written.
struct DataOrigin {
    std::string file;
    /// The `ScopedId::scope` of the ids that it may name.
    std::uint32_t scope = 0;
    /// That of the instance which it overrides or is added to, whose ids it may name too. Else 0.
    std::uint32_t instance_scope = 0;
    /// Whether it is an override that a field is expected to read.
    bool wants_field = false;
    /// On a component's record: the types that overrides have removed from beside it, and where.
    std::vector<std::pair<std::string, SourceLocation>> removals = {};
};

/// What a file says about a node beyond its content.
struct DataTrivia {
    /// How a scalar or key was written, where the writer would choose otherwise. It holds while `text` does.
    struct Spelling {
        std::string text;
        std::string written;
    };

    /// Whole lines above the node: comments with their markers, and empty lines.
    std::vector<std::string> above;
    /// The comment that ends the node's first line.
    std::string beside;
    /// On a document's root: the lines after everything.
    std::vector<std::string> below;
    /// On the root of a JSON document: one level of indentation, unless it is four spaces.
    std::string indent;
    std::optional<Spelling> value;
    std::optional<Spelling> key;
    /// YAML's properties: an anchor or an alias by name, a tag as written.
    std::string anchor;
    std::string tag;
    std::string alias;
    /// On a scene's list of entities: whether its records are to be numbered by position when it is written.
    bool awaits_numbering = false;
    /// Never on a document's nodes.
    std::optional<DataOrigin> origin;
};

[[nodiscard]] inline const DataOrigin* origin_of(const DataNode& node)
{
    return node.trivia && node.trivia->origin ? &*node.trivia->origin : nullptr;
}

/// The node's own trivia, made or copied first if need be.
[[nodiscard]] DataTrivia& edit_trivia(DataNode& node);

} // namespace creator
