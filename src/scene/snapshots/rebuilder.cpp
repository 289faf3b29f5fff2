#include "scene/snapshots/rebuilder.hpp"

#include "scene/snapshots/entity_walk.hpp"
#include "scene/world_state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace creator::detail {
namespace {

/// Each instance has a handle for every entity of today's prefab, however few the file gives it.
constexpr std::size_t most_added_handles = std::size_t{1} << 24;

/// Counts them into order. Others are no indices, and their order tells nothing.
void sort_if_dense(std::vector<std::uint32_t>& ids)
{
    const std::size_t greatest = ids.empty() ? SIZE_MAX : std::ranges::max(ids);
    if (greatest > 16 * ids.size()) {
        return;
    }
    std::vector<std::uint32_t> counts(greatest + 1);
    for (const std::uint32_t id : ids) {
        ++counts[id];
    }
    auto next = ids.begin();
    for (std::uint32_t id = 0; id < counts.size(); ++id) {
        next = std::fill_n(next, counts[id], id);
    }
}

} // namespace

Rebuilder::Rebuilder(WorldState& state, const WorldImage& image, StateReader& reader, Diagnostics& diagnostics)
    : state_(&state), image_(&image), reader_(&reader)
{
    find_types();
    find_prefabs(diagnostics);
}

void Rebuilder::find_types()
{
    std::vector<bool> is_used(image_->types.size() + 1);
    for (const SavedComponent& component : image_->components) {
        is_used[component.type] = true;
    }
    std::vector<bool> is_found(state_->types.all().size());
    for (const SavedType& saved : image_->types) {
        ComponentType* type = state_->types.find(saved.name, saved.is_script ? TypeKind::Script : TypeKind::Component);
        type = type != nullptr && type->info().name == saved.name ? type : nullptr;
        if (type != nullptr) {
            reader_->require(!is_found[type->index()], "types");
            is_found[type->index()] = true;
        }
        types_.push_back(type);
        if (saved.is_script && is_used[types_.size()]) {
            ++named_;
            missing_ += type == nullptr ? 1 : 0;
        }
    }
}

void Rebuilder::find_prefabs(Diagnostics& diagnostics)
{
    for (const SavedPrefab& saved : image_->prefabs) {
        FoundPrefab& found = prefabs_.emplace_back();
        const std::shared_ptr<const Prefab> prefab = saved.prefab ? saved.prefab : load(saved, diagnostics);
        if (reader_->has_failed()) {
            return;
        }
        ++named_;
        if (!prefab) {
            ++missing_;
            reader_->lose(fmt::format(
                "the prefab or scene '{}' is gone, so its components have only their saved values", saved.name));
            continue;
        }
        found.plan = state_->spawner.plan_for(prefab);
        const PrefabMatch& match = saved.prefab ? found.match.emplace(saved, saved)
                                                : found.match.emplace(saved, SavedPrefab::of(prefab, nullptr));
        list_additions(*prefab, match);
    }
    std::size_t handles = 0;
    for (const SavedInstance& instance : image_->instances) {
        const auto& plan = prefabs_[instance.prefab].plan;
        handles += plan ? plan->prefab->entities.size() : 0;
    }
    reader_->require(handles <= image_->instance_entities.size() + most_added_handles, "instances");
}

void Rebuilder::list_additions(const Prefab& prefab, const PrefabMatch& match)
{
    const auto list = [&](std::string_view addition) {
        reader_->lose(fmt::format("'{}' has gained {} since the save, and only what is made from it now will have that",
                                  prefab.name, addition));
    };
    for (const std::uint32_t entity : match.new_entities) {
        list(fmt::format("the entity '{}'", prefab.entities[entity].name));
    }
    for (const auto& [entity, record] : match.new_records) {
        const EntityTemplate& owner = prefab.entities[entity];
        list(fmt::format("the {} of '{}'", owner.components[record].type, owner.name));
    }
}

/// A file that has moved is found by its name alone.
std::shared_ptr<const Prefab> Rebuilder::load(const SavedPrefab& saved, Diagnostics& diagnostics)
{
    PrefabSource* source = state_->prefabs.get();
    const std::string file_name = saved.reference.substr(saved.reference.rfind('/') + 1);
    for (const std::string& name : {saved.reference, file_name}) {
        for (const auto load_kind : {&PrefabSource::load_prefab, &PrefabSource::load_scene}) {
            Diagnostics found;
            std::shared_ptr<const Prefab> prefab = source != nullptr ? (source->*load_kind)(name, found) : nullptr;
            // An error that has no place says that there is no such file.
            if (prefab || std::ranges::any_of(found, [](const Diagnostic& each) { return !each.where.file.empty(); })) {
                diagnostics.append(found);
                if (!prefab) {
                    reader_->fail(fmt::format("'{}' cannot be loaded", saved.name), "mend that file");
                }
                return prefab;
            }
        }
    }
    return prefab_in_use(saved);
}

/// For one that a host has made in code.
std::shared_ptr<const Prefab> Rebuilder::prefab_in_use(const SavedPrefab& saved) const
{
    const auto fits = [&](const std::shared_ptr<const Prefab>& prefab) {
        return prefab->name == saved.name && saved.has_outline_of(SavedPrefab::of(prefab, nullptr));
    };
    for (const auto& [address, plan] : state_->spawner.plans_) {
        if (fits(plan->prefab)) {
            return plan->prefab;
        }
    }
    return state_->requested_scene && *state_->requested_scene && fits(*state_->requested_scene)
               ? *state_->requested_scene
               : nullptr;
}

void Rebuilder::rebuild()
{
    Instances instances = make_instances();
    clear();
    const float fixed_step = state_->time.fixed_step;
    state_->time = image_->time;
    state_->time.fixed_step = fixed_step;
    state_->fixed_backlog = image_->fixed_backlog;
    state_->random = image_->random;
    state_->created = image_->created;
    state_->scene_name = image_->scene_name;
    add_entities(instances);
    instance_ids_.resize(types_.size());
    requests_.resize(types_.size());
    const std::vector<SavedComponent>& components = image_->components;
    for (std::size_t place = 0; place < components.size(); ++place) {
        if (place + (4 * snapshot_lead) < components.size()) {
            const SavedComponent& later = components[place + (4 * snapshot_lead)];
            state_->components.prefetch_place(later.slot, later.entity,
                                              later.type != 0 ? types_[later.type - 1] : nullptr);
            prefetch(&state_->entities[later.entity], sizeof(EntityRecord));
            prefetch(&state_->entities.scene(later.entity));
            prefetch(&entities_[later.entity]);
            const std::uint32_t sooner = components[place + (2 * snapshot_lead)].entity;
            prefetch(entities_[sooner]);
            if (const PrefabInstance* instance = state_->entities[sooner].instance.get()) {
                prefetch(instance, sizeof *instance);
            }
        }
        const SavedComponent& saved = components[place];
        add_component(saved);
        if (saved.type != 0) {
            const ComponentRecord& record = state_->components[saved.slot];
            instance_ids_[saved.type - 1].push_back(record.type != nullptr ? std::optional(record.instance)
                                                                           : std::nullopt);
        }
    }
    add_pending_work();
    update_transforms(*state_);
}

/// All go, so none is unlinked. Records are read by slot and instances released by id, which is how each lie in memory.
void Rebuilder::release_components()
{
    ComponentTable& components = state_->components;
    std::vector<std::vector<std::uint32_t>> instances(state_->types.all().size());
    for (std::uint32_t slot = 1; slot < components.allocator.end(); ++slot) {
        ComponentRecord& record = components[slot];
        if (record.type != nullptr) {
            instances[record.type->index()].push_back(record.instance);
        }
        record = {};
        components.refresh(slot);
    }
    for (std::vector<ObjectSlot>& objects : state_->tables.objects) {
        std::ranges::fill(objects, ObjectSlot{});
    }
    for (std::size_t index = instances.size(); index-- > 0;) {
        ComponentType& type = *state_->types.all()[index];
        state_->types[type].live_components = 0;
        sort_if_dense(instances[index]);
        std::for_each(instances[index].rbegin(), instances[index].rend(), [&](std::uint32_t id) { type.release(id); });
    }
}

void Rebuilder::clear()
{
    release_components();
    state_->components.reset(image_->component_generations);
    state_->entities.reset(image_->entity_generations);
    state_->entities.scene(0) = new_scene_id();
    state_->destruction.forget_marks();
    state_->lifecycle.forget_start_ups();
    state_->events.clear();
    state_->spawner.persistent_.clear();
    state_->requested_scene.reset();
    state_->quit_requested = false;
}

/// Most of a rewind's instances are in the world still, and are taken from it. Null for the others.
std::shared_ptr<const PrefabInstance> Rebuilder::living_instance(const Prefab* prefab,
                                                                 std::span<const EntityRef> entities) const
{
    if (prefab == nullptr || entities.empty() || !state_->world.is_alive(entities.front())) {
        return nullptr;
    }
    std::shared_ptr<const PrefabInstance>& living = state_->entities[entities.front().index].instance;
    return living && living->prefab.get() == prefab && std::ranges::equal(living->entities, entities)
               ? std::move(living)
               : nullptr;
}

Rebuilder::Instances Rebuilder::make_instances() const
{
    Instances instances(image_->instances.size());
    const EntityRef* saved_entities = image_->instance_entities.data();
    const EntityRef* const end = saved_entities + image_->instance_entities.size();
    const auto record_ahead = [&](std::size_t distance) -> const EntityRecord& {
        const bool exists =
            std::cmp_less(distance, end - saved_entities) && state_->world.is_alive(saved_entities[distance]);
        return state_->entities[exists ? saved_entities[distance].index : 0];
    };
    for (std::size_t i = 0; i < instances.size(); ++i) {
        prefetch(&record_ahead(3 * snapshot_lead), sizeof(EntityRecord));
        prefetch(record_ahead(2 * snapshot_lead).instance.get());
        if (const PrefabInstance* sooner = record_ahead(snapshot_lead).instance.get()) {
            prefetch(sooner->entities.data());
        }
        const SavedInstance& saved = image_->instances[i];
        instances[i] =
            living_instance(image_->prefabs[saved.prefab].prefab.get(), {saved_entities, saved.entity_count});
        if (const FoundPrefab& found = prefabs_[saved.prefab]; found.plan && !instances[i]) {
            auto instance = std::make_shared<PrefabInstance>();
            instance->prefab = found.plan->prefab;
            instance->entities.resize(instance->prefab->entities.size());
            for (std::uint32_t entity = 0; entity < saved.entity_count; ++entity) {
                if (const std::uint32_t index = found.match->entities[entity]; index != PrefabMatch::gone) {
                    instance->entities[index] = saved_entities[entity];
                }
            }
            instances[i] = std::move(instance);
        }
        saved_entities += saved.entity_count;
    }
    return instances;
}

void Rebuilder::add_entities(Instances& instances)
{
    EntityTable& entities = state_->entities;
    const std::array indices{&entities.names, &entities.tags, &entities.layers};
    std::vector<std::array<std::uint32_t, 3>> label_numbers(image_->labels.size());
    entities_.resize(image_->entity_generations.size());
    // An instance is moved to its first entity, since counting a reference waits for memory.
    std::vector<std::uint32_t> first_holders(instances.size());
    for (const SavedEntity& saved : image_->entities) {
        if (std::cmp_less(2 * snapshot_lead, &image_->entities.back() - &saved)) {
            const SavedEntity& later = (&saved)[2 * snapshot_lead];
            entities.prefetch_slot(later.slot);
        }
        entities_[saved.slot] = &saved;
        EntityRecord& record = entities.insert_at(saved.slot, saved.parent, saved.creation_order,
                                                  (saved.flags & SavedEntity::Enabled) != 0);
        record.persistent = (saved.flags & SavedEntity::Persistent) != 0;
        entities.transforms.set_local(saved.slot, saved.transform);
        for (std::size_t kind = 0; kind < indices.size(); ++kind) {
            std::uint32_t& number = label_numbers[saved.labels[kind]][kind];
            number = number != 0 ? number : indices[kind]->add(image_->labels[saved.labels[kind]]);
            indices[kind]->insert(saved.slot, number);
        }
        if (saved.instance == 0 || (!instances[saved.instance - 1] && first_holders[saved.instance - 1] == 0)) {
            continue;
        }
        const FoundPrefab& found = prefabs_[image_->instances[saved.instance - 1].prefab];
        if (const std::uint32_t index = found.match->entities[saved.index_in_prefab]; index != PrefabMatch::gone) {
            if (std::uint32_t& first = first_holders[saved.instance - 1]; first != 0) {
                record.instance = entities[first].instance;
            } else {
                record.instance = std::move(instances[saved.instance - 1]);
                first = saved.slot;
            }
            record.index_in_prefab = index;
        } else {
            reader_->lose(fmt::format("'{}' no longer has '{}', whose components have only their saved values",
                                      found.plan->prefab->name, entities.names.label(saved.slot)));
        }
    }
}

/// Null if the component has no record today.
const Spawner::Prepared* Rebuilder::find_record(const SavedComponent& saved, const ComponentTemplate*& source)
{
    const EntityRecord& owner = state_->entities[saved.entity];
    if (saved.record == 0 || !owner.instance) {
        return nullptr;
    }
    const SavedEntity& entity = *entities_[saved.entity];
    const FoundPrefab& found = prefabs_[image_->instances[entity.instance - 1].prefab];
    const std::uint32_t index =
        found.match->records[found.match->first_records[entity.index_in_prefab] + saved.record - 1];
    if (index == PrefabMatch::gone) {
        reader_->lose(fmt::format(
            "'{}' no longer gives '{}' its {}", found.plan->prefab->name, state_->entities.names.label(saved.entity),
            saved.type != 0 ? image_->types[saved.type - 1].name + ", which has only its saved values" : "kept data"));
        return nullptr;
    }
    source = &found.plan->prefab->entities[owner.index_in_prefab].components[index];
    return &found.plan->components[found.plan->first_components[owner.index_in_prefab] + index];
}

void Rebuilder::add_component(const SavedComponent& saved)
{
    ComponentType* type = saved.type != 0 ? types_[saved.type - 1] : nullptr;
    const ComponentTemplate* source = nullptr;
    const Spawner::Prepared* prepared = find_record(saved, source);
    if (saved.type != 0 && (type == nullptr || (prepared != nullptr && prepared->type == nullptr))) {
        reader_->lose(fmt::format("the {} '{}' is gone",
                                  image_->types[saved.type - 1].is_script ? "script class" : "component type",
                                  image_->types[saved.type - 1].name));
        type = nullptr;
    }
    if (type == nullptr && source == nullptr && (saved.type != 0 || saved.record != 0)) {
        return;
    }
    state_->components.insert_at(saved.slot, saved.entity, saved.creation_order);
    state_->components[saved.slot].source = source;
    state_->components[saved.slot].enabled = (saved.flags & SavedComponent::Enabled) != 0;
    if (type != nullptr && prepared != nullptr && prepared->type == type) {
        NewComponent& request = requests_[saved.type - 1];
        if (request.recipe != prepared->recipe) {
            request.recipe = prepared->recipe;
        }
        request.entities = state_->entities[saved.entity].instance->entities;
        state_->spawner.construct(saved.slot, *type, request);
    } else if (type != nullptr) {
        state_->spawner.construct(saved.slot, {type, nullptr}, {});
    } else if (prepared != nullptr && prepared->type != nullptr) {
        // Its type has come since, so it starts in the next frame.
        state_->spawner.claims_are_due_ = true;
    }
    set_flags(saved);
}

void Rebuilder::set_flags(const SavedComponent& saved)
{
    using enum SavedComponent::Flag;
    const auto has = [&](unsigned flag) { return (saved.flags & flag) != 0; };
    if (ComponentRecord& record = state_->components[saved.slot]; record.type != nullptr) {
        record.switched_off = has(SwitchedOff);
        record.awake = has(Awake);
        record.in_scene = has(InScene);
        record.live = has(Live);
        record.started = has(Started);
        state_->components.refresh(saved.slot);
    }
    if (has(Queued)) {
        state_->lifecycle.queue_for_start_up(saved.slot);
    }
    if (has(Marked)) {
        state_->destruction.mark_component(saved.slot);
    }
}

void Rebuilder::add_pending_work()
{
    for (const SavedEntity& saved : image_->entities) {
        if ((saved.flags & SavedEntity::Marked) != 0) {
            state_->destruction.mark_subtree(saved.slot);
        }
    }
    for (const SavedSurvivor& survivor : image_->survivors) {
        if (state_->world.origin(survivor.entity).prefab != nullptr) {
            state_->spawner.persistent_[survivor.id] = survivor.entity;
        }
    }
    if (image_->requested_scene == WorldImage::EmptyScene) {
        state_->requested_scene = nullptr;
    } else if (image_->requested_scene != WorldImage::NoScene) {
        if (const auto& plan = prefabs_[image_->requested_scene - WorldImage::FirstPrefab].plan) {
            state_->requested_scene = plan->prefab;
        }
    }
    for (const SavedEvent& event : image_->events) {
        if (event.type == MethodCall::event_name.hash) {
            state_->world.post(event.receiver, MethodCall{state_->events.keep_text(event.data), event.argument});
        } else {
            state_->world.post(event.receiver,
                               {event.type, event.data.data(), static_cast<std::uint32_t>(event.data.size())});
        }
    }
}

} // namespace creator::detail
