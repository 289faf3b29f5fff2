#pragma once

#include "editing/edited_scene.hpp"
#include "editing/scene_edits.hpp"

#include <creator/link_editor.hpp>

namespace creator::studio {

/// The edits of a scene that may hold instances. Those inside one become overrides, and `plain` makes the others.
class LinkEdits final : public SceneEdits {
public:
    LinkEdits(std::unique_ptr<SceneEdits> plain, EditedScene& scene, Documents& documents,
              const std::vector<RecordFollower>& followers)
        : plain_(std::move(plain)), scene_(&scene), documents_(&documents), followers_(&followers)
    {
    }

    EntityRef create(const NewEntity& entity) override;
    EntityRef duplicate(EntityRef entity) override;
    EntityRef instantiate(const AssetFile& prefab, EntityRef parent, std::optional<Vec3> position) override;
    void remove(EntityRef entity) override;
    bool reparent(EntityRef entity, EntityRef parent, EntityRef before) override;
    void set_text(EntityRef entity, EntityText which, const std::string& text) override;
    void set_enabled(EntityRef entity, bool enabled) override;
    void set_transform(EntityRef entity, const Transform& transform) override;
    void add_component(EntityRef entity, ComponentType& type) override;
    void remove_component(ComponentRef component) override;
    void set_enabled(ComponentRef component, bool enabled) override;
    void set_field(ComponentRef component, const FieldInfo& field, const Value& value) override;
    void set_data(ComponentRef component, const DataPath& path, const DataNode& value) override;

    /// Overrides a key of an inherited component. False for any other.
    bool override_key(ComponentRef component, const std::string& path, const DataNode& value);

    /// The root of the instance that an entity is part of, or null.
    [[nodiscard]] EntityRef instance_of(EntityRef entity) const;
    /// The file of that instance's source. Empty if there is none.
    [[nodiscard]] std::filesystem::path source_of(EntityRef entity) const;
    [[nodiscard]] bool is_inherited(EntityRef entity) const;
    [[nodiscard]] std::optional<RecordIndex> index_of(EntityRef entity, ComponentRef component = {}) const;
    /// Those of the instance that an entity is part of.
    [[nodiscard]] std::vector<Difference> differences(EntityRef entity) const;

    // Each takes any entity of the instance, and is one step.

    void revert(EntityRef entity, std::span<const Difference> differences);
    /// Moves differences into the source's document, which is then unsaved too.
    void apply(EntityRef entity, std::vector<Difference> differences);
    void unpack(EntityRef entity);

    /// As `save_as_prefab`, which makes a variant of an instance. The entity then becomes an instance of the new file,
    /// unless that would cut a reference.
    bool make_prefab(EntityRef entity, const std::filesystem::path& file);

private:
    using Change = std::function<void(Document&, LinkEditor&)>;

    [[nodiscard]] World& world() const { return scene_->world(); }
    [[nodiscard]] const SceneContent& content() const { return *scene_->built().content(); }
    [[nodiscard]] std::string about(std::string_view verb, EntityRef entity) const;
    [[nodiscard]] bool is_inherited(ComponentRef component) const;
    /// In a prefab, its root in place of null.
    /// An entity's record, or that of its instance.
    [[nodiscard]] DataPath holder_of(EntityRef entity) const;
    /// For an edit that itself alters only that record.
    [[nodiscard]] EditOptions within(EntityRef entity) const;
    [[nodiscard]] EntityRef home_for(EntityRef parent) const;
    [[nodiscard]] std::string reference_to(const std::filesystem::path& prefab) const;
    void warn(std::string cause, std::string remedy) const;
    bool refuse_if_inherited(EntityRef entity, std::string_view done) const;
    bool edit(std::string label, const Change& change, const EditOptions& options = {});
    /// For a drag, which `show` repeats in the world.
    void edit_numbers(std::string label, EntityRef entity, const Change& change, const std::function<void()>& show);

    std::unique_ptr<SceneEdits> plain_;
    EditedScene* scene_;
    Documents* documents_;
    const std::vector<RecordFollower>* followers_;
};

} // namespace creator::studio
