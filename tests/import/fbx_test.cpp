#include "importing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/gtc/matrix_transform.hpp>
#include <zlib.h>

#include <list>
#include <map>

namespace creator::testing {
namespace {

constexpr std::int64_t fbx_second = 46'186'158'000;
constexpr int constant_key = 0x2;
constexpr int linear_key = 0x4;

/// An FBX record, which can be written in either syntax.
struct FbxRecord {
    template <class... Values>
    FbxRecord& add(std::string child, const Values&... values)
    {
        FbxRecord& record = children.emplace_back(FbxRecord{std::move(child)});
        (record.put(values), ...);
        return record;
    }

    void put(const std::string& value)
    {
        const std::size_t colons = value.find("::");
        const std::string stored =
            colons == std::string::npos ? value : value.substr(colons + 2) + '\0' + '\1' + value.substr(0, colons);
        put_field('"' + value + '"', 'S', std::string(bytes_of(static_cast<std::uint32_t>(stored.size()))) + stored);
    }
    void put(int value) { put_field(std::to_string(value), 'I', bytes_of(value)); }
    void put(std::int64_t value) { put_field(std::to_string(value), 'L', bytes_of(value)); }
    void put(float value) { put_field(fmt::format("{}", value), 'D', bytes_of(double{value})); }

    template <class T>
    void put(const std::vector<T>& items)
    {
        std::string packed(compressBound(items.size() * sizeof(T)), '\0');
        uLongf size = packed.size();
        compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(items.data()),
                 items.size() * sizeof(T));
        const std::array head{static_cast<std::uint32_t>(items.size()), 1U, static_cast<std::uint32_t>(size)};
        put_field(fmt::format("*{} {{\na: {}\n}}", items.size(), fmt::join(items, ",")),
                  (std::is_integral_v<T> ? "il" : "fd")[sizeof(T) / 8],
                  std::string(bytes_of(head)) + packed.substr(0, size));
    }

    void put_field(const std::string& spelled, char type, std::string_view bytes)
    {
        text += (field_count++ == 0 ? "" : ", ") + spelled;
        binary.append(1, type).append(bytes);
    }

    void write_text(std::string& out) const
    {
        out += name + ": " + text + (children.empty() ? "\n" : " {\n");
        for (const FbxRecord& child : children) {
            child.write_text(out);
        }
        out += children.empty() ? "" : "}\n";
    }

    void write_binary(std::string& out) const
    {
        const std::size_t start = out.size();
        out += bytes_of(std::array{0U, field_count, static_cast<std::uint32_t>(binary.size())});
        out += static_cast<char>(name.size()) + name + binary;
        for (const FbxRecord& child : children) {
            child.write_binary(out);
        }
        out.append(children.empty() ? 0 : 13, '\0');
        out.replace(start, 4, bytes_of(static_cast<std::uint32_t>(out.size())));
    }

    std::string name;
    std::string text;
    std::string binary;
    std::uint32_t field_count = 0;
    std::list<FbxRecord> children;
};

/// A file with one clip, of 1 second.
struct FbxFile {
    FbxFile()
    {
        root.add("FBXHeaderExtension").add("FBXVersion", 7400);
        settings = &root.add("GlobalSettings").add("Properties70");
        settings->add("P", "UnitScaleFactor", "double", "Number", "", 100.0F);
        objects = &root.add("Objects");
        connections = &root.add("Connections");
        const std::int64_t stack = add("AnimationStack", "AnimStack::Go", "", -1);
        objects->children.back().add("Properties70").add("P", "LocalStop", "KTime", "Time", "", fbx_second);
        layer = add("AnimationLayer", "AnimLayer::", "", stack);
    }

    /// Adds an object and connects it to `owner`, unless that is -1.
    std::int64_t add(const std::string& kind, const std::string& name, const std::string& type, std::int64_t owner)
    {
        const std::int64_t id = std::ssize(objects->children) + 1;
        objects->add(kind, id, name, type).add("Version", 232);
        if (owner >= 0) {
            connections->add("C", "OO", id, owner);
        }
        return id;
    }

    std::int64_t node(const std::string& name, std::int64_t parent, const std::map<std::string, Vec3>& vectors = {},
                      int order = 0)
    {
        const std::int64_t id = add("Model", "Model::" + name, "Mesh", parent);
        FbxRecord& properties = objects->children.back().add("Properties70");
        properties.add("P", "RotationOrder", "enum", "", "", order);
        for (const auto& [key, value] : vectors) {
            properties.add("P", key, "Vector3D", "Vector", "", value.x, value.y, value.z);
        }
        return id;
    }

    /// Gives the node triangles that each have the corners (0, 0, 0), (1, 0, 0) and (0, 1, 0).
    std::int64_t triangles(std::int64_t node, int count = 1)
    {
        std::vector<double> points;
        std::vector<int> corners;
        for (int first = 0; first < 3 * count; first += 3) {
            points.insert(points.end(), {0, 0, 0, 1, 0, 0, 0, 1, 0});
            corners.insert(corners.end(), {first, first + 1, ~(first + 2)});
        }
        const std::int64_t id = add("Geometry", "Geometry::", "Mesh", node);
        objects->children.back().add("Vertices", points);
        objects->children.back().add("PolygonVertexIndex", corners);
        return id;
    }

    /// The keys are spread evenly over the clip.
    void animate(std::int64_t node, const std::string& property, int axis, const std::vector<float>& values, int flags,
                 const std::vector<float>& data = {0, 0, 0, 0})
    {
        const std::int64_t group = add("AnimationCurveNode", "AnimCurveNode::", "", layer);
        const std::int64_t id = add("AnimationCurve", "AnimCurve::", "", -1);
        std::vector<std::int64_t> times(values.size());
        for (std::int64_t key = 0; key < std::ssize(values); ++key) {
            times[key] = fbx_second * key / (std::ssize(values) - 1);
        }
        FbxRecord& curve = objects->children.back();
        curve.add("KeyTime", times);
        curve.add("KeyValueFloat", values);
        curve.add("KeyAttrFlags", std::vector{flags});
        curve.add("KeyAttrDataFloat", data);
        curve.add("KeyAttrRefCount", std::vector{static_cast<int>(values.size())});
        connections->add("C", "OP", group, node, property);
        connections->add("C", "OP", id, group, std::string("d|") + "XYZ"[axis]);
    }

    [[nodiscard]] std::filesystem::path write(bool is_binary = false) const
    {
        std::string out = is_binary ? std::string("Kaydara FBX Binary  \0\x1a\0", 23).append(bytes_of(7400)) : "";
        for (const FbxRecord& record : root.children) {
            is_binary ? record.write_binary(out) : record.write_text(out);
        }
        return folder.write("model.fbx", out.append(is_binary ? 13 : 0, '\0'));
    }

    FbxRecord root;
    FbxRecord* settings;
    FbxRecord* objects;
    FbxRecord* connections;
    std::int64_t layer;
    TempFolder folder;
};

/// The product that the format's reference gives for a node.
Mat4 fbx_matrix(const std::map<std::string, Vec3>& vectors, int order)
{
    const auto shift = [&](const char* key) { return glm::translate(Mat4(1), vectors.at(key)); };
    const auto turn = [&](const char* key, int in_order) {
        const Vec3 angles = glm::radians(vectors.at(key));
        const Mat4 x = glm::rotate(Mat4(1), angles.x, {1, 0, 0});
        const Mat4 y = glm::rotate(Mat4(1), angles.y, {0, 1, 0});
        const Mat4 z = glm::rotate(Mat4(1), angles.z, {0, 0, 1});
        return std::array{z * y * x, y * z * x, x * z * y, z * x * y, y * x * z, x * y * z}[in_order];
    };
    return shift("Lcl Translation") * shift("RotationOffset") * shift("RotationPivot") * turn("PreRotation", 0) *
           turn("Lcl Rotation", order) * glm::inverse(turn("PostRotation", 0)) * glm::inverse(shift("RotationPivot")) *
           shift("ScalingOffset") * shift("ScalingPivot") * glm::scale(Mat4(1), vectors.at("Lcl Scaling")) *
           glm::inverse(shift("ScalingPivot"));
}

/// Gives the matrix from the axes that it chooses to +X right, +Y up and +Z front.
Mat4 choose_fbx_axes(FbxFile& file, Random& random)
{
    const int first = static_cast<int>(random.below(3));
    const int stride = 1 + static_cast<int>(random.below(2));
    glm::mat3 rows(0);
    for (int row = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const int axis = (first + (row * stride)) % 3;
        const int sign = random.below(2) == 0 ? -1 : 1;
        file.settings->add("P", name, "int", "Integer", "", axis);
        file.settings->add("P", name + "Sign", "int", "Integer", "", sign);
        rows[row++][axis] = static_cast<float>(sign);
    }
    return {glm::transpose(rows)};
}

TEST(FbxProperties, RandomPivotsOffsetsAndAxesPoseAsPlainMatrixProductsDo)
{
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random random(seed);
        FbxFile file;
        const float seconds = random.range(0.05F, 0.95F);
        Mat4 world = choose_fbx_axes(file, random);
        std::vector<Vec3> expected;
        for (std::int64_t node = 0; expected.size() < 3;) {
            std::map<std::string, Vec3> vectors{{"Lcl Scaling", random_scale(random)}};
            for (const char* key : {"Lcl Translation", "RotationOffset", "RotationPivot", "ScalingOffset",
                                    "ScalingPivot", "GeometricTranslation"}) {
                vectors[key] = random_vector(random, -1, 1);
            }
            for (const char* key : {"Lcl Rotation", "PreRotation", "PostRotation"}) {
                vectors[key] = random_vector(random, -180, 180);
            }
            const int order = static_cast<int>(random.below(6));
            node = file.node("Link", node, vectors, order);
            file.triangles(node);
            for (const std::string key : {"Lcl Translation", "Lcl Rotation", "Lcl Scaling"}) {
                if (expected.size() == 1 || random.below(2) == 0) {
                    const int axis = static_cast<int>(random.below(3));
                    const bool holds = random.below(3) == 0;
                    const float from = vectors[key][axis] * 0.8F;
                    const float to = from + (random.range(-1.0F, 1.0F) * (key == "Lcl Rotation" ? 400.0F : 0.4F));
                    file.animate(node, key, axis, {from, to}, holds ? constant_key : linear_key);
                    vectors[key][axis] = holds ? from : std::lerp(from, to, seconds);
                }
            }
            world = world * fbx_matrix(vectors, order);
            expected.push_back(other_hand(world * Vec4(vectors["GeometricTranslation"] + Vec3(1, 0, 0), 1)));
        }
        const std::shared_ptr<const Model> model = imported(file.write(seed % 2 == 0));
        const Posed posed(model, seconds);
        for (std::size_t link = 0; link < expected.size(); ++link) {
            EXPECT_THAT(skinned(model->meshes.at(link).vertices.at(1), posed.animator->skinning_matrices()),
                        IsNear(expected[link], 0.01F))
                << "seed " << seed << ", link " << link;
        }
    }
}

TEST(Fbx, ConstantKeysHoldWhileAnotherAxisMoves)
{
    FbxFile file;
    const std::int64_t lift = file.node("Lift", 0);
    file.animate(lift, "Lcl Translation", 1, {0, 10, 20}, constant_key);
    file.animate(lift, "Lcl Translation", 0, {0, 1}, linear_key);
    Posed posed(imported(file.write()), 0.49);
    EXPECT_THAT(posed.joint("Lift"), IsAt(0.49F, 0, 0));
    posed.step(0.02);
    EXPECT_THAT(posed.joint("Lift"), IsAt(0.51F, 10, 0));
}

TEST(Fbx, AStaticModelStandsUpInItsOwnUnits)
{
    FbxFile file;
    file.settings->add("P", "UpAxis", "int", "Integer", "", 2);
    file.settings->add("P", "FrontAxis", "int", "Integer", "", 1);
    file.settings->add("P", "FrontAxisSign", "int", "Integer", "", -1);
    file.triangles(file.node("Floor", 0, {{"Lcl Translation", {0, 0, 2}}, {"GeometricScaling", {-1, 1, 1}}}));
    const Mesh mesh = imported(file.write())->meshes.at(0);
    EXPECT_THAT(mesh.vertices.at(2).position, IsAt(0, 2, 1));
    EXPECT_THAT(mesh.vertices.at(2).normal, IsAt(0, 1, 0));
    EXPECT_THAT(facing(mesh, 0), IsAt(0, 1, 0));
}

TEST(Fbx, ItsUnitIsToldAndNotApplied)
{
    for (const auto& [centimetres, metres] : {std::pair(1.0F, 0.01F), {2.54F, 0.0254F}, {100, 1}, {-3, 1}}) {
        FbxFile file;
        file.settings->children.clear();
        file.settings->add("P", "UnitScaleFactor", "double", "Number", "", centimetres);
        file.triangles(file.node("Floor", 0));
        const std::filesystem::path path = file.write(centimetres == 1);
        for (const char* source : {"the file", "the cache"}) {
            Diagnostics diagnostics;
            const auto model = import_model(path, diagnostics, {.cache_folder = file.folder.path() / "cache"});
            EXPECT_FLOAT_EQ(model->metres_per_unit, metres) << source;
            EXPECT_THAT(model->meshes.at(0).vertices.at(2).position, IsAt(0, 1, 0));
        }
    }
}

TEST(Fbx, TouchingPartsKeepTheirOwnBones)
{
    FbxFile file;
    const std::int64_t skin = file.add("Deformer", "Deformer::", "Skin", file.triangles(file.node("Body", 0), 2));
    for (const int part : {0, 1}) {
        const std::int64_t bone = file.node(std::to_string(part), 0, {{"Lcl Translation", {0, 5 * part, 0}}});
        const std::int64_t cluster = file.add("Deformer", "SubDeformer::", "Cluster", skin);
        const std::vector<double> identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
        FbxRecord& record = file.objects->children.back();
        record.add("Indexes", std::vector{3 * part, (3 * part) + 1, (3 * part) + 2});
        record.add("Weights", std::vector<double>(3, 1));
        record.add("Transform", identity);
        record.add("TransformLink", identity);
        file.connections->add("C", "OO", bone, cluster);
    }
    const std::shared_ptr<const Model> model = imported(file.write());
    const Mesh& mesh = model->meshes.at(0);
    EXPECT_THAT(skinned(mesh.vertices.at(mesh.indices.at(0)), rest_skinning_matrices(*model)), IsAt(0, 0, 0));
    EXPECT_THAT(skinned(mesh.vertices.at(mesh.indices.at(3)), rest_skinning_matrices(*model)), IsAt(0, 5, 0));
}

TEST(Fbx, CubicKeysFollowTheirTangents)
{
    const auto height_at = [](float seconds, const std::vector<float>& values, int flags,
                              const std::vector<float>& data) {
        FbxFile file;
        file.animate(file.node("Lift", 0), "Lcl Translation", 1, values, flags, data);
        const auto keys = imported(file.write())->clips.at(0).tracks.at(0).positions;
        const auto next = std::ranges::upper_bound(keys, seconds, {}, &Keyframe<Vec3>::time);
        const auto last = std::prev(next);
        return std::lerp(last->value.y, next->value.y, (seconds - last->time) / (next->time - last->time));
    };
    constexpr int own_slopes = 0x408;
    constexpr int through_neighbours = 0x2108;
    constexpr int no_overshoot = 0x6108;
    constexpr int weighted = 0x3000000;
    EXPECT_NEAR(height_at(0.25F, {0, 10}, no_overshoot, {0, 0, 0, 0}), 1.5625F, 0.01F);
    EXPECT_NEAR(height_at(0.5F, {0, 0}, own_slopes, {8.5F, -8.5F, 0, 0}), 2.125F, 0.01F);
    EXPECT_NEAR(height_at(0.75F, {0, 10, 10}, through_neighbours, {0, 0, 0, 0}), 10.625F, 0.01F);
    EXPECT_NEAR(height_at(0.75F, {0, 10, 10}, no_overshoot, {0, 0, 0, 0}), 10, 0.01F);
    // Handles that reach 0.9 and 0.1 of the way put the middle of the curve at 0.8 seconds.
    const auto weights = std::bit_cast<float>((1000U << 16U) | 9000U);
    EXPECT_NEAR(height_at(0.8F, {0, 10}, own_slopes | weighted, {0, 0, weights, 0}), 5, 0.02F);
}

TEST(Fbx, TensionCyclesAndLayersAreNamed)
{
    FbxFile file;
    const std::int64_t lift = file.node("Lift", 0);
    file.animate(lift, "Lcl Translation", 1, {0, 10}, 0x208, {0.5F, 0, 0, 0});
    file.objects->children.back().add("Post-Extrapolation").add("Type").put_field("R", 'C', "R");
    file.animate(lift, "Lcl Translation", 1, {0, 1}, linear_key);
    Diagnostics diagnostics;
    EXPECT_NE(import_model(file.write(), diagnostics), nullptr);
    EXPECT_THAT(printed(diagnostics), ::testing::HasSubstr("clip 'Go' has keys with a tension"));
    EXPECT_THAT(printed(diagnostics), ::testing::HasSubstr("clip 'Go' has curves that go on"));
    EXPECT_THAT(printed(diagnostics), ::testing::HasSubstr("clip 'Go' blends layers"));
}

TEST(Fbx, AnAbsurdlyFastTurnTakesFewKeys)
{
    FbxFile file;
    file.animate(file.node("Top", 0), "Lcl Rotation", 1, {2e15F, 90}, linear_key);
    EXPECT_LT(imported(file.write())->clips.at(0).tracks.at(0).rotations.size(), 2000U);
}

TEST(Fbx, LoopsAndDeepNestingAreRefused)
{
    FbxFile file;
    const std::int64_t egg = file.node("Egg", 0);
    file.connections->add("C", "OO", egg, file.node("Hen", egg));
    EXPECT_THAT(refusal(file.write(true)), ::testing::HasSubstr("loop of parents"));
    EXPECT_THAT(refusal(file.folder.write("deep.fbx", fmt::format("{}", fmt::join(Lines(100, "A: {"), "\n")))),
                ::testing::HasSubstr("deep.fbx:32"));
}

} // namespace
} // namespace creator::testing
