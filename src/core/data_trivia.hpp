#pragma once

#include <creator/data.hpp>

#include <optional>
#include <string>
#include <vector>

namespace creator {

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
};

/// The node's own trivia, made or copied first if need be.
[[nodiscard]] DataTrivia& edit_trivia(DataNode& node);

} // namespace creator
