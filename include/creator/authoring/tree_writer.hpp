#pragma once

// Writers of .bt and .xml files, for editors. `tree_files.hpp` has the readers.

#include <creator/document.hpp>
#include <creator/tree_description.hpp>

#include <any>
#include <memory>
#include <unordered_map>

namespace creator {

/// A `TreeNode::id`. 0 is none.
using NodeId = std::uint32_t;

/// A place among a node's children. The parent 0 stands for the root's place.
struct NodeSlot {
    static constexpr std::size_t last = ~std::size_t{0};

    NodeId parent = 0;
    /// Counts the children as they are before the edit.
    std::size_t position = last;

    friend bool operator==(const NodeSlot&, const NodeSlot&) = default;
};

using NodeMap = std::unordered_map<NodeId, NodeId>;

/// A node as its file has it, with the keys and comments that `TreeNode` leaves out, but not its children.
using NodeRecord = std::any;

/// Changes one tree of a file, touching nothing else. Ids keep their meaning for as long as it lives.
/// It enforces no rule of trees. An id that the tree lacks throws std::invalid_argument.
class TreeWriter {
public:
    virtual ~TreeWriter() = default;

    [[nodiscard]] virtual NodeRecord record_of(NodeId id) = 0;
    [[nodiscard]] virtual std::vector<NodeId> children_of(NodeId id) = 0;

    /// Makes an unlinked node with no children: a copy of `record` if that is of this format, else from `node`.
    virtual NodeId create(const TreeNode& node, const NodeRecord& record) = 0;
    /// The node must be unlinked. Here the position counts the children as they are now.
    virtual void link(NodeId id, NodeSlot slot) = 0;
    virtual void unlink(NodeId id) = 0;
    /// Removes a node. Its children, if any are left, must be erased too, and before it.
    virtual void erase(NodeId id) = 0;

    /// Takes the type, origin, rules, kind and subtree of `node`.
    virtual void set_type(NodeId id, const TreeNode& node) = 0;
    virtual void set_label(NodeId id, std::string_view label) = 0;
    /// Nothing removes the binding.
    virtual void set_port(NodeId id, std::string_view port, std::optional<std::string_view> text) = 0;
    /// None removes them.
    virtual void set_weights(NodeId id, std::span<const float> weights) = 0;
    virtual void set_position(NodeId id, Vec2 position) = 0;
    virtual void add_include(std::string_view path) = 0;
};

/// A node that is left unlinked is lost.
class XmlTreeWriter : public TreeWriter {
public:
    [[nodiscard]] virtual std::string text() const = 0;
    /// The id that a reader of `text` gives to each node.
    [[nodiscard]] virtual NodeMap new_ids() = 0;

    /// These keep the file's main tree, and the SubTrees that use a tree, as they were.
    virtual void add_tree(std::string_view name, std::string_view main) = 0;
    virtual void rename_tree(std::string_view name) = 0;
    virtual void remove_tree() = 0;
    virtual void set_main_tree(std::string_view name) = 0;
};

/// The document must outlive it.
[[nodiscard]] std::unique_ptr<TreeWriter> make_bt_writer(Document& document);
/// `tree` counts the file's `BehaviorTree` elements. Throws std::invalid_argument if the text is no XML.
[[nodiscard]] std::unique_ptr<XmlTreeWriter> make_xml_tree_writer(std::string_view text, std::size_t tree);
/// Whether XML can spell a port of this name.
[[nodiscard]] bool is_xml_name(std::string_view name);

/// The text of new files, which play as they are.
[[nodiscard]] std::string new_bt_text();
[[nodiscard]] std::string new_xml_tree_text(const std::string& name);

} // namespace creator
