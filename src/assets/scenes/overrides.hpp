#pragma once

#include <creator/prefab.hpp>

#include <unordered_map>

// The entries of `m_overrides`, and how they find what they are about.

namespace creator::assets {

/// An entity of a source, or one of its components, as a file names it.
struct WrittenTarget {
    const DataNode* node = nullptr;
    /// The names below the root, with slashes between.
    std::string entity;
    std::uint64_t entity_id = 0;
    /// Empty for the entity itself, and for its transform.
    std::string component;
    std::uint64_t component_id = 0;
};

/// It sets a value, removes its target, or adds components.
struct WrittenOverride {
    /// Its position in the list.
    std::uint32_t number = 0;
    WrittenTarget target;
    /// One of a transform starts with "m_transform", however it is written.
    std::string field;
    const DataNode* value = nullptr;
    bool removes = false;
    /// Filled by the reader of prefabs. The paths start at the instance's record.
    std::vector<ComponentTemplate> added;
    std::vector<DataPath> added_paths;
};

/// From a map, or from the path of names alone.
[[nodiscard]] WrittenTarget read_target(const DataNode& node, const DataReader& reader);
/// Leaves out those that are errors.
[[nodiscard]] std::vector<WrittenOverride> read_overrides(const DataNode& instance, const DataReader& reader);

[[nodiscard]] std::span<const DataNode> overrides_in(const DataNode& entity);
[[nodiscard]] std::span<DataNode> overrides_in(DataNode& entity);
/// The id that an entry gives to an inherited entity, or 0.
[[nodiscard]] std::uint64_t given_id(const DataNode& change);

/// Makes a copy of a prefab's value fit for a document.
void forget_origin(DataNode& node);

/// An entity of a source, or one of its components, by index.
struct Target {
    std::uint32_t entity = 0;
    std::optional<std::uint32_t> component;

    bool operator==(const Target&) const = default;
};

/// Finds and names the targets in a source, which has an entity and must outlive this. Entities beside its root count
/// as the root's children.
class SourceIndex {
public:
    explicit SourceIndex(const Prefab& source);

    /// An id decides where there is one. Nothing, and a warning that starts with `effect`, unless exactly one fits.
    [[nodiscard]] std::optional<Target> find(const WrittenTarget& written, std::string_view effect,
                                             const DataReader& reader) const;
    /// Writes the keys that `find` needs into a map.
    void name(const Target& target, DataNode& map) const;
    [[nodiscard]] const std::vector<std::uint32_t>& children(std::uint32_t entity) const { return children_[entity]; }

private:
    void follow_names(std::uint32_t from, std::string_view path, std::vector<std::uint32_t>& found) const;
    [[nodiscard]] std::vector<std::uint32_t> find_entities(const WrittenTarget& written) const;
    [[nodiscard]] std::vector<std::uint32_t> find_components(const WrittenTarget& written, std::uint32_t entity) const;
    [[nodiscard]] std::string path_of(std::uint32_t entity) const;

    const Prefab* source_;
    std::vector<std::vector<std::uint32_t>> children_;
    std::unordered_multimap<std::uint64_t, std::uint32_t> by_id_;
};

} // namespace creator::assets
