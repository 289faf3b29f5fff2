// The half of `BuiltScene` that follows an edit in place.

#include "editing/built_scene.hpp"

#include <algorithm>
#include <cstdlib>
#include <unordered_set>

namespace creator::studio {
namespace {

using IdSet = std::unordered_set<std::uint64_t>;

bool mentions_any(const DataNode& node, const IdSet& ids)
{
    return (!node.text.empty() &&
            ids.contains(std::strtoull(node.text.c_str(), nullptr, node.text.starts_with("0x") ? 16 : 10))) ||
           std::ranges::any_of(node.children, [&](const DataNode& child) { return mentions_any(child, ids); });
}

bool may_refer(const ComponentType* type)
{
    return type != nullptr && std::ranges::any_of(type->info().fields, [](const FieldInfo& field) {
               return field.type.has_parts() || field.type.kind == FieldType::Entity ||
                      field.type.kind == FieldType::Component;
           });
}

/// A component that refers to an entity or a component that comes or goes must be made anew too, and so on.
void mark_referrers(const World& world, SceneRevision& revision, IdSet ids)
{
    constexpr int most_rounds = 4;
    const std::vector<EntityTemplate>& entities = revision.prefab->entities;
    ids.erase(0);
    for (int round = 0; !ids.empty(); ++round) {
        IdSet next;
        const auto refers = [&](const ComponentTemplate& record) {
            return may_refer(world.find_type(record.type, record.kind)) &&
                   (round == most_rounds || mentions_any(record.data, ids));
        };
        for (std::size_t i = 0; i < entities.size(); ++i) {
            if (!revision.earlier[i].has_changed && std::ranges::any_of(entities[i].components, refers)) {
                revision.earlier[i].has_changed = true;
                next.insert(entities[i].id);
            }
        }
        next.erase(0);
        ids = std::move(next);
    }
}

} // namespace

bool BuiltScene::revise(const Document& document, const TouchedRecords& touched, Diagnostics& diagnostics)
{
    // A playing world shares the content, and must keep it whole.
    if (touched.is_all() || content_.use_count() != 1 ||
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
        reread_scene(document, const_cast<Prefab&>(*old), content.nodes, earlier_of, diagnostics);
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
        } else {
            renewed.insert(revision->prefab->entities[i].id);
        }
    }
    for (std::size_t i = 0; i < kept_at.size(); ++i) {
        if (kept_at[i] == gone) {
            renewed.insert(old->entities[i].id);
        }
    }
    for (auto entry = content.index_of_key.begin(); entry != content.index_of_key.end();) {
        entry->second = kept_at[entry->second];
        entry = entry->second == gone ? content.index_of_key.erase(entry) : std::next(entry);
    }
    mark_referrers(*world_, *revision, std::move(renewed));
    entities_ = revise_scene(*world_, entities_, *revision);
    content.prefab = revision->prefab;
    content.nodes = std::move(revision->nodes);
    content.keys = std::move(keys);
    content.assign_keys(document);
    return true;
}

} // namespace creator::studio
