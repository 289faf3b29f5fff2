#pragma once

#include <creator/prefab_links.hpp>

namespace creator {

/// An entity of a flat `Prefab`, or one of its components, by index.
struct RecordIndex {
    std::uint32_t entity = 0;
    std::optional<std::uint32_t> component = {};

    bool operator==(const RecordIndex&) const = default;
};

/// One way in which an instance differs from its source.
struct Difference {
    enum class Kind : std::uint8_t { Value, Removal, AddedComponent, AddedEntity, Lost };

    Kind kind = Kind::Value;
    /// The position in `m_overrides`, for all but what is added.
    std::uint32_t number = 0;
    /// What it changes, in the flat prefab. For a removal, the entity that lost something. Else the instance's root.
    RecordIndex at;
    /// The same in the source; for a removal, what is removed; for what is added, the entity that holds it.
    RecordIndex in_source;
    /// A path such as "waves[2].count", "m_name" or "m_transform.position".
    std::string field;
    /// For a list: "Mount/Barrel: Gun.damage".
    std::string text;
};

/// Edits the document that a flat prefab was read from, by its indices. What is inherited gets an override, and any
/// other record is changed as by <creator/scene_document.hpp>. After a record was moved or removed, or an override
/// reverted, read the document again.
class LinkEditor {
public:
    /// All three must outlive this.
    LinkEditor(Document& document, const Prefab& prefab, std::span<const EntityNodes> nodes)
        : document_(&document), prefab_(&prefab), nodes_(nodes)
    {
    }

    /// As `set_record_field`, but entities are given as `ComponentRecipe::entity_at`. Only the parts that differ from
    /// `before` are overridden, where the source has them.
    void set_field(const RecordIndex& component, const FieldInfo& field, const Value& value, const Value& before = {});
    /// `key` is "m_name", "m_tag" or "m_layer".
    void set_text(std::uint32_t entity, std::string_view key, std::string_view text);
    /// Sets the parts that differ from `before`.
    void set_transform(std::uint32_t entity, const Transform& transform, const Transform& before);
    void set_enabled(const RecordIndex& record, bool enabled);
    /// Sets the value at a path such as "waves[2].count", whatever it means.
    void set_value(const RecordIndex& record, const std::string& field, const DataNode& value);
    /// The id by which this document's fields refer to an entity.
    std::uint64_t ensure_id(std::uint32_t entity);

    DataPath add_component(std::uint32_t entity, std::string_view type, TypeKind kind);
    void remove(const RecordIndex& record);
    /// Gives an entity that is not inherited another parent, outside its subtree, and a transform there. It goes before
    /// a sibling that is not inherited either, or last.
    void move(std::uint32_t entity, std::optional<std::uint32_t> parent, std::optional<std::uint32_t> before,
              const Transform& transform);
    /// The record that holds an entity's added children: its own, or its instance's.
    [[nodiscard]] const DataPath& holder_of(std::uint32_t entity) const;
    /// Puts a child of `holder_of(parent)` below `parent`.
    void place_below(const DataPath& child, std::uint32_t parent);

    /// Takes back differences of one instance.
    void revert(std::uint32_t instance, std::span<const Difference> differences);
    /// Replaces an instance, and those that it inherits, by plain records. References follow as in `copy_entity`.
    void unpack(std::uint32_t instance, const World* types = nullptr);
    /// Leaves an entity its name, id, flag and place, and has the rest come from a source.
    void replace_by_instance(std::uint32_t entity, std::string_view source, Vec3 position);

private:
    void set_override(const RecordIndex& record, const std::string& field, DataNode value);
    [[nodiscard]] Value with_ids(const Value& value);
    /// Empty for what is inherited.
    [[nodiscard]] const DataPath& path_of(const RecordIndex& record) const;
    void drop_root_overrides(std::uint32_t entity, std::string_view field);
    void override_parts(const RecordIndex& component, const std::string& path, const DataType& type, const Value& value,
                        const Value& before);

    Document* document_;
    const Prefab* prefab_;
    std::span<const EntityNodes> nodes_;
};

/// Those of the instance whose root has this index. Its root's name, transform and flag are its own, and
/// are not listed.
[[nodiscard]] std::vector<Difference> differences_of(const Document& document, std::span<const EntityNodes> nodes,
                                                     const Prefab& prefab, std::uint32_t instance);

} // namespace creator
