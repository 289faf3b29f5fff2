#include "import/conversion.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_set>

namespace creator::importing {
namespace {

struct FlatNode {
    const aiNode* node;
    std::int32_t parent;
    bool is_joint = false;
};

std::vector<FlatNode> depth_first_nodes(const aiNode& root)
{
    std::vector<FlatNode> nodes;
    for (std::vector<FlatNode> stack{{&root, -1}}; !stack.empty();) {
        const aiNode& node = *nodes.emplace_back(stack.back()).node;
        stack.pop_back();
        for (unsigned child = node.mNumChildren; child-- > 0;) {
            stack.push_back({node.mChildren[child], static_cast<std::int32_t>(nodes.size() - 1)});
        }
    }
    return nodes;
}

std::unordered_set<std::string_view> names_in_use(const aiScene& scene)
{
    std::unordered_set<std::string_view> names;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) {
            names.insert(text_of(bone->mName));
        }
    }
    for (const aiAnimation* clip : std::span(scene.mAnimations, scene.mNumAnimations)) {
        for (const aiNodeAnim* channel : std::span(clip->mChannels, clip->mNumChannels)) {
            names.insert(text_of(channel->mNodeName));
        }
    }
    return names;
}

void mark_joints(const aiScene& scene, std::vector<FlatNode>& nodes)
{
    const std::unordered_set<std::string_view> used = names_in_use(scene);
    for (FlatNode& each : nodes) {
        each.is_joint = used.contains(text_of(each.node->mName)) ||
                        (each.parent >= 0 && nodes[each.parent].is_joint && each.node->mNumMeshes == 0);
    }
    // Assimp makes up a root for the file, which masks do not count.
    const std::string_view root = text_of(scene.mRootNode->mName);
    const bool made_up = (root == "RootNode" || root == "ROOT") && scene.mRootNode->mTransformation.IsIdentity();
    for (std::size_t index = nodes.size(); index-- > 1;) {
        if (nodes[index].is_joint && (nodes[index].parent > 0 || !made_up)) {
            nodes[nodes[index].parent].is_joint = true;
        }
    }
}

Transform rest_of(const aiNode& node)
{
    aiVector3D scale;
    aiQuaternion rotation;
    aiVector3D position;
    node.mTransformation.Decompose(scale, rotation, position);
    // A node that is hidden by a scale of 0 has no rotation to find.
    const Quat turn = converted(rotation);
    return {converted(position), std::isnormal(glm::length(turn)) ? glm::normalize(turn) : Quat(1, 0, 0, 0),
            converted(scale)};
}

template <class Key>
auto converted_keys(const Key* keys, unsigned count, double ticks_a_second)
{
    std::vector<Keyframe<decltype(converted(keys->mValue))>> result;
    result.reserve(count);
    for (const Key& key : std::span(keys, count)) {
        result.push_back({static_cast<float>(key.mTime / ticks_a_second), converted(key.mValue)});
    }
    return result;
}

} // namespace

std::vector<PlacedNode> convert_skeleton(const aiScene& scene, Model& model)
{
    std::vector<FlatNode> nodes = depth_first_nodes(*scene.mRootNode);
    mark_joints(scene, nodes);
    std::vector<PlacedNode> placed;
    for (const FlatNode& each : nodes) {
        const PlacedNode parent = each.parent >= 0 ? placed[each.parent] : PlacedNode{};
        if (each.is_joint) {
            placed.push_back({each.node, static_cast<std::int32_t>(model.joints.size())});
            model.joints.push_back({std::string(text_of(each.node->mName)), parent.joint, rest_of(*each.node)});
        } else {
            placed.push_back({each.node, parent.joint, parent.offset * converted(each.node->mTransformation)});
        }
    }
    return placed;
}

void convert_clips(const aiScene& scene, Model& model, std::vector<std::string>& losses)
{
    for (const aiAnimation* source : std::span(scene.mAnimations, scene.mNumAnimations)) {
        constexpr double usual_rate = 25;
        const double rate = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : usual_rate;
        AnimationClip& clip = model.clips.emplace_back();
        clip.name = text_of(source->mName);
        if (source->mNumMorphMeshChannels != 0) {
            losses.push_back("clip '" + clip.name + "' animates morph targets, which are not played");
        }
        clip.length = static_cast<float>(std::max(source->mDuration, 0.0) / rate);
        for (const aiNodeAnim* channel : std::span(source->mChannels, source->mNumChannels)) {
            clip.tracks.push_back({std::string(text_of(channel->mNodeName)),
                                   converted_keys(channel->mPositionKeys, channel->mNumPositionKeys, rate),
                                   converted_keys(channel->mRotationKeys, channel->mNumRotationKeys, rate),
                                   converted_keys(channel->mScalingKeys, channel->mNumScalingKeys, rate)});
        }
    }
}

} // namespace creator::importing
