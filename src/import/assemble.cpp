#include "import/source_scene.hpp"
#include "import/surfaces.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <span>

namespace creator::importing {
namespace {

/// Between right-handed and left-handed space.
constexpr Mat4 z_mirror(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1);

Vec3 mirrored(const Vec3& position)
{
    return {position.x, position.y, -position.z};
}

Quat mirrored(const Quat& rotation)
{
    return {rotation.w, -rotation.x, -rotation.y, rotation.z};
}

bool is_mirroring(const Vec3& scale)
{
    return scale.x * scale.y * scale.z < 0;
}

template <class Floats>
std::span<const float> floats_of(const Floats& value)
{
    return {glm::value_ptr(value), sizeof value / sizeof(float)};
}

template <class... Values>
bool are_finite(const Values&... values)
{
    return (std::ranges::all_of(floats_of(values), [](float number) { return std::isfinite(number); }) && ...);
}

/// The nodes that skins or clips use, their namesakes, those above them, and those below that hold no mesh.
std::vector<bool> choose_joints(const SourceScene& scene)
{
    const std::vector<SourceNode>& nodes = scene.nodes;
    std::set<std::string_view> used;
    for (const SourceNode& node : nodes) {
        if (node.is_bone) {
            used.insert(node.name);
        }
    }
    for (const SourceClip& clip : scene.clips) {
        for (const auto& [node, track] : clip.tracks) {
            used.insert(nodes[node].name);
        }
    }
    std::vector<bool> chosen;
    chosen.reserve(nodes.size());
    for (const SourceNode& node : nodes) {
        chosen.push_back(used.contains(node.name) || (node.parent >= 0 && chosen[node.parent] && !node.has_mesh));
    }
    // Masks do not count the root that exporters put around a file's nodes.
    const bool is_wrapped = std::ranges::count(nodes, -1, &SourceNode::parent) == 1 && nodes[0].matrix == Mat4(1) &&
                            (nodes[0].name == "RootNode" || nodes[0].name == "ROOT");
    for (std::size_t index = nodes.size(); index-- > 1;) {
        if (chosen[index] && nodes[index].parent >= (is_wrapped ? 1 : 0)) {
            chosen[nodes[index].parent] = true;
        }
    }
    return chosen;
}

/// Clips find joints by name, so the second "Wheel" becomes "Wheel.001".
void make_names_distinct(std::vector<Joint>& joints)
{
    std::map<std::string, int> repeats;
    for (const Joint& joint : joints) {
        repeats.emplace(joint.name, -1);
    }
    for (Joint& joint : joints) {
        int& number = repeats[joint.name];
        if (++number > 0) {
            while (repeats.contains(fmt::format("{}.{:03}", joint.name, number))) {
                ++number;
            }
            joint.name += fmt::format(".{:03}", number);
        }
    }
}

bool is_sheared(const SourceNode& node)
{
    const Mat4 rest = to_matrix(node.rest);
    return std::ranges::any_of(std::array{0, 1, 2}, [&](int axis) {
        return glm::distance(rest[axis], node.matrix[axis]) > 0.01F * glm::length(node.matrix[axis]);
    });
}

class Assembler {
public:
    explicit Assembler(SourceScene& scene) : scene_(&scene)
    {
        add_joints();
        std::ranges::for_each(scene.meshes, [this](SourceMesh& mesh) { add_mesh(mesh); });
        std::ranges::for_each(scene.clips, [this](SourceClip& clip) { add_clip(clip); });
        model.materials = std::move(scene.materials);
        model.textures = std::move(scene.textures);
        show_both_sides_where_clips_mirror();
    }

    Model model;

private:
    void add_joints()
    {
        const std::vector<bool> is_joint = choose_joints(*scene_);
        for (const SourceNode& node : scene_->nodes) {
            if (!are_finite(node.matrix, node.rest.position, node.rest.rotation, node.rest.scale)) {
                refuse("node '{}' has a transform that is not finite", node.name);
            }
            const SkinBinding parent = node.parent >= 0 ? places_[node.parent] : SkinBinding{};
            if (!is_joint[places_.size()]) {
                places_.push_back({parent.joint, parent.inverse_bind * node.matrix});
                continue;
            }
            if (is_sheared(node)) {
                scene_->losses.push_back({"joint '" + node.name + "' has a sheared matrix, and loses its shear",
                                          "apply its transform before you export it"});
            }
            places_.push_back({static_cast<std::int32_t>(model.joints.size())});
            model.joints.push_back({node.name,
                                    parent.joint,
                                    {mirrored(node.rest.position), mirrored(node.rest.rotation), node.rest.scale}});
            joint_mirrors_.push_back(mirrors(parent.joint, node.matrix));
        }
        make_names_distinct(model.joints);
        turns_over_.resize(model.joints.size());
    }

    /// Whether `matrix`, under a joint at rest, turns triangles inside out.
    [[nodiscard]] bool mirrors(std::int32_t joint, const Mat4& matrix) const
    {
        return (joint >= 0 && joint_mirrors_[joint]) != (glm::determinant(glm::dmat3(matrix)) < 0);
    }

    /// Each binding is held once.
    std::uint16_t binding_of(std::int32_t joint, const Mat4& inverse_bind)
    {
        if (!are_finite(inverse_bind)) {
            refuse("a skin has a bind matrix that is not finite");
        }
        std::array<float, 16> numbers{};
        std::ranges::copy(floats_of(inverse_bind), numbers.begin());
        const auto [entry, is_new] = bindings_.try_emplace({joint, numbers}, model.bindings.size());
        if (entry->second > std::numeric_limits<std::uint16_t>::max()) {
            refuse("its skins have more than 65,536 bones");
        }
        if (is_new) {
            model.bindings.push_back({joint, z_mirror * inverse_bind * z_mirror});
            binding_mirrors_.push_back(mirrors(joint, inverse_bind));
        }
        return static_cast<std::uint16_t>(entry->second);
    }

    void bind_skin(SourceMesh& source)
    {
        std::vector<std::uint16_t> bindings;
        bindings.reserve(source.bones.size());
        for (const SkinBinding& bone : source.bones) {
            bindings.push_back(binding_of(places_[bone.joint].joint, bone.inverse_bind));
        }
        const SkinBinding& place = places_[source.node];
        for (MeshVertex& vertex : source.mesh.vertices) {
            for (std::uint16_t& binding : vertex.bindings) {
                binding = bindings[binding];
            }
            if (vertex.weights == Vec4(0)) {
                vertex.bindings[0] = binding_of(place.joint, place.inverse_bind);
                vertex.weights[0] = 1;
            }
        }
    }

    void add_mesh(SourceMesh& source)
    {
        Mesh& mesh = source.mesh;
        const SkinBinding& place = places_[source.node];
        const bool is_rigid = source.bones.empty();
        transform_vertices(mesh, is_rigid ? z_mirror * place.inverse_bind : z_mirror);
        if (!is_rigid) {
            bind_skin(source);
        }
        const std::uint16_t rigid_binding = is_rigid && !model.joints.empty() ? binding_of(place.joint, Mat4(1)) : 0;
        for (MeshVertex& vertex : mesh.vertices) {
            if (!are_finite(vertex.position, vertex.uv)) {
                refuse("mesh '{}' has a vertex that is not finite", mesh.name);
            }
            vertex.bindings[0] = is_rigid ? rigid_binding : vertex.bindings[0];
        }
        // The change of hands reverses each triangle, and a mirroring node or bone reverses it again.
        const bool node_mirrors = mirrors(place.joint, place.inverse_bind);
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            if (!(is_rigid ? node_mirrors : bones_mirror(mesh.vertices[mesh.indices[first]]))) {
                std::swap(mesh.indices[first + 1], mesh.indices[first + 2]);
            }
        }
        mesh.node = scene_->nodes[source.node].name;
        model.meshes.push_back(std::move(mesh));
    }

    [[nodiscard]] bool bones_mirror(const MeshVertex& vertex) const
    {
        float weight = 0;
        for (int slot = 0; slot < 4; ++slot) {
            weight += binding_mirrors_[vertex.bindings[slot]] ? vertex.weights[slot] : 0;
        }
        return weight > 0.5F;
    }

    void add_clip(SourceClip& source)
    {
        AnimationClip& clip = model.clips.emplace_back(AnimationClip{source.name, source.length});
        for (auto& [node, track] : source.tracks) {
            track.joint = model.joints[places_[node].joint].name;
            const auto is_finite = [](const auto& key) { return std::isfinite(key.time) && are_finite(key.value); };
            if (!std::ranges::all_of(track.positions, is_finite) || !std::ranges::all_of(track.rotations, is_finite) ||
                !std::ranges::all_of(track.scales, is_finite)) {
                refuse("clip '{}' has a key for '{}' that is not finite", clip.name, track.joint);
            }
            const bool mirrors_at_rest = is_mirroring(scene_->nodes[node].rest.scale);
            if (std::ranges::any_of(track.scales,
                                    [&](auto& key) { return is_mirroring(key.value) != mirrors_at_rest; })) {
                turns_over_[places_[node].joint] = true;
            }
            const auto mirror = [](auto& key) { key.value = mirrored(key.value); };
            std::ranges::for_each(track.positions, mirror);
            std::ranges::for_each(track.rotations, mirror);
            clip.tracks.push_back(std::move(track));
        }
    }

    /// No one order of corners suits a mesh that is mirrored only some of the time.
    void show_both_sides_where_clips_mirror()
    {
        for (std::size_t joint = 0; joint < model.joints.size(); ++joint) {
            const std::int32_t parent = model.joints[joint].parent;
            turns_over_[joint] = turns_over_[joint] || (parent >= 0 && turns_over_[parent]);
        }
        const auto turns_over = [&](const MeshVertex& vertex) {
            const std::int32_t joint = model.bindings[vertex.bindings[0]].joint;
            return joint >= 0 && turns_over_[joint];
        };
        for (Mesh& mesh : model.meshes) {
            if (!model.joints.empty() && std::ranges::any_of(mesh.vertices, turns_over)) {
                model.materials.at(mesh.material).two_sided = true;
            }
        }
    }

    SourceScene* scene_;
    /// For each node, its own joint or the nearest above it, and the matrix from the node to that joint.
    std::vector<SkinBinding> places_;
    std::vector<bool> joint_mirrors_;
    std::vector<bool> binding_mirrors_;
    /// For each joint, whether a clip changes its hand.
    std::vector<bool> turns_over_;
    std::map<std::pair<std::int32_t, std::array<float, 16>>, std::size_t> bindings_;
};

} // namespace

Import assemble(SourceScene scene)
{
    Import imported{std::move(Assembler(scene).model)};
    imported.model.metres_per_unit = scene.metres_per_unit;
    std::set<std::string_view> told;
    for (const Loss& loss : scene.losses) {
        if (told.insert(loss.cause).second) {
            imported.losses.push_back(loss);
        }
    }
    return imported;
}

} // namespace creator::importing
