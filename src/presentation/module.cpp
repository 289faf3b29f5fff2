#include "presentation/actions/input_map.hpp"
#include "presentation/drawn_models.hpp"
#include "presentation/script_bindings.hpp"
#include "presentation/test_input.hpp"
#include "presentation/texture_check.hpp"

#include <creator/overlay.hpp>
#include <creator/visuals.hpp>

namespace creator {

constinit const AssetKind texture_kind{.name = "texture",
                                       .extensions = ".png .jpg .jpeg .tga .bmp .dds .hdr",
                                       .check_binary = presentation::check_texture};

Module presentation_module()
{
    return {.name = "presentation",
            .asset_kinds = {texture_kind, input_map_kind},
            .install =
                [](World& world) {
                    // Asking for them adds the systems that start each frame afresh.
                    static_cast<void>(InputActions::of(world));
                    static_cast<void>(Overlay::of(world));
                    presentation::install_test_input(world);
                },
            .check_records =
                [](const Prefab& prefab, const CheckScope& scope, Diagnostics& diagnostics) {
                    presentation::check_drawn_models(prefab, scope, diagnostics);
                    presentation::check_player_inputs(prefab, scope, diagnostics);
                },
            .assembly = CREATOR_MODULE_ASSEMBLY,
            .bind = presentation::bind_scripts};
}

} // namespace creator
