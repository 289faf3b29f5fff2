#pragma once

#include <creator/data.hpp>
#include <creator/math.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace creator {

class World;

/// Components and scripts have separate names, as in files.
enum class TypeKind : std::uint8_t { Component, Script };

struct ComponentTemplate {
    /// A component type, or a script's class.
    std::string type;
    TypeKind kind = TypeKind::Component;
    bool enabled = true;
    /// A map whose keys set the fields of the same name. An entity field holds an `EntityTemplate::id`, or 0.
    DataNode data;
};

struct EntityTemplate {
    std::string name;
    std::string tag = "Untagged";
    std::string layer = "Default";
    /// What entity fields call this entity (`m_instanceID`). 0 is none.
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

/// The contents of a prefab or a scene, in creation order: an entity, then its children.
/// It never changes once shared, and any number of worlds may use it.
struct Prefab {
    std::string name;
    /// For diagnostics.
    std::string file;
    std::vector<EntityTemplate> entities;
    /// The file's top-level keys that nothing here reads, for a host.
    DataNode data;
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
};

/// For a host that has no `Project`.
void set_prefab_source(World& world, std::shared_ptr<PrefabSource> source);

} // namespace creator
