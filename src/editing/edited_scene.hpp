#pragma once

#include "editing/built_scene.hpp"
#include "editing/documents.hpp"

#include <creator/studio.hpp>

namespace creator::studio {

/// Keeps a dormant world equal to the document of a scene or a prefab. The document is the truth: nothing is ever
/// read back from the world.
class EditedScene {
public:
    EditedScene(const WorldFactory& make_world, std::shared_ptr<Log> log, Documents& documents);

    /// False, after reporting why, if the document is no valid scene or prefab. The old one then stays.
    bool show(OpenAsset& asset);
    void close();
    /// Brings the world up to date, in place if it can, if the document or the source of an instance has changed.
    void follow();
    void rebuild();
    /// Says that the world already shows the document's last edit. That saves a rebuild, unless records moved.
    void keep_up();
    /// What the document holds now. Null if there is none, or it has errors.
    [[nodiscard]] std::shared_ptr<const SceneContent> current_content();

    [[nodiscard]] OpenAsset* asset() const { return asset_; }
    [[nodiscard]] World& world() const { return *world_; }
    [[nodiscard]] const BuiltScene& built() const { return built_; }
    /// How often components were made anew, and how often all of the world was.
    [[nodiscard]] std::uint64_t changes() const { return changes_; }
    [[nodiscard]] std::uint64_t builds() const { return builds_; }
    /// Where an entity or a component of this world is in the document. Nothing for one that a host added, or that an
    /// instance inherits.
    [[nodiscard]] std::optional<DataPath> record_of(EntityRef entity) const;
    [[nodiscard]] std::optional<DataPath> record_of(ComponentRef component) const;

private:
    class RepeatFilter;

    bool revise();
    void build(std::shared_ptr<const SceneContent> content, const Diagnostics& diagnostics);

    std::shared_ptr<RepeatFilter> log_;
    std::shared_ptr<World> world_;
    Documents* documents_;
    OpenAsset* asset_ = nullptr;
    BuiltScene built_;
    /// The revisions of the document that `built_` was read from, and that the world shows.
    std::uint64_t read_revision_ = 0;
    std::uint64_t shown_revision_ = 0;
    std::uint64_t builds_ = 0;
    std::uint64_t changes_ = 0;
};

} // namespace creator::studio
