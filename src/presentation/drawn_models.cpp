#include "presentation/drawn_models.hpp"

#include <creator/animation_assets.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace creator::presentation {
namespace {

/// A model that many prefabs draw is reported once.
struct ReportedModels {
    std::set<std::string> names;
};

const DataNode* find_below(const DataNode& record, std::string_view outer, std::string_view inner)
{
    const DataNode* map = record.find(outer);
    return map != nullptr ? map->find(inner) : nullptr;
}

const DataNode* model_reference(const DataNode& renderer)
{
    const DataNode* own = renderer.find("m_model");
    return own != nullptr && !own->text.empty() ? own : find_below(renderer, "m_Material", "m_fileGuid");
}

void check_renderer(const DataNode& renderer, const DataReader& reader, World& world)
{
    std::set<std::string>& seen = world.resource<ReportedModels>().names;
    const DataNode* reference = model_reference(renderer);
    if (reference == nullptr) {
        return;
    }
    Diagnostics found;
    const std::shared_ptr<const Model> model = load_model(world, reference->text, reader.locate(*reference), found);
    if (seen.insert(reference->text).second) {
        reader.diagnostics().append(found);
    }
    const DataNode* mesh = find_below(renderer, "m_Mesh", "m_name");
    const auto is_named = [&](const Mesh& each) { return each.name == mesh->text || each.node == mesh->text; };
    if (model && mesh != nullptr && mesh->kind == DataNode::Kind::Scalar && !mesh->text.empty() &&
        std::ranges::none_of(model->meshes, is_named) && seen.insert(reference->text + '\n' + mesh->text).second) {
        reader.diagnostics().warning(reader.locate(*mesh), fmt::format("{} has no mesh '{}'", model->file, mesh->text),
                                     "correct the name, or empty it to show every mesh");
    }
}

} // namespace

void check_drawn_models(const Prefab& prefab, const CheckScope& scope, Diagnostics& diagnostics)
{
    if (scope.world == nullptr) {
        return;
    }
    const DataReader reader(prefab.file, diagnostics);
    for (const EntityTemplate& entity : prefab.entities) {
        for (const ComponentTemplate& component : entity.components) {
            if (component.type == "MeshRenderer") {
                check_renderer(component.data, reader, *scope.world);
            }
        }
    }
}

} // namespace creator::presentation
