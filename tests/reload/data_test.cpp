#include "reload/watched_game.hpp"

#include <creator/scene_document.hpp>

namespace creator::testing {
namespace {

using SwappedData = Reloading;

TEST_F(SwappedData, ANewNestedFieldTakesItsFilesValue)
{
    play(R"(
    public class Hero : Behaviour;
    public class Wave { public static readonly List<Wave> Usual = [new() { count = 5 }]; public int count = 1; public Entity from; }
    public class Camp : Behaviour { int marker; })");
    Diagnostics diagnostics;
    const TextFile file{"Camp.prefab",
                        "PrefabNode: [{m_name: Camp, m_instanceID: 4, m_components: [{ScriptComponent: 0, "
                        "m_scriptType: Camp, waves: [{from: 4}, {count: 2}]}]}]"};
    game().world().instantiate(read_prefab(*parse_document(file, Syntax::Yaml, diagnostics), diagnostics));
    next_frame();
    edit("int marker;", R"([SerializeField] List<Wave> waves = Wave.Usual; [SerializeField] int[] unset;
        public override void Update(float dt) =>
            Log($"{waves[0].count} {waves[0].from.Name} {waves[1].count} {Wave.Usual.Single().count} {unset.Length}");)");
    EXPECT_THAT(next_frame(), ::testing::HasSubstr("1 Camp 2 5 0"));
}

} // namespace
} // namespace creator::testing
