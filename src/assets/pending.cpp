// Stand-ins until trees/hooks.cpp and animation/hooks.cpp exist.
#include "assets/kinds.hpp"

namespace creator::assets {
static DataNode pending(Diagnostics& d) { d.error({}, "this format has no reader yet", ""); return {}; }
#ifndef CREATOR_HAS_TREE_HOOKS
void attach_trees(World&, const std::shared_ptr<Project>&) {}
DataNode check_tree(const Document&, const CheckScope&, Diagnostics& d) { return pending(d); }
DataNode check_xml_tree(const TextFile&, const CheckScope&, Diagnostics& d) { return pending(d); }
DataNode check_blackboard(const Document&, const CheckScope&, Diagnostics& d) { return pending(d); }
std::optional<std::string> format_xml_tree(const TextFile&, Diagnostics& d) { pending(d); return {}; }
#endif
#ifndef CREATOR_HAS_ANIMATION_HOOKS
void attach_animation(World&, const std::shared_ptr<Project>&) {}
DataNode check_controller(const Document&, const CheckScope&, Diagnostics& d) { return pending(d); }
void check_animator_record(const ComponentTemplate&, const Prefab&, Diagnostics&) {}
#endif
}
