#pragma once

#include "studio/graphs/model/tree_shape.hpp"
#include "studio/graphs/model/xml_text.hpp"

#include <creator/document.hpp>

#include <memory>
#include <variant>

namespace creator::studio::graphs {

/// A node as its file has it, with the keys and comments that `TreeNode` leaves out, but not its children.
using NodeRecord = std::variant<std::monostate, DataNode, XmlElement>;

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

[[nodiscard]] std::unique_ptr<TreeWriter> make_bt_writer(Document& document);

/// A node that is left unlinked is lost.
class XmlTreeWriter final : public TreeWriter {
public:
    /// `tree` counts the file's <BehaviorTree> elements. Throws std::invalid_argument if the text is no XML.
    XmlTreeWriter(std::string_view text, std::size_t tree);

    [[nodiscard]] std::string text() const { return write_xml_text(file_); }
    /// The id that a reader of `text` gives to each node.
    [[nodiscard]] NodeMap new_ids();

    /// These keep the file's main tree, and the SubTrees that use a tree, as they were.
    void add_tree(std::string_view name, std::string_view main);
    void rename_tree(std::string_view name);
    void remove_tree();
    void set_main_tree(std::string_view name);

    NodeRecord record_of(NodeId id) override;
    std::vector<NodeId> children_of(NodeId id) override;
    NodeId create(const TreeNode& node, const NodeRecord& record) override;
    void link(NodeId id, NodeSlot slot) override;
    void unlink(NodeId id) override;
    void erase(NodeId id) override;
    void set_type(NodeId id, const TreeNode& node) override;
    void set_label(NodeId id, std::string_view label) override;
    void set_port(NodeId id, std::string_view port, std::optional<std::string_view> text) override;
    void set_weights(NodeId id, std::span<const float> weights) override;
    void set_position(NodeId /*id*/, Vec2 /*position*/) override {}
    void add_include(std::string_view path) override;

private:
    struct Place {
        XmlElement* parent = nullptr;
        std::size_t position = 0;
    };

    XmlElement& root() { return file_.children.front(); }
    std::size_t tree_position();
    XmlElement& tree() { return root().children[tree_position()]; }
    Place place_of(NodeId id);
    /// 0 is the <BehaviorTree>.
    XmlElement& element(NodeId id);

    XmlElement file_;
    /// The parent of unlinked nodes.
    XmlElement unlinked_;
    std::size_t tree_;
    NodeId last_id_ = 0;
};

} // namespace creator::studio::graphs
