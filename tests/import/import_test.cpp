#include "fuzz/targets.hpp"
#include "importing.hpp"

#include <creator/animation_assets.hpp>
#include <creator/project.hpp>

#include <fmt/format.h>

#include <array>

namespace creator::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A triangle on a blade that hangs from an arm, which a clip of 2 seconds moves to z = `reach`.
fs::path write_arm(const TempFolder& folder, float reach, const std::string& buffer = "arm.bin")
{
    const std::array<float, 23> numbers{0, 0, 1, 1, 0, 1, 0, 1, 1, 0, 0, 1, 0, 0, 0.25F, 0, 2, 0, 0, 0, 0, 0, reach};
    folder.write((fs::path("art") / buffer).lexically_normal(),
                 {reinterpret_cast<const char*>(numbers.data()), sizeof numbers});
    return folder.write("art/팔 arm.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "scene": 0,
        "nodes": [{"name": "Rig", "children": [1]}, {"name": "Arm", "children": [2, 3]},
                  {"name": "Blade", "mesh": 0, "translation": [10, 0, 0]}, {"name": "Socket"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1], "baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"uri": "skins/steel.png"}],
        "animations": [{"name": "Reach", "samplers": [{"input": 2, "output": 3}],
                        "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"},
                      {"bufferView": 0, "byteOffset": 60, "componentType": 5126, "count": 2, "type": "SCALAR"},
                      {"bufferView": 0, "byteOffset": 68, "componentType": 5126, "count": 2, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 92}],
        "buffers": [{"byteLength": 92, "uri": ")" +
                                               buffer + "\"}]}");
}

TEST(Import, AGltfFileBecomesLeftHandedAndItsRigidMeshFollowsItsJoint)
{
    const TempFolder folder;
    const std::shared_ptr<const Model> model = imported(write_arm(folder, 4));
    Lines joints;
    for (const Joint& joint : model->joints) {
        joints.push_back(joint.name);
    }
    EXPECT_THAT(joints, ElementsAre("Rig", "Arm", "Socket"));
    const Mesh& mesh = model->meshes.at(0);
    const auto corner = [&](std::size_t i) { return mesh.vertices[mesh.indices.at(i)]; };
    EXPECT_THAT(corner(0).normal, IsAt(0, 0, -1));
    EXPECT_THAT(glm::cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position),
                IsAt(0, 0, -1));
    const Material& material = model->materials.at(mesh.material);
    EXPECT_EQ(material.base_color, Vec4(1, 0.5F, 0, 1));
    EXPECT_EQ(model->textures.at(material.base_color_texture).file, "skins/steel.png");

    Stage stage({.model = model});
    stage.step(0.5);
    const MeshVertex top =
        *std::ranges::max_element(mesh.vertices, {}, [](const MeshVertex& v) { return v.position.y; });
    EXPECT_EQ(top.uv, Vec2(0, 0.25F));
    EXPECT_THAT(skinned(top, stage.animator->skinning_matrices()), IsAt(10, 1, -2));
}

TEST(Import, SteppedKeysStep)
{
    const TempFolder folder;
    std::string text = read_file(write_arm(folder, 4));
    text.insert(text.find("\"output\""), R"("interpolation": "STEP", )");
    Stage stage({.model = imported(folder.write("art/stepped.gltf", text)), .clips = {{.looping = false}}});
    stage.step(1.99);
    EXPECT_THAT(stage.joint("Arm"), IsAt(0, 0, 0));
    stage.step(0.02);
    EXPECT_THAT(stage.joint("Arm"), IsAt(0, 0, -4));
    EXPECT_LT(measure_clips(*stage.animator->program()).front().worst_error, 1e-4F);
}

TEST(Import, TheCacheHoldsUntilAFileChangesOrItIsDamaged)
{
    const TempFolder folder;
    const ImportOptions options{folder.path() / "cache"};
    const auto reach_of = [&](const fs::path& file) {
        return imported(file, options)->clips.at(0).tracks.at(0).positions.back().value.z;
    };
    const fs::path file = write_arm(folder, 4);
    EXPECT_EQ(reach_of(file), -4);
    const fs::path entry = fs::directory_iterator(options.cache_folder)->path();
    const auto long_ago = fs::last_write_time(entry) - std::chrono::hours(1);
    fs::last_write_time(entry, long_ago);

    const std::shared_ptr<const Model> cached = imported(file, options);
    EXPECT_EQ(fs::last_write_time(entry), long_ago);
    EXPECT_EQ(cached->meshes.at(0).indices, imported(file)->meshes.at(0).indices);
    EXPECT_EQ(cached->textures.at(0).file, "skins/steel.png");
    EXPECT_THAT(cached->parts, ElementsAre("arm.bin"));

    EXPECT_EQ(reach_of(write_arm(folder, 6)), -6);
    std::string damaged = read_file(entry);
    damaged.replace(damaged.size() / 4, damaged.size() / 2, damaged.size() / 2, '\x7f');
    folder.write(fs::relative(entry, folder.path()), damaged);
    EXPECT_EQ(reach_of(file), -6);
    EXPECT_EQ(std::distance(fs::directory_iterator(options.cache_folder), {}), 1);
}

TEST(Import, AModelCannotReachOutsideItsRoot)
{
    const TempFolder folder;
    const fs::path file = write_arm(folder, 4, "../shared.bin");
    EXPECT_THAT(refusal(file), HasSubstr("shared.bin', which lies outside the project"));
    EXPECT_THAT(imported(file, {folder.path() / "cache", folder.path()})->parts, ElementsAre("../shared.bin"));
    EXPECT_THAT(refusal(file, {folder.path() / "cache"}), HasSubstr("outside the project"));
}

TEST(Import, BrokenFilesAreRefusedWithTheirCause)
{
    const TempFolder folder;
    EXPECT_THAT(refusal(folder.path() / "gone.glb"), AllOf(HasSubstr("gone.glb: error"), HasSubstr("cannot be read")));
    EXPECT_THAT(refusal(folder.write("empty.fbx", "")), HasSubstr("is empty"));
    EXPECT_THAT(refusal(folder.write("big.fbx", "version https://git-lfs.github.com/spec/v1\n")),
                HasSubstr("git lfs pull"));
    EXPECT_THAT(refusal(folder.write("noise.glb", std::string(500, '\x91'))),
                HasSubstr("noise.glb: error: the model cannot be imported"));
    const fs::path file = write_arm(folder, 4);
    fs::remove(folder.path() / "art/arm.bin");
    EXPECT_THAT(refusal(file), HasSubstr("arm.bin"));
}

TEST(Import, OtherFormatsAreRefusedByName)
{
    const TempFolder folder;
    EXPECT_THAT(refusal(folder.write("chair.DAE", "<COLLADA/>")), HasSubstr("'.dae' files are not supported"));
}

TEST(Import, AnObjFileBringsItsMaterials)
{
    const TempFolder folder;
    folder.write("tile.mtl", "newmtl Clay\nKd 1 0.5 0\n");
    const std::shared_ptr<const Model> model = imported(folder.write(
        "tile.OBJ",
        "mtllib tile.mtl\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\nvt 0 0.25\nusemtl Clay\nf 1/1 2/1 3/1 4/1\n"));
    const Mesh& mesh = model->meshes.at(0);
    ASSERT_EQ(mesh.vertices.size(), 4U);
    EXPECT_THAT(facing(mesh, 1), IsAt(0, 0, -1));
    EXPECT_THAT(mesh.vertices[0].normal, IsAt(0, 0, -1));
    EXPECT_EQ(mesh.vertices[0].position.z, -1);
    EXPECT_EQ(mesh.vertices[0].uv, Vec2(0, 0.75F));
    EXPECT_EQ(model->materials.at(mesh.material).base_color, Vec4(1, 0.5F, 0, 1));
    EXPECT_THAT(model->parts, ElementsAre("tile.mtl"));
}

TEST(Import, ADamagedSampleIsSoundOrRefused)
{
    Random random(7);
    for (const fuzz::Target& target : fuzz::model_targets()) {
        const fs::path file =
            source_folder() / "tests/import/samples" / (target.name == "fbx" ? "lid.fbx" : "rig.gltf");
        EXPECT_EQ(imported(file)->clips.size(), 1U);
        const std::string sample = read_file(file);
        for (int round = 0; round < 150; ++round) {
            std::string damaged = sample;
            const std::size_t digit =
                sample.find_first_of("0123456789", random.below(static_cast<std::uint32_t>(sample.size())));
            damaged.insert(std::min(digit, sample.size()), std::to_string(1 + random.below(9)));
            damaged.erase(std::min(digit, sample.size()) + 1, random.below(2));
            EXPECT_NO_THROW(target.run(damaged)) << damaged;
        }
    }
}

/// Checks that the skin stays around the joints, and that every clip is accurate.
void expect_plays_faithfully(const AnimatorSetup& setup, float height)
{
    Stage stage(setup);
    EXPECT_THAT(stage.log->reports, IsEmpty());
    for (const ClipStatistics& clip : measure_clips(*stage.animator->program())) {
        EXPECT_GT(clip.frames, 1U) << clip.name;
        EXPECT_LT(clip.worst_error, 1e-3F * height) << clip.name;
        ::testing::Test::RecordProperty(clip.name,
                                        fmt::format("{} frames, {} bytes, {:.4f}% of the height", clip.frames,
                                                    clip.bytes, 100 * clip.worst_error / height));
    }
    stage.step(0.6);
    for (const Mesh& mesh : setup.model->meshes) {
        for (std::size_t i = 0; i < mesh.vertices.size(); i += 37) {
            const Vec3 at = skinned(mesh.vertices[i], stage.animator->skinning_matrices());
            const auto distance = [&](const Mat4& joint) { return glm::distance(Vec3(joint[3]), at); };
            ASSERT_LT(distance(std::ranges::min(stage.animator->model_matrices(), {}, distance)), 0.5F * height);
        }
    }
}

TEST(RealModels, TheFoxPlays)
{
    CREATOR_NEEDS_CORPUS();
    const std::shared_ptr<const Model> fox = imported(corpus_folder() / "models/Fox.glb");
    expect_plays_faithfully({.model = fox}, 79);
    EXPECT_THAT(fox->textures.at(fox->materials.at(fox->meshes.at(0).material).base_color_texture).encoded.at(1), 'P');
}

TEST(RealModels, EachFbxFilePlaysItsOwnClipsAndTheOthers)
{
    CREATOR_NEEDS_CORPUS();
    const std::shared_ptr<const Model> body = imported(corpus_folder() / "models/Ani_Mon_3_die.fbx");
    const std::shared_ptr<const Model> walker = imported(corpus_folder() / "models/Cha_Mon_5.fbx");
    const AnimatorSetup borrowing{.model = body, .clips = {{.name = "walk", .source = walker}}};
    expect_plays_faithfully(borrowing, 125);
    expect_plays_faithfully({.model = walker, .clips = {{.name = "Ani_Mon_2_die", .source = body}}}, 125);

    Stage own({.model = walker, .default_clip = 1});
    Stage borrowed(borrowing);
    const Vec3 first = borrowed.joint("mixamorig:LeftFoot");
    own.step(0.5);
    borrowed.step(0.5);
    EXPECT_THAT(borrowed.joint("mixamorig:LeftFoot"), IsNear(own.joint("mixamorig:LeftFoot"), 0.1F));
    EXPECT_GT(glm::distance(first, borrowed.joint("mixamorig:LeftFoot")), 10);
}

TEST(RealModels, TheBoneEntitiesOfARealPrefabFollowTheirJoints)
{
    CREATOR_NEEDS_CORPUS();
    const TempFolder folder;
    folder.write("MonsterA.prefab", read_file(corpus_folder() / "game/Prefabs/MonsterA.prefab"));
    Stage stage;
    Diagnostics diagnostics;
    attach_project(stage.world, Project::open(folder.path(), diagnostics));
    // Its own model is not in the corpus. This one has the same joint names.
    add_model(stage.world, "b5873c50-853a-5316-9c38-f27541b15094",
              imported(corpus_folder() / "models/Ani_Mon_3_die.fbx"));
    stage.world.instantiate(stage.world.load_prefab("MonsterA"));
    stage.animator = animators(stage.world).front();
    stage.animator->play("Dead");
    const EntityRef head = stage.world.find("mixamorig:Head");
    stage.step(0.1);
    const float standing = stage.world.world_position(head).y;
    stage.step(3.5);
    EXPECT_LT(stage.world.world_position(head).y, standing / 2);
    for (const char* joint : {"mixamorig:Head", "mixamorig:LeftHandThumb3", "mixamorig:RightFoot"}) {
        EXPECT_THAT(stage.world.world_position(stage.world.find(joint)), IsNear(stage.joint(joint), 1e-4F)) << joint;
    }
}

} // namespace
} // namespace creator::testing
