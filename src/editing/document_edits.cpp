#include "editing/edited_scene.hpp"
#include "editing/scene_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace creator::studio {
namespace {

class DocumentEdits final : public SceneEdits {
public:
    DocumentEdits(EditedScene& scene, Documents& documents, const std::vector<RecordFollower>& followers)
        : scene_(&scene), documents_(&documents), followers_(&followers)
    {
    }

    EntityRef create(const NewEntity& entity) override
    {
        return add(
            "Create " + entity.name, entity.parent, entity.name, [&](Document& document, const DataPath& parent) {
                DataPath added = add_entity(document, entity.name, parent);
                set_entity_transform(document, added, entity.transform);
                if (const ComponentType* type = entity.component) {
                    const DataPath record = add_component_record(document, added, type->info().name, type->info().kind);
                    for (const auto& [field, value] : entity.fields) {
                        set_record_field(document, record, field, value);
                    }
                }
                return added;
            });
    }

    EntityRef duplicate(EntityRef entity) override
    {
        const auto record = scene_->record_of(entity);
        if (!record || refuse_for_root(entity, "duplicated")) {
            return {};
        }
        return add(about("Duplicate", entity), world().parent(entity), world().name(entity),
                   [&](Document& document, const DataPath& parent) {
                       return copy_entity(document, document, *record, parent, &world());
                   });
    }

    /// `LinkEdits` places prefabs.
    EntityRef instantiate(const AssetFile&, EntityRef, std::optional<Vec3>) override { return {}; }

    void remove(EntityRef entity) override
    {
        if (const auto record = scene_->record_of(entity); record && !refuse_for_root(entity, "deleted")) {
            edit(about("Delete", entity), [&](Document& document) { remove_entity(document, *record); },
                 {.records = std::vector<DataPath>()});
        }
    }

    bool reparent(EntityRef entity, EntityRef parent, EntityRef before) override
    {
        parent = home_for(parent);
        const auto record = scene_->record_of(entity);
        const auto below = parent ? scene_->record_of(parent) : DataPath();
        if (!record || !below || before == entity || is_within(world(), parent, entity)) {
            return false;
        }
        std::size_t position = 0;
        for (EntityRef child = world().first_child(parent); child && child != before;
             child = world().next_sibling(child)) {
            position += child == entity ? 0 : 1;
        }
        const Transform transform = world().transform_below(entity, parent);
        return edit(about("Reparent", entity),
                    [&](Document& document) {
                        if (const auto moved = move_entity(document, *record, *below, position)) {
                            set_entity_transform(document, *moved, transform);
                        }
                    },
                    {.records = std::vector<DataPath>{*record}});
    }

    void set_text(EntityRef entity, EntityText which, const std::string& text) override
    {
        constexpr std::array<const char*, 3> keys{"m_name", "m_tag", "m_layer"};
        constexpr std::array<const char*, 3> verbs{"Rename", "Set the tag of", "Set the layer of"};
        const auto index = static_cast<std::size_t>(which);
        edit_value(
            about(verbs[index], entity), scene_->record_of(entity), false,
            [&](Document& document, const DataPath& record) {
                document.root.at(record)->entry(keys[index]).set(text);
                if (which == EntityText::Layer) {
                    // CreatorEngine's index of the old layer would count before the new name.
                    document.root.at(record)->erase("m_collisionType");
                }
            },
            [&] { set_text_of(world(), entity, which, text); });
    }

    void set_enabled(EntityRef entity, bool enabled) override
    {
        set_flag(about(enabled ? "Enable" : "Disable", entity), scene_->record_of(entity), enabled);
    }

    void set_transform(EntityRef entity, const Transform& transform) override
    {
        edit_value(
            about("Transform", entity), scene_->record_of(entity), true,
            [&](Document& document, const DataPath& record) { set_entity_transform(document, record, transform); },
            [&] { world().set_local_transform(entity, transform); });
    }

    void add_component(EntityRef entity, ComponentType& type) override
    {
        if (const auto record = scene_->record_of(entity)) {
            edit("Add " + type.info().name,
                 [&](Document& document) {
                     add_component_record(document, *record, type.info().name, type.info().kind);
                 },
                 {.scope = *record});
        }
    }

    void remove_component(ComponentRef component) override
    {
        if (const auto record = scene_->record_of(component)) {
            edit("Remove " + world().source_of(component)->type,
                 [&](Document& document) { remove_component_record(document, *record); },
                 {.records = std::vector<DataPath>{*record}});
        }
    }

    void set_enabled(ComponentRef component, bool enabled) override
    {
        if (const auto record = scene_->record_of(component)) {
            set_flag((enabled ? "Enable " : "Disable ") + world().source_of(component)->type, record, enabled);
        }
    }

    void set_field(ComponentRef component, const FieldInfo& field, const Value& value) override
    {
        const auto record = scene_->record_of(component);
        const std::string label = "Set " + field.name;
        if (Value checked = value; !record || !conform(field.type, checked)) {
            return;
        }
        const Value before = world().get_field(component, field.name);
        const auto store = [&](Document& document, const DataPath& at) {
            const auto id_of = [&](EntityRef target) {
                const auto target_record = scene_->record_of(target);
                return target_record ? ensure_entity_id(document, *target_record) : std::uint64_t{0};
            };
            set_record_field(document, at, field, replace_entities(value, id_of), replace_entities(before, id_of));
        };
        if (differ_only_in_numbers(before, value)) {
            edit_value(label, record, true, store, [&] { world().set_field(component, field.name, value); });
        } else if (std::holds_alternative<std::string>(value)) {
            // Text may name an asset, which a type looks up when it reads its record.
            const auto store_name = [&](Document& document) {
                store(document, *record);
                for (const RecordFollower& follow : *followers_) {
                    follow(*document.root.at(*record), field.name);
                }
            };
            edit(label, store_name, {.scope = *record});
        } else {
            // An entity that is referred to may need an id, which lies outside the record.
            edit(label, [&](Document& document) { store(document, *record); },
                 {.records = std::vector<DataPath>{*record}});
        }
    }

    void set_data(ComponentRef component, const DataPath& path, const DataNode& value) override
    {
        const auto record = scene_->record_of(component);
        const DataNode* old = record ? scene_->asset()->document().root.at(*record)->at(path) : nullptr;
        if (old != nullptr) {
            edit("Set " + (old->key.empty() ? "an item" : old->key),
                 [&](Document& document) { document.root.at(*record)->at(path)->set(value); }, {.scope = *record});
        }
    }

private:
    using AddRecord = std::function<DataPath(Document&, const DataPath& parent)>;

    [[nodiscard]] World& world() const { return scene_->world(); }
    [[nodiscard]] bool is_prefab() const
    {
        return scene_->asset() != nullptr && scene_->asset()->kind() == AssetKind::Prefab;
    }
    [[nodiscard]] std::string about(std::string_view verb, EntityRef entity) const
    {
        return fmt::format("{} {}", verb, world().name(entity));
    }

    /// A prefab has one root, so what would go beside it goes below it.
    [[nodiscard]] EntityRef home_for(EntityRef parent) const
    {
        return !parent && is_prefab() ? world().first_child({}) : parent;
    }

    bool refuse_for_root(EntityRef entity, std::string_view done)
    {
        if (!is_prefab() || world().parent(entity)) {
            return false;
        }
        world().report({Severity::Warning,
                        {scene_->asset()->path().string()},
                        fmt::format("the root of a prefab cannot be {}", done),
                        "a prefab has exactly one"});
        return true;
    }

    bool edit(std::string label, const std::function<void(Document&)>& change, const EditOptions& options = {})
    {
        const bool changed = documents_->edit(*scene_->asset(), std::move(label), change, options);
        scene_->follow();
        return changed;
    }

    /// For an edit that `show` can repeat in the world, which is much quicker than building it again.
    void edit_value(std::string label, const std::optional<DataPath>& record, bool merge,
                    const std::function<void(Document&, const DataPath&)>& change, const std::function<void()>& show)
    {
        const auto at_record = [&](Document& document) { change(document, *record); };
        if (record && documents_->edit(*scene_->asset(), std::move(label), at_record, {*record, merge})) {
            show();
            scene_->keep_up();
        }
    }

    EntityRef add(std::string label, EntityRef parent, std::string_view name, const AddRecord& make)
    {
        if (scene_->asset() == nullptr) {
            world().report({Severity::Warning, {}, "no scene is open", "open one, or make one with New in Assets"});
            return {};
        }
        parent = home_for(parent);
        const auto below = parent ? scene_->record_of(parent) : DataPath();
        const std::string own_name = unused_name(world(), parent, name);
        DataPath added;
        const auto change = [&](Document& document) {
            added = make(document, *below);
            DataNode& record = *document.root.at(added);
            record.entry("m_name").set(own_name);
            // A copy must not pass for the record that it was made from.
            record.line = record.column = 0;
        };
        return below && edit(std::move(label), change, {.records = std::vector<DataPath>()})
                   ? scene_->built().entity_at(added)
                   : EntityRef();
    }

    void set_flag(std::string label, const std::optional<DataPath>& record, bool enabled)
    {
        if (record) {
            edit(std::move(label), [&](Document& document) { set_record_enabled(document, *record, enabled); },
                 {.records = std::vector<DataPath>{*record}});
        }
    }

    EditedScene* scene_;
    Documents* documents_;
    const std::vector<RecordFollower>* followers_;
};

} // namespace

std::unique_ptr<SceneEdits> make_document_edits(EditedScene& scene, Documents& documents,
                                                const std::vector<RecordFollower>& followers)
{
    return std::make_unique<DocumentEdits>(scene, documents, followers);
}

bool save_as_prefab(EditedScene& scene, Documents& documents, EntityRef entity, const std::filesystem::path& file)
{
    const auto record = scene.record_of(entity);
    if (!record) {
        return false;
    }
    Document prefab = new_prefab_document(file.stem().string());
    Diagnostics none;
    const DataPath blank_root = SceneContent::read(prefab, none)->nodes.front().entity;
    copy_entity(prefab, scene.asset()->document(), *record, {}, &scene.world());
    remove_entity(prefab, blank_root);
    return documents.create(file, write_document(prefab)) != nullptr;
}

} // namespace creator::studio
