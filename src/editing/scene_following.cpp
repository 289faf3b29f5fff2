// The half of `BuiltScene` that follows an edit in place.

#include "editing/built_scene.hpp"

#include <algorithm>
#include <cstdlib>
#include <unordered_set>

namespace creator::studio {
namespace {

using IdSet = std::unordered_set<std::uint64_t>;

/// The ids by which the scene's own values may name some entities.
template <class Predicate>
void add_ids_of(const Prefab& prefab, const Predicate& is_chosen, IdSet& ids)
{
    for (std::size_t i = 0; i < prefab.entities.size(); ++i) {
        if (is_chosen(i)) {
            ids.insert(prefab.entities[i].id);
        }
    }
    for (auto id = prefab.ids.begin(); id != prefab.ids.end() && id->scope == 0; ++id) {
        if (id->entity != ScopedId::removed && is_chosen(id->entity)) {
            ids.insert(id->id);
        }
    }
    ids.erase(0);
}

/// An id that several instances inherit means the first of them, which any move may change.
void add_shared_ids(const Prefab& prefab, IdSet& ids)
{
    for (std::size_t i = 1; i < prefab.ids.size() && prefab.ids[i].scope == 0; ++i) {
        if (prefab.ids[i].id == prefab.ids[i - 1].id) {
            ids.insert(prefab.ids[i].id);
        }
    }
}

bool stays_in_instance(const Prefab& prefab, const DataNode& node, std::uint64_t id)
{
    const std::span<const ScopedId> found = prefab.find_id(node, id);
    return !found.empty() && found[0].scope != 0;
}

bool mentions_any(const DataNode& node, const IdSet& ids, const Prefab& old, const Prefab& now)
{
    const std::uint64_t id =
        node.text.empty() ? 0 : std::strtoull(node.text.c_str(), nullptr, node.text.starts_with("0x") ? 16 : 10);
    return (id != 0 && ids.contains(id) && !(stays_in_instance(old, node, id) && stays_in_instance(now, node, id))) ||
           std::ranges::any_of(node.children,
                               [&](const DataNode& child) { return mentions_any(child, ids, old, now); });
}

bool may_refer(const ComponentType* type)
{
    return type != nullptr && std::ranges::any_of(type->info().fields, [](const FieldInfo& field) {
               return field.type.has_parts() || field.type.kind == FieldType::Entity ||
                      field.type.kind == FieldType::Component;
           });
}

/// A component that refers to an entity or a component that comes or goes must be made anew too, and so on.
/// An instance is made anew as a whole, so the references inside it need no search.
void mark_referrers(const World& world, const Prefab& old, SceneRevision& revision, IdSet ids)
{
    constexpr int most_rounds = 4;
    const Prefab& now = *revision.prefab;
    const auto record_of = [&](std::size_t i) { return revision.nodes[i].source ? revision.nodes[i].instance : i; };
    for (int round = 0; !ids.empty(); ++round) {
        const auto refers = [&](const ComponentTemplate& record) {
            return may_refer(world.find_type(record.type, record.kind)) &&
                   (round == most_rounds || mentions_any(record.data, ids, old, now));
        };
        std::vector<bool> is_marked;
        for (std::size_t i = 0; i < now.entities.size(); ++i) {
            if (!revision.earlier[i].has_changed && std::ranges::any_of(now.entities[i].components, refers)) {
                is_marked.resize(now.entities.size());
                is_marked[record_of(i)] = true;
            }
        }
        if (is_marked.empty()) {
            return;
        }
        for (std::size_t i = 0; i < now.entities.size(); ++i) {
            revision.earlier[i].has_changed = revision.earlier[i].has_changed || is_marked[record_of(i)];
        }
        ids.clear();
        add_ids_of(now, [&](std::size_t i) -> bool { return is_marked[record_of(i)]; }, ids);
    }
}

} // namespace

bool BuiltScene::revise(OpenAsset& asset, Documents& documents, Diagnostics& diagnostics)
{
    const Document& document = asset.document();
    const TouchedRecords touched = asset.take_touched();
    // A playing world shares the content, and must keep it whole.
    if (touched.is_all() || content_.use_count() != 1 || content_->sources.have_changed() ||
        !std::ranges::all_of(entities_, [&](EntityRef entity) { return world_->is_alive(entity); })) {
        return false;
    }
    auto& content = const_cast<SceneContent&>(*content_);
    const std::shared_ptr<const Prefab> old = content.prefab;
    const auto earlier_of = [&](const DataNode& record) {
        const std::uint64_t key = record_key(record);
        const auto found = content.index_of_key.find(key);
        const bool is_known = found != content.index_of_key.end() && content.keys[found->second] == key;
        return is_known ? EarlierEntity{found->second, touched.contains(key)} : EarlierEntity();
    };
    std::optional<SceneRevision> revision =
        reread_scene(document, asset.outline(), content.sources.finder(&documents), const_cast<Prefab&>(*old),
                     content.nodes, earlier_of, diagnostics);
    if (!revision) {
        return false;
    }

    constexpr std::uint32_t gone = 0xFFFFFFFF;
    std::vector<std::uint32_t> kept_at(entities_.size(), gone);
    std::vector<std::uint64_t> keys(revision->earlier.size());
    IdSet renewed;
    for (std::uint32_t i = 0; i < keys.size(); ++i) {
        if (const auto [index, has_changed] = revision->earlier[i]; index && !has_changed) {
            kept_at[*index] = i;
            keys[i] = content.keys[*index];
        }
    }
    add_ids_of(*old, [&](std::size_t i) { return kept_at[i] == gone; }, renewed);
    add_ids_of(*revision->prefab, [&](std::size_t i) { return revision->earlier[i].has_changed; }, renewed);
    add_shared_ids(*revision->prefab, renewed);
    for (auto entry = content.index_of_key.begin(); entry != content.index_of_key.end();) {
        entry->second = kept_at[entry->second];
        entry = entry->second == gone ? content.index_of_key.erase(entry) : std::next(entry);
    }
    mark_referrers(*world_, *old, *revision, std::move(renewed));
    entities_ = revise_scene(*world_, entities_, *revision);
    content.prefab = revision->prefab;
    content.nodes = std::move(revision->nodes);
    content.keys = std::move(keys);
    content.assign_keys(document);
    return true;
}

} // namespace creator::studio
