#pragma once

#include "documents.hpp"

#include <creator/behaviour.hpp>
#include <creator/link_editor.hpp>
#include <creator/project.hpp>

#include <map>

namespace creator::testing {

struct GunShot {
    int count = 0;
    EntityRef at;
};

inline void describe(StructBuilder<GunShot>& shot)
{
    shot.field("count", &GunShot::count).field("at", &GunShot::at);
}

struct LinkedGun {
    int damage = 0;
    int range = 0;
    EntityRef target;
    std::vector<GunShot> shots;
    std::map<std::string, int> bonus;
};

/// The files of version 2 in memory, and a world that knows their component.
class LinkedFiles {
public:
    LinkedFiles()
    {
        register_component<LinkedGun>(world, "Gun")
            .field("damage", &LinkedGun::damage)
            .formerly("power")
            .field("range", &LinkedGun::range)
            .field("target", &LinkedGun::target)
            .field("shots", &LinkedGun::shots)
            .field("bonus", &LinkedGun::bonus);
        for (const auto& entry : std::filesystem::directory_iterator(version2())) {
            put(entry.path().stem().string(), read_file(entry.path()));
        }
    }

    Document& put(const std::string& name, const std::string& text)
    {
        Document& document = files[name] = parsed(text);
        document.file = name;
        return document;
    }

    /// Reads a file and has the world show it. Gives all that is reported.
    std::string open(const std::string& name)
    {
        const auto find = [&](std::string_view source, const SourceLocation& from, Diagnostics& found) {
            const auto file = files.find(std::string(source));
            if (file == files.end()) {
                found.error(from, "no such prefab", "add it");
            }
            return file != files.end() ? &file->second : nullptr;
        };
        Diagnostics diagnostics;
        prefab = read_linked_prefab(files.at(name), find, diagnostics, &nodes);
        log->reports.clear();
        world.open_scene(prefab);
        std::string reported = printed(diagnostics);
        for (const std::string& report : log->reports) {
            reported += report + '\n';
        }
        return reported;
    }

    [[nodiscard]] std::string path_of(EntityRef entity) const
    {
        const EntityRef parent = entity ? world.parent(entity) : EntityRef();
        return !entity ? "none" : (parent ? path_of(parent) + '/' : "") + std::string(world.name(entity));
    }

    [[nodiscard]] EntityRef at(const std::string& path) const
    {
        EntityRef entity = world.first_child({});
        while (entity && path_of(entity) != path) {
            entity = world.next_in_subtree(entity, {});
        }
        return entity ? entity : throw std::runtime_error("there is no " + path);
    }

    [[nodiscard]] std::uint32_t index_of(const std::string& path) const { return world.origin(at(path)).index; }
    [[nodiscard]] const LinkedGun& gun(const std::string& path) { return *world.get<LinkedGun>(at(path)); }

    /// All that the world holds, an entity a line.
    [[nodiscard]] std::string summary()
    {
        std::string text;
        for (EntityRef entity = world.first_child({}); entity; entity = world.next_in_subtree(entity, {})) {
            const Transform transform = world.local_transform(entity);
            text += path_of(entity) + (world.is_enabled(entity) ? " " : " off ") + std::string(world.tag(entity));
            text += ' ' + std::to_string(transform.position.y) + ' ' + std::to_string(transform.scale.x);
            if (const LinkedGun* held = world.get<LinkedGun>(entity)) {
                text += " gun " + std::to_string(held->damage) + ' ' + std::to_string(held->range) + ' ' +
                        path_of(held->target);
                for (const GunShot& shot : held->shots) {
                    text += ", " + std::to_string(shot.count) + ' ' + path_of(shot.at);
                }
            }
            text += '\n';
        }
        return text;
    }

    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    World world{{.log = log}};
    std::map<std::string, Document> files;
    std::shared_ptr<const Prefab> prefab;
    std::vector<EntityNodes> nodes;
};

} // namespace creator::testing
