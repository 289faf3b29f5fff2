#include "editing/built_scene.hpp"

#include <creator/name.hpp>

#include <algorithm>
#include <utility>

namespace creator::studio {

/// An entity is known by its id and, as files need not give one, by where its record was when the file was read.
void SceneContent::assign_keys(const Document& document)
{
    constexpr std::uint64_t by_place = std::uint64_t{1} << 63;
    constexpr std::uint64_t by_index = std::uint64_t{1} << 62;
    keys.resize(nodes.size());
    for (std::uint32_t i = 0; i < nodes.size(); ++i) {
        if (keys[i] != 0) {
            continue;
        }
        const EntityNodes& own = nodes[i];
        std::uint64_t place = place_key(*document.root.at(own.source ? nodes[own.instance].entity : own.entity));
        if (own.entity.empty()) {
            // What is inherited is known by its instance and its place in the source.
            place = by_place | hash_name(std::to_string(place != 0 ? place : keys[own.instance]) + '/' +
                                         std::to_string(own.source_entity));
        }
        for (const std::uint64_t key : {place, prefab->entities[i].id}) {
            if (key != 0 && index_of_key.try_emplace(key, i).second) {
                keys[i] = key;
            }
        }
        if (keys[i] == 0) {
            keys[i] = by_index | i;
            index_of_key.emplace(keys[i], i);
        }
    }
}

std::shared_ptr<const SceneContent> SceneContent::read(const Document& document, Diagnostics& diagnostics,
                                                       Documents* documents)
{
    auto content = std::make_shared<SceneContent>();
    content->prefab = read_linked_prefab(document, content->sources.finder(documents), diagnostics, &content->nodes);
    if (!content->prefab) {
        return nullptr;
    }
    content->index_of_key.reserve(2 * content->nodes.size());
    content->assign_keys(document);
    return content;
}

BuiltScene::BuiltScene(World& world, std::shared_ptr<const SceneContent> content)
    : world_(&world), content_(std::move(content))
{
    // Persistent entities would outlive the switch.
    for (const EntityRef root : world.children({})) {
        if (world.origin(root).prefab != nullptr && world.is_dormant()) {
            world.destroy(root);
        }
    }
    world.open_scene(content_ ? content_->prefab : nullptr);
    entities_.resize(content_ ? content_->keys.size() : 0);
    for (EntityRef entity = world.first_child({}); entity; entity = world.next_in_subtree(entity, {})) {
        if (const EntityOrigin origin = world.origin(entity); content_ && origin.prefab == content_->prefab.get()) {
            entities_[origin.index] = entity;
        }
    }
}

std::optional<std::uint32_t> BuiltScene::index_of(EntityRef entity) const
{
    if (!content_ || !world_->is_alive(entity)) {
        return std::nullopt;
    }
    const std::uint32_t index = world_->origin(entity).index;
    return index < entities_.size() && entities_[index] == entity ? std::optional(index) : std::nullopt;
}

std::optional<std::size_t> BuiltScene::record_number(ComponentRef component) const
{
    const auto index = content_ ? index_of(world_->owner(component)) : std::nullopt;
    const ComponentTemplate* source = index ? world_->source_of(component) : nullptr;
    // A saved game that was loaded has records of its own.
    if (source == nullptr || world_->origin(world_->owner(component)).prefab != content_->prefab.get()) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(source - content_->prefab->entities[*index].components.data());
}

std::uint64_t BuiltScene::key_of(EntityRef entity) const
{
    const auto index = index_of(entity);
    return index ? content_->keys[*index] : 0;
}

EntityRef BuiltScene::find(std::uint64_t key) const
{
    if (!content_) {
        return {};
    }
    const auto found = content_->index_of_key.find(key);
    const EntityRef entity = found == content_->index_of_key.end() ? EntityRef() : entities_[found->second];
    return world_->is_alive(entity) ? entity : EntityRef();
}

EntityRef BuiltScene::entity_at(const DataPath& record) const
{
    if (!content_) {
        return {};
    }
    const auto found = std::ranges::find(content_->nodes, record, &EntityNodes::entity);
    return found == content_->nodes.end() ? EntityRef() : entities_[found - content_->nodes.begin()];
}

} // namespace creator::studio
