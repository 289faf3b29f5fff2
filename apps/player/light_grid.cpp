#include "light_grid.hpp"

#include "bounds.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace creator::player {
namespace {

/// The first slice takes in all that is this many times nearer than the last.
constexpr float greatest_depth_ratio = 100;
constexpr std::size_t texels_in_lamp = sizeof(Lamp) / sizeof(Vec4);

std::size_t cell_index(glm::ivec2 tile, int slice)
{
    const int index = (((slice * LightGrid::cells.y) + tile.y) * LightGrid::cells.x) + tile.x;
    return static_cast<std::size_t>(index);
}

/// The one of `count` that a position falls in, or the nearest. NaN gives the first.
int whole_within(float position, int count)
{
    return position > 0 ? static_cast<int>(std::min(position, static_cast<float>(count - 1))) : 0;
}

} // namespace

void LightGrid::build(std::span<const Lamp> lamps, const View& view, float aspect, std::size_t capacity)
{
    const Mat4 projection = view.projection(aspect);
    to_view_ = view.view_matrix();
    lens_ = {projection[0][0], projection[1][1]};
    near_ = std::max(0.001F, view.camera.near_plane);
    far_ = std::max(near_ * 2, view.camera.far_plane);

    const Frustum sides(projection);
    seen_.clear();
    for (const Lamp& lamp : lamps) {
        const Vec3 center = to_view_ * Vec4(lamp.position, 1.0F);
        if (center.z + lamp.range > near_ && center.z - lamp.range < far_ && sides.touches_sphere(center, lamp.range)) {
            seen_.push_back({&lamp, center});
        }
    }
    std::ranges::sort(seen_, {}, [](const Seen& seen) { return std::pair(glm::length(seen.center), seen.lamp); });
    choose_slices();

    lamps_.clear();
    patches_.clear();
    std::size_t size = cell_count + 1;
    for (const Seen& seen : seen_) {
        const std::size_t kept = patches_.size();
        size += add_patches(seen);
        if (std::max(size, (lamps_.size() + 1) * texels_in_lamp) > capacity) {
            patches_.resize(kept);
            break;
        }
        lamps_.push_back(*seen.lamp);
    }
    fill_table();
}

/// Over the depths that lamps reach, so that a distant camera has as many slices for them as a near one.
void LightGrid::choose_slices()
{
    float first = far_;
    float last = near_;
    for (const auto& [lamp, center] : seen_) {
        first = std::min(first, center.z - lamp->range);
        last = std::max(last, std::min(center.z + lamp->range, far_));
    }
    first = std::clamp(first, last / greatest_depth_ratio, last / 2);
    slicing_.x = cells.z / std::log(last / first);
    slicing_.y = -std::log(first) * slicing_.x;
}

std::size_t LightGrid::add_patches(const Seen& seen)
{
    const Vec3 center = seen.center;
    const float range = seen.lamp->range;
    const float front = std::max(center.z - range, near_);
    const float back = std::min(center.z + range, far_);
    const auto start_of = [&](int slice) { return std::exp((static_cast<float>(slice) - slicing_.y) / slicing_.x); };
    const int first = slice_of(front);
    const int last = slice_of(back);
    std::size_t count = 0;
    for (int slice = first; slice <= last; ++slice) {
        const float from = slice == first ? front : start_of(slice);
        const float to = slice == last ? back : start_of(slice + 1);
        // The widest circle that the slice cuts from the lamp's sphere.
        const float gap = std::max({from - center.z, center.z - to, 0.0F});
        const float radius = std::sqrt(std::max((range * range) - (gap * gap), 0.0F));
        const Vec2 low = Vec2(center) - radius;
        const Vec2 high = Vec2(center) + radius;
        const Patch patch{static_cast<std::uint32_t>(lamps_.size()), slice, tile_of(glm::min(low / from, low / to)),
                          tile_of(glm::max(high / from, high / to))};
        const glm::ivec2 tiles = glm::max(patch.high - patch.low + 1, 0);
        count += static_cast<std::size_t>(tiles.x) * tiles.y;
        patches_.push_back(patch);
    }
    return count;
}

void LightGrid::fill_table()
{
    const auto for_each_cell = [&](auto visit) {
        for (const Patch& patch : patches_) {
            for (int y = patch.low.y; y <= patch.high.y; ++y) {
                for (int x = patch.low.x; x <= patch.high.x; ++x) {
                    visit(cell_index({x, y}, patch.slice), patch.lamp);
                }
            }
        }
    };
    table_.assign(cell_count + 1, 0);
    table_[0] = cell_count + 1;
    for_each_cell([&](std::size_t cell, std::uint32_t /*lamp*/) { ++table_[cell]; });
    // Each cell now holds the end of its list, which is filled backwards to its start.
    std::partial_sum(table_.begin(), table_.end(), table_.begin());
    table_.resize(table_.back());
    for_each_cell([&](std::size_t cell, std::uint32_t lamp) { table_[--table_[cell]] = lamp; });
}

std::span<const std::uint32_t> LightGrid::lamps_at(Vec3 point) const
{
    const Vec3 seen = to_view_ * Vec4(point, 1.0F);
    const std::size_t cell = cell_index(tile_of(Vec2(seen) / seen.z), slice_of(seen.z));
    return table().subspan(table_[cell], table_[cell + 1] - table_[cell]);
}

int LightGrid::slice_of(float depth) const
{
    return whole_within((std::log(depth) * slicing_.x) + slicing_.y, cells.z);
}

glm::ivec2 LightGrid::tile_of(Vec2 slope) const
{
    const Vec2 tile = ((slope * lens_) + 1.0F) / 2.0F * Vec2(cells.x, cells.y);
    return {whole_within(tile.x, cells.x), whole_within(tile.y, cells.y)};
}

} // namespace creator::player
