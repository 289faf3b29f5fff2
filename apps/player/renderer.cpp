#include "renderer.hpp"

#include "canvas.hpp"
#include "hud.hpp"
#include "lighting.hpp"
#include "line_pass.hpp"
#include "mesh_pass.hpp"
#include "scenery.hpp"
#include "ui_pass.hpp"

#include <creator/ui_drawing.hpp>

namespace creator::player {
namespace {

void set_drawing_state()
{
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glFrontFace(GL_CW);
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    // The picture itself stays opaque.
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

} // namespace

struct Renderer::State {
    Scenery scenery;
    Lighting lighting;
    Canvas canvas;
    MeshPass meshes;
    LinePass lines;
    Hud hud;
    UiPass ui;
};

Renderer::Renderer() : state_(std::make_unique<State>()) {}

Renderer::~Renderer() = default;

View Renderer::draw(World& world, glm::ivec2 pixels, const RenderOptions& options)
{
    const View view = draw_to_texture(world, pixels, options);
    state_->canvas.show();
    return view;
}

View Renderer::draw_to_texture(World& world, glm::ivec2 pixels, const RenderOptions& options)
{
    auto& [scenery, lighting, canvas, meshes, lines, hud, ui] = *state_;
    scenery.gather(world, options.selected, !options.view);
    Moment& moment = scenery.moment();
    const std::optional<View> chosen = options.view ? options.view : moment.view(main_camera(world));
    const View view = chosen ? *chosen : scenery.framing_view(world);
    const glm::ivec2 size = glm::max(pixels, 1);
    const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
    const Mat4 to_clip = view.projection(aspect) * view.view_matrix();
    lighting.gather(world, moment, view, aspect, scenery.drawings());

    set_drawing_state();
    meshes.draw_shadows(world, scenery, lighting);
    canvas.begin(size, options.antialias, view.camera.background);
    meshes.draw(world, scenery, lighting, view, aspect);
    // A scene that is only a menu needs no camera.
    if (options.grid || (!chosen && (!scenery.drawings().empty() || ui_draw_lists(world).empty()))) {
        lines.draw_grid(view, to_clip);
    }
    lines.draw({scenery.lines(), moment.overlay().lines(), options.lines}, to_clip);
    canvas.end();
    glBindVertexArray(0);
    return view;
}

unsigned Renderer::texture() const
{
    return state_->canvas.texture();
}

void Renderer::draw_overlay(ImDrawList& list, World& world, const View& view, Vec2 origin, Vec2 size)
{
    Moment& moment = state_->scenery.moment();
    moment.begin(world);
    state_->ui.begin(world, origin, size);
    state_->ui.draw(list, false);
    state_->hud.draw(list, moment.overlay(), view, origin, size);
    state_->ui.draw(list, true);
}

View Renderer::game_view(World& world)
{
    if (const std::optional<View> view = view_of(world, main_camera(world))) {
        return *view;
    }
    state_->scenery.gather(world);
    return state_->scenery.framing_view(world);
}

std::optional<Bounds> Renderer::bounds(World& world, EntityRef root)
{
    state_->scenery.gather(world);
    return state_->scenery.bounds(world, root);
}

EntityRef Renderer::pick(World& world, const Ray& ray)
{
    state_->scenery.gather(world);
    return state_->scenery.pick(ray);
}

} // namespace creator::player
