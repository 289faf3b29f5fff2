#include "studio/ai/node_properties.hpp"

#include "studio/ai/node_look.hpp"
#include "studio/graphs/panes.hpp"
#include "studio/widgets/icons.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace creator::studio::graphs {
namespace {

/// The blackboard's keys that fit a port, and those that only other ports name.
std::set<std::string> keys_for(const PortInfo& port, const TreeDefinition& tree,
                               const BlackboardDescription* blackboard)
{
    std::set<std::string> keys;
    for (const TreeNode& node : tree.nodes) {
        for (const PortBinding& binding : node.ports) {
            if (binding.text.size() > 2 && binding.text.starts_with('{') && binding.text.ends_with('}') &&
                binding.text != "{=}") {
                keys.insert(binding.text);
            }
        }
    }
    for (std::size_t i = 0; blackboard != nullptr && i < blackboard->entries.size(); ++i) {
        const BlackboardDescription::Entry& entry = blackboard->entries[i];
        if (port.key_type() == ValueType::None || std::min(entry.type, ValueType::Entity) == port.key_type()) {
            keys.insert('{' + entry.key + '}');
        } else {
            keys.erase('{' + entry.key + '}');
        }
    }
    return keys;
}

std::string describe_port(const PortInfo& port)
{
    constexpr std::array<const char*, 3> directions{"input", "output", "input and output"};
    return fmt::format("{}: {} {}{}\nType a value, or {{key}} for a key of the blackboard.", port.name,
                       port.key_type() == ValueType::None ? "any" : to_string(port.key_type()),
                       directions[static_cast<std::size_t>(port.direction)], port.required ? ", required" : "");
}

/// Edits go through the document, which replaces the description that `node` is in: the caller keeps that alive.
class NodeForm {
public:
    NodeForm(TreeDocument& document, const TreeNode& node, const BlackboardDescription* blackboard)
        : document_(&document), node_(&node), blackboard_(blackboard)
    {
    }

    void draw_header() const
    {
        const NodeKind kind = document_->catalog().kind_of(*node_);
        label(node_->subtree.empty() ? node_->type : node_->subtree);
        ImGui::SameLine();
        label(name_of(kind), color_of(kind));
        if (const NodeType* type = document_->catalog().type_of(*node_); type != nullptr && !type->summary.empty()) {
            ImGui::PushTextWrapPos(0);
            label(type->summary, color::dim);
            ImGui::PopTextWrapPos();
        }
        for (const Diagnostic* problem : document_->problems_of(node_->id)) {
            problem_row(*problem);
        }
        property("Label");
        if (std::string text = node_->name; edit_text("label", text)) {
            document_->set_label(node_->id, text);
        }
    }

    void draw_ports() const
    {
        const std::vector<PortInfo> ports = document_->catalog().ports_of(*node_);
        const NodeType* type = document_->catalog().type_of(*node_);
        const bool takes_any = node_->type == "SubTree" || type == nullptr;
        if (!ports.empty() || takes_any) {
            heading(node_->type == "SubTree" ? "Keys passed to the subtree" : "Ports");
        }
        for (const PortInfo& port : ports) {
            ImGui::PushID(port.name.c_str());
            if (is_script_port(port.name) && type != nullptr && type->built_in) {
                draw_script(port.name, "required", "A script, such as health < 30 && !fleeing, or ammo -= 1");
            } else {
                draw_port(port);
            }
            ImGui::PopID();
        }
        if (takes_any) {
            property("Add");
            std::string name;
            if (edit_name("new port", name) && is_xml_name(name) && name != "name" && name != "ID" &&
                std::ranges::count(ports, name, &PortInfo::name) == 0) {
                document_->set_port(node_->id, name, '{' + name + '}');
            }
            tooltip("The name of another port to bind");
        }
    }

    void draw_conditions() const
    {
        constexpr std::array<const char*, node_conditions.size()> meanings{
            "If this is true when the node would start, it fails instead",
            "If this is true when the node would start, it succeeds instead",
            "If this is true when the node would start, it is skipped",
            "Once this is false, the node is aborted and skipped",
            "Runs when the node succeeds",
            "Runs when the node fails",
            "Runs when the node is aborted",
            "Runs when the node succeeds or fails"};
        const bool has_any = std::ranges::any_of(node_->ports, is_node_condition, &PortBinding::name);
        if (!ImGui::TreeNodeEx("Conditions",
                               ImGuiTreeNodeFlags_NoTreePushOnOpen | (has_any ? ImGuiTreeNodeFlags_DefaultOpen : 0))) {
            return;
        }
        for (std::size_t index = 0; index < meanings.size(); ++index) {
            ImGui::PushID(std::string(node_conditions[index]).c_str());
            draw_script(node_conditions[index], "", meanings[index]);
            ImGui::PopID();
        }
    }

    void draw_children() const
    {
        if (node_->children.size() > 1 || is_weighted(*node_)) {
            heading(is_weighted(*node_) ? "Children and weights" : "Children, in order");
            for (std::size_t position = 0; position < node_->children.size(); ++position) {
                ImGui::PushID(static_cast<int>(position));
                draw_child(position);
                ImGui::PopID();
            }
        }
        const auto is_missing = [&](NodeId child) { return document_->shape().find(child) == nullptr; };
        if (std::ranges::any_of(node_->children, is_missing) && ImGui::Button("Remove broken links")) {
            document_->remove_dangling_links(node_->id);
        }
    }

private:
    /// Below it, the script is shown again with all from its first mistake on in colour.
    void draw_script(std::string_view port, const char* hint, const char* meaning) const
    {
        const auto bound = std::ranges::find(node_->ports, port, &PortBinding::name);
        std::string text = bound != node_->ports.end() ? bound->text : "";
        property(port);
        if (edit_text("script", text, hint)) {
            document_->set_port(node_->id, port, text.empty() ? std::nullopt : std::optional<std::string_view>(text));
        }
        tooltip(meaning);
        for (const TreeProblem& problem : document_->problems()) {
            if (problem.node == node_->id && problem.script == port && problem.tree == document_->tree().name) {
                const std::size_t at = std::min<std::size_t>(problem.offset, text.size());
                label(text.substr(0, at), color::dim);
                ImGui::SameLine(0, 0);
                label(at < text.size() ? text.substr(at) : " ?",
                      problem.diagnostic.severity == Severity::Error ? color::red : color::amber);
                tooltip(problem.diagnostic.message());
                break;
            }
        }
    }

    void draw_port(const PortInfo& port) const
    {
        const auto bound = std::ranges::find(node_->ports, port.name, &PortBinding::name);
        std::string text = bound != node_->ports.end() ? bound->text : "";
        const std::string hint = port.default_text.value_or(port.required ? "required" : "");
        bool changed = false;
        property(port.name);
        beside_buttons(1, [&] {
            changed = edit_text("text", text, hint.c_str());
            tooltip(describe_port(port));
        });
        if (icon_button("keys", Icon::Board, "Choose a key or a value", color::dim)) {
            ImGui::OpenPopup("keys");
        }
        if (begin_menu("keys")) {
            std::set<std::string> offers = keys_for(port, document_->tree(), blackboard_);
            if (port.key_type() == ValueType::Bool && port.direction == PortDirection::Input) {
                offers.insert({"true", "false"});
            }
            for (const Choice& choice : port.type.choices) {
                offers.insert(choice.name);
            }
            offers.insert("");
            for (const std::string& offer : offers) {
                if (ImGui::Selectable(offer.empty() ? "Not set" : offer.c_str(), offer == text)) {
                    text = offer;
                    changed = true;
                }
            }
            ImGui::EndPopup();
        }
        if (changed) {
            document_->set_port(node_->id, port.name,
                                text.empty() ? std::nullopt : std::optional<std::string_view>(text));
        }
    }

    void draw_child(std::size_t position) const
    {
        const NodeId id = node_->children[position];
        const TreeNode* child = document_->shape().find(id);
        const std::string title =
            fmt::format("{}  {}", position + 1, child != nullptr ? title_of(*child) : "(missing)");
        beside_buttons(2, [&] {
            column("title", is_weighted(*node_) ? 0.7F : 1.0F, [&] {
                ImGui::AlignTextToFramePadding();
                label(title);
            });
            if (float weight = weight_at(*node_, position); is_weighted(*node_) && edit_float("weight", weight)) {
                document_->set_weight(id, weight);
            }
        });
        if (const int step = order_buttons(); step != 0 && document_->shift(id, step > 0)) {
            document_->select({node_->id});
        }
    }

    TreeDocument* document_;
    const TreeNode* node_;
    const BlackboardDescription* blackboard_;
};

void draw_breakpoint_choices(TreeDebugger& debugger, const TreeDefinition& tree, NodeId id)
{
    heading("Pause when it");
    for (const BreakOn event : {BreakOn::Start, BreakOn::Success, BreakOn::Failure, BreakOn::Abort}) {
        const bool is_set = debugger.has_breakpoint(tree, id, event);
        if (event != BreakOn::Start) {
            ImGui::SameLine(0, 2);
        }
        if (toggle_button(std::string(name_of(event)).c_str(), is_set, color::red)) {
            debugger.set_breakpoint(tree, id, event, !is_set);
        }
    }
}

void draw_tree_settings(TreeDocument& document)
{
    const std::size_t count = document.shape().items().size();
    label(fmt::format("{} node{}", count, count == 1 ? "" : "s"), color::dim);
    if (!document.is_free_form()) {
        property("Tree");
        if (std::string name = document.tree().name; edit_name("name", name)) {
            document.rename_tree(name);
        }
        ImGui::BeginDisabled(document.main_tree() == document.tree().name);
        if (ImGui::Button("Make main")) {
            document.make_main_tree();
        }
        tooltip("The main tree is the one that a component plays");
        ImGui::EndDisabled();
        ImGui::SameLine();
        if (ImGui::Button("New tree")) {
            document.add_tree();
        }
        ImGui::SameLine();
        ImGui::BeginDisabled(std::ranges::count(document.description()->trees, false, &TreeDefinition::included) < 2);
        if (ImGui::Button("Delete tree")) {
            document.remove_tree();
        }
        ImGui::EndDisabled();
    }
    placeholder(document.selection().empty() ? "Select a node to edit its ports and breakpoints."
                                             : "Several nodes are selected.");
}

} // namespace

void draw_node_properties(TreeDocument& document, TreeDebugger& debugger, const BlackboardDescription* blackboard)
{
    const std::shared_ptr<const TreeDescription> kept = document.description();
    const TreeNode* node = document.selected();
    if (node == nullptr) {
        draw_tree_settings(document);
        return;
    }
    ImGui::PushID(static_cast<int>(node->id));
    const NodeForm form(document, *node, blackboard);
    form.draw_header();
    form.draw_ports();
    form.draw_children();
    form.draw_conditions();
    draw_breakpoint_choices(debugger, document.tree(), node->id);
    ImGui::PopID();
}

} // namespace creator::studio::graphs
