#pragma once

#include <creator/prefab.hpp>
#include <creator/state.hpp>

namespace creator::detail {

/// Enough of a prefab or scene to find its entities and records again in a later version.
struct SavedPrefab {
    struct Entity {
        std::uint64_t id;
        std::uint64_t name;
        std::int32_t parent;
        std::uint32_t record_count;

        bool operator==(const Entity&) const = default;
    };

    /// `source` may be null.
    [[nodiscard]] static SavedPrefab of(const std::shared_ptr<const Prefab>& prefab, const PrefabSource* source);

    void visit_state(StateVisitor& visitor);
    [[nodiscard]] bool is_whole() const;
    [[nodiscard]] bool has_outline_of(const SavedPrefab& other) const;

    std::string name;
    std::string reference;
    /// Null if the snapshot went through bytes.
    std::shared_ptr<const Prefab> prefab;
    std::vector<Entity> entities;
    /// The hash of each record's type, entity by entity.
    std::vector<std::uint64_t> records;
};

/// Where a saved prefab's entities and records are in today's.
struct PrefabMatch {
    static constexpr std::uint32_t gone = UINT32_MAX;

    /// Entities match by id, and failing that by their path of names. Records match by type, in order.
    PrefabMatch(const SavedPrefab& saved, const SavedPrefab& today);

    /// By saved entity: today's index.
    std::vector<std::uint32_t> entities;
    /// By saved entity: where its records start in `records`, which gives today's index within the entity.
    std::vector<std::uint32_t> first_records;
    std::vector<std::uint32_t> records;
    /// What only today's has, by its indices: entities, and records of entities. What is inside a new entity does not
    /// count.
    std::vector<std::uint32_t> new_entities;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> new_records;
};

} // namespace creator::detail
