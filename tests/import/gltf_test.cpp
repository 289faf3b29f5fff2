#include "gltf_file.hpp"

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

template <class T>
std::vector<T> each_vertex(const Mesh& mesh, T MeshVertex::* member)
{
    std::vector<T> values;
    std::ranges::transform(mesh.vertices, std::back_inserter(values), member);
    return values;
}

std::vector<Vec3> positions_in(const GltfFile& file)
{
    return each_vertex(file.model()->meshes.at(0), &MeshVertex::position);
}

TEST(Gltf, IntegersAreScaledOnlyIfNormalised)
{
    for (const Stored stored : {Stored::I8, Stored::U8, Stored::I16, Stored::U16}) {
        TriangleFile file;
        const float low = stored == Stored::I8 || stored == Stored::I16 ? -1 : 0;
        file.json["extensionsRequired"] = {"KHR_mesh_quantization"};
        file.primitive()["attributes"]["POSITION"] = file.add("VEC3", {low, 0, 0, 9, 0, 0, 0, 7, 0}, stored, false, 4);
        file.primitive()["attributes"]["TEXCOORD_0"] = file.add("VEC2", {low, 0, 1, 0, 0, 1}, stored, true, 4);
        EXPECT_THAT(positions_in(file), ElementsAre(IsAt(low, 0, 0), IsAt(9, 0, 0), IsAt(0, 7, 0)));
        EXPECT_THAT(each_vertex(file.model()->meshes.at(0), &MeshVertex::uv),
                    ElementsAre(Vec2(low, 0), Vec2(1, 0), Vec2(0, 1)));
    }
}

TEST(Gltf, SparseValuesAndDefaultMorphWeightsShapeTheMesh)
{
    TriangleFile file;
    const int indices = file.add("SCALAR", {2}, Stored::U16);
    const int values = file.add("VEC3", {0, 4, 0});
    const Json sparse{{"count", 1},
                      {"indices", {{"bufferView", indices}, {"componentType", Stored::U16}}},
                      {"values", {{"bufferView", values}}}};
    file.json["accessors"][0]["sparse"] = sparse;
    EXPECT_THAT(positions_in(file), ElementsAre(IsAt(0, 0, 0), IsAt(1, 0, 0), IsAt(0, 4, 0)));

    file.primitive()["targets"][0]["POSITION"] = file.json["accessors"].size();
    file.json["accessors"].push_back(
        {{"type", "VEC3"}, {"componentType", Stored::F32}, {"count", 3}, {"sparse", sparse}});
    file.json["meshes"][0]["weights"] = {0.5};
    EXPECT_THAT(positions_in(file), ElementsAre(IsAt(0, 0, 0), IsAt(1, 0, 0), IsAt(0, 6, 0)));
    file.json["nodes"][0]["weights"] = {2};
    EXPECT_THAT(positions_in(file).at(2), IsAt(0, 12, 0));
}

TEST(Gltf, StripsAndFansFaceOneWay)
{
    TriangleFile file;
    file.primitive()["attributes"]["POSITION"] = file.add("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
    for (const auto& [mode, order] : {std::pair{5, std::vector<float>{0, 1, 2, 3}}, {6, {0, 1, 3, 2}}}) {
        file.primitive()["mode"] = mode;
        file.primitive()["indices"] = file.add("SCALAR", order, Stored::U8);
        const Mesh mesh = file.model()->meshes.at(0);
        EXPECT_EQ(mesh.indices.size(), 6U);
        EXPECT_THAT((std::array{facing(mesh, 0), facing(mesh, 1)}), ::testing::Each(IsAt(0, 0, -1)));
        EXPECT_THAT(each_vertex(mesh, &MeshVertex::normal),
                    AllOf(::testing::SizeIs(4), ::testing::Each(IsAt(0, 0, -1))));
    }
}

TEST(Gltf, AMirroredMeshKeepsItsFront)
{
    for (const std::string_view mirror : {"node", "joint", "bone"}) {
        TriangleFile file;
        file.json["nodes"][1] = {{"scale", {-1, 1, 1}}, {"children", {0}}};
        if (mirror != "node") {
            file.animate(1, "translation", {0}, file.add("VEC3", {0, 0, 0}));
        }
        if (mirror == "bone") {
            file.primitive()["attributes"]["JOINTS_0"] = file.add("VEC4", std::vector<float>(12), Stored::U8);
            file.primitive()["attributes"]["WEIGHTS_0"] = file.add("VEC4", std::vector<float>(12, 0.25F));
            file.json["skins"][0]["joints"] = {1};
            file.json["nodes"][0]["skin"] = 0;
        }
        const std::shared_ptr<const Model> model = file.model();
        EXPECT_THAT(facing(model->meshes.at(0), 0, rest_skinning_matrices(*model)), IsAt(0, 0, -1)) << mirror;
        EXPECT_THAT(model->meshes[0].vertices[0].normal, IsAt(0, 0, -1)) << mirror;
        EXPECT_FALSE(model->materials.at(model->meshes[0].material).two_sided);
    }
}

TEST(Gltf, AMeshThatAClipMirrorsShowsBothSides)
{
    TriangleFile file;
    file.animate(0, "scale", {0, 1}, file.add("VEC3", {1, 1, 1, -1, 1, 1}), "STEP");
    const std::shared_ptr<const Model> model = file.model();
    EXPECT_TRUE(model->materials.at(model->meshes.at(0).material).two_sided);
}

TEST(Gltf, JointsOfOneNameAreToldApart)
{
    GltfFile file;
    file.json["nodes"] = R"([{"children": [1, 2, 3]}, {"name": "Paw"}, {"name": "Paw"}, {"name": "Paw.001"}])"_json;
    file.animate(0, "scale", {0}, file.add("VEC3", {1, 1, 1}));
    file.animate(2, "translation", {0, 1}, file.add("VEC3", {0, 0, 0, 0, 8, 0}));
    const Posed posed(file.model(), 0.5);
    EXPECT_THAT(posed.joint("Paw"), IsAt(0, 0, 0));
    EXPECT_THAT(posed.joint("Paw.001"), IsAt(0, 0, 0));
    EXPECT_THAT(posed.joint("Paw.002"), IsAt(0, 4, 0));
    EXPECT_EQ(posed.animator->model()->joints.at(0).name, "nodes[0]");
}

TEST(Gltf, TheHeaviestFourOfAllSetsOfWeightsAreKept)
{
    TriangleFile file;
    const auto thrice = [](Vec4 v) { return std::vector{v.x, v.y, v.z, v.w, v.x, v.y, v.z, v.w, v.x, v.y, v.z, v.w}; };
    for (int joint = 1; joint <= 5; ++joint) {
        file.json["nodes"][joint]["translation"] = {joint, 0, 0};
        file.json["skins"][0]["joints"].push_back(joint);
    }
    file.json["nodes"][0]["skin"] = 0;
    Json& attributes = file.primitive()["attributes"];
    attributes["JOINTS_0"] = file.add("VEC4", thrice({0, 1, 2, 3}), Stored::U8);
    attributes["WEIGHTS_0"] = file.add("VEC4", thrice({0.12F, 0.22F, 0.22F, 0.22F}));
    attributes["JOINTS_1"] = file.add("VEC4", thrice({4, 255, 0, 0}), Stored::U8);
    attributes["WEIGHTS_1"] = file.add("VEC4", thrice({0.22F, 0, 0, 0}));
    Diagnostics diagnostics;
    const std::shared_ptr<const Model> model = import_model(file.write(), diagnostics);
    EXPECT_THAT(skinned(model->meshes.at(0).vertices[0], rest_skinning_matrices(*model)), IsAt(3.5F, 0, 0));
    EXPECT_THAT(printed(diagnostics), HasSubstr("more than four bones, and up to 12%"));
}

TEST(Gltf, OnlyTheDefaultSceneIsRead)
{
    TriangleFile file;
    file.json["nodes"][1] = {{"name", "Other"}, {"mesh", 0.0}};
    file.json["scenes"] = R"([{"nodes": [0]}, {"nodes": [1]}])"_json;
    file.json["scene"] = 1;
    file.animate(0, "translation", {0}, file.add("VEC3", {0, 0, 0}));
    EXPECT_THAT(file.model()->meshes, ElementsAre(::testing::Field(&Mesh::node, "Other")));
}

TEST(Gltf, UrisAreUnescapedOrDecoded)
{
    TriangleFile file;
    file.folder.write("a b+é 5%.bin", file.buffer + "spare");
    file.json["buffers"] = {{{"uri", "a%20b+%C3%A9 5%.bin"}, {"byteLength", file.buffer.size()}},
                            {{"uri", "data:application/x-other;base64,AQID"}, {"byteLength", 3}}};
    file.json["bufferViews"][1] = {{"buffer", 1}, {"byteOffset", 1}, {"byteLength", 2}};
    file.json["images"] =
        R"([{"uri": "my%20skin.png"}, {"uri": "data:image/png;base64,CQg="}, {"bufferView": 1}])"_json;
    for (int image = 0; image < 3; ++image) {
        file.json["textures"][image]["source"] = image;
        file.json["materials"][image]["normalTexture"]["index"] = image;
    }
    const auto model = imported(file.folder.write("model.gltf", "\xEF\xBB\xBF" + file.json.dump()));
    EXPECT_THAT(model->parts, ElementsAre("a b+é 5%.bin"));
    EXPECT_EQ(model->textures.at(0).file, "my skin.png");
    EXPECT_THAT(model->textures.at(1).encoded, ElementsAre(9, 8));
    EXPECT_THAT(model->textures.at(2).encoded, ElementsAre(2, 3));
}

TEST(Gltf, AMaterialChoosesAndMovesItsCoordinates)
{
    TriangleFile file;
    file.primitive()["attributes"]["TEXCOORD_1"] = file.add("VEC2", {0, 0, 1, 0, 0, 1});
    file.primitive()["material"] = 0;
    file.json.update(R"({"images": [{"uri": "a.png"}], "textures": [{"source": 0}], "materials": [{
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 0], "baseColorTexture": {"index": 0, "texCoord": 1,
        "extensions": {"KHR_texture_transform": {"offset": [0, 1], "rotation": 1.5707963, "scale": [0.5, 2]}}}}}]})"_json);
    const std::shared_ptr<const Model> model = file.model();
    EXPECT_THAT(Vec3(model->meshes.at(0).vertices[1].uv, 0), IsAt(0, 0.5F, 0));
    EXPECT_THAT(Vec3(model->meshes.at(0).vertices[2].uv, 0), IsAt(2, 1, 0));
    EXPECT_EQ(model->materials.at(0).base_color, Vec4(1, 0, 0, 1));
    file.json["materials"][0]["alphaMode"] = "BLEND";
    EXPECT_EQ(file.model()->materials.at(0).base_color.a, 0);
}

TEST(Gltf, WhatIsLeftOutIsNamedEvenFromTheCache)
{
    TriangleFile file;
    file.primitive()["mode"] = 1;
    file.json["extensionsUsed"] = {"EXT_mesh_gpu_instancing"};
    file.animate(0, "weights", {0, 3}, file.add("SCALAR", {0, 1}));
    for (int run = 0; run < 2; ++run) {
        Diagnostics diagnostics;
        EXPECT_EQ(import_model(file.write(), diagnostics, {file.folder.path() / "cache"})->clips.at(0).length, 3);
        EXPECT_THAT(printed(diagnostics), AllOf(HasSubstr("points or lines"), HasSubstr("EXT_mesh_gpu_instancing"),
                                                HasSubstr("animates morph targets")));
    }
}

TEST(Gltf, EachFaultIsRefusedByName)
{
    const std::vector<std::array<const char*, 3>> faults{
        {"/extensionsRequired", R"(["KHR_draco_mesh_compression"])", "extension \"KHR_draco_mesh_compression\""},
        {"/asset/version", R"("1.0")", "needs glTF \"1.0\""},
        {"/nodes/0/mesh", "7", "nodes[0].mesh is 7, but the file has 1 meshes"},
        {"/nodes/0/mesh", R"("0")", "nodes[0].mesh is not a whole number"},
        {"/nodes/0/scale", "[1, 1]", "nodes[0].scale is not a list of 3 numbers"},
        {"/nodes/0/scale", "[1, 1, 1e60]", "node 'Tile' has a transform that is not finite"},
        {"/nodes/0/rotation", "[0, 0, 0, 0]", "node 'Tile' has a transform that is not finite"},
        {"/nodes/0/children", "[0]", "loop of children"},
        {"/nodes/1", R"({"children": [0, 0]})", "nodes[0] is listed as a child twice"},
        {"/accessors/0/count", "4", "accessors[0], used as POSITION, runs past the end"},
        {"/accessors/0/byteOffset", "-4", "accessors[0].byteOffset is not a whole number"},
        {"/accessors/0/type", R"("VEC2")", "wrong type"},
        {"/accessors/0/componentType", "5124", "component type 5124"},
        {"/accessors/0", R"({"type": "VEC3", "componentType": 5126, "count": 2000000000})", "more memory"},
        {"/accessors/0/sparse",
         R"({"count": 1, "indices": {"bufferView": 1, "byteOffset": 2, "componentType": 5121}, "values": {"bufferView": 0}})",
         "replaces element 3 of 3"},
        {"/bufferViews/0/byteLength", "4000", "bufferViews[0] runs past the end"},
        {"/bufferViews/0/byteStride", "8", "a stride of 8"},
        {"/buffers/0/uri", R"("data:,abc")", "not base64"},
        {"/meshes/0/primitives/0/indices", "1", "uses vertex 3 of 3"},
        {"/meshes/0/primitives/0/indices", "2", "does not hold unsigned integers"},
        {"/meshes/0/primitives/0/attributes/NORMAL", "3", "has 3 vertices, but 2 of NORMAL"},
        {"/meshes/0/primitives/0", "{}", "meshes[0].primitives[0] lacks 'attributes'"},
        {"/animations/0/channels/0/sampler", "1", "uses sampler 1 of 1"},
        {"/animations/0/samplers/0/input", "2", "out of order"},
        {"/animations/0/samplers/0/output", "0", "3 values for 2 LINEAR keys"},
        {"/animations/0/samplers/0/interpolation", R"("BEZIER")", "'BEZIER'"},
    };
    for (const auto& [place, value, cause] : faults) {
        TriangleFile file;
        file.add("SCALAR", {0, 1, 3}, Stored::U8);
        file.add("SCALAR", {1, 0});
        file.animate(0, "translation", {0, 1}, file.add("VEC3", {0, 0, 0, 1, 1, 1}));
        file.json[Json::json_pointer(place)] = Json::parse(value);
        EXPECT_THAT(refusal(file.write()), HasSubstr(cause)) << place;
    }
}

TEST(Gltf, BrokenSyntaxIsRefusedWithItsPlace)
{
    const TriangleFile file;
    EXPECT_THAT(refusal(file.folder.write("a.gltf", "{\n\"asset\": {},\n]")), HasSubstr("a.gltf:3"));
    EXPECT_THAT(
        refusal(file.folder.write("a.gltf", "{\"a\":" + std::string(100'000, '[') + std::string(100'000, ']') + "}")),
        HasSubstr("nested more than 32 deep"));
    EXPECT_THAT(refusal(file.folder.write("a.glb", "no model")), HasSubstr("a.glb: error"));
    const std::string whole = file.glb();
    for (const std::size_t size : {std::size_t{6}, std::size_t{16}, whole.size() - 1}) {
        EXPECT_THAT(refusal(file.folder.write("a.glb", whole.substr(0, size))), HasSubstr("cut short"));
    }
}

} // namespace
} // namespace creator::testing
