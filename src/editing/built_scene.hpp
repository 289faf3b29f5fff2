#pragma once

#include "editing/link_sources.hpp"

#include <creator/scene_revision.hpp>
#include <creator/world.hpp>

#include <memory>
#include <unordered_map>
#include <vector>

namespace creator::studio {

/// One version of a scene's document, read. Keys name its entities in every version.
struct SceneContent {
    /// Empty after an error in the document itself. Instances are expanded if there are `documents` to find sources in.
    [[nodiscard]] static std::shared_ptr<const SceneContent> read(const Document& document, Diagnostics& diagnostics,
                                                                  Documents* documents = nullptr);
    /// Gives a key to each entity that has none.
    void assign_keys(const Document& document);

    std::shared_ptr<const Prefab> prefab;
    /// These two have an item for each of the prefab's entities.
    std::vector<EntityNodes> nodes;
    std::vector<std::uint64_t> keys;
    std::unordered_map<std::uint64_t, std::uint32_t> index_of_key;
    LinkSources sources;
};

/// Ties the entities of a world to the content that they were built from.
class BuiltScene {
public:
    BuiltScene() = default;
    /// Replaces all that is in `world`. Null content is an empty scene.
    BuiltScene(World& world, std::shared_ptr<const SceneContent> content);

    /// Changes the content and a dormant world in place, to what the document now holds. False, with both as they
    /// were, if that is not sure to give what building anew would.
    bool revise(OpenAsset& asset, Documents& documents, Diagnostics& diagnostics);

    [[nodiscard]] const std::shared_ptr<const SceneContent>& content() const { return content_; }
    /// Nothing for an entity that came from elsewhere.
    [[nodiscard]] std::optional<std::uint32_t> index_of(EntityRef entity) const;
    /// A component's place among its entity's records. Nothing if code added it.
    [[nodiscard]] std::optional<std::size_t> record_number(ComponentRef component) const;
    [[nodiscard]] std::uint64_t key_of(EntityRef entity) const;
    /// Null unless it is alive.
    [[nodiscard]] EntityRef find(std::uint64_t key) const;
    [[nodiscard]] EntityRef entity_at(const DataPath& record) const;

private:
    World* world_ = nullptr;
    std::shared_ptr<const SceneContent> content_;
    std::vector<EntityRef> entities_;
};

} // namespace creator::studio
