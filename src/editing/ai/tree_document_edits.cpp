#include "editing/ai/tree_document.hpp"
#include "editing/display.hpp"

#include <creator/authoring/records.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace creator::studio::graphs {

/// One step under way. It keeps each child's weight with the child, wherever that goes.
class TreeDocument::Edit {
public:
    Edit(const TreeDocument& document, TreeWriter& writer)
        : writer(writer), selection(document.selection_), document_(&document)
    {
        for (const TreeNode& node : document.tree_->nodes) {
            for (std::size_t position = 0; is_weighted(node) && position < node.children.size(); ++position) {
                weights.emplace(node.children[position], weight_at(node, position));
            }
            if (is_weighted(node)) {
                weighted_.insert(node.id);
            }
        }
    }

    NodeId create(const TreeNode& node, const NodeRecord& record, Vec2 position)
    {
        const NodeId id = writer.create(node, record);
        writer.set_position(id, position);
        if (is_weighted(node)) {
            weighted_.insert(id);
        }
        return id;
    }

    void include(const PaletteEntry& entry)
    {
        if (!entry.include.empty() && !document_->has_tree(entry.node.subtree)) {
            writer.add_include(entry.include);
        }
    }

    void link(NodeId id, NodeSlot slot)
    {
        writer.link(id, slot);
        touch(slot.parent);
    }

    void unlink(NodeId id)
    {
        writer.unlink(id);
        touch(document_->shape_.slot_of(id).parent);
    }

    void erase(NodeId id)
    {
        writer.erase(id);
        weighted_.erase(id);
        touch(document_->shape_.slot_of(id).parent);
    }

    /// Has a parent's weights written again.
    void touch(NodeId parent) { touched_.insert(parent); }

    void write_weights()
    {
        for (const NodeId parent : touched_) {
            if (weighted_.contains(parent)) {
                std::vector<float> list;
                for (const NodeId child : writer.children_of(parent)) {
                    list.push_back(weights.emplace(child, 1.0F).first->second);
                }
                writer.set_weights(parent, list);
            }
        }
    }

    TreeWriter& writer;
    std::vector<NodeId> selection;
    /// By child.
    std::map<NodeId, float> weights;

private:
    const TreeDocument* document_;
    std::set<NodeId> weighted_;
    std::set<NodeId> touched_;
};

bool TreeDocument::edit(std::string label, const std::function<void(Edit&)>& change, bool merge)
{
    std::vector<NodeId> selection;
    const auto perform = [&](TreeWriter& writer) {
        Edit step(*this, writer);
        change(step);
        step.write_weights();
        selection = std::move(step.selection);
    };
    const auto perform_on_xml = [&](XmlTreeWriter& writer) {
        perform(writer);
        NodeMap ids = writer.new_ids();
        std::ranges::transform(selection, selection.begin(), [&](NodeId id) { return ids[id]; });
    };
    const auto perform_on_bt = [&](Document& document) { perform(*make_bt_writer(document)); };
    const bool changed = is_free_form() ? documents_->edit(*asset_, std::move(label), perform_on_bt, {.merge = merge})
                                        : edit_xml(std::move(label), perform_on_xml, merge);
    if (changed) {
        refresh();
        std::erase_if(selection, [&](NodeId id) { return shape_.find(id) == nullptr; });
        selection_ = std::move(selection);
    }
    return changed;
}

bool TreeDocument::edit_xml(std::string label, const std::function<void(XmlTreeWriter&)>& change, bool merge)
{
    if (is_free_form()) {
        return false;
    }
    try {
        const std::unique_ptr<XmlTreeWriter> writer = make_xml_tree_writer(asset_->text().text, tree_index());
        change(*writer);
        const bool changed = documents_->edit_text(*asset_, std::move(label), writer->text(), merge);
        refresh();
        return changed;
    } catch (const std::invalid_argument& error) {
        const Diagnostic failure{Severity::Error, {asset_->text().file}, error.what(), "nothing was changed"};
        problems_.insert(problems_.begin(), TreeProblem{failure});
        return false;
    }
}

bool TreeDocument::add(const PaletteEntry& entry, std::optional<NodeSlot> slot, std::optional<Vec2> position)
{
    return fits(slot, 1) && edit("Add " + entry.title, [&](Edit& step) {
               step.include(entry);
               step.selection = {step.create(entry.node, {}, position.value_or(position_near(slot)))};
               if (slot) {
                   step.link(step.selection.front(), *slot);
               }
           });
}

bool TreeDocument::wrap(NodeId id, const PaletteEntry& entry)
{
    const TreeNode* node = shape_.find(id);
    if (node == nullptr || catalog_.capacity_of(entry.node) == 0) {
        return false;
    }
    return edit("Wrap in " + entry.title, [&](Edit& step) {
        const NodeSlot slot = shape_.slot_of(id);
        const NodeId wrapper = step.create(entry.node, {}, node->position.value_or(Vec2(0.0F)) - Vec2(0, 70));
        step.unlink(id);
        if (slot.parent != 0 || id == tree_->root) {
            step.link(wrapper, slot);
        }
        step.link(id, {wrapper});
        if (auto weight = step.weights.extract(id)) {
            step.weights[wrapper] = weight.mapped();
        }
        step.selection = {wrapper};
    });
}

bool TreeDocument::move(std::span<const NodeId> ids, std::optional<NodeSlot> slot)
{
    const std::vector<NodeId> tops = shape_.topmost(ids);
    if (tops.empty() || (slot ? !refusal(*slot, tops).empty() : !is_free_form())) {
        return false;
    }
    std::size_t position = 0;
    if (const TreeNode* parent = shape_.find(slot ? slot->parent : 0)) {
        std::vector<NodeId> children = parent->children;
        const auto is_moving = [&](NodeId child) { return std::ranges::count(tops, child) != 0; };
        const auto before = std::span(children).first(std::min(slot->position, children.size()));
        position = before.size() - static_cast<std::size_t>(std::ranges::count_if(before, is_moving));
        std::erase_if(children, is_moving);
        children.insert(children.begin() + static_cast<std::ptrdiff_t>(position), tops.begin(), tops.end());
        if (children == parent->children) {
            return false;
        }
    }
    return edit(slot ? "Move nodes" : "Unlink nodes", [&](Edit& step) {
        for (const NodeId id : tops) {
            step.unlink(id);
        }
        for (std::size_t i = 0; slot && i < tops.size(); ++i) {
            step.link(tops[i], {slot->parent, position + i});
        }
        step.selection = tops;
    });
}

bool TreeDocument::shift(NodeId id, bool later)
{
    const NodeSlot slot = shape_.slot_of(id);
    return slot.parent != 0 && (later || slot.position > 0) &&
           move({&id, 1}, NodeSlot{slot.parent, later ? slot.position + 2 : slot.position - 1});
}

NodeClipping TreeDocument::copy(std::span<const NodeId> ids) const
{
    NodeClipping clipping;
    const std::vector<NodeId> tops = shape_.topmost(ids);
    if (tops.empty()) {
        return clipping;
    }
    Document scratch = asset_->document();
    const std::unique_ptr<TreeWriter> source =
        is_free_form() ? make_bt_writer(scratch) : make_xml_tree_writer(asset_->text().text, tree_index());
    for (const NodeId top : tops) {
        const std::size_t first = shape_.index_of(top);
        const std::size_t base = clipping.items.size();
        for (std::size_t index = first; index < shape_.items()[first].end; ++index) {
            const TreeShape::Item& item = shape_.items()[index];
            NodeClipping::Item copied{*item.node, source->record_of(item.node->id)};
            const NodeType* type = catalog_.type_of(copied.node);
            const bool built_in = copied.node.type == "SubTree" || (type != nullptr && type->built_in);
            copied.node.kind = catalog_.kind_of(copied.node);
            copied.node.origin = built_in ? TreeNode::Origin::BuiltIn : TreeNode::Origin::Registered;
            if (item.parent != TreeShape::none) {
                copied.parent = index == first ? TreeShape::none : base + item.parent - first;
                copied.weight = weight_at(*shape_.items()[item.parent].node, item.position);
            }
            clipping.items.push_back(std::move(copied));
        }
    }
    return clipping;
}

bool TreeDocument::paste(const NodeClipping& clipping, std::optional<NodeSlot> slot)
{
    const auto tops = std::ranges::count(clipping.items, TreeShape::none, &NodeClipping::Item::parent);
    if (tops == 0 || !fits(slot, static_cast<std::size_t>(tops))) {
        return false;
    }
    const Vec2 offset = position_near(slot) - clipping.items.front().node.position.value_or(Vec2(0.0F));
    return edit("Paste nodes", [&](Edit& step) {
        step.selection.clear();
        std::vector<NodeId> made;
        for (const NodeClipping::Item& item : clipping.items) {
            const Vec2 stacked = Vec2(30, 60) * static_cast<float>(made.size());
            const NodeId id = step.create(item.node, item.record, item.node.position.value_or(stacked) + offset);
            made.push_back(id);
            step.weights[id] = item.weight;
            if (item.parent != TreeShape::none) {
                step.link(id, {made[item.parent]});
                continue;
            }
            if (slot) {
                step.link(id, *slot);
                slot->position += slot->position != NodeSlot::last ? 1 : 0;
            }
            step.selection.push_back(id);
        }
    });
}

bool TreeDocument::remove(std::span<const NodeId> ids)
{
    const std::vector<NodeId> tops = shape_.topmost(ids);
    return !tops.empty() && edit("Delete nodes", [&](Edit& step) {
        for (const NodeId top : tops) {
            const std::size_t first = shape_.index_of(top);
            for (std::size_t index = shape_.items()[first].end; index-- > first;) {
                step.erase(shape_.items()[index].node->id);
            }
        }
        step.selection.clear();
    });
}

bool TreeDocument::dissolve(NodeId id)
{
    if (shape_.find(id) == nullptr) {
        return false;
    }
    std::vector<NodeId> children;
    for (const std::size_t child : shape_.items()[shape_.index_of(id)].children) {
        children.push_back(shape_.items()[child].node->id);
    }
    NodeSlot slot = shape_.slot_of(id);
    const TreeNode* parent = shape_.find(slot.parent);
    const bool is_linked = parent != nullptr || id == tree_->root;
    if (is_linked && children.size() > (parent != nullptr ? catalog_.capacity_of(*parent) : 1)) {
        return false;
    }
    return edit("Delete node", [&](Edit& step) {
        for (const NodeId child : children) {
            step.unlink(child);
        }
        step.erase(id);
        for (std::size_t i = 0; is_linked && i < children.size(); ++i, ++slot.position) {
            step.link(children[i], slot);
        }
        if (children.size() == 1 && step.weights.contains(id)) {
            step.weights[children.front()] = step.weights[id];
        }
        step.selection = children;
    });
}

bool TreeDocument::remove_dangling_links(NodeId id)
{
    const TreeNode* node = shape_.find(id);
    return node != nullptr && edit("Remove broken links", [&](Edit& step) {
               for (const NodeId child : node->children) {
                   if (shape_.find(child) == nullptr) {
                       step.unlink(child);
                       step.touch(id);
                   }
               }
           });
}

bool TreeDocument::make_root(NodeId id)
{
    return is_free_form() && shape_.find(id) != nullptr && edit("Make root", [&](Edit& step) {
               step.unlink(id);
               step.link(id, {});
           });
}

bool TreeDocument::set_type(NodeId id, const PaletteEntry& entry)
{
    const TreeNode* node = shape_.find(id);
    if (node == nullptr || node->children.size() > catalog_.capacity_of(entry.node)) {
        return false;
    }
    return edit("Change to " + entry.title, [&](Edit& step) {
        step.include(entry);
        step.writer.set_type(id, entry.node);
        if (is_weighted(*node) && !is_weighted(entry.node)) {
            step.writer.set_weights(id, {});
        }
        const std::vector<PortInfo> kept = catalog_.ports_of(entry.node);
        for (const PortBinding& port : node->ports) {
            if (entry.node.type != "SubTree" && !is_node_condition(port.name) &&
                std::ranges::count(kept, port.name, &PortInfo::name) == 0) {
                step.writer.set_port(id, port.name, std::nullopt);
            }
        }
        for (const PortBinding& port : entry.node.ports) {
            if (std::ranges::count(node->ports, port.name, &PortBinding::name) == 0) {
                step.writer.set_port(id, port.name, port.text);
            }
        }
    });
}

bool TreeDocument::set_label(NodeId id, std::string_view label)
{
    return edit("Set label", [&](Edit& step) { step.writer.set_label(id, label); }, true);
}

bool TreeDocument::set_port(NodeId id, std::string_view port, std::optional<std::string_view> text)
{
    return edit("Set " + std::string(port), [&](Edit& step) { step.writer.set_port(id, port, text); }, true);
}

bool TreeDocument::set_weight(NodeId child, float weight)
{
    const auto change = [&](Edit& step) {
        step.weights[child] = std::max(weight, 0.0F);
        step.touch(shape_.slot_of(child).parent);
    };
    return edit("Set weight", change, true);
}

bool TreeDocument::set_positions(std::span<const std::pair<NodeId, Vec2>> positions)
{
    const auto change = [&](Edit& step) {
        for (const auto& [id, position] : positions) {
            step.writer.set_position(id, position);
        }
    };
    return edit("Place nodes", change, true);
}

bool TreeDocument::add_tree()
{
    const std::string name = unused_name("NewTree", [&](const std::string& other) { return has_tree(other); });
    return edit_xml("Add tree", [&](XmlTreeWriter& writer) { writer.add_tree(name, main_tree()); }) && show_tree(name);
}

bool TreeDocument::rename_tree(const std::string& name)
{
    return !name.empty() && !has_tree(name) &&
           edit_xml("Rename tree", [&](XmlTreeWriter& writer) { writer.rename_tree(name); });
}

bool TreeDocument::remove_tree()
{
    selection_.clear();
    return std::ranges::count(description_->trees, false, &TreeDefinition::included) > 1 &&
           edit_xml("Delete tree", [](XmlTreeWriter& writer) { writer.remove_tree(); });
}

bool TreeDocument::make_main_tree()
{
    return edit_xml("Set main tree", [&](XmlTreeWriter& writer) { writer.set_main_tree(tree_->name); });
}

} // namespace creator::studio::graphs
