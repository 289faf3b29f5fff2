#include "assets/scenes/expansion.hpp"
#include "assets/scenes/kept_outline.hpp"
#include "assets/scenes/scene_editor.hpp"

#include <creator/scene_revision.hpp>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

namespace creator {
namespace assets {
namespace {

constexpr std::uint32_t no_item = ScopedId::removed;

/// Puts a scene together from items: the old entities, then those of the records that are read again.
/// A record is kept or read as a whole, with all that it inherits. Nothing old is spent before `take`.
class Rereading {
public:
    Rereading(const Outline& outline, const FindSource& sources, Prefab& old, std::vector<EntityNodes>& old_nodes)
        : outline_(&outline),
          sources_(&sources),
          old_(&old),
          old_nodes_(&old_nodes),
          order_(outline.subtree(0)),
          earlier_(outline.records.size()),
          item_of_record_(outline.records.size(), no_item),
          items_(old.entities.size()),
          scopes_(old.scopes)
    {
        order_.erase(order_.begin());
    }

    // Each step gives false if the whole must be read.

    bool match_records(const std::function<EarlierEntity(const DataNode&)>& earlier_of)
    {
        for (const std::uint32_t number : order_) {
            const EarlierEntity earlier = earlier_[number] = earlier_of(*outline_->records[number].node);
            if (earlier.index && (is_inherited(*earlier.index) || items_[*earlier.index].record != 0)) {
                return false;
            }
            if (earlier.index) {
                items_[*earlier.index].record = number;
            }
        }
        return true;
    }

    bool read_changed_records()
    {
        const std::vector<std::optional<bool>> was_active = old_activity();
        std::vector<bool> is_active(outline_->records.size(), true);
        for (const std::uint32_t number : order_) {
            const Outline::Record& record = outline_->records[number];
            const bool parent_is_active = is_active[record.parent];
            const auto [index, has_changed] = earlier_[number];
            // Which key holds a record's flag depends on its parent.
            if (index && !has_changed && was_active[old_holder_of(*index) + 1] == parent_is_active) {
                item_of_record_[number] = *index;
            } else if (!read_alone(number, parent_is_active)) {
                return false;
            }
            // Whether an instance is too large to expand depends on all the others.
            if (record.is_instance && !nodes(item_of_record_[number]).source) {
                return false;
            }
            is_active[number] = parent_is_active && !record.children.empty() && own_flag_of(*record.node, true);
        }
        return !has_read_instance_ || is_far_from_limits();
    }

    /// Lists the items in creation order: below each, what it inherits comes before what is added.
    bool arrange()
    {
        for (std::uint32_t item = 0; item < items_.size(); ++item) {
            if (is_inherited(item) && is_used(nodes(item).instance)) {
                append(item, static_cast<std::uint32_t>(entity(item).parent));
            }
        }
        for (const std::uint32_t number : order_) {
            const std::optional<std::uint32_t> parent = place_of(outline_->records[number]);
            if (!parent) {
                return false;
            }
            append(item_of_record_[number], *parent);
        }
        listed_.reserve(items_.size());
        for (std::uint32_t item = top_.first_child; item != no_item;) {
            items_[item].index = static_cast<std::uint32_t>(listed_.size());
            listed_.push_back(item);
            std::uint32_t next = items_[item].first_child;
            for (; next == no_item && item != no_item; item = items_[item].parent) {
                next = items_[item].next_sibling;
            }
            item = next;
        }
        return true;
    }

    bool gather_ids()
    {
        if (std::ranges::none_of(outline_->records.begin() + 1, outline_->records.end(),
                                 &Outline::Record::is_instance)) {
            scopes_ = 1;
            return true;
        }
        for (std::uint32_t item = 0; !old_->is_linked() && item < old_->entities.size(); ++item) {
            read_ids_.push_back({0, entity(item).id, item});
        }
        std::vector<ScopedId> inner;
        for (const std::vector<ScopedId>* list : {&old_->ids, &read_ids_}) {
            for (ScopedId id : *list) {
                const bool is_removed = id.entity == ScopedId::removed;
                if (is_removed && id.scope == 0 && id.is_own) {
                    // Nothing tells which record gave it.
                    return false;
                }
                id.entity = is_removed ? id.entity : items_[id.entity].index;
                if ((is_removed || id.entity != no_item) && (id.scope != 0 || (id.is_own && id.id != 0))) {
                    (id.scope == 0 ? ids_ : inner).push_back(id);
                }
            }
        }
        for (const std::uint32_t number : order_) {
            if (outline_->records[number].is_instance) {
                inherit_ids(item_of_record_[number]);
            }
        }
        sort_scoped_ids(ids_);
        const auto are_twins = [](const ScopedId& a, const ScopedId& b) { return a.id == b.id && b.is_own; };
        if (std::ranges::adjacent_find(ids_, are_twins) != ids_.end()) {
            return false;
        }
        // New scopes come after the old ones, and the entities of an instance keep their order.
        ids_.insert(ids_.end(), inner.begin(), inner.end());
        return true;
    }

    SceneRevision take()
    {
        const auto prefab = std::make_shared<Prefab>(Prefab{
            .name = old_->name, .file = old_->file, .data = old_->data, .scopes = scopes_, .ids = std::move(ids_)});
        const DataNode& root = *outline_->root;
        const std::array<const DataNode*, 2> lists{root.find(outline_->list_key), root.find(persistent_list_key)};
        SceneRevision revision{prefab};
        prefab->entities.reserve(listed_.size());
        revision.nodes.reserve(listed_.size());
        revision.earlier.reserve(listed_.size());
        for (const std::uint32_t item : listed_) {
            const Item& own = items_[item];
            const bool is_kept = item < old_->entities.size();
            revision.earlier.push_back({is_kept ? item : own.earlier, !is_kept});
            EntityTemplate& taken = prefab->entities.emplace_back(std::move(entity(item)));
            EntityNodes& places = revision.nodes.emplace_back(std::move(nodes(item)));
            const Item& holder = places.source ? items_[places.instance] : own;
            const Outline::Record& record = outline_->records[holder.record];
            const DataNode& list = *lists.at(record.persistent ? 1 : 0);
            const auto move_path = [&](DataPath& path) {
                if (!path.empty()) {
                    path[0] = position_in(root, list);
                    path[1] = position_in(list, *record.node);
                }
            };
            taken.parent = own.parent == no_item ? -1 : static_cast<std::int32_t>(items_[own.parent].index);
            taken.persistent = record.persistent;
            places.instance = places.source ? holder.index : 0;
            move_path(places.entity);
            std::ranges::for_each(places.components, move_path);
        }
        return revision;
    }

private:
    struct Item {
        /// The number of its record now, or 0.
        std::uint32_t record = 0;
        /// For one that is read again: the old entity that it stands for.
        std::optional<std::uint32_t> earlier;
        /// Its place in the result.
        std::uint32_t index = no_item;
        std::uint32_t parent = no_item;
        std::uint32_t first_child = no_item;
        std::uint32_t last_child = no_item;
        std::uint32_t next_sibling = no_item;
    };

    EntityTemplate& entity(std::uint32_t item)
    {
        return item < old_->entities.size() ? old_->entities[item] : read_[item - old_->entities.size()];
    }
    EntityNodes& nodes(std::uint32_t item)
    {
        return item < old_nodes_->size() ? (*old_nodes_)[item] : read_nodes_[item - old_nodes_->size()];
    }
    bool is_inherited(std::uint32_t item) { return nodes(item).entity.empty(); }
    [[nodiscard]] bool is_used(std::uint32_t item) const { return item_of_record_[items_[item].record] == item; }

    /// The old entity whose record was the parent of this one's, or -1.
    std::int64_t old_holder_of(std::uint32_t item)
    {
        const std::int32_t parent = entity(item).parent;
        return parent >= 0 && nodes(parent).source ? std::int64_t{nodes(parent).instance} : parent;
    }

    /// Whether each old record and its ancestors were enabled, by index plus 1. Nothing where that cannot be told:
    /// an instance's flag may have come from its source.
    std::vector<std::optional<bool>> old_activity()
    {
        std::vector<std::optional<bool>> active(old_->entities.size() + 1);
        active[0] = true;
        for (std::uint32_t item = 0; item < old_->entities.size(); ++item) {
            const std::optional<bool> above = is_inherited(item) ? std::nullopt : active[old_holder_of(item) + 1];
            const std::uint32_t record = items_[item].record;
            if (above != true) {
                active[item + 1] = above;
            } else if (!nodes(item).source) {
                active[item + 1] = entity(item).enabled;
            } else if (record != 0 && !earlier_[record].has_changed) {
                active[item + 1] = own_flag_of(*outline_->records[record].node, true);
            }
        }
        return active;
    }

    /// The items of an instance, by their index in its source. `no_item` for those that it removes.
    const std::vector<std::uint32_t>& members_of(std::uint32_t root)
    {
        members_.assign(nodes(root).source->entities.size(), no_item);
        members_[0] = root;
        for (std::uint32_t item = root + 1; item < items_.size() && entity(item).parent >= std::int64_t{root}; ++item) {
            if (nodes(item).source && nodes(item).instance == root) {
                members_[nodes(item).source_entity] = item;
            }
        }
        return members_;
    }

    /// Reads a record as the only child of a parent that stands in for its own.
    bool read_alone(std::uint32_t number, bool parent_is_active)
    {
        Document scene{.file = old_->file};
        DataNode& list = scene.root.entry(later_scene_list_key);
        list.append(DataNode::map());
        list.append(DataNode::map()).entry("m_isEnabled").set(parent_is_active);
        DataNode& copy = list.append(*outline_->records[number].node);
        copy.entry("m_index").set(2);
        copy.entry("m_parentIndex").set(1);
        copy.entry("m_childrenIndices").set(DataNode());
        copy.entry(below_key).set(DataNode());
        Diagnostics diagnostics;
        std::optional<OwnRecords> own = read_own_records(scene, true, diagnostics);
        if (own && *sources_ && !own->instances.empty()) {
            own->prefab.scopes = scopes_;
            link_instances(scene, *own, *sources_, diagnostics);
            scopes_ = own->prefab.scopes;
            has_read_instance_ = true;
        }
        if (!own || !diagnostics.empty()) {
            return false;
        }
        add_items(*own, number);
        return true;
    }

    void add_items(OwnRecords& own, std::uint32_t number)
    {
        const auto root = static_cast<std::uint32_t>(items_.size());
        const std::optional<std::uint32_t> earlier = earlier_[number].index;
        const std::vector<std::uint32_t> old_members =
            earlier && nodes(*earlier).source ? members_of(*earlier) : std::vector<std::uint32_t>();
        if (!own.prefab.is_linked()) {
            read_ids_.push_back({0, own.prefab.entities[1].id, root});
        }
        for (ScopedId id : own.prefab.ids) {
            id.entity += id.entity == ScopedId::removed ? 0 : root - 1;
            read_ids_.push_back(id);
        }
        for (std::size_t i = 1; i < own.nodes.size(); ++i) {
            EntityTemplate& added = read_.emplace_back(std::move(own.prefab.entities[i]));
            added.parent = i == 1 ? -1 : added.parent + static_cast<std::int32_t>(root) - 1;
            EntityNodes& places = read_nodes_.emplace_back(std::move(own.nodes[i]));
            places.instance = root;
            Item& item = items_.emplace_back();
            if (places.source_entity < old_members.size() && old_members[places.source_entity] != no_item) {
                item.earlier = old_members[places.source_entity];
            }
        }
        items_[root].record = number;
        items_[root].earlier = earlier;
        item_of_record_[number] = root;
    }

    /// Only a read of the whole counts values exactly, so this leaves it a wide margin.
    bool is_far_from_limits()
    {
        constexpr std::uint64_t values_of_entity = 32;
        std::unordered_map<const Prefab*, std::uint64_t> values_of_source;
        std::uint64_t values = values_of_entity * items_.size();
        for (const std::uint32_t number : order_) {
            if (const Prefab* source = nodes(item_of_record_[number]).source.get()) {
                const auto [entry, is_new] = values_of_source.try_emplace(source);
                for (std::size_t i = 0; is_new && i < source->entities.size(); ++i) {
                    for (const ComponentTemplate& component : source->entities[i].components) {
                        entry->second += count_values(component.data);
                    }
                }
                values += entry->second;
            }
        }
        return values < limits::values / 2;
    }

    /// The item that a record lies below. Nothing if its `m_below` deserves a diagnostic.
    std::optional<std::uint32_t> place_of(const Outline::Record& record)
    {
        const std::uint32_t holder = item_of_record_[record.parent];
        if (record.below == nullptr || record.below->kind == DataNode::Kind::Null) {
            return holder;
        }
        const Prefab* source = holder != no_item ? nodes(holder).source.get() : nullptr;
        if (source == nullptr) {
            return std::nullopt;
        }
        Diagnostics diagnostics;
        const DataReader reader({}, diagnostics);
        const SourceIndex& index = source_indices_.try_emplace(source, *source).first->second;
        const std::optional<Target> target = index.find(read_target(*record.below, reader), {}, reader);
        const std::uint32_t member = target && diagnostics.empty() ? members_of(holder)[target->entity] : no_item;
        return member != no_item ? std::optional(member) : std::nullopt;
    }

    void append(std::uint32_t item, std::uint32_t parent)
    {
        Item& above = parent == no_item ? top_ : items_[parent];
        (above.last_child == no_item ? above.first_child : items_[above.last_child].next_sibling) = item;
        above.last_child = item;
        items_[item].parent = parent;
    }

    /// The scene's own fields may name what an instance inherits by the source's ids.
    void inherit_ids(std::uint32_t root)
    {
        const Prefab& source = *nodes(root).source;
        const std::vector<std::uint32_t>& members = members_of(root);
        const auto inherit = [&](std::uint64_t id, std::uint32_t index) {
            const std::uint32_t item = index == ScopedId::removed ? no_item : members[index];
            ids_.push_back({0, id, item == no_item ? ScopedId::removed : items_[item].index, false});
        };
        for (auto id = source.ids.begin(); id != source.ids.end() && id->scope == 0; ++id) {
            inherit(id->id, id->entity);
        }
        for (std::uint32_t i = 0; !source.is_linked() && i < members.size(); ++i) {
            if (source.entities[i].id != 0) {
                inherit(source.entities[i].id, i);
            }
        }
    }

    const Outline* outline_;
    const FindSource* sources_;
    Prefab* old_;
    std::vector<EntityNodes>* old_nodes_;
    /// The records' numbers, each before its children's. The next two are by number.
    std::vector<std::uint32_t> order_;
    std::vector<EarlierEntity> earlier_;
    std::vector<std::uint32_t> item_of_record_;
    std::vector<Item> items_;
    Item top_;
    /// What is read again. Its indices are items.
    std::vector<EntityTemplate> read_;
    std::vector<EntityNodes> read_nodes_;
    std::vector<ScopedId> read_ids_;
    bool has_read_instance_ = false;
    std::vector<std::uint32_t> members_;
    std::unordered_map<const Prefab*, SourceIndex> source_indices_;
    /// Of the result. An instance that is read again takes new scopes, and leaves its old ones unused.
    std::vector<std::uint32_t> listed_;
    std::vector<ScopedId> ids_;
    std::uint32_t scopes_;
};

} // namespace
} // namespace assets

std::optional<SceneRevision> reread_scene(const Document& document, KeptOutline& kept, const FindSource& sources,
                                          Prefab& old, std::vector<EntityNodes>& old_nodes,
                                          const std::function<EarlierEntity(const DataNode&)>& earlier_of,
                                          Diagnostics& diagnostics)
{
    const std::shared_ptr<const assets::Outline> outline = kept.state().outline_of(document, diagnostics);
    if (!outline || !outline->is_scene()) {
        return std::nullopt;
    }
    assets::Rereading rereading(*outline, sources, old, old_nodes);
    const bool is_sure = rereading.match_records(earlier_of) && rereading.read_changed_records() &&
                         rereading.arrange() && rereading.gather_ids();
    return is_sure ? std::optional(rereading.take()) : std::nullopt;
}

} // namespace creator
