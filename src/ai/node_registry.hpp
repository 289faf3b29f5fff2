#pragma once

#include "ai/node_definition.hpp"

#include <deque>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace creator::ai {

/// The node types that users have registered in one world.
class NodeRegistry {
public:
    /// A name that is taken throws std::invalid_argument.
    NodeDefinition& add(NodeDefinition definition);
    /// Makes these the script types. Gives the names of those left out because a C++ type has them.
    std::vector<std::string> set_script_types(std::span<const NodeType> types);

    [[nodiscard]] const NodeDefinition* find(std::string_view name) const;
    /// By name.
    [[nodiscard]] std::vector<NodeType> types() const;
    [[nodiscard]] std::size_t size() const { return current_.size(); }
    /// Rises whenever a name gets, loses or changes its meaning.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    using Names = std::map<std::string, const NodeDefinition*, std::less<>>;

    const NodeDefinition* define_script_type(const NodeType& type);

    /// Those that were replaced stay, since older programs point to them.
    std::deque<NodeDefinition> definitions_;
    Names current_;
    std::uint64_t revision_ = 0;
};

} // namespace creator::ai
