#include "editing/link_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace creator::studio {
namespace {

std::string field_path_to(const DataNode& record, const DataPath& path)
{
    std::string text;
    const DataNode* node = &record;
    for (const std::uint32_t position : path) {
        const bool is_item = node->kind == DataNode::Kind::List;
        node = &node->children.at(position);
        text += is_item                                    ? fmt::format("[{}]", position)
                : node->key.find('.') != std::string::npos ? fmt::format("[{}]", node->key)
                                                           : (text.empty() ? "" : ".") + node->key;
    }
    return text;
}

} // namespace

std::optional<RecordIndex> LinkEdits::index_of(EntityRef entity, ComponentRef component) const
{
    const auto index = scene_->built().index_of(entity);
    const auto number = component ? scene_->built().record_number(component) : std::nullopt;
    if (!index || (component && !number)) {
        return std::nullopt;
    }
    return RecordIndex{*index, number ? std::optional(static_cast<std::uint32_t>(*number)) : std::nullopt};
}

EntityRef LinkEdits::instance_of(EntityRef entity) const
{
    const auto index = index_of(entity);
    const EntityNodes* nodes = index ? &content().nodes[index->entity] : nullptr;
    return nodes != nullptr && nodes->source ? scene_->built().find(content().keys[nodes->instance]) : EntityRef();
}

std::filesystem::path LinkEdits::source_of(EntityRef entity) const
{
    return instance_of(entity) ? content().nodes[index_of(entity)->entity].source->file : "";
}

bool LinkEdits::is_inherited(EntityRef entity) const
{
    return index_of(entity) && !scene_->record_of(entity);
}

bool LinkEdits::is_inherited(ComponentRef component) const
{
    return component && index_of(world().owner(component), component) && !scene_->record_of(component);
}

std::string LinkEdits::about(std::string_view verb, EntityRef entity) const
{
    return fmt::format("{} {}", verb, world().name(entity));
}

EntityRef LinkEdits::home_for(EntityRef parent) const
{
    const bool is_prefab = scene_->asset() != nullptr && scene_->asset()->kind() == AssetKind::Prefab;
    return !parent && is_prefab ? world().first_child({}) : parent;
}

DataPath LinkEdits::holder_of(EntityRef entity) const
{
    const EntityNodes& nodes = content().nodes[index_of(entity)->entity];
    return nodes.entity.empty() ? content().nodes[nodes.instance].entity : nodes.entity;
}

EditOptions LinkEdits::within(EntityRef entity) const
{
    return {.records = std::vector<DataPath>{holder_of(entity)}};
}

std::string LinkEdits::reference_to(const std::filesystem::path& prefab) const
{
    const Project& project = documents_->project();
    const std::string stem = prefab.stem().string();
    return project.matches(AssetKind::Prefab, stem).size() == 1
               ? stem
               : "./" + prefab.lexically_relative(project.root()).generic_string();
}

void LinkEdits::warn(std::string cause, std::string remedy) const
{
    const std::string file = scene_->asset() != nullptr ? scene_->asset()->path().string() : "";
    world().report({Severity::Warning, {file}, std::move(cause), std::move(remedy)});
}

bool LinkEdits::refuse_if_inherited(EntityRef entity, std::string_view done) const
{
    if (is_inherited(entity)) {
        warn(fmt::format("'{}' is part of the prefab '{}', so it cannot be {} here", world().name(entity),
                         source_of(entity).stem().string(), done),
             "open the prefab, or unpack the instance");
    }
    return is_inherited(entity);
}

bool LinkEdits::edit(std::string label, const Change& change, const EditOptions& options)
{
    const auto with_editor = [&](Document& document) {
        LinkEditor editor(document, *content().prefab, content().nodes);
        change(document, editor);
    };
    const bool changed = documents_->edit(*scene_->asset(), std::move(label), with_editor, options);
    scene_->follow();
    return changed;
}

void LinkEdits::edit_numbers(std::string label, EntityRef entity, const Change& change,
                             const std::function<void()>& show)
{
    const auto with_editor = [&](Document& document) {
        LinkEditor editor(document, *content().prefab, content().nodes);
        change(document, editor);
    };
    if (documents_->edit(*scene_->asset(), std::move(label), with_editor,
                         {*scene_->record_of(instance_of(entity)), true})) {
        show();
        scene_->keep_up();
    }
}

EntityRef LinkEdits::create(const NewEntity& entity)
{
    if (!is_inherited(entity.parent)) {
        return plain_->create(entity);
    }
    const std::uint64_t parent = scene_->built().key_of(entity.parent);
    const std::string name = unused_name(world(), entity.parent, entity.name);
    NewEntity below_root = entity;
    below_root.parent = instance_of(entity.parent);
    const EntityRef made = plain_->create(below_root);
    const std::uint64_t key = scene_->built().key_of(made);
    if (made) {
        const auto lower = [&](Document&, LinkEditor& editor) {
            editor.set_text(index_of(made)->entity, "m_name", name);
            editor.place_below(*scene_->record_of(made), index_of(scene_->built().find(parent))->entity);
        };
        edit("Create " + entity.name, lower, {.joins_last = true});
    }
    return scene_->built().find(key);
}

EntityRef LinkEdits::duplicate(EntityRef entity)
{
    if (refuse_if_inherited(entity, "duplicated")) {
        return {};
    }
    const auto record = scene_->record_of(entity);
    if (!record || !is_inherited(world().parent(entity))) {
        return plain_->duplicate(entity);
    }
    DataPath added;
    const auto copy = [&](Document& document, LinkEditor& editor) {
        added = copy_entity(document, document, *record, editor.holder_of(index_of(world().parent(entity))->entity),
                            &world());
        DataNode& node = *document.root.at(added);
        node.entry("m_name").set(unused_name(world(), world().parent(entity), world().name(entity)));
    };
    return edit(about("Duplicate", entity), copy, within(entity)) ? scene_->built().entity_at(added) : EntityRef();
}

EntityRef LinkEdits::instantiate(const AssetFile& prefab, EntityRef parent, std::optional<Vec3> position)
{
    if (scene_->asset() == nullptr) {
        warn("no scene is open", "open one, or make one with New in Assets");
        return {};
    }
    Diagnostics diagnostics;
    const OpenAsset* asset = documents_->open(prefab.path);
    const auto source = asset != nullptr ? SceneContent::read(asset->document(), diagnostics, documents_) : nullptr;
    parent = home_for(parent);
    if (!source || source->nodes.empty() || !scene_->built().content() || (parent && !index_of(parent))) {
        world().report(diagnostics);
        return {};
    }
    if (asset == scene_->asset() || source->sources.contains(*scene_->asset())) {
        warn(fmt::format("'{}' cannot go here, as the prefab would then hold itself", prefab.stem),
             "choose another prefab");
        return {};
    }
    const EntityTemplate& root = source->prefab->entities.front();
    Transform transform = root.transform;
    if (position) {
        transform.position = world().to_local_point(parent, *position).value_or(transform.position);
    }
    DataPath added;
    const auto add = [&](Document& document, LinkEditor& editor) {
        added = add_instance(document, unused_name(world(), parent, root.name), reference_to(prefab.path),
                             parent ? editor.holder_of(index_of(parent)->entity) : DataPath());
        // It stays where it was put when its source's root moves.
        document.root.at(added)->entry("m_transform").entry("position").set(transform.position);
        if (parent) {
            editor.place_below(added, index_of(parent)->entity);
        }
    };
    return edit("Add " + prefab.stem, add, {.records = std::vector<DataPath>()}) ? scene_->built().entity_at(added)
                                                                                 : EntityRef();
}

void LinkEdits::remove(EntityRef entity)
{
    if (!is_inherited(entity)) {
        return plain_->remove(entity);
    }
    edit(
        about("Delete", entity), [&](Document&, LinkEditor& editor) { editor.remove(*index_of(entity)); },
        within(entity));
}

bool LinkEdits::reparent(EntityRef entity, EntityRef parent, EntityRef before)
{
    parent = home_for(parent);
    if (!instance_of(entity) && !instance_of(parent) && !instance_of(world().parent(entity))) {
        return plain_->reparent(entity, parent, before);
    }
    if (refuse_if_inherited(entity, "moved") || !index_of(entity) || (parent && !index_of(parent)) ||
        before == entity || is_within(world(), parent, entity)) {
        return false;
    }
    // What is added comes after what is inherited.
    while (before && (!scene_->record_of(before) || before == entity)) {
        before = world().next_sibling(before);
    }
    return edit(
        about("Reparent", entity),
        [&](Document&, LinkEditor& editor) {
            editor.move(index_of(entity)->entity, scene_->built().index_of(parent), scene_->built().index_of(before),
                        world().transform_below(entity, parent));
        },
        within(entity));
}

void LinkEdits::set_text(EntityRef entity, EntityText which, const std::string& text)
{
    if (!instance_of(entity)) {
        return plain_->set_text(entity, which, text);
    }
    constexpr std::array<const char*, 3> keys{"m_name", "m_tag", "m_layer"};
    constexpr std::array<const char*, 3> verbs{"Rename", "Set the tag of", "Set the layer of"};
    const auto index = static_cast<std::size_t>(which);
    if (text != text_of(world(), entity, which)) {
        edit(about(verbs[index], entity),
             [&](Document&, LinkEditor& editor) { editor.set_text(index_of(entity)->entity, keys[index], text); },
             {.scope = *scene_->record_of(instance_of(entity))});
    }
}

void LinkEdits::set_enabled(EntityRef entity, bool enabled)
{
    if (!instance_of(entity)) {
        return plain_->set_enabled(entity, enabled);
    }
    edit(
        about(enabled ? "Enable" : "Disable", entity),
        [&](Document&, LinkEditor& editor) { editor.set_enabled(*index_of(entity), enabled); }, within(entity));
}

void LinkEdits::set_transform(EntityRef entity, const Transform& transform)
{
    if (!instance_of(entity)) {
        return plain_->set_transform(entity, transform);
    }
    edit_numbers(
        about("Transform", entity), entity,
        [&](Document&, LinkEditor& editor) {
            editor.set_transform(index_of(entity)->entity, transform, world().local_transform(entity));
        },
        [&] { world().set_local_transform(entity, transform); });
}

void LinkEdits::add_component(EntityRef entity, ComponentType& type)
{
    if (!is_inherited(entity)) {
        return plain_->add_component(entity, type);
    }
    edit(
        "Add " + type.info().name,
        [&](Document&, LinkEditor& editor) {
            editor.add_component(index_of(entity)->entity, type.info().name, type.info().kind);
        },
        within(entity));
}

void LinkEdits::remove_component(ComponentRef component)
{
    const auto index = component ? index_of(world().owner(component), component) : std::nullopt;
    if (!index || !instance_of(world().owner(component))) {
        return plain_->remove_component(component);
    }
    edit(
        "Remove " + world().source_of(component)->type, [&](Document&, LinkEditor& editor) { editor.remove(*index); },
        within(world().owner(component)));
}

void LinkEdits::set_enabled(ComponentRef component, bool enabled)
{
    if (!is_inherited(component)) {
        return plain_->set_enabled(component, enabled);
    }
    edit((enabled ? "Enable " : "Disable ") + world().source_of(component)->type,
         [&](Document&, LinkEditor& editor) {
             editor.set_enabled(*index_of(world().owner(component), component), enabled);
         },
         within(world().owner(component)));
}

void LinkEdits::set_field(ComponentRef component, const FieldInfo& field, const Value& value)
{
    std::vector<DataPath> records;
    const auto with_indices = [&](const Value& given) {
        return replace_entities(given, [&](EntityRef target) {
            const auto index = index_of(target);
            if (is_inherited(target)) {
                records.push_back(holder_of(target));
            }
            return index ? ComponentRecipe::entity_at(index->entity) : EntityRef();
        });
    };
    const Value before = world().get_field(component, field.name);
    const Value stored = with_indices(value);
    const Value stored_before = with_indices(before);
    const EntityRef owner = world().owner(component);
    const auto index = component ? index_of(owner, component) : std::nullopt;
    if (Value checked = value;
        !index || (!is_inherited(component) && records.empty()) || !conform(field.type, checked)) {
        return plain_->set_field(component, field, value);
    }
    const auto store = [&](Document&, LinkEditor& editor) {
        editor.set_field(*index, field, stored, stored_before);
        if (const auto* text = std::get_if<std::string>(&value); text != nullptr && value != before) {
            DataNode old = world().source_of(component)->data;
            old.entry(field.name).set(*text);
            DataNode followed = old;
            for (const RecordFollower& follow : *followers_) {
                follow(followed, field.name);
            }
            for (const DataNode& key : old.children) {
                followed.entry(key.key);
            }
            for (const DataNode& key : followed.children) {
                if (!key.same_content(old.entry(key.key))) {
                    editor.set_value(*index, key.key, key);
                }
            }
        }
    };
    // An entity that is referred to may need an id, which lies outside the instance's record.
    const bool has_entities = replace_entities(value, [](EntityRef) { return EntityRef(); }) != value;
    const bool is_of_numbers = differ_only_in_numbers(before, value);
    if (!is_of_numbers || has_entities || !is_inherited(component)) {
        records.push_back(holder_of(owner));
        edit("Set " + field.name, store, {.merge = is_of_numbers, .records = records});
    } else {
        edit_numbers("Set " + field.name, owner, store, [&] { world().set_field(component, field.name, value); });
    }
}

void LinkEdits::set_data(ComponentRef component, const DataPath& path, const DataNode& value)
{
    if (!is_inherited(component)) {
        return plain_->set_data(component, path, value);
    }
    if (const DataNode& record = world().source_of(component)->data; record.at(path) != nullptr) {
        override_key(component, field_path_to(record, path), value);
    }
}

bool LinkEdits::override_key(ComponentRef component, const std::string& path, const DataNode& value)
{
    return is_inherited(component) &&
           edit(
               "Set " + path,
               [&](Document&, LinkEditor& editor) {
                   editor.set_value(*index_of(world().owner(component), component), path, value);
               },
               within(world().owner(component)));
}

} // namespace creator::studio
