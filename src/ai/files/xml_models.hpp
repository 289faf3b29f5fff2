#pragma once

#include "ai/files/xml_file.hpp"

#include <creator/tree_description.hpp>

namespace creator::ai {

/// For the tags that name their node by an ID: Action, Condition, Decorator, Control and SubTree.
[[nodiscard]] std::optional<NodeKind> kind_of_tag(std::string_view tag);
/// Reads a <TreeNodesModel>.
void read_node_models(const XmlFile& file, pugi::xml_node element, std::vector<NodeType>& models,
                      Diagnostics& diagnostics);

} // namespace creator::ai
