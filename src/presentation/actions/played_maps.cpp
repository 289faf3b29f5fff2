#include "presentation/actions/played_maps.hpp"

namespace creator::presentation {

void PlayedMap::read(std::size_t action, ActionReading& reading) const
{
    if (power->is_on && power->began_on) {
        reading.add(bindings[action], file->is_original);
    } else if (power->last_began_on && !power->began_on) {
        reading.add_ended(bindings[action]);
    }
}

PlayedMap* PlayedMaps::load(Project& project, const AssetFile& file, Diagnostics& diagnostics)
{
    const auto [place, is_new] = by_path_.try_emplace(file.path);
    PlayedMap& map = place->second;
    if (is_new) {
        map.file = load_input_map(project, file, diagnostics);
        apply_changes(map);
    }
    return map.file ? &map : nullptr;
}

void PlayedMaps::apply_changes(PlayedMap& map)
{
    if (!map.file) {
        return;
    }
    map.power = &switches_[map.file->name];
    map.bindings.resize(map.file->actions.size());
    const auto changed = changes_.find(map.file->name);
    for (std::size_t i = 0; i < map.bindings.size(); ++i) {
        const MappedAction& action = map.file->actions[i];
        const bool is_changed = changed != changes_.end() && changed->second.contains(action.name);
        map.bindings[i] = is_changed ? changed->second.at(action.name) : action.bindings;
    }
}

PlayedMap* PlayedMaps::find(std::string_view reference, ComponentRef user)
{
    if (const auto known = by_reference_.find(reference); known != by_reference_.end()) {
        return known->second;
    }
    const ComponentTemplate* record = world_->source_of(user);
    const Prefab* prefab = world_->origin(world_->owner(user)).prefab;
    const SourceLocation from =
        record != nullptr && prefab != nullptr ? record->data.place(prefab->file) : SourceLocation();
    Diagnostics diagnostics;
    PlayedMap* map = nullptr;
    if (const std::shared_ptr<Project> project = attached_project(*world_); !project) {
        diagnostics.warning(from, "there is no project to have the input map '" + std::string(reference) + "'",
                            "call attach_project");
    } else if (const std::optional<AssetFile> file = find_input_map(*project, reference, from, diagnostics)) {
        map = load(*project, *file, diagnostics);
    }
    world_->report(diagnostics);
    by_reference_.emplace(reference, map);
    return map;
}

std::span<PlayedMap* const> PlayedMaps::all()
{
    if (all_) {
        return *all_;
    }
    std::vector<PlayedMap*>& maps = all_.emplace();
    if (const std::shared_ptr<Project> project = attached_project(*world_)) {
        Diagnostics diagnostics;
        for (const AssetFile& file : project->assets(input_map_kind)) {
            if (PlayedMap* map = load(*project, file, diagnostics)) {
                maps.push_back(map);
            }
        }
        world_->report(diagnostics);
    }
    return maps;
}

void PlayedMaps::set_changes(Changes changes)
{
    changes_ = std::move(changes);
    std::erase_if(changes_, [](const auto& of_map) { return of_map.second.empty(); });
    for (auto& [path, map] : by_path_) {
        apply_changes(map);
    }
}

void PlayedMaps::begin_frame()
{
    for (auto& [name, power] : switches_) {
        power.last_began_on = std::exchange(power.began_on, power.is_on);
    }
}

void PlayedMaps::forget_files()
{
    all_.reset();
    by_reference_.clear();
    by_path_.clear();
    mistakes_.clear();
}

void PlayedMaps::visit_switches(StateVisitor& visitor)
{
    std::vector<std::pair<std::string, MapSwitch>> off;
    for (auto& [name, power] : switches_) {
        if (visitor.restores()) {
            power = {};
        } else if (!power.is_on || !power.began_on) {
            off.emplace_back(name, power);
        }
    }
    visitor.list("disabled map", off, [&](auto& each) {
        visitor.text("name", each.first);
        visitor.value("is on", each.second.is_on);
        visitor.value("began on", each.second.began_on);
        if (visitor.restores()) {
            switches_[each.first] = each.second;
        }
    });
}

} // namespace creator::presentation
