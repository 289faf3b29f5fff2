#pragma once

#include "ai/problems.hpp"
#include "ai/program.hpp"

#include <vector>

namespace creator::ai {

/// Resolves ports to slots and literals, and gives each key the one type that all its uses agree on.
class PortBinder {
public:
    PortBinder(Program& program, BoardLayout& layout, StringPool& strings, Problems& problems)
        : program_(program), layout_(layout), strings_(strings), problems_(problems)
    {
    }

    /// Makes the root's authored keys. Call it first, if at all.
    void declare(const BlackboardDescription& blackboard);
    /// Makes the blackboard of a SubTree node that lies in `scope`. `model` may be null.
    std::uint32_t open_scope(NodeSite site, std::string_view tree, std::uint32_t scope, const NodeType* model);
    /// Binds the ports of the program's last node. With `open`, its type may have ports that are not known.
    void bind_last_node(bool open);
    /// Compiles the pre- and post-conditions of the program's last node.
    void bind_conditions();
    /// Settles types and literals, once all nodes are bound.
    void finish();

private:
    struct KeyUse {
        NodeSite site;
        std::string port;
        std::uint32_t slot = 0;
        ValueType type = ValueType::None;
        PortDirection direction = PortDirection::Input;
        ScriptSite script;
    };
    /// A literal whose type is that of `slot`. It goes to a port of the program or, without one, to the slot.
    struct LateLiteral {
        NodeSite site;
        std::string port;
        std::string text;
        std::uint32_t slot = none;
        std::uint32_t target = none;
        /// It is compared with the key, not stored in it.
        bool compared = false;
    };
    struct KeyFacts {
        /// From anything but a script.
        bool has_value = false;
        /// What gave the key its type, for messages.
        std::string typed_by;
        /// By a script, and by one with `:=`.
        bool is_assigned = false;
        bool is_created = false;

        [[nodiscard]] bool is_given() const { return has_value || is_created; }
    };

    void remap(NodeSite site, std::uint32_t outer, std::uint32_t inner, const PortInfo& port, const std::string& text);
    std::uint32_t bind_code(NodeSite site, const PortInfo& port, const PortBinding* binding);
    void bind_port(NodeSite site, const PortInfo& port, const PortBinding* binding, bool names_key);
    void bind_literal(NodeSite site, const PortInfo& port, const std::string& text);
    void bind_unknown(NodeSite site, const PortBinding& binding, std::span<const PortInfo> ports, bool open);
    std::uint32_t use_key(NodeSite site, std::uint32_t scope, std::string_view key, const PortInfo& port);
    bool has_room(NodeSite site, std::uint32_t slot);
    Cell parse(NodeSite site, std::string_view port, const std::string& text, ValueType type);

    /// Gives the expression's index, or `none` after an error.
    std::uint32_t bind_expression(const PortBinding& binding, bool is_test);
    void settle_expressions();
    [[nodiscard]] NodeSite site_of(const Expression& expression) const;
    void report(const Expression& expression, Severity severity, const ExpressionMistake& mistake);

    void settle_type(const KeyUse& use);
    void settle_literal(const LateLiteral& literal);
    void validate(std::uint32_t node);
    void check_has_value(const KeyUse& use);
    KeyFacts& facts(std::uint32_t slot);

    Program& program_;
    BoardLayout& layout_;
    StringPool& strings_;
    Problems& problems_;
    const BlackboardDescription* blackboard_ = nullptr;
    std::vector<KeyUse> uses_;
    std::vector<LateLiteral> late_literals_;
    std::vector<KeyFacts> facts_;
};

} // namespace creator::ai
