#include "links.hpp"

#include <fmt/format.h>

#include <random>

namespace creator::testing {
namespace {

/// An entity with a gun, as plain expansion gives it. Each copy has a serial of its own, by which it is referred to.
struct NaiveEntity {
    std::string name;
    int serial = 0;
    int damage = 0;
    int target = 0;
    std::vector<NaiveEntity> children;
};

/// Writes random prefabs that use the earlier ones, and expands them by copying as it goes.
class RandomPrefabs {
public:
    explicit RandomPrefabs(unsigned seed) : random_(seed) {}

    std::string write_next()
    {
        own_.clear();
        NaiveEntity root;
        const std::string text = write_entity(root, 0);
        made_.push_back(std::move(root));
        return "PrefabNode: [" + text + "]";
    }

    [[nodiscard]] std::vector<std::string> expected()
    {
        std::map<int, std::string> paths;
        visit(made_.back(), "", [&](NaiveEntity& entity, const std::string& path) { paths[entity.serial] = path; });
        std::vector<std::string> lines;
        visit(made_.back(), "", [&](NaiveEntity& entity, const std::string& path) {
            lines.push_back(fmt::format("{} {} {}", path, entity.damage,
                                        paths.contains(entity.target) ? paths.at(entity.target) : "none"));
        });
        return lines;
    }

private:
    static void visit(NaiveEntity& entity, const std::string& above,
                      const std::function<void(NaiveEntity&, const std::string&)>& visitor)
    {
        const std::string path = above + entity.name;
        visitor(entity, path);
        for (NaiveEntity& child : entity.children) {
            visit(child, path + '/', visitor);
        }
    }

    std::size_t below(std::size_t count) { return random_() % count; }

    /// Every file counts its ids from 1, so that they clash with those of its sources.
    std::string write_entity(NaiveEntity& entity, int depth)
    {
        std::string keys;
        const bool is_instance = !made_.empty() && below(2) == 0;
        const std::size_t source = is_instance ? below(made_.size()) : 0;
        entity = is_instance ? copy_of(made_[source]) : NaiveEntity{.serial = ++serials_};
        own_.push_back(entity.serial);
        const std::size_t id = own_.size();
        if (is_instance) {
            keys = fmt::format("m_prefab: P{}, m_overrides: [{}]", source, write_overrides(entity));
        } else {
            const std::size_t target = below(own_.size());
            entity.damage = static_cast<int>(below(100));
            entity.target = own_[target];
            keys = fmt::format("m_components: [{{Gun: 0, damage: {}, target: {}}}]", entity.damage, target + 1);
        }
        entity.name = fmt::format("e{}", ++serials_);
        keys += ", children: [";
        for (std::size_t count = depth < 2 ? below(3) : 0; count > 0; --count) {
            keys += write_entity(entity.children.emplace_back(), depth + 1) + ", ";
        }
        return fmt::format("{{m_name: {}, m_instanceID: {}, {}]}}", entity.name, id, keys);
    }

    NaiveEntity copy_of(NaiveEntity entity)
    {
        std::map<int, int> renewed;
        visit(entity, "",
              [&](NaiveEntity& each, const std::string&) { each.serial = renewed[each.serial] = ++serials_; });
        visit(entity, "", [&](NaiveEntity& each, const std::string&) { each.target = renewed[each.target]; });
        return entity;
    }

    std::string write_overrides(NaiveEntity& root)
    {
        std::string text;
        for (std::size_t count = below(4); count > 0; --count) {
            NaiveEntity* parent = nullptr;
            NaiveEntity* entity = &root;
            std::string path;
            while (!entity->children.empty() && below(3) != 0) {
                parent = std::exchange(entity, &entity->children[below(entity->children.size())]);
                path += (path.empty() ? "" : "/") + entity->name;
            }
            text += fmt::format("{{entity: '{}', ", path);
            const std::size_t choice = below(parent != nullptr ? 4 : 2);
            if (choice == 0) {
                entity->damage = static_cast<int>(below(100));
                text += fmt::format("component: Gun, field: damage, value: {}}}, ", entity->damage);
            } else if (choice == 1) {
                const std::size_t target = below(own_.size());
                entity->target = own_[target];
                text += fmt::format("component: Gun, field: target, value: {}}}, ", target + 1);
            } else if (choice == 2) {
                own_.push_back(entity->serial);
                text += fmt::format("field: m_instanceID, value: {}}}, ", own_.size());
            } else {
                parent->children.erase(parent->children.begin() + (entity - parent->children.data()));
                text += "removed: true}, ";
            }
        }
        return text;
    }

    std::mt19937 random_;
    std::vector<NaiveEntity> made_;
    /// The serials that the ids of the file being written stand for.
    std::vector<int> own_;
    int serials_ = 0;
};

TEST(LinkProperties, RandomNestingGivesWhatPlainExpansionDoesAndUnpacksToTheSame)
{
    LinkedFiles linked;
    for (unsigned seed = 0; seed < 60; ++seed) {
        RandomPrefabs prefabs(seed);
        std::string texts;
        for (int number = 0; number < 4; ++number) {
            texts += write_document(linked.put(fmt::format("P{}", number), prefabs.write_next()));
        }
        ASSERT_EQ(linked.open("P3"), "") << texts;
        std::vector<std::string> lines;
        for (EntityRef entity = linked.world.first_child({}); entity;
             entity = linked.world.next_in_subtree(entity, {})) {
            const LinkedGun& gun = *linked.world.get<LinkedGun>(entity);
            lines.push_back(fmt::format("{} {} {}", linked.path_of(entity), gun.damage, linked.path_of(gun.target)));
        }
        ASSERT_EQ(lines, prefabs.expected()) << texts;

        const std::string before = linked.summary();
        while (linked.prefab->is_linked()) {
            const auto member =
                std::ranges::find_if(linked.nodes, [](const EntityNodes& each) { return each.source != nullptr; });
            LinkEditor(linked.files.at("P3"), *linked.prefab, linked.nodes).unpack(member->instance, &linked.world);
            linked.open("P3");
            ASSERT_EQ(linked.summary(), before) << texts << write_document(linked.files.at("P3"));
        }
    }
}

} // namespace
} // namespace creator::testing
