#include "scripting/areas.hpp"
#include "scripting/code_source.hpp"

namespace creator::scripting {

#ifdef LACKS_trees
void export_trees(Exports& /*exports*/) {}
void attach_trees(Context& /*context*/) {}
#endif
#ifdef LACKS_animation
void export_animation(Exports& /*exports*/) {}
void attach_animation(Context& /*context*/) {}
#endif
#ifdef LACKS_presentation
void export_presentation(Exports& /*exports*/) {}
void attach_presentation(Context& /*context*/) {}
#endif
#ifdef LACKS_reload
void export_reload(Exports& /*exports*/) {}
std::unique_ptr<CodeSource> make_code_source(Context& /*context*/)
{
    return nullptr;
}
#endif

} // namespace creator::scripting
