#pragma once

#include "studio/panels/shell.hpp"

namespace creator::studio {

/// The size handles of the selection, in the viewport.
class SizeTool {
public:
    /// Draws them over the last ImGui item, which must cover the picture. True while one has the mouse.
    bool use(Shell& shell, const View& view, Vec2 origin, Vec2 size);

private:
    struct Drag {
        /// As it was when it was grabbed.
        SizeHandle handle;
        /// Its place in the list, which outlasts a world that is built again.
        std::size_t index = 0;
        Vec2 from;
    };

    std::optional<Drag> drag_;
};

} // namespace creator::studio
