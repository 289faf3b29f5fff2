// The half of Spawner that reads prefabs' records.

#include "core/data_trivia.hpp"
#include "scene/spawner.hpp"
#include "scene/world_state.hpp"

#include <creator/requirements.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace creator::detail {
namespace {

/// It lies at the override that removed what `source` requires, if one did.
Diagnostic lack_of(const std::string& name, const ComponentType& type, const ComponentTemplate& source,
                   const EntityTemplate& entity, const Prefab& prefab)
{
    const DataOrigin* origin = origin_of(source.data);
    const auto required = std::ranges::find(type.info().required, name, &DataType::name);
    for (std::size_t i = 0; origin != nullptr && i < origin->removals.size(); ++i) {
        const auto& [removed, where] = origin->removals[i];
        if (required != type.info().required.end() &&
            std::ranges::count(required->choices, removed, &Choice::name) != 0) {
            return {Severity::Warning, where,
                    fmt::format("{} requires the {} that this override removes from '{}'", source.type, removed,
                                entity.name),
                    fmt::format("revert the override, or remove {} too", source.type)};
        }
    }
    return {Severity::Warning, source.data.place(prefab.file),
            fmt::format("{} requires a {}, which '{}' lacks", source.type, name, entity.name), "add one to it"};
}

/// Warns of what the components of an entity require and it lacks, and gives the types to add.
std::vector<ComponentType*> unmet_requirements(World& world, const EntityTemplate& entity, const Prefab& prefab,
                                               std::set<std::string>& reported)
{
    std::vector<const ComponentType*> present;
    for (const ComponentTemplate& source : entity.components) {
        if (const ComponentType* type = world.find_type(source.type, source.kind)) {
            present.push_back(type);
        }
    }
    std::vector<ComponentType*> added;
    for (const ComponentTemplate& source : entity.components) {
        const ComponentType* type = world.find_type(source.type, source.kind);
        const Shortfall lacking = type != nullptr ? shortfall_of(*type, present) : Shortfall();
        const auto warn = [&](const std::string& name, const char* meanwhile) {
            Diagnostic warning = lack_of(name, *type, source, entity, prefab);
            warning.remedy += meanwhile;
            if (reported.insert(to_string(warning)).second) {
                world.report(warning);
            }
        };
        for (const std::string& name : lacking.unknown) {
            warn(name, "");
        }
        for (ComponentType* missing : lacking.missing) {
            warn(missing->info().name, "; until then it plays with a default one");
            present.push_back(added.emplace_back(missing));
        }
    }
    return added;
}

} // namespace

void Spawner::forget_recipes()
{
    plans_.clear();
    state_->revision = new_revision();
    claims_are_due_ = true;
}

void Spawner::settle_kept_data()
{
    if (claims_are_due_) {
        claims_are_due_ = false;
        claim_kept_records();
    }
    kept_data_.summarise(state_->world);
}

std::span<const std::uint32_t> Spawner::entities_with_id(const Prefab& prefab, std::uint64_t id)
{
    if (indexed_prefab_ != &prefab) {
        indexed_prefab_ = &prefab;
        entity_ids_ = {};
        for (std::size_t i = 0; i < prefab.entities.size(); ++i) {
            entity_ids_[prefab.entities[i].id].push_back(static_cast<std::uint32_t>(i));
        }
    }
    return entity_ids_[id];
}

std::shared_ptr<const Spawner::Plan> Spawner::plan_for(const std::shared_ptr<const Prefab>& prefab)
{
    if (const auto found = plans_.find(prefab.get()); found != plans_.end()) {
        return found->second;
    }
    if (plans_.size() >= plans_before_pruning_) {
        std::erase_if(plans_, [](const auto& entry) { return entry.second->prefab.use_count() == 1; });
        plans_before_pruning_ = plans_.size() + 16;
    }
    // With nothing kept yet, a claim would only read this prefab's faulty records, and report them, a second time.
    claims_are_due_ = claims_are_due_ && state_->components.allocator.used() != 0;
    auto plan = std::make_shared<Plan>();
    plan->prefab = prefab;
    kept_data_.note_unread_keys(*prefab);
    reported_.clear();
    indexed_prefab_ = nullptr;
    std::int32_t index = 0;
    for (const EntityTemplate& entity : prefab->entities) {
        if (entity.parent >= index++) {
            throw std::invalid_argument("in prefab '" + prefab->name + "', '" + entity.name +
                                        "' comes before its parent");
        }
        plan->first_components.push_back(static_cast<std::uint32_t>(plan->components.size()));
        bool has_requirements = false;
        for (const ComponentTemplate& source : entity.components) {
            const ComponentType* type = plan->components.emplace_back(prepare(source, *prefab)).type;
            has_requirements = has_requirements || (type != nullptr && !type->info().required.empty());
        }
        if (!has_requirements) {
            continue;
        }
        for (ComponentType* missing : unmet_requirements(state_->world, entity, *prefab, reported_)) {
            // An editor shows what the file has.
            if (!state_->world.is_dormant()) {
                plan->components.push_back({missing, nullptr});
            }
        }
    }
    indexed_prefab_ = nullptr;
    return plans_[prefab.get()] = std::move(plan);
}

Spawner::Prepared Spawner::prepare(const ComponentTemplate& source, const Prefab& prefab)
{
    Diagnostics diagnostics;
    Prepared prepared;
    if (ComponentType* type = state_->types.find(source.type, source.kind); type == nullptr) {
        kept_data_.note_unclaimed(source, prefab, state_->types.all(), diagnostics);
    } else if (auto recipe = type->prepare(source, prefab, diagnostics)) {
        kept_data_.note_unread_keys(source, *recipe, diagnostics);
        prepared = {type, std::move(recipe)};
    }
    // Every instance of a source finds its mistakes again.
    for (const Diagnostic& diagnostic : diagnostics) {
        if (!prefab.is_linked() || reported_.insert(to_string(diagnostic)).second) {
            state_->world.report(diagnostic);
        }
    }
    return prepared;
}

void Spawner::claim_kept_records()
{
    std::unordered_map<const ComponentTemplate*, Prepared> prepared;
    reported_.clear();
    indexed_prefab_ = nullptr;
    for (std::uint32_t slot = 1; slot < state_->components.allocator.end(); ++slot) {
        const ComponentRecord record = state_->components[slot];
        if (record.type != nullptr || record.source == nullptr || record.marked) {
            continue;
        }
        const PrefabInstance& instance = *state_->entities[record.entity].instance;
        const auto [entry, is_new] = prepared.try_emplace(record.source);
        if (is_new) {
            entry->second = prepare(*record.source, *instance.prefab);
        }
        construct(slot, entry->second, instance.entities);
        state_->lifecycle.queue_for_start_up(slot);
    }
    indexed_prefab_ = nullptr;
}

} // namespace creator::detail
