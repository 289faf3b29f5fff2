// How long the studio takes to answer in a scene of 10,000 entities, and to start playing. Nothing is rendered.

#include "editing/scene_edits.hpp"
#include "editing/workspace.hpp"
#include "harness/harness.hpp"
#include "session/setup.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <fstream>
#include <random>

namespace creator::bench {
namespace {

constexpr int studio_entities = 10'000;

struct SilentLog final : Log {
    void print(std::string_view /*line*/) override {}
    void report(const Diagnostic& /*diagnostic*/) override {}
};

/// A temporary project whose scene has top-level entities with the keys that CreatorEngine writes.
class RockField {
public:
    RockField(int entities, bool scripted)
    {
        std::filesystem::create_directories(folder_);
        std::ofstream scene(scene_file());
        scene << "m_SceneObjects:\n  - m_name: Main\n    m_index: 0\n";
        for (int index = 1; index <= entities; ++index) {
            scene << fmt::format(R"(  - GameObject: 2166264123
    m_name: Rock {0}
    m_isEnabled: true
    m_instanceID: {0}
    m_transform:
      position: {{x: {1}, y: 0, z: {2}, w: 1}}
      rotation: {{x: 0, y: 0.824643254, z: 0, w: 0.565653205}}
      scale: {{x: 1, y: 1, z: 1, w: 0}}
    m_index: {0}
    m_parentIndex: 0
    m_childrenIndices: ~
    m_tag: Untagged
    m_layer: Default
    m_components:
      - {3}
)",
                                 index, index % 100, index / 100,
                                 scripted ? "{ScriptComponent: 0, m_scriptType: Rock}" : "ShapeRenderer: 0");
        }
        if (scripted) {
            std::ofstream(folder_ / "Rock.cs") << "public class Rock : CreatorEngine.Behaviour { float age; "
                                                  "public override void Update(float dt) => age += dt; }\n";
        }
    }
    ~RockField()
    {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    /// Adds instances of a prefab of four entities, each with an override, and a persistent entity.
    void add_instances(int first_index, int count) const
    {
        std::ofstream(prefab_file()) << R"(PrefabNode:
  - m_name: Cairn
    m_instanceID: 900001
    children:
      - {m_name: Base, m_instanceID: 900002, m_components: [ShapeRenderer: 0]}
      - {m_name: Middle, m_instanceID: 900003, m_components: [ShapeRenderer: 0]}
      - {m_name: Top, m_instanceID: 900004, m_components: [ShapeRenderer: 0]}
)";
        std::ofstream scene(scene_file(), std::ios::app);
        for (int index = first_index; index < first_index + count; ++index) {
            scene << fmt::format(R"(  - m_name: Cairn {0}
    m_instanceID: {0}
    m_prefab: Cairn
    m_transform:
      position: {{x: {1}, y: 0, z: {2}}}
    m_index: {0}
    m_parentIndex: 0
    m_overrides:
      - {{entity: Top, field: m_transform.position, value: {{x: 0, y: 2, z: 0}}}}
)",
                                 index, index % 100, index / 100);
        }
        scene << "DontDestroyOnLoadObjects:\n  - {m_name: Music, m_instanceID: 800000}\n";
    }

    [[nodiscard]] std::filesystem::path prefab_file() const { return folder_ / "Cairn.prefab"; }
    [[nodiscard]] std::filesystem::path scene_file() const { return folder_ / "Main.creator"; }
    [[nodiscard]] StudioOptions options() const
    {
        Diagnostics diagnostics;
        const std::shared_ptr<Project> project = session::open_project(folder_, diagnostics);
        const auto make_world = [project](const WorldOptions& options) {
            return session::make_world(project, options, {.watch = true});
        };
        return {.project = project, .make_world = make_world, .log = std::make_shared<SilentLog>()};
    }

private:
    std::filesystem::path folder_ =
        std::filesystem::temp_directory_path() / fmt::format("creator-studio-bench-{}", std::random_device()());
};

Figures studio_edits()
{
    const RockField field(studio_entities, false);
    studio::Workspace workspace(field.options());
    workspace.open_scene(field.scene_file());
    studio::SceneEdits& edits = workspace.edits();
    const auto first = [&] { return workspace.world().first_child({}); };
    const auto second = [&] { return workspace.world().next_sibling(first()); };
    float height = 0;
    const auto drag = [&] { edits.set_transform(first(), {.position = {0, ++height, 0}}); };
    constexpr int rounds = 6;
    const Figures figures =
        race({{"drag", drag},
              {"create", [&] { edits.create({}); }},
              {"reparent", [&] { edits.reparent(second(), first(), {}); }},
              {"delete", [&] { edits.remove(second()); }},
              {"enable", [&] { edits.set_enabled(second(), !workspace.world().is_enabled(second())); }},
              {"undo", [&] { workspace.undo(); }, [&] { edits.remove(second()); }},
              {"save", [&] { workspace.documents().save_all(); }, drag}},
             rounds);
    require_same(static_cast<double>(workspace.world().entity_count()), studio_entities);
    require_same(static_cast<double>(workspace.world().child_count(first())), rounds);
    return figures;
}

/// The same number of entities, four fifths of them in instances.
Figures studio_instances()
{
    constexpr int instances = studio_entities / 5;
    constexpr int plain = instances - 1;
    const RockField field(plain, false);
    field.add_instances(plain + 1, instances);
    studio::Workspace workspace(field.options());
    workspace.open_scene(field.scene_file());
    studio::SceneEdits& edits = workspace.edits();
    const World& world = workspace.world();
    int next = plain;
    const auto cairn = [&] { return world.find(fmt::format("Cairn {}", ++next)); };
    const auto place = [&] { edits.instantiate({AssetKind::Prefab, field.prefab_file(), "Cairn"}, {}, std::nullopt); };
    constexpr int rounds = 6;
    const Figures figures = race({{"create", [&] { edits.create({}); }},
                                  {"place", place},
                                  {"rename", [&] { edits.set_text(cairn(), studio::EntityText::Name, "Heap"); }},
                                  {"reparent", [&] { edits.reparent(cairn(), world.first_child({}), {}); }},
                                  {"delete", [&] { edits.remove(cairn()); }},
                                  {"undo", [&] { workspace.undo(); }, [&] { edits.remove(cairn()); }}},
                                 rounds);
    require_same(static_cast<double>(world.entity_count()), studio_entities + rounds);
    require_same(static_cast<double>(world.child_count(world.first_child({}))), rounds);
    return figures;
}

Figures studio_frame()
{
    const RockField field(studio_entities, false);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().DisplaySize = {1600, 900};
    ImGui::GetIO().Fonts->Build();
    Studio studio(field.options());
    studio.open(field.scene_file());
    studio.select(studio.world().first_child({}));
    const auto frame = [&] {
        ImGui::NewFrame();
        studio.update(1.0 / 60);
        studio.draw();
        ImGui::Render();
    };
    const Figures figures = race({{"frame", frame}}, 60);
    ImGui::DestroyContext();
    require_same(static_cast<double>(studio.world().entity_count()), studio_entities);
    return figures;
}

/// From pressing Play to the end of the first frame, in wall time, with a C# script on each entity.
Figures studio_play()
{
    Figures figures;
    for (const int entities : {100, studio_entities}) {
        const RockField field(entities, true);
        studio::Workspace workspace(field.options());
        workspace.open_scene(field.scene_file());
        const auto play = [&] {
            workspace.play();
            workspace.update(1.0 / 60);
        };
        figures.push_back(
            race({{fmt::format("enter_{}", entities), play, [&] { workspace.stop(); }, true}}, 5).front());
        require_same(workspace.is_playing() ? 1 : 0, 1);
    }
    return figures;
}

const Workload studio_edits_workload("studio_edits", 0, studio_edits);
const Workload studio_instances_workload("studio_instances", 0, studio_instances);
const Workload studio_frame_workload("studio_frame", 0, studio_frame);
const Workload studio_play_workload("studio_play", 0, studio_play);

} // namespace
} // namespace creator::bench
