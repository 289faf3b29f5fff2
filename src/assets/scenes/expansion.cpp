#include "assets/scenes/expansion.hpp"

#include "assets/scenes/field_path.hpp"
#include "assets/scenes/outline.hpp"
#include "core/data_trivia.hpp"

#include <creator/name.hpp>
#include <creator/spelling.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <unordered_set>
#include <utility>

namespace creator::assets {
namespace {

using Stamp = std::shared_ptr<const DataTrivia>;

Stamp stamp_of(DataOrigin origin)
{
    auto trivia = std::make_shared<DataTrivia>();
    trivia->origin = std::move(origin);
    return trivia;
}

/// Tells the values of one instance where they come from. Those of one origin share a stamp.
class Stamper {
public:
    /// `own` is for the values that the file itself holds. Its scope is added to those of the others.
    explicit Stamper(DataOrigin own) : own_(std::move(own)) {}

    void apply(DataNode& node)
    {
        const DataOrigin* old = origin_of(node);
        Stamp& stamp = stamps_[old];
        if (!stamp) {
            const auto shifted = [&](std::uint32_t scope) { return scope != 0 ? scope + own_.scope : 0; };
            stamp =
                stamp_of(old == nullptr ? own_
                                        : DataOrigin{old->file, old->scope + own_.scope, shifted(old->instance_scope),
                                                     old->wants_field, old->removals});
        }
        node.trivia = stamp;
        for (DataNode& child : node.children) {
            apply(child);
        }
    }

private:
    DataOrigin own_;
    std::unordered_map<const DataOrigin*, Stamp> stamps_;
};

/// Files keep it as `entityId`, so it never changes. It stays clear of the 32-bit ids that editors hand out.
std::uint64_t derived_id(std::uint64_t instance, std::uint64_t entity)
{
    return hash_name(fmt::format("{}/{}", instance, entity)) >> 4 | std::uint64_t{1} << 60;
}

class Expansion {
public:
    Expansion(OwnRecords& own, Diagnostics& diagnostics) : own_(&own), reader_(own.prefab.file, diagnostics)
    {
        items_.resize(own.prefab.entities.size());
        for (std::uint32_t i = 0; i < items_.size(); ++i) {
            items_[i].entity = std::move(own.prefab.entities[i]);
            items_[i].nodes = own.nodes.empty() ? EntityNodes() : std::move(own.nodes[i]);
            const std::int32_t parent = items_[i].entity.parent;
            (parent < 0 ? top_ : items_[parent].children).push_back(i);
            give_id(i, items_[i].entity.id);
        }
    }

    void add(OwnRecords::Instance& instance, const FlatSource& source)
    {
        root_ = instance.entity;
        first_ = static_cast<std::uint32_t>(items_.size());
        scope_ = own_->prefab.scopes;
        own_->prefab.scopes += source.prefab->scopes;
        Stamper added({own_->prefab.file, 0, scope_});
        Stamper fields({own_->prefab.file, 0, scope_, true});

        Item record = std::move(items_[root_]);
        copy_source(source, record.entity);
        take_own_keys(instance, record, added);
        std::map<std::uint32_t, DataNode> transforms;
        for (WrittenOverride& change : instance.overrides) {
            if (const std::optional<Target> target =
                    source.index.find(change.target, "the override does nothing", reader_)) {
                Item& item = items_[item_of(target->entity)];
                for (std::size_t i = 0; i < change.added.size(); ++i) {
                    DataPath path = record.nodes.entity;
                    path.insert(path.end(), change.added_paths[i].begin(), change.added_paths[i].end());
                    add_component(item, std::move(change.added[i]), std::move(path), added);
                }
                if (change.removes) {
                    remove(*target, change);
                } else if (change.value != nullptr && target->component) {
                    set_field(item.entity.components[*target->component], change, added, fields);
                } else if (change.value != nullptr && lies_in_field(change.field, "m_transform")) {
                    store_transform(transforms[item_of(target->entity)], change, added);
                } else if (change.value != nullptr) {
                    set_entity_key(item_of(target->entity), change, added);
                }
            }
        }
        for (const auto& [item, parts] : transforms) {
            items_[item].entity.transform = read_transform(parts, reader_, items_[item].entity.transform);
        }
        for (const std::uint32_t child : record.children) {
            items_[place_of_child(child, source)].children.push_back(child);
        }
    }

    /// Lists the entities in creation order.
    void finish()
    {
        std::vector<EntityTemplate>& entities = own_->prefab.entities;
        const bool with_nodes = !own_->nodes.empty();
        entities.clear();
        entities.reserve(items_.size());
        own_->nodes.clear();
        std::vector<std::uint32_t> indices(items_.size(), ScopedId::removed);
        std::vector<std::pair<std::uint32_t, std::int32_t>> waiting;
        const auto queue = [&](const std::vector<std::uint32_t>& children, std::int32_t parent) {
            std::for_each(children.rbegin(), children.rend(), [&](auto child) { waiting.emplace_back(child, parent); });
        };
        for (queue(top_, -1); !waiting.empty();) {
            const auto [number, parent] = waiting.back();
            waiting.pop_back();
            Item& item = items_[number];
            if (item.is_removed) {
                continue;
            }
            indices[number] = static_cast<std::uint32_t>(entities.size());
            queue(item.children, static_cast<std::int32_t>(entities.size()));
            drop_removed_components(item);
            // Two persistent entities with one id would be built as one.
            if (item.has_derived_id && !taken_ids_.insert(item.entity.id).second) {
                item.entity.id = 0;
            }
            item.entity.parent = parent;
            entities.push_back(std::move(item.entity));
            if (with_nodes) {
                item.nodes.instance = indices[item.nodes.instance];
                own_->nodes.push_back(std::move(item.nodes));
            }
        }
        sort_ids(indices);
    }

private:
    struct Item {
        EntityTemplate entity;
        EntityNodes nodes;
        std::vector<std::uint32_t> children;
        std::vector<std::uint32_t> removed_components;
        bool is_removed = false;
        bool has_derived_id = false;
    };

    /// For an entity of the source that is being added.
    [[nodiscard]] std::uint32_t item_of(std::uint32_t entity) const
    {
        return entity == ScopedId::removed ? entity : entity == 0 ? root_ : first_ + entity - 1;
    }

    void warn(const DataNode& node, std::string cause, std::string remedy) const
    {
        reader_.diagnostics().warning(reader_.locate(node), std::move(cause), std::move(remedy));
    }

    bool give_id(std::uint32_t item, std::uint64_t id)
    {
        if (id != 0) {
            ids_.push_back({0, id, item});
        }
        return id == 0 || taken_ids_.insert(id).second;
    }

    void copy_source(const FlatSource& source, const EntityTemplate& record)
    {
        const Prefab& prefab = *source.prefab;
        const bool is_variant = root_ == 0 && !own_->is_scene;
        const auto inherit_id = [&](ScopedId id) {
            ids_.push_back({id.scope + scope_, id.id, item_of(id.entity), id.is_own});
            if (id.scope == 0) {
                ids_.push_back({0, id.id, item_of(id.entity), false});
            }
        };
        std::ranges::for_each(prefab.ids, inherit_id);
        Stamper stamper({prefab.file, scope_});
        items_.resize(items_.size() + prefab.entities.size() - 1);
        for (std::uint32_t i = 0; i < prefab.entities.size(); ++i) {
            Item& item = items_[item_of(i)] = Item{prefab.entities[i], {}, source.index.children(i)};
            std::ranges::transform(item.children, item.children.begin(), [&](auto child) { return item_of(child); });
            EntityTemplate& entity = item.entity;
            stamper.apply(entity.data);
            for (ComponentTemplate& component : entity.components) {
                stamper.apply(component.data);
            }
            if (!prefab.is_linked() && entity.id != 0) {
                inherit_id({0, entity.id, i});
            }
            // A variant keeps its source's ids, so an instance can change from one to the other.
            if (!is_variant && entity.id != 0) {
                entity.id = record.id != 0 ? derived_id(record.id, entity.id) : 0;
            }
            item.has_derived_id = i != 0 && entity.id != 0;
            entity.persistent = record.persistent;
            if (!own_->nodes.empty()) {
                item.nodes = {{}, std::vector<DataPath>(entity.components.size()),     source.prefab, root_,
                              i,  std::vector<std::uint32_t>(entity.components.size())};
                std::iota(item.nodes.source_components.begin(), item.nodes.source_components.end(), 0);
            }
        }
    }

    /// CreatorEngine's index of the old layer would count before the new name, so it goes. The name's node is kept for
    /// its place, as the entity's components lie in another file.
    static void replace_layer(EntityTemplate& entity, DataNode name, const DataReader& reader, Stamper& stamper)
    {
        const std::string old = entity.layer;
        if (reader.read(name, entity.layer) && entity.layer != old) {
            stamper.apply(name);
            name.key = "m_layer";
            entity.data.erase("m_collisionType");
            entity.data.entry("m_layer") = std::move(name);
        }
    }

    void take_own_keys(const OwnRecords::Instance& instance, Item& record, Stamper& stamper)
    {
        Item& root = items_[root_];
        EntityTemplate& entity = root.entity;
        const DataNode& node = *instance.record;
        // The record has been read, and its mistakes reported.
        Diagnostics repeated;
        const DataReader reader({}, repeated);
        entity.name = reader.get(node, "m_name", entity.name);
        entity.tag = reader.get(node, "m_tag", entity.tag);
        if (const DataNode* layer = node.find("m_layer")) {
            replace_layer(entity, *layer, reader, stamper);
        }
        entity.transform = read_transform(node, reader, entity.transform);
        entity.enabled = instance.has_own_flag ? record.entity.enabled : entity.enabled;
        entity.id = record.entity.id;
        DataNode inherited = std::exchange(entity.data, std::move(record.entity.data));
        for (DataNode& key : inherited.children) {
            if (entity.data.find(key.key) == nullptr) {
                entity.data.kind = DataNode::Kind::Map;
                entity.data.children.push_back(std::move(key));
            }
        }
        root.nodes.entity = record.nodes.entity;
        record.nodes.components.resize(record.entity.components.size());
        for (std::size_t i = 0; i < record.entity.components.size(); ++i) {
            add_component(root, std::move(record.entity.components[i]), record.nodes.components[i], stamper);
        }
    }

    void add_component(Item& item, ComponentTemplate component, DataPath path, Stamper& stamper) const
    {
        stamper.apply(component.data);
        item.entity.components.push_back(std::move(component));
        if (!own_->nodes.empty()) {
            item.nodes.components.push_back(std::move(path));
        }
    }

    void remove(const Target& target, const WrittenOverride& change)
    {
        if (target.component) {
            Item& item = items_[item_of(target.entity)];
            item.removed_components.push_back(*target.component);
            for (ComponentTemplate& other : item.entity.components) {
                DataOrigin origin = *origin_of(other.data);
                origin.removals.emplace_back(item.entity.components[*target.component].type,
                                             reader_.locate(*change.target.node));
                other.data.trivia = stamp_of(std::move(origin));
            }
        } else if (target.entity != 0) {
            mark_removed(item_of(target.entity));
        } else {
            warn(*change.target.node, "the override does nothing: an instance cannot remove its root",
                 "name an entity or a component, or delete the instance");
        }
    }

    void mark_removed(std::uint32_t top)
    {
        for (std::vector<std::uint32_t> waiting{top}; !waiting.empty();) {
            Item& item = items_[waiting.back()];
            waiting.pop_back();
            item.is_removed = true;
            waiting.insert(waiting.end(), item.children.begin(), item.children.end());
        }
    }

    static void drop_removed_components(Item& item)
    {
        for (std::size_t i = item.entity.components.size(); !item.removed_components.empty() && i-- > 0;) {
            if (std::ranges::count(item.removed_components, i) != 0) {
                const auto drop = [i](auto& list) {
                    if (i < list.size()) {
                        list.erase(list.begin() + static_cast<std::ptrdiff_t>(i));
                    }
                };
                drop(item.entity.components);
                drop(item.nodes.components);
                drop(item.nodes.source_components);
            }
        }
    }

    void store(DataNode& data, const WrittenOverride& change, Stamper& stamper) const
    {
        DataNode value = *change.value;
        stamper.apply(value);
        if (!store_at_field(data, change.field, value)) {
            warn(*change.target.node, fmt::format("the override does nothing: its source has no '{}'", change.field),
                 "correct its field, or override the whole list");
        }
    }

    /// Of the two ways to give a rotation, the later counts.
    void store_transform(DataNode& entity, const WrittenOverride& change, Stamper& stamper) const
    {
        if (lies_in_field(change.field, "m_transform.rotation")) {
            entity.entry("m_transform").erase("eulerAngles");
        } else if (lies_in_field(change.field, "m_transform.eulerAngles")) {
            entity.entry("m_transform").erase("rotation");
        }
        store(entity, change, stamper);
    }

    void set_field(ComponentTemplate& component, const WrittenOverride& change, Stamper& kept, Stamper& fields) const
    {
        if (change.field == "m_isEnabled" || change.field == "m_selfEnabled") {
            reader_.read(*change.value, component.enabled);
        } else {
            // Components keep keys for a host, which an instance may override as well.
            const bool may_be_kept = component.kind != TypeKind::Script && component.data.find(change.field) != nullptr;
            store(component.data, change, may_be_kept ? kept : fields);
        }
    }

    void set_entity_key(std::uint32_t item, const WrittenOverride& change, Stamper& stamper)
    {
        EntityTemplate& entity = items_[item].entity;
        const std::string& key = change.field;
        if (key == "m_name" || key == "m_tag") {
            reader_.read(*change.value, key == "m_name" ? entity.name : entity.tag);
        } else if (key == "m_layer") {
            replace_layer(entity, *change.value, reader_, stamper);
        } else if (key == "m_isEnabled" || key == "m_selfEnabled") {
            reader_.read(*change.value, entity.enabled);
        } else if (key == "m_instanceID") {
            reader_.read(*change.value, entity.id);
            items_[item].has_derived_id = false;
            if (!give_id(item, entity.id)) {
                warn(*change.value, fmt::format("another entity of this file has the id {}", entity.id),
                     "give each entity its own id");
            }
        } else if (key == "m_collisionType" || entity.data.find(key.substr(0, key.find_first_of(".["))) != nullptr) {
            store(entity.data, change, stamper);
        } else {
            const std::array<std::string, 4> keys{"m_name", "m_tag", "m_layer", "m_isEnabled"};
            const std::optional<std::string> meant = nearest_name(key.starts_with("m_") ? key : "m_" + key, keys, 2);
            warn(*change.target.node,
                 fmt::format("the override does nothing: '{}' itself has no '{}'", entity.name, key),
                 meant ? fmt::format("did you mean '{}'?", *meant) : "name the component whose field it is");
        }
    }

    [[nodiscard]] std::uint32_t place_of_child(std::uint32_t child, const FlatSource& source) const
    {
        constexpr std::string_view effect = "the entity goes below the instance's root";
        const auto below = own_->below.find(child);
        const auto target =
            below != own_->below.end() ? source.index.find(below->second, effect, reader_) : std::nullopt;
        if (target && items_[item_of(target->entity)].is_removed) {
            warn(*below->second.node, fmt::format("{}: '{}' is removed", effect, below->second.entity),
                 "correct m_below, or remove it");
            return root_;
        }
        return target ? item_of(target->entity) : root_;
    }

    void sort_ids(const std::vector<std::uint32_t>& indices)
    {
        for (ScopedId& id : ids_) {
            id.entity = id.entity == ScopedId::removed ? id.entity : indices[id.entity];
        }
        sort_scoped_ids(ids_);
        own_->prefab.ids = std::move(ids_);
    }

    OwnRecords* own_;
    DataReader reader_;
    /// The file's own entities, then those of each instance.
    std::vector<Item> items_;
    std::vector<std::uint32_t> top_;
    /// Their entities are items until the end.
    std::vector<ScopedId> ids_;
    std::unordered_set<std::uint64_t> taken_ids_;
    /// Of the instance that is being added: its root, its first other item, and its first scope.
    std::uint32_t root_ = 0;
    std::uint32_t first_ = 0;
    std::uint32_t scope_ = 0;
};

} // namespace

void sort_scoped_ids(std::vector<ScopedId>& ids)
{
    std::ranges::sort(ids, {}, [](const ScopedId& id) { return std::tuple(id.scope, id.id, !id.is_own, id.entity); });
    const auto hides = [](const ScopedId& kept, const ScopedId& id) {
        return kept.scope == id.scope && kept.id == id.id && (kept.is_own != id.is_own || kept.entity == id.entity);
    };
    std::size_t count = 0;
    for (const ScopedId& id : ids) {
        if (count == 0 || !hides(ids[count - 1], id)) {
            ids[count++] = id;
        }
    }
    ids.resize(count);
}

void expand_instances(OwnRecords& own, std::span<const FlatSource* const> sources, Diagnostics& diagnostics)
{
    if (std::ranges::count(sources, nullptr) == std::ssize(sources)) {
        return;
    }
    Expansion expansion(own, diagnostics);
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (sources[i] != nullptr) {
            expansion.add(own.instances[i], *sources[i]);
        }
    }
    expansion.finish();
}

} // namespace creator::assets
