// The part of `LinkEdits` that reverts, applies, unpacks and makes prefabs.

#include "editing/link_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <tuple>

namespace creator::studio {
namespace {

bool refers_to_any(const Value& value, const std::function<bool(EntityRef)>& is_meant)
{
    const auto* entity = std::get_if<EntityRef>(&value);
    return entity != nullptr
               ? *entity && is_meant(*entity)
               : std::ranges::any_of(parts_of(value), [&](const Value& part) { return refers_to_any(part, is_meant); });
}

using FieldVisitor = std::function<void(ComponentRef, const FieldInfo&, const Value&)>;

void visit_fields(const World& world, const FieldVisitor& visit)
{
    for (EntityRef entity = world.first_child({}); entity; entity = world.next_in_subtree(entity, {})) {
        for (ComponentRef part = world.first_component(entity); part; part = world.next_component(part)) {
            const ComponentType* type = world.type_of(part);
            for (std::size_t i = 0; type != nullptr && i < type->info().fields.size(); ++i) {
                visit(part, type->info().fields[i], world.get_field(part, type->info().fields[i].name));
            }
        }
    }
}

/// Whether a field outside refers to what is below `root`, or one inside to what is outside.
bool is_crossed_by_references(const World& world, EntityRef root)
{
    bool is_crossed = false;
    visit_fields(world, [&](ComponentRef part, const FieldInfo&, const Value& value) {
        is_crossed =
            is_crossed || refers_to_any(value, [&](EntityRef target) {
                return target != root && is_within(world, target, root) != is_within(world, world.owner(part), root);
            });
    });
    return is_crossed;
}

/// Writes what the edited world shows of one instance into the document of its source.
class SourceWriter {
public:
    SourceWriter(const EditedScene& scene, Documents& documents, Document& source, std::uint32_t instance)
        : scene_(&scene),
          shown_(scene.built().content().get()),
          documents_(&documents),
          source_(&source),
          instance_(instance)
    {
        for (std::uint32_t i = instance; i < shown_->nodes.size(); ++i) {
            if (shown_->nodes[i].source && shown_->nodes[i].instance == instance) {
                places_[i] = shown_->nodes[i].source_entity;
            }
        }
    }

    void write(const Difference& difference)
    {
        LinkEditor editor = read_source();
        if (difference.kind == Difference::Kind::Removal) {
            editor.remove({moved(difference.in_source.entity), difference.in_source.component});
        } else if (difference.kind == Difference::Kind::AddedEntity) {
            write_entity(editor, difference);
        } else if (difference.kind == Difference::Kind::AddedComponent) {
            write_component(editor, difference);
        } else if (difference.field == "m_isEnabled" || difference.field == "m_selfEnabled") {
            const EntityTemplate& entity = shown_->prefab->entities[difference.at.entity];
            editor.set_enabled(difference.in_source, difference.at.component
                                                         ? entity.components[*difference.at.component].enabled
                                                         : entity.enabled);
        } else if (difference.at.component) {
            write_field(editor, difference);
        } else if (difference.field.starts_with("m_transform")) {
            write_transform(editor, difference);
        } else {
            editor.set_value(difference.in_source, difference.field, written_value(difference));
        }
    }

private:
    [[nodiscard]] World& world() const { return scene_->world(); }
    [[nodiscard]] EntityRef entity_at(const RecordIndex& index) const
    {
        return scene_->built().find(shown_->keys[index.entity]);
    }

    [[nodiscard]] ComponentRef component_at(const RecordIndex& index) const
    {
        ComponentRef component = world().first_component(entity_at(index));
        while (component && scene_->built().record_number(component) != std::optional<std::size_t>(*index.component)) {
            component = world().next_component(component);
        }
        return component;
    }

    [[nodiscard]] const DataNode& written_value(const Difference& difference) const
    {
        const DataNode& record = *scene_->asset()->document().root.at(shown_->nodes[instance_].entity);
        return *record.find("m_overrides")->children[difference.number].find("value");
    }

    LinkEditor read_source()
    {
        Diagnostics reported_before;
        read_ = SceneContent::read(*source_, reported_before, documents_);
        if (!read_) {
            throw std::runtime_error("the prefab has mistakes");
        }
        return {*source_, *read_->prefab, read_->nodes};
    }

    [[nodiscard]] std::optional<std::uint32_t> index_in_source(EntityRef entity) const
    {
        const auto index = scene_->built().index_of(entity);
        return index && places_.contains(*index) ? std::optional(places_.at(*index)) : std::nullopt;
    }

    /// Where an entity of the source has gone, now that others were added.
    [[nodiscard]] std::uint32_t moved(std::uint32_t entity) const
    {
        for (const auto& [first, count] : insertions_) {
            entity += entity >= first ? count : 0;
        }
        return entity;
    }

    void write_entity(LinkEditor& editor, const Difference& difference)
    {
        const std::uint32_t parent = moved(difference.in_source.entity);
        const std::size_t old_count = read_->nodes.size();
        const DataPath path =
            copy_entity(*source_, scene_->asset()->document(), shown_->nodes[difference.at.entity].entity,
                        editor.holder_of(parent), &world());
        editor.place_below(path, parent);
        editor = read_source();
        if (read_->sources.contains(*documents_->open(source_->file))) {
            throw std::runtime_error("the prefab would hold itself");
        }
        const auto first = static_cast<std::uint32_t>(std::ranges::find(read_->nodes, path, &EntityNodes::entity) -
                                                      read_->nodes.begin());
        const auto count = static_cast<std::uint32_t>(read_->nodes.size() - old_count);
        insertions_.emplace_back(first, count);
        for (auto& [shown, place] : places_) {
            place += place >= first ? count : 0;
        }
        for (std::uint32_t i = 0; i < count; ++i) {
            places_[difference.at.entity + i] = first + i;
        }
        const EntityRef top = entity_at(difference.at);
        visit_fields(world(), [&](ComponentRef part, const FieldInfo& field, const Value& value) {
            const auto is_inside = [&](EntityRef entity) { return is_within(world(), entity, top); };
            const EntityRef owner = world().owner(part);
            if (!refers_to_any(value, [&](EntityRef target) { return is_inside(target) != is_inside(owner); })) {
                return;
            }
            if (!is_inside(owner)) {
                throw std::runtime_error(
                    fmt::format("'{}' would lose its reference to '{}', which is not in the prefab yet",
                                world().name(owner), world().name(top)));
            }
            require_inside(value, difference);
            if (const auto number = scene_->built().record_number(part)) {
                editor.set_field({*index_in_source(owner), static_cast<std::uint32_t>(*number)}, field,
                                 in_source(value));
            }
        });
    }

    void require_inside(const Value& value, const Difference& difference) const
    {
        if (refers_to_any(value, [&](EntityRef target) { return !index_in_source(target); })) {
            throw std::runtime_error(
                fmt::format("'{}' refers to an entity that is not in the prefab", difference.text));
        }
    }

    [[nodiscard]] Value in_source(const Value& value) const
    {
        return replace_entities(value, [&](EntityRef target) {
            const auto index = index_in_source(target);
            return index ? ComponentRecipe::entity_at(*index) : EntityRef();
        });
    }

    void write_field(LinkEditor& editor, const Difference& difference) const
    {
        const ComponentRef component = component_at(difference.at);
        const ComponentType* type = world().type_of(component);
        const FieldInfo* field = type != nullptr ? find_field(type->info().fields, difference.field) : nullptr;
        if (field == nullptr) {
            editor.set_value(difference.in_source, difference.field, written_value(difference));
            return;
        }
        // With only the overridden part left out, the others count as unchanged.
        const Value value = world().get_field(component, field->name);
        Value others = value;
        Value* part =
            find_part(field->type, others, std::string_view(difference.field).substr(field->name.size())).value;
        require_inside(std::exchange(part != nullptr ? *part : others, Value()), difference);
        editor.set_field(difference.in_source, *field, in_source(value), in_source(others));
    }

    void write_transform(LinkEditor& editor, const Difference& difference) const
    {
        const Transform& before = read_->prefab->entities[difference.in_source.entity].transform;
        const Transform shown = world().local_transform(entity_at(difference.at));
        const auto is_about = [&](std::string_view part) {
            return difference.field == "m_transform" || difference.field.find(part) != std::string::npos;
        };
        editor.set_transform(difference.in_source.entity,
                             {(is_about("position") ? shown : before).position,
                              (is_about("rotation") ? shown : before).rotation,
                              (is_about("scale") ? shown : before).scale},
                             before);
    }

    void write_component(LinkEditor& editor, const Difference& difference)
    {
        const std::uint32_t entity = difference.in_source.entity;
        const ComponentTemplate& added =
            shown_->prefab->entities[difference.at.entity].components[*difference.at.component];
        const RecordIndex made{entity, static_cast<std::uint32_t>(read_->prefab->entities[entity].components.size())};
        const DataPath path = editor.add_component(entity, added.type, added.kind);
        source_->root.at(path)->set(*scene_->asset()->document().root.at(
            shown_->nodes[difference.at.entity].components[*difference.at.component]));
        editor = read_source();
        editor.set_enabled(made, added.enabled);
        const ComponentRef component = component_at(difference.at);
        const ComponentType* type = world().type_of(component);
        for (const FieldInfo& field : type != nullptr ? std::span(type->info().fields) : std::span<const FieldInfo>()) {
            if (const Value value = world().get_field(component, field.name);
                refers_to_any(value, [](EntityRef) { return true; })) {
                require_inside(value, difference);
                editor.set_field(made, field, in_source(value));
            }
        }
    }

    const EditedScene* scene_;
    const SceneContent* shown_;
    Documents* documents_;
    Document* source_;
    std::uint32_t instance_;
    std::shared_ptr<const SceneContent> read_;
    /// From the scene's indices to the source's.
    std::map<std::uint32_t, std::uint32_t> places_;
    /// The first index and the size of each subtree that was added to the source.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> insertions_;
};

} // namespace

std::vector<Difference> LinkEdits::differences(EntityRef entity) const
{
    const auto root = index_of(instance_of(entity));
    return root ? differences_of(scene_->asset()->document(), content().nodes, *content().prefab, root->entity)
                : std::vector<Difference>();
}

void LinkEdits::revert(EntityRef entity, std::span<const Difference> differences)
{
    if (const auto root = index_of(instance_of(entity))) {
        edit(about("Revert", entity), [&](Document&, LinkEditor& editor) { editor.revert(root->entity, differences); });
    }
}

void LinkEdits::apply(EntityRef entity, std::vector<Difference> differences)
{
    std::erase_if(differences, [](const Difference& each) { return each.kind == Difference::Kind::Lost; });
    const auto root = index_of(instance_of(entity));
    OpenAsset* source = root ? documents_->open(source_of(entity)) : nullptr;
    if (source == nullptr) {
        return;
    }
    // Added entities come late, and removals last and from the end, so that the indices of the others hold.
    std::ranges::stable_partition(differences,
                                  [](const Difference& each) { return each.kind != Difference::Kind::AddedEntity; });
    const auto removals = std::stable_partition(differences.begin(), differences.end(), [](const Difference& each) {
        return each.kind != Difference::Kind::Removal;
    });
    std::ranges::sort(removals, differences.end(), std::greater(), [](const Difference& each) {
        return std::tuple(each.in_source.entity, each.in_source.component);
    });
    const std::string label = "Apply to " + source->name();
    bool is_written = false;
    const bool changed = documents_->edit(*source, label, [&](Document& document) {
        SourceWriter writer(*scene_, *documents_, document, root->entity);
        for (auto each = differences.begin(); each != differences.end(); ++each) {
            if (each <= removals || each->in_source != (each - 1)->in_source) {
                writer.write(*each);
            }
        }
        is_written = true;
    });
    if (is_written) {
        edit(label, [&](Document&, LinkEditor& editor) { editor.revert(root->entity, differences); },
             {.joins_last = changed});
    }
}

void LinkEdits::unpack(EntityRef entity)
{
    if (const auto root = index_of(instance_of(entity))) {
        const std::string label = about("Unpack", instance_of(entity));
        // A drag leaves what was read behind the document.
        static_cast<void>(scene_->current_content());
        edit(label, [&](Document&, LinkEditor& editor) { editor.unpack(root->entity, &world()); });
    }
}

bool LinkEdits::make_prefab(EntityRef entity, const std::filesystem::path& file)
{
    const std::uint64_t key = scene_->built().key_of(entity);
    if (refuse_if_inherited(entity, "saved as a prefab") || !save_as_prefab(*scene_, *documents_, entity, file)) {
        return false;
    }
    scene_->follow();
    entity = scene_->built().find(key);
    if (!entity || entity == home_for({})) {
        return true;
    }
    if (is_crossed_by_references(world(), entity)) {
        warn(fmt::format("'{}' is saved, but does not become an instance of the new prefab, as that would cut "
                         "references between its parts and the rest",
                         world().name(entity)),
             "drag the prefab in for an instance, and set those references there");
        return true;
    }
    edit(about("Link", entity), [&](Document&, LinkEditor& editor) {
        editor.replace_by_instance(index_of(entity)->entity, reference_to(file),
                                   world().local_transform(entity).position);
    });
    return true;
}

} // namespace creator::studio
