#include "ai/files/xml_element.hpp"

#include <creator/authoring/tree_writer.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <stdexcept>

namespace creator {
namespace ai {
namespace {

constexpr std::string_view main_tree_attribute = "main_tree_to_execute";

/// In document order.
void for_each_descendant(XmlElement& element, const std::function<void(XmlElement&)>& visit)
{
    for (XmlElement& child : element.children) {
        visit(child);
        for_each_descendant(child, visit);
    }
}

/// Whether the element names its type or its subtree in `ID`.
bool is_named_by_id(const XmlElement& element)
{
    constexpr std::array<std::string_view, 6> tags{"Action",  "Condition", "Decorator",
                                                   "Control", "SubTree",   "SubTreePlus"};
    return std::ranges::find(tags, element.tag) != tags.end();
}

class XmlWriter final : public XmlTreeWriter {
public:
    XmlWriter(XmlElement file, std::size_t tree) : file_(std::move(file)), tree_(tree)
    {
        std::size_t count = 0;
        for (XmlElement& child : root().children) {
            if (child.tag == "BehaviorTree" && count++ == tree_) {
                for_each_descendant(child, [&](XmlElement& node) { node.id = ++last_id_; });
            }
        }
    }

    [[nodiscard]] std::string text() const override { return write_xml(file_); }

    NodeMap new_ids() override
    {
        NodeMap ids;
        NodeId count = 0;
        if (last_id_ != 0) {
            for_each_descendant(tree(), [&](XmlElement& node) { ids[node.id] = ++count; });
        }
        return ids;
    }

    void add_tree(std::string_view name, std::string_view main) override
    {
        XmlElement added{.tag = "BehaviorTree"};
        added.set_attribute("ID", name);
        const std::vector<XmlElement>& parts = root().children;
        const auto last = std::ranges::find(parts.rbegin(), parts.rend(), "BehaviorTree", &XmlElement::tag);
        root().insert(last != parts.rend() ? static_cast<std::size_t>(parts.rend() - last) : parts.size(), added);
        if (!main.empty()) {
            set_main_tree(main);
        }
    }

    void rename_tree(std::string_view name) override
    {
        const std::optional<std::string> old = tree().attribute("ID");
        tree().set_attribute("ID", name);
        if (!old) {
            return;
        }
        if (root().attribute(main_tree_attribute) == old) {
            set_main_tree(name);
        }
        for_each_descendant(root(), [&](XmlElement& user) {
            if (user.tag.starts_with("SubTree") && user.attribute("ID") == old) {
                user.set_attribute("ID", name);
            }
        });
    }

    void remove_tree() override
    {
        if (root().take(tree_position(), true).attribute("ID") == root().attribute(main_tree_attribute)) {
            root().erase_attribute(main_tree_attribute);
        }
        last_id_ = 0;
    }

    void set_main_tree(std::string_view name) override { root().set_attribute(main_tree_attribute, name); }

    NodeRecord record_of(NodeId id) override
    {
        XmlElement copy = element(id);
        copy.children.clear();
        // The first line holds what stood beside the previous tag.
        copy.before.erase(0, copy.before.find('\n'));
        return copy;
    }

    std::vector<NodeId> children_of(NodeId id) override
    {
        std::vector<NodeId> children;
        for (const XmlElement& child : element(id).children) {
            children.push_back(child.id);
        }
        return children;
    }

    NodeId create(const TreeNode& node, const NodeRecord& record) override
    {
        const auto* copied = std::any_cast<XmlElement>(&record);
        const NodeId id = ++last_id_;
        unlinked_.children.push_back(copied != nullptr ? *copied : XmlElement());
        unlinked_.children.back().id = id;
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
        const auto found = std::ranges::find(unlinked_.children, id, &XmlElement::id);
        if (found == unlinked_.children.end()) {
            throw std::invalid_argument("node " + std::to_string(id) + " is linked already");
        }
        XmlElement node = std::move(*found);
        unlinked_.children.erase(found);
        element(slot.parent).insert(slot.position, std::move(node));
    }

    void unlink(NodeId id) override
    {
        if (const Place place = place_of(id); place.parent != &unlinked_) {
            XmlElement node = place.parent->take(place.position);
            unlinked_.children.push_back(std::move(node));
        }
    }

    void erase(NodeId id) override
    {
        const Place place = place_of(id);
        place.parent->take(place.position, true);
    }

    void set_type(NodeId id, const TreeNode& node) override
    {
        XmlElement& own = element(id);
        const bool needs_id = node.type == "SubTree" || !is_xml_name(node.type);
        if (needs_id) {
            own.set_attribute("ID", node.type == "SubTree" ? node.subtree : node.type);
        } else if (is_named_by_id(own)) {
            own.erase_attribute("ID");
        }
        own.tag = is_xml_name(node.type) ? node.type : "Action";
    }

    void set_label(NodeId id, std::string_view label) override
    {
        set_port(id, "name", label.empty() ? std::nullopt : std::optional(label));
    }

    void set_port(NodeId id, std::string_view port, std::optional<std::string_view> text) override
    {
        if (!is_xml_name(port)) {
            throw std::invalid_argument("XML cannot spell a port called '" + std::string(port) + "'");
        }
        if (text) {
            element(id).set_attribute(port, *text);
        } else {
            element(id).erase_attribute(port);
        }
    }

    void set_weights(NodeId id, std::span<const float> weights) override
    {
        std::string text;
        for (const float weight : weights) {
            text.append(text.empty() ? "" : ";").append(to_literal(weight));
        }
        set_port(id, "weights", text.empty() ? std::nullopt : std::optional<std::string_view>(text));
    }

    void set_position(NodeId /*id*/, Vec2 /*position*/) override {}

    void add_include(std::string_view path) override
    {
        XmlElement include{.tag = "include"};
        include.set_attribute("path", path);
        root().insert(0, std::move(include));
    }

private:
    struct Place {
        XmlElement* parent = nullptr;
        std::size_t position = 0;
    };

    XmlElement& root() { return file_.children.front(); }
    XmlElement& tree() { return root().children[tree_position()]; }

    std::size_t tree_position()
    {
        std::size_t count = 0;
        for (std::size_t position = 0; position < root().children.size(); ++position) {
            if (root().children[position].tag == "BehaviorTree" && count++ == tree_) {
                return position;
            }
        }
        throw std::invalid_argument("the file has no <BehaviorTree>");
    }

    Place place_of(NodeId id)
    {
        std::vector<XmlElement*> pending{&tree(), &unlinked_};
        while (!pending.empty()) {
            XmlElement* parent = pending.back();
            pending.pop_back();
            for (std::size_t position = 0; position < parent->children.size(); ++position) {
                if (parent->children[position].id == id) {
                    return {parent, position};
                }
                pending.push_back(&parent->children[position]);
            }
        }
        throw std::invalid_argument("the tree has no node " + std::to_string(id));
    }

    /// 0 is the <BehaviorTree>.
    XmlElement& element(NodeId id)
    {
        if (id == 0) {
            return tree();
        }
        const Place place = place_of(id);
        return place.parent->children[place.position];
    }

    XmlElement file_;
    /// The parent of unlinked nodes.
    XmlElement unlinked_;
    std::size_t tree_;
    NodeId last_id_ = 0;
};

} // namespace
} // namespace ai

std::unique_ptr<XmlTreeWriter> make_xml_tree_writer(std::string_view text, std::size_t tree)
{
    const TextFile source{{}, std::string(text)};
    Diagnostics ignored;
    const ai::XmlFile file(source, ai::verbatim_xml, ignored);
    if (!file || !file.document().document_element()) {
        throw std::invalid_argument("the file is not well-formed XML");
    }
    return std::make_unique<ai::XmlWriter>(ai::read_xml_elements(file), tree);
}

bool is_xml_name(std::string_view name)
{
    const auto is_letter = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || static_cast<unsigned char>(c) >= 0x80;
    };
    return !name.empty() && is_letter(name.front()) && std::ranges::all_of(name, [&](char c) {
        return is_letter(c) || (c >= '0' && c <= '9') || c == '-' || c == '.';
    });
}

std::string new_xml_tree_text(const std::string& name)
{
    const std::unique_ptr<XmlTreeWriter> writer =
        make_xml_tree_writer("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<root BTCPP_format=\"4\">\n</root>\n", 0);
    writer->add_tree(name, name);
    const NodeId root = writer->create({.type = "Sequence"}, {});
    writer->link(root, {});
    writer->link(writer->create({.type = "AlwaysSuccess"}, {}), {root});
    return writer->text();
}

} // namespace creator
