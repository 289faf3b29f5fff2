#pragma once

#include <creator/math.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace creator {

class StateVisitor;
class World;

/// Overlay sizes and offsets are in units, of which the screen is this many high, whatever its pixels.
inline constexpr float overlay_height = 720;

/// Where an item goes on the screen.
struct ScreenPlace {
    /// A fraction of the screen in x and y, from its top left corner; or a point in the world.
    Vec3 anchor{0.0F};
    /// In units, right and down from the anchor.
    Vec2 offset{0.0F};
    /// The fraction of the item, from its top left corner, that is put there.
    Vec2 pivot{0.0F};
    bool in_world = false;
};

/// Colours are sRGB with straight alpha.
struct DebugLine {
    Vec3 from{0.0F};
    Vec3 to{0.0F};
    Vec4 color{1.0F};
    /// Game time left. A line with none lasts for the current frame.
    float seconds = 0;
};

/// What one call of `Hud` draws.
struct ScreenItem {
    enum class Kind : std::uint8_t { Text, Bar, Panel };

    Kind kind = Kind::Text;
    ScreenPlace place;
    /// For text, y is the height of a line.
    Vec2 size{0.0F};
    Vec4 color{1.0F};
    /// How full a bar is, from 0 to 1.
    float fill = 0;
    /// For `Overlay::text_of`.
    std::uint32_t text_start = 0;
    std::uint32_t text_size = 0;
};

/// What scripts drew over the scene in the last frame, as data for a renderer. Each frame starts it afresh and
/// reuses its memory.
class Overlay {
public:
    /// The world's overlay. The first call adds the system that calls `begin_frame`.
    [[nodiscard]] static Overlay& of(World& world);

    void line(const DebugLine& line) { lines_.push_back(line); }
    /// UTF-8, of any number of lines.
    void text(std::string_view text, const ScreenPlace& place, float height = 24, Vec4 color = Vec4(1.0F));
    /// `fill` is clamped to [0, 1].
    void bar(float fill, const ScreenPlace& place, Vec2 size, Vec4 color);
    /// A filled rectangle, to go behind later items.
    void panel(const ScreenPlace& place, Vec2 size, Vec4 color);

    [[nodiscard]] std::span<const DebugLine> lines() const { return lines_; }
    /// Back to front.
    [[nodiscard]] std::span<const ScreenItem> items() const { return items_; }
    [[nodiscard]] std::string_view text_of(const ScreenItem& item) const;

    /// Drops all but the lines that outlast `dt` more seconds.
    void begin_frame(float dt);

    static constexpr std::string_view state_name = "Overlay";
    /// Snapshots hold it, so that a restored frame looks as it did. The hash does not.
    void visit_state(StateVisitor& visitor);

private:
    std::vector<DebugLine> lines_;
    std::vector<ScreenItem> items_;
    std::string text_;
    bool has_system_ = false;
};

} // namespace creator
