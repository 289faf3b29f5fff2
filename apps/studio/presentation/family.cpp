#include "studio/widgets/editor.hpp"

#include <creator/behaviour.hpp>
#include <creator/input_actions.hpp>
#include <creator/visuals.hpp>

namespace creator::studio {
namespace {

void add_visual_presets(const World& world, std::vector<NewEntity>& presets)
{
    if (ComponentType* shape = world.find_type(typeid(Shape))) {
        const FieldInfo* kind = find_field(shape->info().fields, "m_shape");
        for (const Choice& choice : kind == nullptr ? std::vector<Choice>() : kind->type.choices) {
            presets.push_back({.name = choice.name, .component = shape, .fields = {{*kind, choice.value}}});
        }
    }
    if (ComponentType* camera = world.find_type(typeid(Camera))) {
        presets.push_back({.name = "Camera", .component = camera});
    }
    if (ComponentType* light = world.find_type(typeid(Light))) {
        presets.push_back({.name = "Light", .transform = {.rotation = look_rotation({1, -2, 1})}, .component = light});
    }
}

void mark_cameras_and_lights(World& world, std::vector<ViewportMark>& marks)
{
    for_each<Camera>(
        world, [&](EntityRef entity, const Camera&) { marks.push_back({entity, {0.48F, 0.27F, 0.7F}, color::teal}); });
    for_each<Light>(
        world, [&](EntityRef entity, const Light&) { marks.push_back({entity, {0.12F, 0.12F, 0.8F}, color::amber}); });
}

} // namespace

EditorFamily presentation_family(Workspace& /*workspace*/, EditorTabs& /*tabs*/)
{
    const AssetTemplate map{"Input map", ".inputmap", [](const std::string&) {
                                return std::string(
                                    "actions:\n  Move: [WASD, Arrows, Pad.LeftXY]\n  Jump: [Space, Pad.A]\n");
                            }};
    return {.assets = {{"texture", {Icon::Picture, color::dim}},
                       {input_map_kind.name, {Icon::Board, color::teal}, {}, {map}, {"m_actionMapName"}}},
            .components = {{"CameraComponent", {Icon::Camera, color::teal}, 40},
                           {"LightComponent", {Icon::Light, color::amber}, 30},
                           {"MeshRenderer", {Icon::Solid, color::accent}},
                           {"ShapeRenderer", {Icon::Solid, color::accent}}},
            .add_presets = add_visual_presets,
            .add_marks = mark_cameras_and_lights};
}

} // namespace creator::studio
