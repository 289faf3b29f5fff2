#pragma once

#include "bounds.hpp"

#include <creator/animator.hpp>
#include <creator/model.hpp>
#include <creator/world.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace creator {
class Project;
}

namespace creator::player {

/// A model with what drawing it needs, worked out once.
struct KnownModel : std::enable_shared_from_this<KnownModel> {
    explicit KnownModel(std::shared_ptr<const Model> source);

    std::shared_ptr<const Model> model;
    std::vector<Mat4> rest_palette;
    /// Around each mesh in the rest pose.
    std::vector<Bounds> mesh_bounds;
    std::uint64_t last_used = 0;
};

/// Finds the models that components name, and lets go of those that have not been asked for in a while.
class ModelCatalog {
public:
    ModelCatalog();

    /// Starts a round of look-ups, whose results last until the next.
    void begin(World& world);
    /// The model that the entity's renderer names. Null, after one warning, if there is none.
    const KnownModel* model_of(World& world, EntityRef entity, const MeshRenderer& renderer);
    /// Null if it has none.
    const KnownModel* model_of(const Animator& animator);
    [[nodiscard]] const KnownModel& shapes() const { return *shapes_; }
    /// Reports a warning unless one with the same cause was reported before.
    void warn_once(World& world, const Diagnostic& diagnostic);

private:
    std::shared_ptr<const Model> load(World& world, EntityRef entity, const std::string& reference);
    const KnownModel* adopt(const std::shared_ptr<const Model>& model);

    std::shared_ptr<KnownModel> shapes_;
    std::unordered_map<const Model*, std::shared_ptr<KnownModel>> known_;
    std::unordered_map<std::string, std::shared_ptr<const Model>> by_reference_;
    std::unordered_set<std::string> reported_;
    std::shared_ptr<Project> project_;
    std::uint64_t round_ = 0;
};

} // namespace creator::player
