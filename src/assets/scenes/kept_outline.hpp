#pragma once

#include "assets/scenes/outline.hpp"
#include "assets/scenes/spelling.hpp"

#include <creator/scene_revision.hpp>

namespace creator {

struct KeptOutline::State {
    /// Null unless the document is in an edit of a `KeptOutline`.
    [[nodiscard]] static State* of(const Document& document);

    /// Reads the outline unless it is kept. Null after an error.
    [[nodiscard]] std::shared_ptr<assets::Outline> outline_of(const Document& document, Diagnostics& diagnostics);

    /// Only a scene's, and only if it reads without a warning.
    std::shared_ptr<assets::Outline> outline;
    std::shared_ptr<assets::RecordSurvey> survey;
    /// During an edit: its document, and the records that it may have changed, unless that could be any.
    const Document* edited = nullptr;
    std::optional<std::vector<DataPath>> changed;
};

} // namespace creator
