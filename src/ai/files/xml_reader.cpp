#include "ai/files/tree_reading.hpp"
#include "ai/files/xml_file.hpp"
#include "ai/files/xml_models.hpp"
#include "ai/literals.hpp"

#include <creator/spelling.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace creator::ai {
namespace {

template <std::size_t count>
bool is_one_of(std::string_view name, const std::string_view (&names)[count])
{
    return std::ranges::find(names, name) != std::end(names);
}

/// An editor's notes start with an underscore, or have a prefix of their own.
bool is_annotation(std::string_view attribute)
{
    return attribute.starts_with('_') || attribute.find_first_of(":.") != std::string_view::npos;
}

std::vector<std::string> special_attributes()
{
    std::vector<std::string> names(node_conditions.begin(), node_conditions.end());
    names.emplace_back("_autoremap");
    return names;
}

/// Reads the trees of one file in BehaviorTree.CPP's format.
class XmlTreeReader {
public:
    XmlTreeReader(const XmlFile& file, TreeReading& reading)
        : file_(file), reading_(reading), diagnostics_(reading.diagnostics())
    {
    }

    void read_root(pugi::xml_node root)
    {
        read_root_attributes(root);
        for (const pugi::xml_node element : elements_in(root)) {
            const std::string_view tag = element.name();
            if (tag == "BehaviorTree") {
                read_tree_element(element);
            } else if (tag == "TreeNodesModel") {
                read_node_models(file_, element, reading_.description().models, diagnostics_);
            } else if (tag == "include") {
                read_include(element);
            } else {
                warn_of_slip(file_.locate(element), fmt::format("<{}>", tag), tag,
                             {"BehaviorTree", "include", "TreeNodesModel"});
            }
        }
    }

private:
    std::vector<pugi::xml_node> elements_in(pugi::xml_node parent)
    {
        std::vector<pugi::xml_node> elements;
        for (const pugi::xml_node child : parent.children()) {
            if (child.type() == pugi::node_element) {
                elements.push_back(child);
            } else {
                diagnostics_.warning(file_.locate(parent),
                                     fmt::format("<{}> holds text, which means nothing there", parent.name()),
                                     "make it a comment, or remove it");
            }
        }
        return elements;
    }

    void read_root_attributes(pugi::xml_node root)
    {
        for (const pugi::xml_attribute attribute : root.attributes()) {
            const std::string_view name = attribute.name();
            if (name == "BTCPP_format") {
                version_ = attribute.value();
                if (version_ != "3" && version_ != "4") {
                    diagnostics_.error(
                        file_.locate(attribute),
                        fmt::format("BTCPP_format is '{}', but the newest that this release reads is 4", version_),
                        "save the file as version 4");
                }
            } else if (name == "main_tree_to_execute") {
                reading_.description().main = reading_.is_included() ? reading_.description().main : attribute.value();
            } else {
                ignore(attribute, {"BTCPP_format", "main_tree_to_execute"});
            }
        }
    }

    void read_include(pugi::xml_node element)
    {
        for (const pugi::xml_attribute attribute : element.attributes()) {
            const std::string_view name = attribute.name();
            if (name == "ros_pkg") {
                diagnostics_.error(
                    file_.locate(attribute), "the attribute 'ros_pkg' of <include> is not supported",
                    "give a path from this file, or remove the include: a project's trees are found by ID");
                return;
            }
            if (name != "path") {
                ignore(attribute, {"path"});
            }
        }
        reading_.include(element.attribute("path").value(), file_.locate(element));
    }

    void read_tree_element(pugi::xml_node element)
    {
        TreeDefinition tree{.name = element.attribute("ID").value(),
                            .where = file_.locate(element),
                            .included = reading_.is_included()};
        for (const pugi::xml_attribute attribute : element.attributes()) {
            if (is_node_condition(attribute.name()) && *attribute.value() != '\0') {
                diagnostics_.warning(file_.locate(attribute),
                                     fmt::format("'{}' means nothing on <BehaviorTree>", attribute.name()),
                                     "move it to the tree's top node, or to the SubTree that plays it");
            } else if (element.attribute("ID").empty()) {
                ignore(attribute, {"ID"});
            }
        }
        for (const pugi::xml_node top : elements_in(element)) {
            if (const std::uint32_t id = read_node(top, tree); tree.root == 0) {
                tree.root = id;
            } else {
                diagnostics_.error(file_.locate(top),
                                   fmt::format("the tree '{}' has more than one top node", tree.name),
                                   "put them under a Sequence");
            }
        }
        reading_.description().trees.push_back(std::move(tree));
    }

    std::uint32_t read_node(pugi::xml_node element, TreeDefinition& tree)
    {
        const std::size_t index = tree.nodes.size();
        TreeNode& node = tree.nodes.emplace_back(
            TreeNode{.id = static_cast<std::uint32_t>(index + 1), .where = file_.locate(element)});
        read_type(element, node);
        for (const pugi::xml_attribute attribute : element.attributes()) {
            read_attribute(element, attribute, node);
        }
        for (const pugi::xml_node child : elements_in(element)) {
            const std::uint32_t id = read_node(child, tree);
            tree.nodes[index].children.push_back(id);
        }
        return tree.nodes[index].id;
    }

    void read_type(pugi::xml_node element, TreeNode& node)
    {
        const std::string_view tag = element.name();
        const pugi::xml_attribute id = element.attribute("ID");
        const std::optional<NodeKind> kind = kind_of_tag(tag);
        if (!kind) {
            node.type = tag;
            if (!id.empty()) {
                diagnostics_.error(file_.locate(id), fmt::format("<{}> cannot have an ID", tag),
                                   "label it with 'name'");
            }
            return;
        }
        if (id.empty()) {
            diagnostics_.error(node.where, fmt::format("<{}> has no ID", tag),
                               "set ID to the name of a node type or, for a SubTree, of a tree");
        }
        node.kind = kind;
        node.type = kind == NodeKind::SubTree ? "SubTree" : id.value();
        node.subtree = kind == NodeKind::SubTree ? id.value() : "";
    }

    void read_attribute(pugi::xml_node element, pugi::xml_attribute attribute, TreeNode& node)
    {
        const std::string_view name = attribute.name();
        const bool is_subtree = node.kind == NodeKind::SubTree;
        if (is_subtree && is_one_of(name, {"skipIf", "successIf", "failureIf", "onSuccess", "onFailure", "onHalted"})) {
            diagnostics_.warning(file_.locate(attribute),
                                 fmt::format("'{}' is a key of the subtree, and no condition", name),
                                 fmt::format("did you mean '_{}'?", name));
        }
        if (name == "name") {
            node.name = attribute.value();
        } else if (is_one_of(name, {"_autoremap", "__autoremap", "__shared_blackboard"}) &&
                   (is_subtree || !node.kind)) {
            node.ports.push_back({"_autoremap", attribute.value()});
        } else if (name == "ID" || name == "_autoremap" || (is_node_condition(name) && *attribute.value() == '\0')) {
            return;
        } else if (is_node_condition(name) || (is_script_port(name) && !is_subtree && *attribute.value() != '$')) {
            node.ports.push_back(read_script(attribute));
        } else if (is_annotation(name)) {
            ignore(attribute, special_attributes());
        } else if (node.type == "WeightedSelector" && name == "weights") {
            read_weights(attribute, node);
        } else if (node.type == "Parallel" && is_one_of(name, {"success_threshold", "failure_threshold"})) {
            node.ports.push_back({name.starts_with('s') ? "success_count" : "failure_count", attribute.value()});
        } else if (const std::string_view text = attribute.value();
                   version_ != "4" && text.starts_with("${") && text.ends_with('}')) {
            // Version 3's older spelling of a key.
            node.ports.push_back({std::string(name), std::string(text.substr(1))});
        } else {
            node.ports.push_back({std::string(name), std::string_view(element.name()) == "SubTree"
                                                         ? read_remap(attribute)
                                                         : attribute.value()});
        }
    }

    /// In version 3 a SubTree's bare value is a key; in version 4 it is a literal.
    std::string read_remap(pugi::xml_attribute attribute)
    {
        std::string text = attribute.value();
        if (version_ == "4" || text.starts_with('{')) {
            return text;
        }
        if (version_ == "3") {
            return "{" + text + "}";
        }
        diagnostics_.warning(file_.locate(attribute),
                             fmt::format("'{}' is read as a literal, but was a key in version 3", text),
                             fmt::format("write {{{}}} for a key, or set BTCPP_format=\"4\"", text));
        return text;
    }

    void read_weights(pugi::xml_attribute attribute, TreeNode& node)
    {
        if (const std::optional<std::vector<float>> weights = ai::parse_numbers(attribute.value())) {
            node.weights = *weights;
        } else if (*attribute.value() != '\0') {
            diagnostics_.error(file_.locate(attribute), fmt::format("'weights' is '{}'", attribute.value()),
                               "write a number for each child, as in 3;1;2");
        }
    }

    [[nodiscard]] PortBinding read_script(pugi::xml_attribute attribute) const
    {
        PortBinding script{attribute.name(), attribute.value()};
        const std::string_view source = file_.source();
        const std::size_t start = source.find_first_of("'\"", file_.offset_of(attribute.name())) + 1;
        const std::string_view written = source.substr(start, source.find(source[start - 1], start) - start);
        script.where = file_.locate(start);
        script.written = written != script.text ? written : "";
        return script;
    }

    /// What has no meaning stays in the file, and gets a warning only if it looks like a slip.
    void warn_of_slip(SourceLocation where, std::string_view what, std::string_view name,
                      const std::vector<std::string>& known)
    {
        if (const std::optional<std::string> meant = nearest_name(name, known, name.size() < 7 ? 1 : 2)) {
            diagnostics_.warning(std::move(where), fmt::format("nothing reads {}", what),
                                 fmt::format("did you mean '{}'?", *meant));
        }
    }

    void ignore(pugi::xml_attribute attribute, const std::vector<std::string>& known)
    {
        warn_of_slip(file_.locate(attribute), fmt::format("the attribute '{}'", attribute.name()), attribute.name(),
                     known);
    }

    const XmlFile& file_;
    TreeReading& reading_;
    Diagnostics& diagnostics_;
    /// Empty if the file does not say.
    std::string_view version_;
};

} // namespace

void add_xml_trees(const TextFile& text, TreeReading& reading)
{
    const XmlFile file(text, pugi::parse_default, reading.diagnostics());
    const pugi::xml_node root = file.document().document_element();
    if (file && std::string_view(root.name()) == "root") {
        XmlTreeReader(file, reading).read_root(root);
    } else if (file) {
        reading.diagnostics().error(file.locate(root), "this is no behaviour tree: its outermost element is not <root>",
                                    "put <BehaviorTree> elements inside <root BTCPP_format=\"4\">");
    }
}

} // namespace creator::ai
