#include "gltf_file.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <numeric>

namespace creator::testing {
namespace {

template <class T>
std::vector<float> numbers_in(const std::vector<T>& items)
{
    const auto* first = reinterpret_cast<const float*>(items.data());
    return {first, first + (items.size() * sizeof(T) / sizeof(float))};
}

/// A random forest of nodes with two skins and a clip, as a file and as the matrices that the specification gives it.
class RandomRig {
public:
    static constexpr int node_count = 9;
    static constexpr int skin_size = 4;

    explicit RandomRig(std::uint64_t seed) : random_(seed), seconds(random_.range(0.05F, 0.95F))
    {
        // Nodes are made parents first, but the file lists them in any order.
        std::iota(order_.begin(), order_.end(), 0);
        for (std::uint32_t i = node_count; i > 1; --i) {
            std::swap(order_[i - 1], order_[random_.below(i)]);
        }
        for (int node = 0; node < node_count; ++node) {
            add_node(node);
        }
        add_mesh();
        for (int node = 0; node < node_count; ++node) {
            if (node < 2 || random_.below(2) == 0) {
                show_mesh(order_[node], node < 2);
            }
        }
    }

private:
    Random random_;

public:
    float seconds;
    GltfFile file;
    /// The three corners at `seconds`, for each node that shows the mesh.
    std::multimap<std::string, std::array<Vec3, 3>> triangles;

private:
    Quat random_rotation() { return Quat(random_vector(random_, -3, 3)); }

    template <class... Choices>
    Stored any_of(Choices... choices)
    {
        return std::array{choices...}[random_.below(sizeof...(choices))];
    }

    /// Adds a channel of two keys, and gives its value at `seconds`.
    Vec4 animate(int node, const std::string& path, Vec4 from, Vec4 to)
    {
        const bool turns = path == "rotation";
        const char* mode = std::array{"LINEAR", "STEP", "CUBICSPLINE"}[random_.below(3)];
        const Vec4 leaving(random_vector(random_, -0.3F, 0.3F), 0);
        const Vec4 arriving(random_vector(random_, -0.3F, 0.3F), 0);
        to *= turns && mode[0] == 'C' && glm::dot(from, to) < 0 ? -1 : 1;
        std::vector<float> numbers;
        for (const Vec4& key :
             mode[0] == 'C' ? std::vector{Vec4(0), from, leaving, arriving, to, Vec4(0)} : std::vector{from, to}) {
            numbers.insert(numbers.end(), &key.x, &key.x + (turns ? 4 : 3));
        }
        const Stored stored = turns ? any_of(Stored::F32, Stored::I16) : Stored::F32;
        constexpr float length = 1.5F;
        file.animate(node, path, {0, length}, file.add(turns ? "VEC4" : "VEC3", numbers, stored, stored != Stored::F32),
                     mode);
        const float t = mode[0] == 'S' ? 0 : seconds / length;
        if (mode[0] == 'C') {
            return ((2 * t * t * t - 3 * t * t + 1) * from) + (length * (t * t * t - 2 * t * t + t) * leaving) +
                   ((3 * t * t - 2 * t * t * t) * to) + (length * (t * t * t - t * t) * arriving);
        }
        const float cosine = glm::dot(from, to);
        const float arc = std::acos(std::abs(cosine));
        return turns ? (std::sin((1 - t) * arc) * from) + (std::copysign(std::sin(t * arc), cosine) * to)
                     : glm::mix(from, to, t);
    }

    void add_node(int rank)
    {
        const int node = order_[rank];
        const auto xyzw = [](const Quat& q) { return Vec4(q.x, q.y, q.z, q.w); };
        Vec3 position = random_vector(random_, -1, 1);
        Vec4 rotation = xyzw(random_rotation());
        Vec3 scale = random_scale(random_);
        const auto matrix = [&] {
            const Quat turn = glm::normalize(Quat(rotation.w, rotation.x, rotation.y, rotation.z));
            return glm::translate(Mat4(1), position) * glm::mat4_cast(turn) * glm::scale(Mat4(1), scale);
        };
        Json entry{{"name", std::string(1, static_cast<char>('A' + random_.below(6)))}};
        if (rank > 0 && random_.below(3) == 0) {
            entry["matrix"] = numbers_in<Mat4>({matrix()});
        } else {
            entry["translation"] = numbers_in<Vec3>({position});
            entry["rotation"] = numbers_in<Vec4>({rotation});
            entry["scale"] = numbers_in<Vec3>({scale});
            if (random_.below(2) == 0) {
                position = animate(node, "translation", Vec4(random_vector(random_, -1, 1), 0), Vec4(position, 0));
            }
            if (rank == 0 || random_.below(2) == 0) {
                const Vec4 from = xyzw(random_rotation());
                rotation = animate(node, "rotation", from, xyzw(random_rotation()));
            }
            if (random_.below(3) == 0) {
                scale = animate(node, "scale", Vec4(scale, 0), Vec4(random_scale(random_), 0));
            }
        }
        file.json["nodes"][node] = entry;
        world_[node] = matrix();
        if (rank == 0 || random_.below(4) == 0) {
            file.json["scenes"][0]["nodes"].push_back(node);
        } else {
            const int parent = order_[random_.below(rank)];
            file.json["nodes"][parent]["children"].push_back(node);
            world_[node] = world_[parent] * world_[node];
        }
    }

    void add_mesh()
    {
        for (int corner = 0; corner < 3; ++corner) {
            corners_.push_back(random_vector(random_, -1, 1));
            joints_.emplace_back(glm::floor(random_vector(random_, 0, skin_size - 0.01F)), 0);
            const Vec3 parts = glm::floor(random_vector(random_, 0, 85));
            weights_.push_back(Vec4(parts, 255 - parts.x - parts.y - parts.z) / 255.0F);
        }
        const std::size_t gap = std::size_t{4} * random_.below(3);
        const Stored weights = any_of(Stored::F32, Stored::U8, Stored::U16);
        Json attributes;
        attributes["POSITION"] = file.add("VEC3", numbers_in(corners_), Stored::F32, false, gap);
        attributes["JOINTS_0"] = file.add("VEC4", numbers_in(joints_), any_of(Stored::U8, Stored::U16), false, gap);
        attributes["WEIGHTS_0"] = file.add("VEC4", numbers_in(weights_), weights, weights != Stored::F32, gap);
        const int indices = file.add("SCALAR", {0, 1, 2}, any_of(Stored::U8, Stored::U16, Stored::U32));
        file.primitive() = {{"attributes", attributes}, {"indices", indices}};
    }

    /// Gives the skinning matrices of a new skin.
    std::vector<Mat4> add_skin()
    {
        const bool has_binds = random_.below(3) != 0;
        Json skin;
        std::vector<Mat4> binds;
        std::vector<Mat4> skinning;
        for (std::uint32_t first = random_.below(node_count); binds.size() < skin_size; ++first) {
            const Mat4 shift = glm::translate(Mat4(1), random_vector(random_, -1, 1));
            binds.push_back(has_binds ? shift * glm::mat4_cast(random_rotation()) : Mat4(1));
            skinning.push_back(world_[first % node_count] * binds.back());
            skin["joints"].push_back(first % node_count);
        }
        if (has_binds) {
            skin["inverseBindMatrices"] = file.add("MAT4", numbers_in(binds));
        }
        file.json["skins"].push_back(skin);
        return skinning;
    }

    void show_mesh(int node, bool is_skinned)
    {
        const std::vector<Mat4> skinning = is_skinned ? add_skin() : std::vector<Mat4>(skin_size, world_[node]);
        Json& entry = file.json["nodes"][node];
        entry["mesh"] = 0;
        if (is_skinned) {
            entry["skin"] = file.json["skins"].size() - 1;
        }
        std::array<Vec3, 3> triangle{};
        for (int corner = 0; corner < 3; ++corner) {
            for (int slot = 0; slot < 4; ++slot) {
                const Mat4& bone = skinning[static_cast<std::size_t>(joints_[corner][slot])];
                triangle[corner] += weights_[corner][slot] * other_hand(bone * Vec4(corners_[corner], 1));
            }
        }
        triangles.emplace(entry["name"].get<std::string>(), triangle);
    }

    std::array<int, node_count> order_{};
    std::array<Mat4, node_count> world_{};
    std::vector<Vec3> corners_;
    std::vector<Vec4> joints_;
    std::vector<Vec4> weights_;
};

TEST(GltfProperties, RandomRigsPoseAsPlainMatrixProductsDo)
{
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const RandomRig rig(seed);
        const std::shared_ptr<const Model> model = rig.file.model();
        const Posed posed(model, rig.seconds);
        ASSERT_EQ(model->meshes.size(), rig.triangles.size()) << "seed " << seed;
        for (const auto& [node, triangle] : rig.triangles) {
            float least_error = 1e9F;
            for (const Mesh& mesh : model->meshes) {
                float error = mesh.node == node ? 0 : 1e9F;
                for (int corner = 0; corner < 3; ++corner) {
                    const Vec3 at = skinned(mesh.vertices.at(corner), posed.animator->skinning_matrices());
                    error = std::max(error, glm::distance(at, triangle[corner]));
                }
                least_error = std::min(least_error, error);
            }
            EXPECT_LT(least_error, 0.005F) << "seed " << seed << ", node " << node;
        }
    }
}

} // namespace
} // namespace creator::testing
