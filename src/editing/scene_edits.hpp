#pragma once

#include <creator/project.hpp>
#include <creator/world.hpp>

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace creator::studio {

class Documents;
class EditedScene;

struct NewEntity {
    std::string name = "Entity";
    EntityRef parent;
    Transform transform;
    /// Its one component, if any, and the values of some of its fields.
    ComponentType* component = nullptr;
    std::vector<std::pair<FieldInfo, Value>> fields;
};

enum class EntityText : std::uint8_t { Name, Tag, Layer };

[[nodiscard]] std::string_view text_of(const World& world, EntityRef entity, EntityText which);
void set_text_of(World& world, EntityRef entity, EntityText which, std::string_view text);

/// What the user can do to the entities of `Workspace::world`. Any call may build that world again, so take handles
/// afresh after each. What is refused is reported, and gives null or false.
class SceneEdits {
public:
    virtual ~SceneEdits() = default;

    virtual EntityRef create(const NewEntity& entity) = 0;
    virtual EntityRef duplicate(EntityRef entity) = 0;
    /// Without a position in the world, the prefab keeps its own.
    virtual EntityRef instantiate(const AssetFile& prefab, EntityRef parent, std::optional<Vec3> position) = 0;
    virtual void remove(EntityRef entity) = 0;
    /// Keeps the world pose. The entity goes before the child `before`, or last if that is null.
    virtual bool reparent(EntityRef entity, EntityRef parent, EntityRef before) = 0;

    virtual void set_text(EntityRef entity, EntityText which, const std::string& text) = 0;
    virtual void set_enabled(EntityRef entity, bool enabled) = 0;
    virtual void set_transform(EntityRef entity, const Transform& transform) = 0;

    virtual void add_component(EntityRef entity, ComponentType& type) = 0;
    virtual void remove_component(ComponentRef component) = 0;
    virtual void set_enabled(ComponentRef component, bool enabled) = 0;
    virtual void set_field(ComponentRef component, const FieldInfo& field, const Value& value) = 0;
    /// Sets a value that no field reads. `path` leads to it from the component's record.
    virtual void set_data(ComponentRef component, const DataPath& path, const DataNode& value) = 0;
};

/// Brings the rest of a component's record in line with a text field that was just stored in it.
using RecordFollower = std::function<void(DataNode& record, std::string_view field)>;

/// Edits the scene's document, which its world follows. The list of followers must outlive it.
[[nodiscard]] std::unique_ptr<SceneEdits> make_document_edits(EditedScene& scene, Documents& documents,
                                                              const std::vector<RecordFollower>& followers);
/// Something that the user does to a playing world. It may be done again, so it holds only handles and values.
using GameChange = std::function<void(World&)>;

/// Changes a playing world, through `perform`, and no document. Values can be undone until it stops or goes back in
/// time; what is created or destroyed cannot.
[[nodiscard]] std::unique_ptr<SceneEdits> make_live_edits(World& world, Documents& documents,
                                                          std::function<void(GameChange)> perform);

/// Writes an entity of the edited scene, with its descendants, to a new prefab file.
bool save_as_prefab(EditedScene& scene, Documents& documents, EntityRef entity, const std::filesystem::path& file);

/// Such a change means the same to a component as reading its record again.
[[nodiscard]] bool differ_only_in_numbers(const Value& before, const Value& after);
/// Whether `entity` is `root` or lies below it.
[[nodiscard]] bool is_within(const World& world, EntityRef entity, EntityRef root);
/// `name`, or it with the lowest " (n)" that no child of `parent` has.
[[nodiscard]] std::string unused_name(const World& world, EntityRef parent, std::string_view name);
/// The types that the entity can be given, components first, by name. Only scripts may repeat.
[[nodiscard]] std::vector<ComponentType*> addable_types(const World& world, EntityRef entity, std::string_view search);

} // namespace creator::studio
