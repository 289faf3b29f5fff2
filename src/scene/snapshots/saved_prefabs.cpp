#include "scene/snapshots/saved_prefabs.hpp"

#include <creator/hasher.hpp>
#include <creator/name.hpp>

#include <algorithm>
#include <map>
#include <numeric>

namespace creator::detail {
namespace {

constexpr std::uint32_t unmatched = PrefabMatch::gone;

/// The hash of each entity's path, in which siblings of one name are counted.
std::vector<std::uint64_t> paths_of(const SavedPrefab& prefab)
{
    std::vector<std::uint64_t> paths;
    paths.reserve(prefab.entities.size());
    std::map<std::uint64_t, std::uint32_t> uses;
    for (const SavedPrefab::Entity& entity : prefab.entities) {
        Hasher path;
        path.add(entity.parent < 0 ? 0 : paths[entity.parent]);
        path.add(entity.name);
        path.add(uses[path.value()]++);
        paths.push_back(path.value());
    }
    return paths;
}

std::vector<std::uint64_t> ids_of(const SavedPrefab& prefab)
{
    std::vector<std::uint64_t> ids(prefab.entities.size());
    std::ranges::transform(prefab.entities, ids.begin(), &SavedPrefab::Entity::id);
    return ids;
}

/// Pairs, in order, those that have no partner yet and whose keys are equal and not 0.
void pair_by_key(std::span<const std::uint64_t> saved, std::span<const std::uint64_t> today,
                 std::span<std::uint32_t> partners)
{
    std::vector<bool> is_taken(today.size());
    for (const std::uint32_t partner : partners) {
        if (partner != unmatched) {
            is_taken[partner] = true;
        }
    }
    std::multimap<std::uint64_t, std::uint32_t> waiting;
    for (std::uint32_t i = 0; i < today.size(); ++i) {
        if (!is_taken[i] && today[i] != 0) {
            waiting.emplace(today[i], i);
        }
    }
    for (std::size_t i = 0; i < saved.size(); ++i) {
        if (const auto found = waiting.lower_bound(saved[i]);
            partners[i] == unmatched && found != waiting.end() && found->first == saved[i]) {
            partners[i] = waiting.extract(found).mapped();
        }
    }
}

std::vector<std::uint32_t> first_records_of(const SavedPrefab& prefab)
{
    std::vector<std::uint32_t> firsts(prefab.entities.size());
    std::transform_exclusive_scan(prefab.entities.begin(), prefab.entities.end(), firsts.begin(), std::uint32_t{0},
                                  std::plus(), [](const SavedPrefab::Entity& entity) { return entity.record_count; });
    return firsts;
}

} // namespace

SavedPrefab SavedPrefab::of(const std::shared_ptr<const Prefab>& prefab, const PrefabSource* source)
{
    SavedPrefab saved{prefab->name, source != nullptr ? source->reference_to(*prefab) : prefab->name, prefab};
    saved.entities.reserve(prefab->entities.size());
    for (const EntityTemplate& entity : prefab->entities) {
        saved.entities.push_back(
            {entity.id, hash_name(entity.name), entity.parent, static_cast<std::uint32_t>(entity.components.size())});
        for (const ComponentTemplate& record : entity.components) {
            saved.records.push_back(hash_name(record.type) + static_cast<std::uint64_t>(record.kind));
        }
    }
    return saved;
}

void SavedPrefab::visit_state(StateVisitor& visitor)
{
    visitor.text("name", name);
    visitor.text("reference", reference);
    visitor.shared("prefab", prefab);
    visitor.list("entities", entities);
    visitor.list("records", records);
}

bool SavedPrefab::is_whole() const
{
    std::size_t record_count = 0;
    for (std::size_t i = 0; i < entities.size(); ++i) {
        if (std::cmp_greater_equal(entities[i].parent, i)) {
            return false;
        }
        record_count += entities[i].record_count;
    }
    return record_count == records.size();
}

bool SavedPrefab::has_outline_of(const SavedPrefab& other) const
{
    return entities == other.entities && records == other.records;
}

PrefabMatch::PrefabMatch(const SavedPrefab& saved, const SavedPrefab& today)
    : entities(saved.entities.size(), gone), first_records(first_records_of(saved)), records(saved.records.size(), gone)
{
    const auto own_records = [&](std::size_t entity) {
        return std::span(records).subspan(first_records[entity], saved.entities[entity].record_count);
    };
    if (saved.has_outline_of(today)) {
        for (std::uint32_t i = 0; i < entities.size(); ++i) {
            entities[i] = i;
            std::iota(own_records(i).data(), own_records(i).data() + own_records(i).size(), 0U);
        }
        return;
    }
    pair_by_key(ids_of(saved), ids_of(today), entities);
    pair_by_key(paths_of(saved), paths_of(today), entities);
    // Renaming a prefab renames its root.
    if (!entities.empty() && entities.front() == gone && std::ranges::count(entities, 0U) == 0 &&
        std::ranges::count(today.entities, -1, &SavedPrefab::Entity::parent) == 1) {
        entities.front() = 0;
    }
    const std::vector<std::uint32_t> firsts_today = first_records_of(today);
    std::vector<bool> is_saved(today.entities.size());
    for (std::size_t i = 0; i < entities.size(); ++i) {
        if (const std::uint32_t partner = entities[i]; partner != gone) {
            const std::span own = own_records(i);
            const std::size_t count_today = today.entities[partner].record_count;
            pair_by_key(std::span(saved.records).subspan(first_records[i], own.size()),
                        std::span(today.records).subspan(firsts_today[partner], count_today), own);
            is_saved[partner] = true;
            std::vector<bool> is_taken(count_today);
            for (const std::uint32_t record : own) {
                if (record != gone) {
                    is_taken[record] = true;
                }
            }
            for (std::uint32_t record = 0; record < count_today; ++record) {
                if (!is_taken[record]) {
                    new_records.emplace_back(partner, record);
                }
            }
        }
    }
    for (std::uint32_t i = 0; i < is_saved.size(); ++i) {
        if (const auto parent = today.entities[i].parent; !is_saved[i] && (parent < 0 || is_saved[parent])) {
            new_entities.push_back(i);
        }
    }
}

} // namespace creator::detail
