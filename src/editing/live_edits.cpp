#include "editing/documents.hpp"
#include "editing/scene_edits.hpp"

#include <fmt/format.h>

namespace creator::studio {
namespace {

class LiveEdits final : public SceneEdits {
public:
    LiveEdits(World& world, Documents& documents, std::function<void(GameChange)> perform)
        : world_(&world), documents_(&documents), perform_(std::move(perform))
    {
    }

    EntityRef create(const NewEntity& entity) override
    {
        return make([entity](World& world) {
            const EntityRef made = world.create(unused_name(world, entity.parent, entity.name), entity.parent);
            world.set_local_transform(made, entity.transform);
            const ComponentRef component =
                entity.component == nullptr ? ComponentRef() : world.add_component(made, *entity.component);
            for (const auto& [field, value] : entity.fields) {
                world.set_field(component, field.name, value);
            }
            return made;
        });
    }

    EntityRef duplicate(EntityRef /*entity*/) override
    {
        refuse("an entity cannot be duplicated");
        return {};
    }

    EntityRef instantiate(const AssetFile& prefab, EntityRef parent, std::optional<Vec3> position) override
    {
        const auto project = attached_project(*world_);
        const std::string name =
            project ? prefab.path.lexically_relative(project->root()).generic_string() : prefab.stem;
        return make([=](World& world) {
            return world.instantiate(world.load_prefab(name), {.position = position, .parent = parent});
        });
    }

    void remove(EntityRef entity) override
    {
        perform_([entity](World& world) { world.destroy(entity); });
    }

    bool reparent(EntityRef entity, EntityRef parent, EntityRef /*before*/) override
    {
        if (is_within(*world_, parent, entity)) {
            return false;
        }
        change(about("Reparent", entity), world_->parent(entity), parent, false,
               [entity](World& world, EntityRef below) { world.set_parent(entity, below); });
        return true;
    }

    void set_text(EntityRef entity, EntityText which, const std::string& text) override
    {
        change(about("Relabel", entity), std::string(text_of(*world_, entity, which)), text, false,
               [=](World& world, const std::string& value) { set_text_of(world, entity, which, value); });
    }

    void set_enabled(EntityRef entity, bool enabled) override
    {
        change(about(enabled ? "Enable" : "Disable", entity), world_->is_enabled(entity), enabled, false,
               [entity](World& world, bool value) { world.set_enabled(entity, value); });
    }

    void set_transform(EntityRef entity, const Transform& transform) override
    {
        change(about("Transform", entity), world_->local_transform(entity), transform, true,
               [entity](World& world, const Transform& value) { world.set_local_transform(entity, value); });
    }

    void add_component(EntityRef entity, ComponentType& type) override
    {
        perform_([entity, added = &type](World& world) { world.add_component(entity, *added); });
    }
    void remove_component(ComponentRef component) override
    {
        perform_([component](World& world) { world.destroy(component); });
    }

    void set_enabled(ComponentRef component, bool enabled) override
    {
        change(enabled ? "Enable a component" : "Disable a component", world_->is_enabled(component), enabled, false,
               [component](World& world, bool value) { world.set_enabled(component, value); });
    }

    void set_field(ComponentRef component, const FieldInfo& field, const Value& value) override
    {
        change("Set " + field.name, world_->get_field(component, field.name), value, true,
               [component, name = field.name](World& world, const Value& to) { world.set_field(component, name, to); });
    }

    void set_data(ComponentRef /*component*/, const DataPath& /*path*/, const DataNode& /*value*/) override
    {
        refuse("kept data cannot be changed");
    }

private:
    [[nodiscard]] std::string about(std::string_view verb, EntityRef entity) const
    {
        return fmt::format("{} {}", verb, world_->name(entity));
    }

    void refuse(const std::string& what)
    {
        world_->report({Severity::Warning, {}, what + " while the game plays", "stop it first"});
    }

    EntityRef make(const std::function<EntityRef(World&)>& build)
    {
        const auto made = std::make_shared<EntityRef>();
        perform_([build, made](World& world) { *made = build(world); });
        return *made;
    }

    /// Sets a value, and records how to set it back. Only handles and plain values are kept.
    template <class T, class Set>
    void change(std::string label, const T& before, const T& after, bool merge, const Set& set)
    {
        if (before == after) {
            return;
        }
        const auto setter = [&](const T& value) {
            return [perform = perform_, set, value] { perform([set, value](World& world) { set(world, value); }); };
        };
        documents_->record_live(std::move(label), setter(before), setter(after), merge);
        setter(after)();
    }

    World* world_;
    Documents* documents_;
    std::function<void(GameChange)> perform_;
};

} // namespace

std::unique_ptr<SceneEdits> make_live_edits(World& world, Documents& documents, std::function<void(GameChange)> perform)
{
    return std::make_unique<LiveEdits>(world, documents, std::move(perform));
}

} // namespace creator::studio
