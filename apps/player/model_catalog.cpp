#include "model_catalog.hpp"

#include "shapes.hpp"

#include <creator/animation_assets.hpp>
#include <creator/project.hpp>

namespace creator::player {
namespace {

/// References are looked up again this often, to follow models that were saved or added.
constexpr std::uint64_t rounds_between_lookups = 30;
constexpr std::uint64_t rounds_before_eviction = 1200;

Vec3 rest_position(const MeshVertex& vertex, const std::vector<Mat4>& palette)
{
    if (palette.empty()) {
        return vertex.position;
    }
    Vec4 position(0.0F);
    for (int i = 0; i < 4; ++i) {
        if (vertex.bindings[i] < palette.size()) {
            position += vertex.weights[i] * (palette[vertex.bindings[i]] * Vec4(vertex.position, 1.0F));
        }
    }
    return position;
}

SourceLocation locate_renderer(const World& world, EntityRef entity)
{
    const Prefab* prefab = world.origin(entity).prefab;
    const auto* record = world.source_of(world.find_component(entity, *world.find_type(typeid(MeshRenderer))));
    return prefab != nullptr && record != nullptr ? record->data.place(prefab->file) : SourceLocation{};
}

/// Such an animator has reported the model's problems already.
bool is_an_animators_model(const World& world, EntityRef entity, const std::string& reference)
{
    for (; entity; entity = world.parent(entity)) {
        const auto* animator = world.get<Animator>(entity);
        const auto* record = animator != nullptr ? world.source_of(animator->component()) : nullptr;
        const DataNode* motion = record != nullptr ? record->data.find("m_Motion") : nullptr;
        if (motion != nullptr && motion->text == reference) {
            return true;
        }
    }
    return false;
}

} // namespace

KnownModel::KnownModel(std::shared_ptr<const Model> source)
    : model(std::move(source)), rest_palette(rest_skinning_matrices(*model))
{
    for (const Mesh& mesh : model->meshes) {
        std::optional<Bounds> bounds;
        for (const MeshVertex& vertex : mesh.vertices) {
            const Vec3 position = rest_position(vertex, rest_palette);
            enclose(bounds, {position, position});
        }
        mesh_bounds.push_back(bounds.value_or(Bounds{}));
    }
}

ModelCatalog::ModelCatalog() : shapes_(std::make_shared<KnownModel>(std::make_shared<Model>(make_shapes()))) {}

void ModelCatalog::begin(World& world)
{
    std::shared_ptr<Project> project = attached_project(world);
    if (++round_ % rounds_between_lookups == 0 || project != project_) {
        by_reference_.clear();
    }
    project_ = std::move(project);
    std::erase_if(known_, [&](const auto& entry) { return round_ - entry.second->last_used > rounds_before_eviction; });
}

const KnownModel* ModelCatalog::model_of(World& world, EntityRef entity, const MeshRenderer& renderer)
{
    const std::string& reference = renderer.model.empty() ? renderer.material_model : renderer.model;
    const auto [entry, added] = by_reference_.try_emplace(reference);
    if (added) {
        entry->second = load(world, entity, reference);
    }
    return adopt(entry->second);
}

std::shared_ptr<const Model> ModelCatalog::load(World& world, EntityRef entity, const std::string& reference)
{
    Diagnostics diagnostics;
    std::shared_ptr<const Model> model = load_model(world, reference, locate_renderer(world, entity), diagnostics);
    if (!is_an_animators_model(world, entity, reference)) {
        for (const Diagnostic& diagnostic : diagnostics) {
            warn_once(world, diagnostic);
        }
    }
    return model;
}

const KnownModel* ModelCatalog::model_of(const Animator& animator)
{
    // The animator's program owns its model.
    return adopt(std::shared_ptr<const Model>(animator.program(), animator.model()));
}

void ModelCatalog::warn_once(World& world, const Diagnostic& diagnostic)
{
    if (reported_.insert(diagnostic.cause).second) {
        // What cannot be drawn does not make a run fail that would succeed without a window.
        world.report({Severity::Warning, diagnostic.where, diagnostic.cause, diagnostic.remedy});
    }
}

const KnownModel* ModelCatalog::adopt(const std::shared_ptr<const Model>& model)
{
    if (!model) {
        return nullptr;
    }
    std::shared_ptr<KnownModel>& known = known_[model.get()];
    if (!known) {
        known = std::make_shared<KnownModel>(model);
    }
    known->last_used = round_;
    return known.get();
}

} // namespace creator::player
