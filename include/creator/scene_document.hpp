#pragma once

#include <creator/document.hpp>
#include <creator/fields.hpp>
#include <creator/prefab.hpp>

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

// Reading and editing the documents of scenes and prefabs. Every function takes either, and writes in the document's
// own spelling, old or later. Entities and components are given as paths from `Document::root`; as a parent, the
// empty path is the top level. A path that names no such record throws std::invalid_argument.
// An edit that adds, moves, removes or enables a record may change the paths of others: read the document again.

namespace creator {

class World;

/// Where an entity of a `Prefab` stands in its document. What an instance inherits has an empty path.
struct EntityNodes {
    DataPath entity;
    /// One for each of `EntityTemplate::components`.
    std::vector<DataPath> components;

    /// Null unless the entity is an instance's root, or is inherited. The rest is set with it.
    std::shared_ptr<const Prefab> source = {};
    /// The index of the instance's root.
    std::uint32_t instance = 0;
    /// The entity's index in the source, and those of its inherited components, which come first.
    std::uint32_t source_entity = 0;
    std::vector<std::uint32_t> source_components = {};
};

/// Null after an error, which an instance is: see <creator/prefab_links.hpp>. `nodes`, if given, gets one item for
/// each of `Prefab::entities`.
[[nodiscard]] std::shared_ptr<const Prefab> read_prefab(const Document& document, Diagnostics& diagnostics,
                                                        std::vector<EntityNodes>* nodes = nullptr);

/// A scene with no entities, and a prefab with one.
[[nodiscard]] Document new_scene_document(std::string_view name);
[[nodiscard]] Document new_prefab_document(std::string_view name);

/// Adds an empty entity, with an unused `m_instanceID`, as the last child of `parent`.
DataPath add_entity(Document& document, std::string_view name, const DataPath& parent = {});
/// Copies a subtree of `source`, which may be `document`, to be the last child of `parent`. The copies get unused
/// ids, and their entity fields in `m_fieldData` follow. With a world, so do all that its `types` describe.
DataPath copy_entity(Document& document, const Document& source, const DataPath& entity, const DataPath& parent = {},
                     const World* types = nullptr);
/// Removes a subtree.
void remove_entity(Document& document, const DataPath& entity);
/// Puts an entity at `position` among the other children of `parent`, with its local transform unchanged.
/// Gives its new path, or nothing if `parent` lies in its subtree.
std::optional<DataPath> move_entity(Document& document, const DataPath& entity, const DataPath& parent,
                                    std::size_t position = std::numeric_limits<std::size_t>::max());

/// Only the numbers that differ change. Name, tag and layer are the plain keys `m_name`, `m_tag` and `m_layer`.
/// For an instance, `inherited` is the transform of its source's root.
void set_entity_transform(Document& document, const DataPath& entity, const Transform& transform,
                          const Transform& inherited = {});
/// Sets an entity's or a component's own flag. Below a disabled entity that is `m_selfEnabled`, while
/// `m_isEnabled` is false throughout, as CreatorEngine expects.
void set_record_enabled(Document& document, const DataPath& record, bool enabled);
/// An entity's `m_instanceID`. One that has none is given one.
std::uint64_t ensure_entity_id(Document& document, const DataPath& entity);

/// Adds a record with the common keys alone, as the entity's last.
DataPath add_component_record(Document& document, const DataPath& entity, std::string_view type, TypeKind kind);
void remove_component_record(Document& document, const DataPath& component);
/// Sets a field where the record keeps it: as a key, or in `m_fieldData`. Entities are given as their ids, in
/// std::uint64_t. With the value that the field had `before`, only the parts that differ are written.
/// A value that the field cannot hold throws std::invalid_argument.
void set_record_field(Document& document, const DataPath& component, const FieldInfo& field, const Value& value,
                      const Value& before = {});
/// Points an entity field at the entity with this id; 0 is none.
void set_record_reference(Document& document, const DataPath& component, std::string_view field, std::uint64_t id);

} // namespace creator
