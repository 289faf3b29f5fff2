#pragma once

#include <creator/data.hpp>
#include <creator/math.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace creator {

class World;

/// Components and scripts have separate names, as in files.
enum class TypeKind : std::uint8_t { Component, Script };

/// A component's record in a prefab or scene.
struct ComponentTemplate {
    /// A component type, or a script's class.
    std::string type;
    TypeKind kind = TypeKind::Component;
    bool enabled = true;
    /// A map whose keys set the fields of the same name. An entity field holds an `EntityTemplate::id`, or 0.
    DataNode data;
};

/// An entity's record in a prefab or scene.
struct EntityTemplate {
    std::string name;
    std::string tag = "Untagged";
    std::string layer = "Default";
    /// What entity fields call this entity (`m_instanceID`). 0 is none. Inside an instance it is made from the
    /// instance's id and the source's, and fields find the entity through `Prefab::ids`.
    std::uint64_t id = 0;
    /// The index of an earlier entity, or -1.
    std::int32_t parent = -1;
    bool enabled = true;
    /// Survives scene switches, and is not built again while an entity with its id does.
    bool persistent = false;
    Transform transform;
    std::vector<ComponentTemplate> components;
    /// The keys of the record that nothing here reads, such as `m_isStatic`, for a host.
    DataNode data;
};

/// What an id means among the values that one file brings to one instance.
struct ScopedId {
    static constexpr std::uint32_t removed = 0xFFFFFFFF;

    /// 0 for the values of the prefab's own file.
    std::uint32_t scope = 0;
    std::uint64_t id = 0;
    /// An index, or `removed`.
    std::uint32_t entity = 0;
    /// Whether that file gives the id itself, and not a source of one of its instances.
    bool is_own = true;
};

/// The contents of a prefab or a scene, in creation order: an entity, then its children.
/// It never changes once shared, and any number of worlds may use it.
struct Prefab {
    std::string name;
    /// For diagnostics, through `DataNode::place`: values that links brought know their own.
    std::string file;
    std::vector<EntityTemplate> entities;
    /// The file's top-level keys that nothing here reads, for a host.
    DataNode data;
    /// One for the file, and one for each instance at any depth.
    std::uint32_t scopes = 1;
    /// Sorted by scope and id. Empty without instances.
    std::vector<ScopedId> ids;

    [[nodiscard]] bool is_linked() const { return scopes > 1; }
    /// With instances: the entities that `id` may mean, where a record has it in `value`.
    [[nodiscard]] std::span<const ScopedId> find_id(const DataNode& value, std::uint64_t id) const;
};

/// Finds prefabs and scenes by name for a world. A failure gives null and an error.
class PrefabSource {
public:
    virtual ~PrefabSource() = default;

    virtual std::shared_ptr<const Prefab> load_prefab(std::string_view name, Diagnostics& diagnostics) = 0;
    virtual std::shared_ptr<const Prefab> load_scene(std::string_view name, Diagnostics& diagnostics) = 0;
    /// Says, at `from`, if a field's reference names no one asset of a kind such as "prefab". It loads nothing, so
    /// a prefab may name itself. The default takes any.
    virtual void check_reference(std::string_view /*kind*/, std::string_view /*reference*/,
                                 const SourceLocation& /*from*/, Diagnostics& /*diagnostics*/) const
    {
    }
    /// The class that such an asset is of, for a kind whose files name one. Empty if it is not known.
    [[nodiscard]] virtual std::string class_of(std::string_view /*kind*/, std::string_view /*reference*/) { return {}; }
    /// For snapshots: the name under which another process loads a prefab or scene that came from here.
    [[nodiscard]] virtual std::string reference_to(const Prefab& prefab) const { return prefab.name; }
    /// Helps to tell the snapshots of other games.
    [[nodiscard]] virtual std::string game_name() const { return {}; }
};

/// For a host that has no `Project`.
void set_prefab_source(World& world, std::shared_ptr<PrefabSource> source);

} // namespace creator
