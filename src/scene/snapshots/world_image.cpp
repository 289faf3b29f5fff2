#include "scene/snapshots/world_image.hpp"

#include "scene/snapshots/entity_walk.hpp"
#include "scene/snapshots/snapshot_data.hpp"
#include "scene/world_state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <unordered_map>

namespace creator::detail {
namespace {

/// Frames get more fixed steps as the scale rises, so a larger one would stall the first.
constexpr float greatest_saved_time_scale = 1e5F;

class ImageMaker {
public:
    ImageMaker(WorldState& state, WorldImage& image) : state_(&state), image_(&image) {}
    ~ImageMaker()
    {
        for (const PrefabInstance* instance : instances_) {
            instance->saved_number = 0;
        }
    }
    ImageMaker(const ImageMaker&) = delete;
    ImageMaker& operator=(const ImageMaker&) = delete;

    void add_entity(std::uint32_t slot)
    {
        const EntityTable& entities = state_->entities;
        const EntityRecord& record = entities[slot];
        image_->entities.push_back(
            {record.creation_order,
             slot,
             entities.hierarchy.parent(slot),
             record.instance ? number_of(*record.instance) : 0,
             record.index_in_prefab,
             {label_of(0, entities.names, slot), label_of(1, entities.tags, slot), label_of(2, entities.layers, slot)},
             (record.enabled ? SavedEntity::Enabled : 0U) | (record.marked ? SavedEntity::Marked : 0U) |
                 (record.persistent ? SavedEntity::Persistent : 0U),
             entities.transforms.local(slot)});
        std::span<const ComponentTemplate> sources;
        if (record.instance) {
            sources = record.instance->prefab->entities[record.index_in_prefab].components;
        }
        state_->components.for_each_of(slot, [&](std::uint32_t component) { add_component(component, sources); });
    }

    std::uint32_t index_of(const std::shared_ptr<const Prefab>& prefab)
    {
        const auto [entry, is_new] = prefabs_.try_emplace(prefab.get(), static_cast<std::uint32_t>(prefabs_.size()));
        if (is_new) {
            image_->prefabs.push_back({.prefab = prefab});
        }
        return entry->second;
    }

private:
    void add_component(std::uint32_t slot, std::span<const ComponentTemplate> sources)
    {
        using enum SavedComponent::Flag;
        const ComponentRecord& record = state_->components[slot];
        const auto source = std::ranges::find(sources, record.source, [](const auto& each) { return &each; });
        const auto bit = [](bool is_set, unsigned flag) { return is_set ? flag : 0; };
        image_->components.push_back(
            {record.creation_order, slot, record.entity,
             source != sources.end() ? static_cast<std::uint32_t>(source - sources.begin() + 1) : 0,
             static_cast<std::uint16_t>(record.type != nullptr ? record.type->index() + 1 : 0),
             static_cast<std::uint16_t>(bit(record.enabled, Enabled) | bit(record.marked, Marked) |
                                        bit(record.switched_off, SwitchedOff) | bit(record.queued, Queued) |
                                        bit(record.awake, Awake) | bit(record.in_scene, InScene) |
                                        bit(record.live, Live) | bit(record.started, Started))});
    }

    std::uint32_t number_of(const PrefabInstance& instance)
    {
        if (instance.saved_number == 0) {
            instances_.push_back(&instance);
            instance.saved_number = static_cast<std::uint32_t>(instances_.size());
            image_->instances.push_back(
                {index_of(instance.prefab), static_cast<std::uint32_t>(instance.entities.size())});
            image_->instance_entities.insert(image_->instance_entities.end(), instance.entities.begin(),
                                             instance.entities.end());
        }
        return instance.saved_number;
    }

    std::uint32_t label_of(std::size_t kind, const LabelIndex& index, std::uint32_t slot)
    {
        std::vector<std::uint32_t>& known = labels_[kind];
        const std::uint32_t number = index.number_of(slot);
        if (number >= known.size()) {
            known.resize(number + 1);
        }
        if (known[number] == 0) {
            image_->labels.emplace_back(index.label(slot));
            known[number] = static_cast<std::uint32_t>(image_->labels.size());
        }
        return known[number] - 1;
    }

    WorldState* state_;
    WorldImage* image_;
    std::vector<const PrefabInstance*> instances_;
    std::unordered_map<const Prefab*, std::uint32_t> prefabs_;
    /// For names, tags and layers, by the index's own number: the label's, counted from 1.
    std::array<std::vector<std::uint32_t>, 3> labels_;
};

bool are_generations(std::span<const std::uint32_t> generations)
{
    return !generations.empty() && generations.front() == vacant &&
           std::ranges::none_of(generations.subspan(1), [](std::uint32_t each) { return each == 0 || each == vacant; });
}

bool is_playable(const Time& time, double fixed_backlog)
{
    const auto is_span = [](double seconds) { return seconds >= 0 && std::isfinite(seconds); };
    return is_span(time.elapsed) && is_span(time.delta) && is_span(time.unscaled_delta) && is_span(time.scale) &&
           time.scale <= greatest_saved_time_scale && time.fixed_fraction >= 0 && time.fixed_fraction < 1 &&
           std::isfinite(fixed_backlog);
}

bool are_instances_whole(const WorldImage& image)
{
    std::size_t entities = 0;
    for (const SavedInstance& instance : image.instances) {
        if (instance.prefab >= image.prefabs.size() ||
            instance.entity_count != image.prefabs[instance.prefab].entities.size()) {
            return false;
        }
        entities += instance.entity_count;
    }
    return entities == image.instance_entities.size();
}

/// A parent comes before its children, so there is no cycle. Gives each slot the number of its records, plus 1.
bool are_entities_whole(const WorldImage& image, std::vector<std::uint32_t>& records)
{
    records.resize(image.entity_generations.size());
    for (const SavedEntity& entity : image.entities) {
        if (entity.slot == 0 || entity.slot >= records.size() || records[entity.slot] != 0 ||
            entity.parent >= records.size() || (entity.parent != 0 && records[entity.parent] == 0) ||
            std::ranges::max(entity.labels) >= image.labels.size() || entity.instance > image.instances.size() ||
            entity.creation_order > image.created) {
            return false;
        }
        records[entity.slot] = 1;
        if (entity.instance != 0) {
            const SavedPrefab& prefab = image.prefabs[image.instances[entity.instance - 1].prefab];
            if (entity.index_in_prefab >= prefab.entities.size()) {
                return false;
            }
            records[entity.slot] += prefab.entities[entity.index_in_prefab].record_count;
        }
    }
    return true;
}

bool are_components_whole(const WorldImage& image, std::span<const std::uint32_t> records)
{
    using enum SavedComponent::Flag;
    std::vector<bool> is_used(image.component_generations.size());
    std::uint64_t newest = 0;
    for (const SavedComponent& component : image.components) {
        if (component.slot == 0 || component.slot >= is_used.size() || is_used[component.slot] ||
            component.entity >= records.size() || component.record >= records[component.entity] ||
            component.type > image.types.size() || component.creation_order <= newest ||
            ((component.flags & (InScene | Live | Started)) != 0 && (component.flags & Awake) == 0)) {
            return false;
        }
        is_used[component.slot] = true;
        newest = component.creation_order;
    }
    return newest <= image.created;
}

bool is_deliverable(const SavedEvent& event)
{
    return event.type != Contact::event_name.hash || event.data.size() != sizeof(Contact) ||
           static_cast<Contact::Kind>(event.data[offsetof(Contact, kind)]) <= Contact::Kind::CollisionExit;
}

} // namespace

WorldImage WorldImage::of(WorldState& state)
{
    WorldImage image{state.time, state.fixed_backlog, state.random, state.created, state.scene_name};
    image.entity_generations = state.entities.allocator.generations();
    image.component_generations = state.components.allocator.generations();
    if (state.types.all().size() >= UINT16_MAX) {
        throw std::length_error("a snapshot holds fewer than 65,535 component types");
    }
    for (const ComponentType* type : state.types.all()) {
        image.types.push_back({type->info().name, type->info().kind == TypeKind::Script});
    }

    ImageMaker maker(state, image);
    image.entities.reserve(state.entities.allocator.used());
    image.components.reserve(state.components.allocator.used());
    walk_entities(state, [&](std::uint32_t slot) { maker.add_entity(slot); });
    if (!std::ranges::is_sorted(image.components, {}, &SavedComponent::creation_order)) {
        std::ranges::sort(image.components, {}, &SavedComponent::creation_order);
    }
    if (state.requested_scene) {
        image.requested_scene =
            *state.requested_scene ? FirstPrefab + maker.index_of(*state.requested_scene) : EmptyScene;
    }
    for (const auto& [id, entity] : state.spawner.survivors()) {
        image.survivors.push_back({id, entity});
    }
    std::ranges::sort(image.survivors, {}, &SavedSurvivor::id);
    state.events.for_each_posted([&](EntityRef receiver, const Event& event) {
        const auto* call = event.as<MethodCall>();
        image.events.push_back(
            {receiver, event.type,
             std::string(call != nullptr ? call->method.text
                                         : chars_of({static_cast<const std::byte*>(event.data), event.size})),
             call != nullptr ? call->argument : Vec2(0.0F)});
    });
    return image;
}

void WorldImage::outline_prefabs(const PrefabSource* source)
{
    for (SavedPrefab& saved : prefabs) {
        saved = SavedPrefab::of(saved.prefab, source);
    }
}

void WorldImage::visit_state(StateVisitor& visitor)
{
    visitor.value("frame", time.frame);
    visitor.value("elapsed", time.elapsed);
    visitor.value("delta", time.delta);
    visitor.value("unscaled delta", time.unscaled_delta);
    visitor.value("time scale", time.scale);
    visitor.value("fixed fraction", time.fixed_fraction);
    visitor.value("fixed backlog", fixed_backlog);
    visitor.value("random", random);
    visitor.value("created", created);
    visitor.text("scene", scene_name);
    visitor.value("requested scene", requested_scene);
    visitor.list("entity generations", entity_generations);
    visitor.list("component generations", component_generations);
    visitor.list("entities", entities);
    visitor.list("components", components);
    visitor.list("labels", labels, [&](std::string& label) { visitor.text("text", label); });
    visitor.list("types", types, [&](SavedType& type) {
        visitor.text("name", type.name);
        visitor.value("is script", type.is_script);
    });
    visitor.list("prefabs", prefabs, [&](SavedPrefab& prefab) { prefab.visit_state(visitor); });
    visitor.list("instances", instances);
    visitor.list("instance entities", instance_entities);
    visitor.list("survivors", survivors);
    visitor.list("events", events, [&](SavedEvent& event) {
        visitor.value("receiver", event.receiver);
        visitor.value("type", event.type);
        visitor.text("data", event.data);
        visitor.value("argument", event.argument);
    });
}

void WorldImage::check(const WorldOptions& options, StateVisitor& visitor) const
{
    if (entity_generations.size() > std::size_t{options.max_entities} + 1 ||
        component_generations.size() > (std::size_t{options.max_entities} * 4) + 1) {
        return visitor.fail("it has more entities or components than this world has room for",
                            fmt::format("raise max_entities from {}", options.max_entities));
    }
    std::vector<std::uint32_t> records;
    static_cast<void>(
        visitor.require(is_playable(time, fixed_backlog), "time") &&
        visitor.require(are_generations(entity_generations) && are_generations(component_generations), "slots") &&
        visitor.require(std::ranges::all_of(prefabs, &SavedPrefab::is_whole) && are_instances_whole(*this) &&
                            requested_scene < FirstPrefab + prefabs.size(),
                        "prefabs") &&
        visitor.require(are_entities_whole(*this, records), "entities") &&
        visitor.require(are_components_whole(*this, records), "components") &&
        visitor.require(std::ranges::all_of(events, is_deliverable), "events"));
}

} // namespace creator::detail
