// The one list of editor families. Each is defined by family.cpp in the folder of its module's name.

#include "studio/widgets/editor.hpp"

#include <algorithm>

namespace creator::studio {

using MakeFamily = EditorFamily(Workspace&, EditorTabs&);

MakeFamily ai_family, animation_family, navigation_family, physics_family, presentation_family, ui_family;

std::vector<EditorFamily> make_module_families(Workspace& workspace, EditorTabs& tabs)
{
    std::vector<EditorFamily> families;
    const auto add = [&](std::string_view module_name, MakeFamily& make) {
        if (std::ranges::count(workspace.project().modules(), module_name, &Module::name) != 0) {
            families.push_back(make(workspace, tabs));
        }
    };
    add("ai", ai_family);
    add("animation", animation_family);
    add("navigation", navigation_family);
    add("physics", physics_family);
    add("presentation", presentation_family);
    add("ui", ui_family);
    return families;
}

} // namespace creator::studio
