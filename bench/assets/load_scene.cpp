#include "harness/harness.hpp"

#include <creator/scene_document.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

namespace creator::bench {
namespace {

/// Entities in groups of ten, each with the keys that CreatorEngine writes and one component.
TextFile scene_text(int entities)
{
    std::string text = "m_SceneObjects:\n  - m_name: Scene\n    m_index: 0\n";
    for (int index = 1; index <= entities; ++index) {
        text += fmt::format(R"(  - GameObject: 2166264123
    m_name: Rock {0}
    m_isEnabled: true
    m_instanceID: {0}
    m_transform:
      position: {{x: {0}.5, y: 0, z: -13.8122978, w: 1}}
      rotation: {{x: 0, y: 0.824643254, z: 0, w: 0.565653205}}
      scale: {{x: 1, y: 1, z: 1, w: 0}}
    m_index: {0}
    m_parentIndex: {1}
    m_childrenIndices: ~
    m_tag: Untagged
    m_layer: Default
    m_components:
      - RigidBodyComponent: 2204703439
        m_isEnabled: true
        m_mass: 70
)",
                            index, index - (index % 10 == 0 ? index : index % 10));
    }
    return {"Scene.creator", std::move(text)};
}

struct SilentLog final : Log {
    void report(const Diagnostic& /*diagnostic*/) override {}
};

void load_into_world(const TextFile& text, int entities)
{
    Diagnostics diagnostics;
    World world({.dormant = true, .log = std::make_shared<SilentLog>()});
    world.open_scene(read_prefab(parse_document(text, Syntax::Yaml, diagnostics).value(), diagnostics));
    require_same(static_cast<double>(world.entity_count()), entities);
}

/// From text to a built world and back to nothing, for each entity: 100,000 of them against 10,000.
Figures load_scene_scaling()
{
    constexpr int few = 10'000;
    constexpr int many = 10 * few;
    const TextFile small = scene_text(few);
    const TextFile large = scene_text(many);
    const auto load_small_ten_times = [&] {
        for (int turn = 0; turn < many / few; ++turn) {
            load_into_world(small, few);
        }
    };
    Figures figures =
        race({{"ours", [&] { load_into_world(large, many); }}, {"baseline", load_small_ten_times}}, 3, many);
    figures.emplace_back("file_bytes_per_entity", static_cast<double>(large.text.size()) / many);
    return figures;
}

const Workload load_scene_workload("scale_read_scene", 1.5, load_scene_scaling);

} // namespace
} // namespace creator::bench
