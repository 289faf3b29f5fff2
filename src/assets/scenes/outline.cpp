#include "assets/scenes/outline.hpp"

#include <creator/project.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace creator::assets {
namespace {

class OutlineReader {
public:
    OutlineReader(const Document& document, Diagnostics& diagnostics)
        : reader_(document.file, diagnostics), outline_{.root = &document.root, .records = {{}}}
    {
    }

    Outline read()
    {
        const DataNode& root = *outline_.root;
        for (const std::string_view key : {old_scene_list_key, later_scene_list_key, prefab_list_key}) {
            if (root.find(key) != nullptr) {
                note_list(key);
            }
        }
        if (outline_.list_key.empty()) {
            reader_.diagnostics().error(place_of(root),
                                        root.kind == DataNode::Kind::Null ? "the file is empty"
                                                                          : "the file has no list of entities",
                                        "a prefab needs 'PrefabNode', and a scene 'm_Entities' or 'm_SceneObjects'");
        } else if (outline_.is_scene()) {
            read_linked(outline_.list_key, false);
            read_linked(persistent_list_key, true);
            refuse_cycles();
        } else {
            read_nested(reader_.list(root, prefab_list_key), 0);
        }
        return std::move(outline_);
    }

private:
    using Indices = std::unordered_map<std::int64_t, std::uint32_t>;

    [[nodiscard]] SourceLocation place_of(const DataNode& node) const
    {
        SourceLocation where = reader_.locate(node);
        where.line = std::max(where.line, 1U);
        return where;
    }

    void warn(const DataNode& node, std::string cause, std::string remedy) const
    {
        reader_.diagnostics().warning(place_of(node), std::move(cause), std::move(remedy));
    }

    [[nodiscard]] std::string name_of(std::uint32_t record) const
    {
        const DataNode* name = outline_.records[record].node->find("m_name");
        return name != nullptr ? name->text : "";
    }

    void note_list(std::string_view key)
    {
        if (!outline_.list_key.empty()) {
            warn(*outline_.root->find(outline_.list_key),
                 fmt::format("'{}' is not read, because the file also has '{}'", outline_.list_key, key),
                 "keep one list of entities");
        }
        outline_.list_key = key;
    }

    /// CreatorEngine leaves a null where a list has a vacant slot.
    bool admit(const DataNode& node)
    {
        if (node.kind == DataNode::Kind::Null || full_) {
            return false;
        }
        full_ = outline_.records.size() > limits::entities;
        if (full_) {
            reader_.diagnostics().error(place_of(node),
                                        fmt::format("the file is over the limit of {} entities", limits::entities),
                                        "split it, or spawn the entities from a script");
        } else if (node.kind != DataNode::Kind::Map) {
            reader_.diagnostics().error(place_of(node), "an entity is not a map of keys",
                                        "write it as '- m_name: Name'");
        }
        return !full_ && node.kind == DataNode::Kind::Map;
    }

    void read_nested(const std::vector<DataNode>& nodes, std::uint32_t parent)
    {
        for (const DataNode& node : nodes) {
            if (admit(node)) {
                const auto record = static_cast<std::uint32_t>(outline_.records.size());
                outline_.records.push_back({&node, parent});
                outline_.records[parent].children.push_back(record);
                read_nested(reader_.list(node, "children"), record);
            }
        }
    }

    /// Each list has its own indices.
    void read_linked(std::string_view key, bool persistent)
    {
        std::vector<std::uint32_t> members;
        Indices indices;
        std::int64_t position = persistent ? 1 : 0;
        for (const DataNode& node : reader_.list(*outline_.root, key)) {
            const std::int64_t index = reader_.get(node, "m_index", position++);
            if (!admit(node)) {
                continue;
            }
            if (!persistent && outline_.records[0].node == nullptr) {
                outline_.records[0].node = &node;
                members.push_back(0);
            } else {
                members.push_back(static_cast<std::uint32_t>(outline_.records.size()));
                outline_.records.push_back({.node = &node, .persistent = persistent});
            }
            if (const auto [first, added] = indices.try_emplace(index, members.back()); !added && !persistent) {
                warn(node,
                     fmt::format("'{}' has m_index {}, which already belongs to '{}'", name_of(members.back()), index,
                                 name_of(first->second)),
                     "give each entity its position in the list");
            }
            if (const DataNode* nested = node.find("children"); nested != nullptr && !nested->children.empty()) {
                warn(*nested, "a scene does not read 'children'",
                     "list these entities beside their parent, with its index as m_parentIndex");
            }
        }
        link(members, indices);
    }

    /// `m_parentIndex` decides the parent, and `m_childrenIndices` the order. Either is enough alone.
    void link(const std::vector<std::uint32_t>& members, const Indices& indices)
    {
        std::vector<Outline::Record>& records = outline_.records;
        std::vector<std::optional<std::uint32_t>> stated(records.size());
        for (const std::uint32_t member : members) {
            stated[member] = member == 0 ? std::nullopt : stated_parent(member, indices);
        }
        std::vector<bool> placed(records.size());
        placed[0] = true;
        const auto place = [&](std::uint32_t child, std::uint32_t parent) {
            placed[child] = true;
            records[child].parent = parent;
            records[parent].children.push_back(child);
        };
        for (const std::uint32_t parent : members) {
            for (const DataNode& item : reader_.list(*records[parent].node, "m_childrenIndices")) {
                std::int64_t index = -1;
                const auto child = reader_.read(item, index) ? indices.find(index) : indices.end();
                if (child != indices.end() && !placed[child->second] &&
                    stated[child->second].value_or(parent) == parent) {
                    place(child->second, parent);
                } else if (index > 0 && (child == indices.end() || stated[child->second].value_or(parent) != parent)) {
                    warn(item,
                         fmt::format("'{}' lists child {}, but {}", name_of(parent), index,
                                     child == indices.end() ? "no entity has that m_index"
                                                            : "that entity names another parent"),
                         "remove it from m_childrenIndices");
                }
            }
        }
        for (const std::uint32_t member : members) {
            if (!placed[member]) {
                place(member, stated[member].value_or(0));
            }
        }
    }

    [[nodiscard]] std::optional<std::uint32_t> stated_parent(std::uint32_t member, const Indices& indices) const
    {
        const Outline::Record& record = outline_.records[member];
        const DataNode* key = record.node->find("m_parentIndex");
        std::int64_t index = 0;
        if (key == nullptr || !reader_.read(*key, index)) {
            return std::nullopt;
        }
        const bool none = index <= 0 || index == 0xFFFFFFFF;
        const auto parent = none ? indices.end() : indices.find(index);
        if (parent == indices.end() && !none && !record.persistent) {
            warn(*key,
                 fmt::format("'{}' has parent {}, but no entity has that m_index, so it goes to the top level",
                             name_of(member), index),
                 "correct m_parentIndex");
        }
        return parent == indices.end() ? 0 : parent->second;
    }

    void refuse_cycles() const
    {
        std::vector<bool> reached(outline_.records.size());
        for (const std::uint32_t record : outline_.subtree(0)) {
            reached[record] = true;
        }
        auto record = static_cast<std::uint32_t>(std::find(reached.begin(), reached.end(), false) - reached.begin());
        if (record == reached.size()) {
            return;
        }
        for (; !reached[record]; record = outline_.records[record].parent) {
            reached[record] = true;
        }
        reader_.diagnostics().error(place_of(*outline_.records[record].node),
                                    fmt::format("'{}' is its own ancestor: the parents form a cycle", name_of(record)),
                                    "set its m_parentIndex to 0, or to an entity outside its subtree");
    }

    DataReader reader_;
    Outline outline_;
    bool full_ = false;
};

bool holds_instance(const DataNode* list)
{
    return list != nullptr && std::ranges::any_of(list->children, [](const DataNode& entity) {
               return is_instance(entity) || holds_instance(entity.find("children"));
           });
}

} // namespace

bool is_instance(const DataNode& entity)
{
    const DataNode* source = entity.find(source_key);
    return source != nullptr && source->kind == DataNode::Kind::Scalar && is_reference(source->text);
}

std::optional<bool> has_links(const DataNode& root)
{
    std::optional<bool> found;
    for (const std::string_view key :
         {prefab_list_key, old_scene_list_key, later_scene_list_key, persistent_list_key}) {
        if (const DataNode* list = root.find(key)) {
            found = found.value_or(false) || holds_instance(list);
        }
    }
    return found;
}

std::optional<Outline> Outline::of(const Document& document, Diagnostics& diagnostics)
{
    const std::size_t errors = diagnostics.error_count();
    Outline outline = OutlineReader(document, diagnostics).read();
    return diagnostics.error_count() == errors ? std::optional(std::move(outline)) : std::nullopt;
}

std::vector<std::uint32_t> Outline::subtree(std::uint32_t record) const
{
    std::vector<std::uint32_t> order;
    for (std::vector<std::uint32_t> waiting{record}; !waiting.empty();) {
        order.push_back(waiting.back());
        waiting.pop_back();
        const std::vector<std::uint32_t>& children = records[order.back()].children;
        waiting.insert(waiting.end(), children.rbegin(), children.rend());
    }
    return order;
}

DataPath Outline::path_of(std::uint32_t record) const
{
    DataPath path;
    do {
        const Record& own = records[record];
        record = is_scene() ? 0 : own.parent;
        const DataNode& owner = record == 0 ? *root : *records[record].node;
        const DataNode& list = *owner.find(record != 0 ? "children" : own.persistent ? persistent_list_key : list_key);
        path.insert(path.end(), {position_in(list, *own.node), position_in(owner, list)});
    } while (record != 0);
    std::ranges::reverse(path);
    return path;
}

} // namespace creator::assets
