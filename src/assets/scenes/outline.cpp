#include "assets/scenes/outline.hpp"

#include <creator/project.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace creator::assets {
namespace {

bool names_source(const DataNode* source)
{
    return source != nullptr && source->kind == DataNode::Kind::Scalar && is_reference(source->text);
}

/// The keys that tie a scene's record to others. One pass finds them all, as a large scene does not fit the caches.
struct LinkKeys {
    explicit LinkKeys(const DataNode& record)
    {
        using namespace std::string_view_literals;
        for (auto key = record.children.rbegin(); record.kind == DataNode::Kind::Map && key != record.children.rend();
             ++key) {
            const std::string_view name = key->key;
            index = name == "m_index"sv ? &*key : index;
            parent = name == "m_parentIndex"sv ? &*key : parent;
            children = name == "m_childrenIndices"sv ? &*key : children;
            nested = name == "children"sv ? &*key : nested;
            source = name == source_key ? &*key : source;
            below = name == below_key ? &*key : below;
        }
    }

    const DataNode* index = nullptr;
    const DataNode* parent = nullptr;
    const DataNode* children = nullptr;
    const DataNode* nested = nullptr;
    const DataNode* source = nullptr;
    const DataNode* below = nullptr;
};

/// Records by their `m_index`, which is nearly always below the length of their list.
class RecordIndices {
public:
    explicit RecordIndices(std::size_t length) : usual_(length + 1) {}

    std::optional<std::uint32_t>& operator[](std::int64_t index)
    {
        return index >= 0 && index < std::ssize(usual_) ? usual_[static_cast<std::size_t>(index)] : others_[index];
    }

private:
    std::vector<std::optional<std::uint32_t>> usual_;
    std::unordered_map<std::int64_t, std::optional<std::uint32_t>> others_;
};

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
    struct Member {
        std::uint32_t record = 0;
        std::optional<std::int64_t> parent_index;
        bool lists_children = false;
    };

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
        const std::vector<DataNode>& nodes = reader_.list(*outline_.root, key);
        std::vector<Member> members;
        members.reserve(nodes.size());
        outline_.records.reserve(outline_.records.size() + nodes.size() + 1);
        RecordIndices indices(nodes.size());
        std::int64_t position = persistent ? 1 : 0;
        for (const DataNode& node : nodes) {
            const LinkKeys keys(node);
            std::int64_t index = position++;
            if (keys.index != nullptr) {
                reader_.read(*keys.index, index);
            }
            if (!admit(node)) {
                continue;
            }
            const bool is_root = outline_.records[0].node == nullptr;
            outline_.is_numbered &= persistent || (index == position - 1 && is_root == (index == 0));
            Member& member = members.emplace_back();
            member.lists_children = keys.children != nullptr && keys.children->kind != DataNode::Kind::Null;
            if (!persistent && is_root) {
                outline_.records[0].node = &node;
            } else {
                member.record = static_cast<std::uint32_t>(outline_.records.size());
                outline_.records.push_back({&node, 0, {}, persistent, names_source(keys.source), keys.below});
                if (std::int64_t parent = 0; keys.parent != nullptr && reader_.read(*keys.parent, parent)) {
                    member.parent_index = parent;
                }
            }
            if (std::optional<std::uint32_t>& first = indices[index]; !first) {
                first = member.record;
            } else if (!persistent) {
                warn(node,
                     fmt::format("the number {1} (m_index) of '{0}' already belongs to '{2}', so any child of '{0}' "
                                 "goes under '{2}'",
                                 name_of(member.record), index, name_of(*first)),
                     "if you copied the entity in the file, give the copy a number that no other has, and its children "
                     "that as their m_parentIndex");
            }
            if (keys.nested != nullptr && !keys.nested->children.empty()) {
                warn(*keys.nested, "a scene does not read 'children'",
                     "list these entities beside their parent, with its index as m_parentIndex");
            }
        }
        link(members, indices);
    }

    /// `m_parentIndex` decides the parent, and `m_childrenIndices` the order. Either is enough alone.
    void link(const std::vector<Member>& members, RecordIndices& indices)
    {
        std::vector<Outline::Record>& records = outline_.records;
        std::vector<std::optional<std::uint32_t>> stated(records.size());
        for (const Member& member : members) {
            stated[member.record] = stated_parent(member, indices);
        }
        std::vector<bool> placed(records.size());
        placed[0] = true;
        const auto place = [&](std::uint32_t child, std::uint32_t parent) {
            placed[child] = true;
            records[child].parent = parent;
            records[parent].children.push_back(child);
        };
        for (const Member& member : members) {
            if (!member.lists_children) {
                continue;
            }
            const std::uint32_t parent = member.record;
            for (const DataNode& item : reader_.list(*records[parent].node, "m_childrenIndices")) {
                std::int64_t index = -1;
                const std::optional<std::uint32_t> child = reader_.read(item, index) ? indices[index] : std::nullopt;
                const bool agrees = child && stated[*child].value_or(parent) == parent;
                if (child && agrees && !placed[*child]) {
                    place(*child, parent);
                } else if (agrees) {
                    outline_.is_numbered = false;
                } else if (index > 0) {
                    warn(item,
                         fmt::format("'{}' lists child {}, but {}", name_of(parent), index,
                                     child ? "that entity names another parent" : "no entity has that m_index"),
                         "remove it from m_childrenIndices");
                }
            }
        }
        for (const Member& member : members) {
            if (!placed[member.record]) {
                place(member.record, stated[member.record].value_or(0));
            }
        }
    }

    [[nodiscard]] std::optional<std::uint32_t> stated_parent(const Member& member, RecordIndices& indices) const
    {
        if (!member.parent_index) {
            return std::nullopt;
        }
        const Outline::Record& record = outline_.records[member.record];
        const std::int64_t index = *member.parent_index;
        const std::optional<std::uint32_t> parent = index <= 0 || index == 0xFFFFFFFF ? 0U : indices[index];
        if (!parent && !record.persistent) {
            warn(*record.node->find("m_parentIndex"),
                 fmt::format("'{}' has parent {}, but no entity has that m_index, so it goes to the top level",
                             name_of(member.record), index),
                 "correct m_parentIndex");
        }
        return parent.value_or(0);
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
    return names_source(entity.find(source_key));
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

void Outline::read_keys_again(std::vector<const DataNode*> nodes)
{
    std::ranges::sort(nodes);
    for (auto record = records.begin() + 1; record != records.end(); ++record) {
        if (std::ranges::binary_search(nodes, record->node)) {
            const LinkKeys keys(*record->node);
            record->is_instance = names_source(keys.source);
            record->below = keys.below;
        }
    }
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
