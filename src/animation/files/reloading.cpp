#include "animation/files/reloading.hpp"

#include "animation/files/record_programs.hpp"
#include "animation/store.hpp"

#include <creator/animation_assets.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace creator::animation {
namespace {

const ComponentTemplate* animator_record_of(const EntityTemplate& entity)
{
    const auto found = std::ranges::find_if(entity.components, [](const ComponentTemplate& component) {
        return component.type == "Animator" && component.kind == TypeKind::Component;
    });
    return found == entity.components.end() ? nullptr : &*found;
}

/// The record of the entity that stands for `origin` in a later version of its file: the one with its id, else with
/// its name, at the same place if possible.
const ComponentTemplate* successor_record(const EntityOrigin& origin, const Prefab& later)
{
    const EntityTemplate& old = origin.prefab->entities[origin.index];
    if (origin.index < later.entities.size()) {
        if (const EntityTemplate& entity = later.entities[origin.index];
            entity.id == old.id && entity.name == old.name) {
            return animator_record_of(entity);
        }
    }
    const ComponentTemplate* namesake = nullptr;
    for (const EntityTemplate& entity : later.entities) {
        if (old.id != 0 && entity.id == old.id) {
            return animator_record_of(entity);
        }
        if (namesake == nullptr && entity.name == old.name) {
            namesake = animator_record_of(entity);
        }
    }
    return namesake;
}

class AnimatorReload {
public:
    AnimatorReload(World& world, std::span<const AssetFile> changed) : world_(&world), project_(attached_project(world))
    {
        for (const AssetFile& file : changed) {
            changed_files_.insert(file.path.string());
            changed_kinds_.insert(file.kind.name);
        }
    }

    void run()
    {
        if (changed_kinds_.contains(controller_kind.name) || changed_kinds_.contains(model_kind.name)) {
            forget_recipes(*world_);
        }
        detail::AnimatorStore& store = detail::AnimatorStore::of(*world_);
        for (Animator* handle : store.all()) {
            detail::AnimatorInstance& animator = detail::AnimatorInstance::of(*handle);
            if (!animator.follows_record) {
                continue;
            }
            const auto [entry, is_new] = programs_.try_emplace(world_->source_of(animator.self));
            if (is_new && entry->first != nullptr) {
                entry->second = compile_if_changed(animator, *entry->first);
            }
            if (entry->second) {
                store.set_program(animator, entry->second);
            }
        }
        world_->report(diagnostics_);
    }

private:
    std::shared_ptr<const AnimatorProgram> compile_if_changed(const Animator& animator,
                                                              const ComponentTemplate& built_from)
    {
        const EntityOrigin origin = world_->origin(animator.entity());
        if (origin.prefab == nullptr ||
            !(changed_files_.contains(origin.prefab->file) || changed_files_.contains(animator.controller().file) ||
              changed_kinds_.contains(model_kind.name))) {
            return nullptr;
        }
        const Prefab* newest = newest_version(origin.prefab->file);
        const ComponentTemplate* record = newest != nullptr ? successor_record(origin, *newest) : nullptr;
        const auto& load = detail::AnimatorStore::of(*world_).loader();
        return record != nullptr ? load(*record, *newest, diagnostics_)
                                 : load(built_from, *origin.prefab, diagnostics_);
    }

    /// Null if the file is not the project's.
    const Prefab* newest_version(const std::string& file)
    {
        const auto [entry, is_new] = prefabs_.try_emplace(file);
        const std::optional<AssetKind> kind = project_->kind_of(file);
        if (is_new && kind) {
            const std::string way = std::filesystem::path(file).lexically_relative(project_->root()).generic_string();
            Diagnostics reported_before;
            entry->second = kind == AssetKind::Scene ? project_->load_scene(way, reported_before)
                                                     : project_->load_prefab(way, reported_before);
        }
        return entry->second && entry->second->file == file ? entry->second.get() : nullptr;
    }

    World* world_;
    std::shared_ptr<Project> project_;
    std::set<std::string> changed_files_;
    std::set<std::string_view> changed_kinds_;
    std::map<std::string, std::shared_ptr<const Prefab>> prefabs_;
    /// Null where nothing is to change.
    std::map<const ComponentTemplate*, std::shared_ptr<const AnimatorProgram>> programs_;
    Diagnostics diagnostics_;
};

} // namespace

void reload_animators(World& world, std::span<const AssetFile> changed)
{
    world.resource<RecordPrograms>().forget(changed);
    AnimatorReload(world, changed).run();
}

} // namespace creator::animation
