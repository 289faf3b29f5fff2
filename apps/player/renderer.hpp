#pragma once

#include "bounds.hpp"

#include <creator/overlay.hpp>
#include <creator/visuals.hpp>
#include <creator/world.hpp>

#include <memory>
#include <optional>
#include <span>

struct ImDrawList;

namespace creator::player {

struct RenderOptions {
    /// Empty: the game's own, at the fraction of the world's `MotionHistory`. Another shows the last frame exactly.
    std::optional<View> view;
    /// A grid on the ground. A scene without a camera always has it.
    bool grid = false;
    /// Drawn highlighted, with its descendants.
    EntityRef selected;
    /// Drawn as well as the world's debug lines.
    std::span<const DebugLine> lines;
    /// Smooths edges, which is slow without a GPU.
    bool antialias = true;
};

/// Draws worlds with OpenGL 3.3, through the public API alone. It needs a current context all its life, and keeps
/// nothing of a world between calls but its models' buffers and its textures.
class Renderer {
public:
    /// Throws std::runtime_error if the driver refuses the shaders.
    Renderer();
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Fills the window, which is `pixels` large. Gives the view that it used.
    View draw(World& world, glm::ivec2 pixels, const RenderOptions& options = {});
    /// The same into `texture`.
    View draw_to_texture(World& world, glm::ivec2 pixels, const RenderOptions& options = {});
    /// An OpenGL texture, bottom row first: show it with `ImGui::Image(id, size, {0, 1}, {1, 0})`.
    [[nodiscard]] unsigned texture() const;
    /// Adds the world's canvases and its overlay to an ImGui draw list, for a game shown at `origin`. Once a frame.
    void draw_overlay(ImDrawList& list, World& world, const View& view, Vec2 origin, Vec2 size);

    /// The main camera's view; without one, a view that frames the scene.
    [[nodiscard]] View game_view(World& world);
    /// Around what is drawn for an entity and its descendants, or for the scene if it is null. Empty if nothing is.
    [[nodiscard]] std::optional<Bounds> bounds(World& world, EntityRef root = {});
    /// The entity whose box the ray meets first, or null.
    [[nodiscard]] EntityRef pick(World& world, const Ray& ray);

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace creator::player
