#pragma once

#include "presentation/actions/input_map.hpp"

#include <map>
#include <set>

namespace creator::presentation {

/// Whether a map is enabled: now, when this frame began, and when the last did.
struct MapSwitch {
    bool is_on = true;
    bool began_on = true;
    bool last_began_on = true;
};

struct PlayedMap {
    /// Null if the file is broken.
    std::shared_ptr<const InputMap> file;
    /// For each action, with the player's changes.
    std::vector<std::vector<Binding>> bindings;
    MapSwitch* power = nullptr;
    std::set<const ActionCall*> reported_calls;

    void read(std::size_t action, ActionReading& reading) const;
};

/// The input maps that a world has used, and what was changed about them. Changes go by name, so they outlast edits.
class PlayedMaps {
public:
    /// By map, then by action.
    using Changes = std::map<std::string, std::map<std::string, std::vector<Binding>>>;

    explicit PlayedMaps(World& world) : world_(&world) {}

    /// Null for one that is missing or broken, which is reported once, at the record of `user` if that has one.
    PlayedMap* find(std::string_view reference, ComponentRef user = {});
    std::span<PlayedMap* const> all();
    /// Calls `visit(map, index)` for each action of this name, and counts them.
    template <class Visit>
    std::size_t for_each_action(ActionName name, Visit visit)
    {
        PlayedMap* const named = name.map.empty() ? nullptr : find(name.map);
        std::size_t count = 0;
        for (PlayedMap* map : name.map.empty() ? all() : std::span(&named, named != nullptr ? 1 : 0)) {
            for (std::size_t i = 0; i < map->bindings.size(); ++i) {
                if (map->file->actions[i].name == name.action) {
                    visit(*map, i);
                    ++count;
                }
            }
        }
        return count;
    }
    /// False if this was asked before.
    bool is_new_mistake(ActionName name)
    {
        return mistakes_.insert(hash_name(name.map) ^ ~hash_name(name.action)).second;
    }

    [[nodiscard]] const Changes& changes() const { return changes_; }
    void set_changes(Changes changes);
    void begin_frame();
    /// For when files have changed.
    void forget_files();
    void visit_switches(StateVisitor& visitor);

private:
    PlayedMap* load(Project& project, const AssetFile& file, Diagnostics& diagnostics);
    void apply_changes(PlayedMap& map);

    World* world_;
    Changes changes_;
    std::map<std::string, MapSwitch> switches_;
    std::map<std::filesystem::path, PlayedMap> by_path_;
    std::map<std::string, PlayedMap*, std::less<>> by_reference_;
    std::optional<std::vector<PlayedMap*>> all_;
    std::set<std::uint64_t> mistakes_;
};

} // namespace creator::presentation
