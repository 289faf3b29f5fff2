#pragma once

#include "studio/panels/shell.hpp"

namespace creator::studio {

/// The tab of a file that is one map of described fields: the project's settings, or a data asset.
[[nodiscard]] std::unique_ptr<Editor> make_file_editor(Shell& shell, OpenAsset& asset);

} // namespace creator::studio
