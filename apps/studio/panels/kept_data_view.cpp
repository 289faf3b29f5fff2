#include "editing/display.hpp"
#include "editing/hierarchy_rows.hpp"
#include "studio/panels/inspector_panel.hpp"
#include "studio/widgets/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace creator::studio {
namespace {

class KeptDataView {
public:
    KeptDataView(Shell& shell, ComponentRef component) : shell_(&shell), component_(component) {}

    void draw_child(const DataNode& parent, std::uint32_t index)
    {
        const DataNode& node = parent.children[index];
        const std::string name = parent.kind == DataNode::Kind::Map ? node.key : std::to_string(index);
        path_.push_back(index);
        ImGui::PushID(static_cast<int>(index));
        if (node.kind == DataNode::Kind::Scalar || node.kind == DataNode::Kind::Null) {
            property(name, 0.55F);
            draw_scalar(node);
        } else if (ImGui::TreeNodeEx("node", ImGuiTreeNodeFlags_SpanAvailWidth, "%s", summary(name, node).c_str())) {
            for (std::uint32_t i = 0; i < node.children.size(); ++i) {
                draw_child(node, i);
            }
            ImGui::TreePop();
        }
        ImGui::PopID();
        path_.pop_back();
    }

private:
    /// A vector shows its numbers, and a list its length.
    static std::string summary(const std::string& name, const DataNode& node)
    {
        const auto is_scalar = [](const DataNode& child) { return child.kind == DataNode::Kind::Scalar; };
        if (node.kind == DataNode::Kind::List) {
            return fmt::format("{}  [{}]", name, node.children.size());
        }
        std::string text = name + ' ';
        if (node.children.size() <= 4 && std::ranges::all_of(node.children, is_scalar)) {
            for (const DataNode& child : node.children) {
                text += "  " + child.text.substr(0, child.text.find('\n'));
            }
        }
        return text;
    }

    void draw_scalar(const DataNode& node)
    {
        ImGui::BeginDisabled(shell_->workspace.is_playing());
        if (node.style == DataNode::Style::Plain && (node.text == "true" || node.text == "false")) {
            if (bool flag = node.text == "true"; ImGui::Checkbox("##flag", &flag)) {
                store(DataNode::of(flag));
            }
        } else if (std::string text = node.text; edit_name("text", text)) {
            store(typed_over(node, text));
        }
        ImGui::EndDisabled();
    }

    void store(DataNode value)
    {
        shell_->later([&workspace = shell_->workspace, component = component_, path = path_, value = std::move(value)] {
            workspace.edits().set_data(component, path, value);
        });
    }

    Shell* shell_;
    ComponentRef component_;
    DataPath path_;
};

const DataNode* record_to_show(const Workspace& workspace, ComponentRef component)
{
    if (const auto path = workspace.record_of(component)) {
        return workspace.scene_asset()->document().root.at(*path);
    }
    const ComponentTemplate* source = workspace.world().source_of(component);
    return source == nullptr ? nullptr : &source->data;
}

} // namespace

void draw_kept_data(Shell& shell, ComponentRef component)
{
    const DataNode* record = record_to_show(shell.workspace, component);
    if (record == nullptr) {
        return;
    }
    const ComponentType* type = shell.workspace.world().type_of(component);
    const std::vector<std::uint32_t> kept = kept_children(*record, type);
    if (type == nullptr) {
        const World& world = shell.workspace.world();
        const bool is_known = world.find_type(type_name(world, component), TypeKind::Component) != nullptr;
        label(is_known ? "This has a mistake: see the console." : "Nothing here runs this. Its data is kept.",
              is_known ? color::amber : color::dim);
    }
    ImGui::PushStyleColor(ImGuiCol_Text, color::dim);
    const std::string title = fmt::format("{} ({})", type == nullptr ? "Data" : "Other data", kept.size());
    const bool open =
        !kept.empty() && ImGui::TreeNodeEx("kept", ImGuiTreeNodeFlags_SpanAvailWidth, "%s", title.c_str());
    ImGui::PopStyleColor();
    if (open) {
        KeptDataView view(shell, component);
        for (const std::uint32_t index : kept) {
            view.draw_child(*record, index);
        }
        ImGui::TreePop();
    }
}

} // namespace creator::studio
