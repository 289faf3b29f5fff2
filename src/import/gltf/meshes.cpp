#include "import/gltf/document.hpp"
#include "import/surfaces.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <numeric>

namespace creator::importing::gltf {
namespace {

/// Reads one primitive as one node shows it.
class PrimitiveReader {
public:
    PrimitiveReader(Document& document, const tinygltf::Primitive& primitive, const std::vector<double>& morph_weights,
                    Mesh& mesh)
        : document_(&document), primitive_(&primitive), morph_weights_(&morph_weights), mesh_(&mesh)
    {
    }

    [[nodiscard]] bool has(const std::string& attribute) const { return primitive_->attributes.contains(attribute); }

    void read_vertices(const UvSource& uv)
    {
        const std::size_t count = document_->model.accessors[primitive_->attributes.at("POSITION")].count;
        document_->budget.spend(count, sizeof(MeshVertex));
        mesh_->vertices.resize(count);
        read_attribute("POSITION", TINYGLTF_TYPE_VEC3, &MeshVertex::position);
        read_attribute("NORMAL", TINYGLTF_TYPE_VEC3, &MeshVertex::normal);
        read_attribute(fmt::format("TEXCOORD_{}", uv.set), TINYGLTF_TYPE_VEC2, &MeshVertex::uv);
        for (MeshVertex& vertex : mesh_->vertices) {
            vertex.uv = uv.transform * Vec3(vertex.uv, 1);
        }
    }

    void read_triangles()
    {
        std::vector<std::uint32_t> corners;
        if (primitive_->indices >= 0) {
            corners = document_->integers(primitive_->indices, TINYGLTF_TYPE_SCALAR, "indices");
        } else {
            corners.resize(mesh_->vertices.size());
            std::iota(corners.begin(), corners.end(), 0);
        }
        if (!corners.empty() && std::ranges::max(corners) >= mesh_->vertices.size()) {
            refuse("mesh '{}' uses vertex {} of {}", mesh_->name, std::ranges::max(corners), mesh_->vertices.size());
        }
        if (primitive_->mode == TINYGLTF_MODE_TRIANGLES) {
            corners.resize(corners.size() / 3 * 3);
            mesh_->indices = std::move(corners);
            return;
        }
        document_->budget.spend(corners.size(), 3 * sizeof(std::uint32_t));
        for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
            const std::array triangle =
                primitive_->mode == TINYGLTF_MODE_TRIANGLE_FAN
                    ? std::array{corners[i + 1], corners[i + 2], corners[0]}
                    : std::array{corners[i], corners[i + 1 + (i % 2)], corners[i + 2 - (i % 2)]};
            mesh_->indices.insert(mesh_->indices.end(), triangle.begin(), triangle.end());
        }
    }

    void read_influences(std::size_t bones, std::vector<Loss>& losses)
    {
        Influences influences(*mesh_);
        for (int set = 0; has(fmt::format("JOINTS_{}", set)); ++set) {
            const std::string joints_name = fmt::format("JOINTS_{}", set);
            const std::string weights_name = fmt::format("WEIGHTS_{}", set);
            if (!has(weights_name)) {
                refuse("mesh '{}' has {} but no {}", mesh_->name, joints_name, weights_name);
            }
            const std::vector<std::uint32_t> joints =
                document_->integers(accessor_of(primitive_->attributes, joints_name), TINYGLTF_TYPE_VEC4, joints_name);
            const std::vector<float> weights =
                document_->floats(accessor_of(primitive_->attributes, weights_name), TINYGLTF_TYPE_VEC4, weights_name);
            for (std::size_t i = 0; i < joints.size(); ++i) {
                if (weights[i] > 0 && joints[i] >= bones) {
                    refuse("mesh '{}' uses joint {} of a skin that has {}", mesh_->name, joints[i], bones);
                }
                influences.add(i / 4, weights[i] > 0 ? joints[i] : 0, weights[i]);
            }
        }
        influences.finish(losses);
    }

private:
    /// It has an element for each vertex.
    [[nodiscard]] int accessor_of(const std::map<std::string, int>& attributes, const std::string& name) const
    {
        const int accessor = attributes.at(name);
        if (const std::size_t count = document_->model.accessors[accessor].count; count != mesh_->vertices.size()) {
            refuse("mesh '{}' has {} vertices, but {} of {}", mesh_->name, mesh_->vertices.size(), count, name);
        }
        return accessor;
    }

    /// With the morph targets at their default weights.
    template <class Vector>
    void read_attribute(const std::string& name, int type, Vector MeshVertex::* member)
    {
        if (!has(name)) {
            return;
        }
        const auto add = [&](const std::map<std::string, int>& attributes, float weight) {
            const std::vector<float> numbers = document_->floats(accessor_of(attributes, name), type, name);
            const float* number = numbers.data();
            for (MeshVertex& vertex : mesh_->vertices) {
                for (int axis = 0; axis < Vector::length(); ++axis) {
                    (vertex.*member)[axis] += weight * *number++;
                }
            }
        };
        for (MeshVertex& vertex : mesh_->vertices) {
            vertex.*member = Vector(0);
        }
        add(primitive_->attributes, 1);
        for (std::size_t target = 0; target < std::min(primitive_->targets.size(), morph_weights_->size()); ++target) {
            if ((*morph_weights_)[target] != 0 && primitive_->targets[target].contains(name)) {
                add(primitive_->targets[target], static_cast<float>((*morph_weights_)[target]));
            }
        }
    }

    Document* document_;
    const tinygltf::Primitive* primitive_;
    const std::vector<double>* morph_weights_;
    Mesh* mesh_;
};

std::vector<SkinBinding> bones_of(Document& document, int index, const NodePlaces& places)
{
    const tinygltf::Skin& skin = document.model.skins[index];
    std::vector<float> matrices;
    if (skin.inverseBindMatrices >= 0) {
        matrices = document.floats(skin.inverseBindMatrices, TINYGLTF_TYPE_MAT4, "inverse bind matrices");
        if (matrices.size() / 16 < skin.joints.size()) {
            refuse("skins[{}] has {} joints, but {} inverse bind matrices", index, skin.joints.size(),
                   matrices.size() / 16);
        }
    }
    document.budget.spend(skin.joints.size(), sizeof(SkinBinding));
    std::vector<SkinBinding> bones;
    bones.reserve(skin.joints.size());
    for (const int joint : skin.joints) {
        bones.push_back({places[joint], matrices.empty() ? Mat4(1) : glm::make_mat4(&matrices[16 * bones.size()])});
    }
    return bones;
}

} // namespace

void add_meshes(Document& document, int node, const NodePlaces& places, const std::vector<UvSource>& uv_sources,
                SourceScene& scene)
{
    const tinygltf::Node& holder = document.model.nodes[node];
    if (holder.mesh < 0) {
        return;
    }
    const tinygltf::Mesh& source = document.model.meshes[holder.mesh];
    document.budget.spend(source.name.size() + 1, 1);
    const std::string name = source.name.empty() ? fmt::format("meshes[{}]", holder.mesh) : source.name;
    for (std::size_t index = 0; index < source.primitives.size(); ++index) {
        const tinygltf::Primitive& primitive = source.primitives[index];
        document.budget.spend(1, 1024 + (2 * name.size()) + holder.name.size() + primitive.targets.size());
        SourceMesh added{.node = places[node]};
        Mesh& mesh = added.mesh;
        mesh.name = source.primitives.size() > 1 ? fmt::format("{}-{}", name, index) : name;
        mesh.material = primitive.material >= 0 ? primitive.material : static_cast<std::int32_t>(uv_sources.size() - 1);
        PrimitiveReader reader(document, primitive, holder.weights.empty() ? source.weights : holder.weights, mesh);
        if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
            refuse("mesh '{}' has the mode {}, which glTF lacks", mesh.name, primitive.mode);
        }
        if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
            scene.losses.push_back({"mesh '" + name + "' has points or lines, which are left out",
                                    "give them faces, or export without loose points and edges"});
            continue;
        }
        if (!reader.has("POSITION")) {
            continue;
        }
        reader.read_vertices(uv_sources[mesh.material]);
        reader.read_triangles();
        if (holder.skin >= 0 && reader.has("JOINTS_0")) {
            added.bones = bones_of(document, holder.skin, places);
            if (added.bones.empty()) {
                refuse("skins[{}] has no joints", holder.skin);
            }
            reader.read_influences(added.bones.size(), scene.losses);
        }
        if (!reader.has("NORMAL")) {
            document.budget.spend(mesh.indices.size(), sizeof(MeshVertex));
            give_flat_normals(mesh);
        }
        if (!mesh.indices.empty()) {
            scene.meshes.push_back(std::move(added));
        }
    }
}

} // namespace creator::importing::gltf
