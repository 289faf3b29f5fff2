#include "editing/navigation/navigation_lines.hpp"
#include "studio/widgets/editor.hpp"

namespace creator::studio {

EditorFamily navigation_family(Workspace& /*workspace*/, EditorTabs& /*tabs*/)
{
    return {.add_lines = add_navigation_lines};
}

} // namespace creator::studio
