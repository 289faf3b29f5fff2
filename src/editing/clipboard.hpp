#pragma once

#include "editing/workspace.hpp"

namespace creator::studio {

/// Entities that were copied, to be pasted into any scene or prefab. References among them follow the copies.
class Clipboard {
public:
    /// Takes the selection as it is now. False, keeping what it had, if nothing of it can be copied.
    bool copy(Workspace& workspace);
    /// Adds them at the top level, where they were in the world, and selects them. In another file than they came
    /// from, references to entities that were not copied are empty.
    void paste(Workspace& workspace) const;
    [[nodiscard]] bool is_empty() const { return origin_ == nullptr; }

private:
    const OpenAsset* origin_ = nullptr;
    /// Two versions of the origin's document, in which the entities are the children of one holder.
    Document for_origin_;
    Document for_others_;
    std::uint64_t holder_ = 0;
};

} // namespace creator::studio
