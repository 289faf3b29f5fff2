#pragma once

#include <creator/visuals.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace creator::player {

/// A point or spot light, packed as the shaders read it.
struct Lamp {
    Vec3 position;
    float range;
    Vec4 color;
    Vec3 direction;
    /// Of half the cone. Below -1 for a point light.
    float cone_cosine;
};

/// Cuts a view into cells, across, up and in depth, and lists the lamps that may reach each. A pixel looks at those of
/// its cell alone, so neither the size nor the number of the things drawn matters.
class LightGrid {
public:
    static constexpr glm::ivec3 cells{32, 18, 16};
    static constexpr std::size_t cell_count = std::size_t{1} * cells.x * cells.y * cells.z;
    /// A thousand lamps that each fill the view still fit.
    static constexpr std::size_t usual_capacity = cell_count * 1024;

    /// If `table` would outgrow `capacity`, the farthest lamps are left out.
    void build(std::span<const Lamp> lamps, const View& view, float aspect, std::size_t capacity = usual_capacity);

    /// Those that may reach something in view.
    [[nodiscard]] std::span<const Lamp> lamps() const { return lamps_; }
    /// For each cell, and once more, where its list starts in this table. Then the lists, of indices into `lamps`.
    [[nodiscard]] std::span<const std::uint32_t> table() const { return table_; }
    /// A depth lies in the slice `log(depth) * x + y`.
    [[nodiscard]] Vec2 slicing() const { return slicing_; }
    /// The list for a point in view, as the shaders find it.
    [[nodiscard]] std::span<const std::uint32_t> lamps_at(Vec3 point) const;

private:
    struct Seen {
        const Lamp* lamp;
        /// In the view's space.
        Vec3 center;
    };
    /// The cells of one slice that one lamp may reach, both corners included.
    struct Patch {
        std::uint32_t lamp;
        int slice;
        glm::ivec2 low;
        glm::ivec2 high;
    };

    void choose_slices();
    /// Gives the number of their cells.
    std::size_t add_patches(const Seen& seen);
    void fill_table();
    [[nodiscard]] int slice_of(float depth) const;
    /// `slope` is x and y over depth.
    [[nodiscard]] glm::ivec2 tile_of(Vec2 slope) const;

    Mat4 to_view_{1.0F};
    Vec2 lens_{1.0F};
    Vec2 slicing_{0.0F};
    float near_ = 0;
    float far_ = 0;
    std::vector<Seen> seen_;
    std::vector<Patch> patches_;
    std::vector<Lamp> lamps_;
    std::vector<std::uint32_t> table_;
};

} // namespace creator::player
