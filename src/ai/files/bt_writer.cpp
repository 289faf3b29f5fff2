#include "ai/files/spellings.hpp"

#include <creator/authoring/records.hpp>
#include <creator/authoring/tree_writer.hpp>

#include <algorithm>
#include <random>
#include <stdexcept>

namespace creator {
namespace ai {
namespace {

std::int32_t bt_type_number(std::string_view name, std::string_view kind_name)
{
    const auto* found = std::ranges::find(bt_type_names, name);
    found = found != bt_type_names.end() ? found : std::ranges::find(bt_type_names, kind_name);
    return static_cast<std::int32_t>(std::min(found, bt_type_names.end() - 1) - bt_type_names.begin());
}

bool has_two_rules(std::string_view type)
{
    return std::ranges::any_of(built_in_node_types(), [&](auto& known) { return known.name == type && known.rules; });
}

NodeId id_in(const DataNode& value)
{
    Diagnostics ignored;
    NodeId id = 0;
    DataReader({}, ignored).read(value, id);
    return id;
}

DataNode blank_bt_record()
{
    DataNode record = DataNode::map();
    for (const char* key : {"ID", "Type", "Name", "ParentID", "IsRoot", "HasScript", "ScriptName", "Policy", "Children",
                            "ChildWeights"}) {
        record.entry(key);
    }
    record.entry("HasScript").set(true);
    record.entry("Policy").set(0);
    record.entry("Position").set(Vec2(0.0F));
    return record;
}

class BtWriter final : public TreeWriter {
public:
    explicit BtWriter(Document& document) : root_(&document.root) {}

    NodeRecord record_of(NodeId id) override { return record(id); }

    std::vector<NodeId> children_of(NodeId id) override
    {
        std::vector<NodeId> children;
        for (const DataNode& child : items_of(record(id), "Children")) {
            children.push_back(id_in(child));
        }
        return children;
    }

    NodeId create(const TreeNode& node, const NodeRecord& original) override
    {
        // Random, so that nodes added on two branches of a repository merge.
        NodeId id = 0;
        for (std::random_device random; id == 0 || find(id) != nullptr;) {
            id = random();
        }
        const auto* copied = std::any_cast<DataNode>(&original);
        DataNode& made = root_->entry("NodeList").append(copied != nullptr ? *copied : blank_bt_record());
        made.entry("ID").set(id);
        made.entry("ParentID").set(0);
        made.entry("IsRoot").set(false);
        made.entry("Children").set(DataNode());
        if (copied == nullptr) {
            set_type(id, node);
            set_label(id, node.name);
            for (const PortBinding& port : node.ports) {
                set_port(id, port.name, port.text);
            }
        }
        return id;
    }

    void link(NodeId id, NodeSlot slot) override
    {
        record(id).entry("ParentID").set(slot.parent);
        if (slot.parent == 0) {
            for (DataNode& other : root_->entry("NodeList").children) {
                set_unless_default(other, "IsRoot", value_of<NodeId>(other, "ID") == id, false);
            }
            return;
        }
        DataNode& children = record(slot.parent).entry("Children");
        if (children.children.empty()) {
            children.set(DataNode::list(DataNode::Style::Flow));
        }
        children.append(DataNode::of(id));
        move_item(children, children.children.size() - 1, slot.position);
    }

    void unlink(NodeId id) override
    {
        for (DataNode& parent : root_->entry("NodeList").children) {
            DataNode* children = parent.find("Children");
            const auto is_link = [&](const DataNode& child) { return id_in(child) == id; };
            if (children != nullptr && std::erase_if(children->children, is_link) != 0 && children->children.empty()) {
                children->set(DataNode());
            }
        }
        // A link to a node that does not exist can be removed too.
        if (DataNode* own = find(id)) {
            set_unless_default(*own, "ParentID", NodeId{0}, NodeId{0});
            set_unless_default(*own, "IsRoot", false, false);
        }
    }

    void erase(NodeId id) override
    {
        unlink(id);
        DataNode& list = root_->entry("NodeList");
        remove_item(list, static_cast<std::size_t>(&record(id) - list.children.data()));
    }

    void set_type(NodeId id, const TreeNode& node) override
    {
        const bool is_script = node.origin != TreeNode::Origin::BuiltIn;
        const std::string_view kind_name =
            bt_kind_names[static_cast<std::size_t>(node.kind.value_or(NodeKind::Action))];
        const std::string_view name = is_script ? kind_name : std::string_view(node.type);
        DataNode& own = record(id);
        own.entry("Type").set(bt_type_number(name, kind_name));
        own.entry("Name").set(name);
        own.entry("ScriptName").set(is_script ? node.type : std::string());
        set_or_erase(own, "Tree", node.subtree);
        const bool needs_rules = !is_script && node.rules == NodeRules::BehaviorTreeCpp && has_two_rules(node.type);
        set_or_erase(own, "Rules", needs_rules ? "BehaviorTreeCpp" : "");
    }

    void set_label(NodeId id, std::string_view label) override { set_or_erase(record(id), "Label", label); }

    void set_port(NodeId id, std::string_view port, std::optional<std::string_view> text) override
    {
        DataNode& own = record(id);
        const std::optional<Value> number = parse_literal(text.value_or("0"), ValueType::Int);
        if (port == "policy" && number && value_of<std::string>(own, "Name") == "Parallel") {
            own.entry("Policy").set(std::get<std::int32_t>(*number));
            text.reset();
        }
        if (text) {
            if (own.find("Ports") == nullptr) {
                own.entry("Ports").set(DataNode::map(DataNode::Style::Flow));
            }
            set_port_text(own.entry("Ports").entry(port), *text);
        } else if (DataNode* ports = own.find("Ports"); ports != nullptr && ports->erase(port)) {
            if (ports->children.empty()) {
                own.erase("Ports");
            }
        }
    }

    void set_weights(NodeId id, std::span<const float> weights) override
    {
        DataNode& list = record(id).entry("ChildWeights");
        if (weights.empty() || list.children.empty()) {
            list.set(weights.empty() ? DataNode() : DataNode::list(DataNode::Style::Flow));
        }
        list.children.resize(weights.size());
        for (std::size_t i = 0; i < weights.size(); ++i) {
            list.children[i].set(weights[i]);
        }
    }

    void set_position(NodeId id, Vec2 position) override { record(id).entry("Position").set(glm::round(position)); }
    void add_include(std::string_view path) override { root_->entry("Includes").append(DataNode::of(path)); }

private:
    /// Numbers and flags go unquoted, as a person would write them.
    static void set_port_text(DataNode& value, std::string_view text)
    {
        value.set(text);
        const std::optional<Value> literal = parse_literal(text, ValueType::None);
        if (literal && !std::holds_alternative<std::string>(*literal) && to_literal(*literal) == text) {
            value.style = DataNode::Style::Plain;
        }
    }

    DataNode* find(NodeId id)
    {
        std::vector<DataNode>& records = root_->entry("NodeList").children;
        const auto found = std::ranges::find(records, id, [](auto& record) { return value_of<NodeId>(record, "ID"); });
        return found != records.end() ? &*found : nullptr;
    }

    DataNode& record(NodeId id)
    {
        DataNode* found = find(id);
        if (found == nullptr) {
            throw std::invalid_argument("the tree has no node " + std::to_string(id));
        }
        return *found;
    }

    DataNode* root_;
};

} // namespace
} // namespace ai

std::unique_ptr<TreeWriter> make_bt_writer(Document& document)
{
    return std::make_unique<ai::BtWriter>(document);
}

std::string new_bt_text()
{
    Document document;
    const std::unique_ptr<TreeWriter> writer = make_bt_writer(document);
    const TreeNode root{.type = "Sequence",
                        .origin = TreeNode::Origin::BuiltIn,
                        .rules = NodeRules::CreatorEngine,
                        .kind = NodeKind::Composite};
    writer->link(writer->create(root, {}), {});
    document.root.entry("NodeList").children.front().entry("Name").set("RootSequence");
    return write_document(document);
}

} // namespace creator
