#pragma once

#include <creator/blackboard.hpp>

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace creator {

namespace limits {
/// Of one tree, with its subtrees expanded. Each 16 bytes of script count as one more.
inline constexpr std::size_t tree_nodes = 100'000;
inline constexpr std::size_t tree_depth = 1'000;
inline constexpr std::size_t tree_children = 10'000;
/// Ports that one node binds, and that all nodes of a tree do.
inline constexpr std::size_t node_ports = 1'000;
inline constexpr std::size_t tree_ports = 1'000'000;
/// Authored keys and those that ports name, subtrees' included.
inline constexpr std::size_t blackboard_keys = 10'000;
/// Files that include one another.
inline constexpr std::size_t include_depth = 32;
/// Brackets and operators inside one another, in a tree's script.
inline constexpr std::size_t script_nesting = 128;
/// The bytes of a text that a script joins.
inline constexpr std::size_t script_text = 10'000;
} // namespace limits

/// A Guard is a condition with one child, which it ticks while the condition holds.
enum class NodeKind : std::uint8_t { Action, Condition, Guard, Decorator, Composite, SubTree };

/// Whose rule a node follows, where .bt and .xml files share its name: Sequence, Parallel and Inverter.
enum class NodeRules : std::uint8_t { BehaviorTreeCpp, CreatorEngine };

enum class PortDirection : std::uint8_t { Input, Output, InOut };

struct PortInfo {
    std::string name;
    /// Of a kind up to Entity. If it has choices, they are the only literals that it takes.
    DataType type;
    PortDirection direction = PortDirection::Input;
    /// The literal that applies when a tree gives none, if it is known.
    std::optional<std::string> default_text;
    /// A tree must bind it.
    bool required = false;

    /// The type of the keys that it takes.
    [[nodiscard]] ValueType key_type() const { return static_cast<ValueType>(type.kind); }
    bool operator==(const PortInfo&) const = default;
};

/// A kind of node: built in, registered, or declared by a file's node model.
struct NodeType {
    std::string name;
    NodeKind kind = NodeKind::Action;
    std::vector<PortInfo> ports;
    /// One sentence for a palette. May be empty.
    std::string summary;
    bool built_in = false;
    /// Set on the built-in types that share their name.
    std::optional<NodeRules> rules;
};

[[nodiscard]] std::span<const NodeType> built_in_node_types();

/// The scripts that any node may have among its ports: four tests in the order asked, then four that run after it.
inline constexpr std::array<std::string_view, 8> node_conditions{"_failureIf", "_successIf", "_skipIf",   "_while",
                                                                 "_onSuccess", "_onFailure", "_onHalted", "_post"};

[[nodiscard]] bool is_node_condition(std::string_view port);
/// A condition, or what built-in nodes call their script.
[[nodiscard]] bool is_script_port(std::string_view port);

/// `text` is a literal, `{key}`, `{=}` for the key of the port's name, `{@key}` for a key of the root, or a script.
struct PortBinding {
    std::string name;
    std::string text;
    /// For a script in a file: where it starts, and how it is spelt there if that is not `text`.
    SourceLocation where;
    std::string written;

    friend bool operator==(const PortBinding& a, const PortBinding& b) { return a.name == b.name && a.text == b.text; }
};

/// A node as its file gives it.
struct TreeNode {
    /// Where `type` is looked up. With Any, a registered type hides a built-in one.
    enum class Origin : std::uint8_t { Any, BuiltIn, Registered };

    /// Not 0, and unique in its tree. In XML it counts the tree's elements from 1, in document order.
    std::uint32_t id = 0;
    /// A node type's name. "SubTree" plays the tree called `subtree`, with `ports` as its remaps.
    std::string type;
    /// A label for people. May be empty.
    std::string name;
    std::string subtree;
    Origin origin = Origin::Any;
    NodeRules rules = NodeRules::BehaviorTreeCpp;
    /// What the file says the node is. It counts only where the type is not known.
    std::optional<NodeKind> kind;
    std::vector<PortBinding> ports;
    std::vector<std::uint32_t> children;
    /// For a WeightedSelector, by child. A missing weight is 1.
    std::vector<float> weights;
    /// In an editor's graph. Only .bt files keep it.
    std::optional<Vec2> position;
    SourceLocation where;
};

/// One tree of a file.
struct TreeDefinition {
    /// What a SubTree calls it. A .bt file's one tree has the file's stem.
    std::string name;
    /// 0 if there is none.
    std::uint32_t root = 0;
    /// In any order.
    std::vector<TreeNode> nodes;
    SourceLocation where;
    /// It comes from another file, which this one includes or the project holds.
    bool included = false;
};

/// The trees of a file of either format, with those that it includes. It may hold mistakes: see `check_tree`.
struct TreeDescription {
    std::string file;
    std::vector<TreeDefinition> trees;
    /// The tree to play. If empty, the file's first tree that no other uses.
    std::string main;
    /// What the file declares about node types and subtrees' ports.
    std::vector<NodeType> models;
};

struct TreeCheckOptions {
    /// The registered types. Without them, any unknown type passes, as the file describes it, and an unknown
    /// subtree is an action.
    std::optional<std::span<const NodeType>> types;
    /// If set, keys are checked against it.
    const BlackboardDescription* blackboard = nullptr;
    /// Overrides `TreeDescription::main`.
    std::string main;
};

struct TreeProblem {
    Diagnostic diagnostic;
    /// `TreeDefinition::name` and `TreeNode::id`. Empty and 0 for a problem of the whole.
    std::string tree;
    std::uint32_t node = 0;
    /// For a mistake in a script: its port, and the byte of its text at which the mistake starts.
    std::string script;
    std::uint32_t offset = 0;
};

/// A node of a tree as it plays. In a list of these, subtrees are expanded and each node precedes its children.
struct PlacedNode {
    static constexpr std::uint32_t none = ~0U;

    /// Both point into the description.
    const TreeDefinition* tree = nullptr;
    const TreeNode* node = nullptr;
    NodeKind kind = NodeKind::Action;
    bool built_in = false;
    /// An index in the list, or `none` for the root.
    std::uint32_t parent = none;
};

/// What `check_tree` found.
struct TreeCheck {
    std::vector<TreeProblem> problems;
    /// The main tree. Empty after an error.
    std::vector<PlacedNode> nodes;

    [[nodiscard]] bool has_errors() const;
    [[nodiscard]] Diagnostics diagnostics() const;
};

/// Finds all that loading the tree would, in each tree of the file.
[[nodiscard]] TreeCheck check_tree(const TreeDescription& description, const TreeCheckOptions& options = {});

} // namespace creator
