#include "fuzz/targets.hpp"
#include "import/fbx/motion.hpp"
#include "import/gltf/reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace creator::fuzz {
namespace {

using namespace importing;

template <class T>
bool is_index(std::int64_t index, const std::vector<T>& items, std::int64_t least = 0)
{
    return index >= least && index < std::ssize(items);
}

template <class T>
bool are_in_order(const std::vector<Keyframe<T>>& keys)
{
    return std::ranges::is_sorted(keys, {}, &Keyframe<T>::time);
}

void require_sound_mesh(const Mesh& mesh, const Model& model)
{
    require(is_index(mesh.material, model.materials), "a mesh's material exists");
    require(mesh.indices.size() % 3 == 0 && std::ranges::max(mesh.indices) < mesh.vertices.size(),
            "triangles are whole, and their vertices exist");
    for (const MeshVertex& vertex : mesh.vertices) {
        require(model.joints.empty() || is_index(std::ranges::max(vertex.bindings), model.bindings),
                "a vertex's bindings exist");
        require(std::abs(glm::dot(vertex.weights, Vec4(1)) - 1) < 1e-3F, "weights sum to 1");
        require(std::abs(glm::length(vertex.normal) - 1) < 1e-3F, "normals have unit length");
    }
}

void require_sound(const Model& model)
{
    std::set<std::string> names;
    for (const Joint& joint : model.joints) {
        require(joint.parent < std::ssize(names), "parents come first");
        require(names.insert(joint.name).second, "joints have names of their own");
    }
    for (const SkinBinding& binding : model.bindings) {
        require(is_index(binding.joint, model.joints, -1), "a binding's joint exists");
    }
    for (const Mesh& mesh : model.meshes) {
        require_sound_mesh(mesh, model);
    }
    for (const AnimationClip& clip : model.clips) {
        require(clip.length >= 0, "a clip has a length");
        for (const JointTrack& track : clip.tracks) {
            require(names.contains(track.joint), "a track's joint exists");
            require(are_in_order(track.positions) && are_in_order(track.rotations) && are_in_order(track.scales),
                    "keys are in order");
        }
    }
}

/// Every file that it names holds the input's own bytes.
SourceScene gltf_scene(std::string_view bytes)
{
    return gltf::read(bytes, [&](const std::string&, std::size_t size) { return std::string(bytes.substr(0, size)); });
}

/// The nodes and clips, without Assimp's meshes.
SourceScene fbx_scene(std::string_view bytes)
{
    const fbx::Document document(bytes);
    SourceScene scene;
    for (const auto& [object, parent] : document.nodes) {
        scene.nodes.push_back({std::string(object->name), parent});
    }
    fbx::add_motion(document, scene);
    return scene;
}

template <auto read>
void sound_or_refused(std::string_view bytes)
{
    try {
        require_sound(assemble(read(bytes)).model);
    } catch (const Refusal& refusal) {
        require(*refusal.what() != '\0', "a refusal has a cause");
    }
}

} // namespace

std::span<const Target> model_targets()
{
    static constexpr std::array<Target, 2> all{{
        {"gltf", sound_or_refused<gltf_scene>},
        {"fbx", sound_or_refused<fbx_scene>},
    }};
    return all;
}

} // namespace creator::fuzz
