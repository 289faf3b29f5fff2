#include "import/gltf/reader.hpp"

#include "import/gltf/document.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace creator::importing::gltf {
namespace {

SourceNode convert_node(const tinygltf::Node& source, int index, std::int32_t parent)
{
    SourceNode node{source.name.empty() ? fmt::format("nodes[{}]", index) : source.name, parent};
    node.has_mesh = source.mesh >= 0;
    if (!source.matrix.empty()) {
        node.matrix = Mat4(glm::make_mat4(source.matrix.data()));
        node.rest = to_transform(node.matrix);
        return node;
    }
    if (!source.translation.empty()) {
        node.rest.position = glm::make_vec3(source.translation.data());
    }
    if (!source.rotation.empty()) {
        node.rest.rotation = unit_rotation(source.rotation.data());
    }
    if (!source.scale.empty()) {
        node.rest.scale = glm::make_vec3(source.scale.data());
    }
    node.matrix = to_matrix(node.rest);
    return node;
}

/// For each node, the top of its tree.
std::vector<int> tree_tops(const std::vector<tinygltf::Node>& nodes)
{
    std::vector<bool> is_child(nodes.size());
    for (const tinygltf::Node& node : nodes) {
        for (const int child : node.children) {
            if (is_child[child]) {
                refuse("nodes[{}] is listed as a child twice", child);
            }
            is_child[child] = true;
        }
    }
    std::vector<int> tops(nodes.size(), -1);
    for (int top = 0; top < std::ssize(nodes); ++top) {
        for (std::vector<int> stack(is_child[top] ? 0 : 1, top); !stack.empty();) {
            const int node = stack.back();
            stack.pop_back();
            tops[node] = top;
            stack.insert(stack.end(), nodes[node].children.begin(), nodes[node].children.end());
        }
    }
    if (const auto lost = std::ranges::find(tops, -1); lost != tops.end()) {
        refuse("nodes[{}] is in or under a loop of children", lost - tops.begin());
    }
    return tops;
}

/// Appends the tree that holds each of `members`, unless the scene has it. Gives the file's nodes that were added.
std::vector<int> add_trees(const tinygltf::Model& model, const std::vector<int>& tops, const std::vector<int>& members,
                           NodePlaces& places, SourceScene& scene)
{
    std::vector<int> added;
    for (const int member : members) {
        std::vector<std::pair<int, std::int32_t>> stack(places[member] < 0 ? 1 : 0, {tops[member], -1});
        while (!stack.empty()) {
            const auto [index, parent] = stack.back();
            stack.pop_back();
            const tinygltf::Node& node = model.nodes[index];
            added.push_back(index);
            places[index] = static_cast<std::int32_t>(scene.nodes.size());
            scene.nodes.push_back(convert_node(node, index, parent));
            std::for_each(node.children.rbegin(), node.children.rend(),
                          [&, place = places[index]](int child) { stack.emplace_back(child, place); });
        }
    }
    return added;
}

} // namespace

SourceScene read(std::string_view bytes, const PartReader& read_part)
{
    Document document(bytes, read_part);
    const tinygltf::Model& model = document.model;
    SourceScene scene{.losses = std::move(document.losses)};
    const std::vector<int> tops = tree_tops(model.nodes);
    NodePlaces places(model.nodes.size(), -1);
    const std::vector<int> shown = add_trees(
        model, tops, model.scenes.empty() ? tops : model.scenes[std::max(model.defaultScene, 0)].nodes, places, scene);

    std::vector<bool> is_worn(model.skins.size());
    for (const int node : shown) {
        if (const int skin = model.nodes[node].skin; skin >= 0 && !is_worn[skin]) {
            is_worn[skin] = true;
            add_trees(model, tops, model.skins[skin].joints, places, scene);
        }
    }
    for (const tinygltf::Skin& skin : model.skins) {
        for (const int joint : skin.joints) {
            if (places[joint] >= 0) {
                scene.nodes[places[joint]].is_bone = true;
            }
        }
    }
    const std::vector<UvSource> uv_sources = add_materials(document, scene);
    for (const int node : shown) {
        add_meshes(document, node, places, uv_sources, scene);
    }
    add_clips(document, places, scene);
    return scene;
}

} // namespace creator::importing::gltf
