#include "editing/navigation/baked_layers.hpp"

#ifdef CREATOR_WITH_NAVIGATION
#include <creator/navigation.hpp>
#endif

namespace creator::studio {

#ifdef CREATOR_WITH_NAVIGATION

namespace {

LayerMask baked_mask(const World& world, ComponentRef surface)
{
    return static_cast<const NavMeshSurface*>(world.instance_of(surface).object)->layers;
}

} // namespace

std::vector<BakedLayer> baked_layers(World& world, ComponentRef surface)
{
    std::vector<BakedLayer> layers;
    for (const std::string& name : physics_settings(world).layers) {
        layers.push_back({name, ((baked_mask(world, surface) >> layers.size()) & 1U) != 0});
    }
    return layers;
}

void toggle_baked_layer(Workspace& workspace, ComponentRef surface, std::size_t layer)
{
    const World& world = workspace.world();
    const FieldInfo field = *find_field(world.type_of(surface)->info().fields, "m_layers");
    workspace.edits().set_field(surface, field, std::int64_t{baked_mask(world, surface) ^ (LayerMask{1} << layer)});
}

#else

std::vector<BakedLayer> baked_layers(World& /*world*/, ComponentRef /*surface*/)
{
    return {};
}

void toggle_baked_layer(Workspace& /*workspace*/, ComponentRef /*surface*/, std::size_t /*layer*/) {}

#endif

} // namespace creator::studio
