#include "import/assimp_reader.hpp"

#include "import/assimp_materials.hpp"
#include "import/fbx/motion.hpp"
#include "import/surfaces.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <span>

namespace creator::importing {
namespace {

class ConfinedFiles final : public Assimp::DefaultIOSystem {
public:
    explicit ConfinedFiles(ModelFiles& files) : files_(&files) {}

    bool Exists(const char* file) const override { return files_->admits(file); }

    Assimp::IOStream* Open(const char* file, const char* mode) override
    {
        if (!files_->admits(file)) {
            return nullptr;
        }
        files_->note(file);
        return DefaultIOSystem::Open(file, mode);
    }

private:
    ModelFiles* files_;
};

Vec3 converted(const aiVector3D& vector)
{
    return {vector.x, vector.y, vector.z};
}

Mat4 converted(const aiMatrix4x4& m)
{
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

/// Appends the nodes, without transforms, and gives Assimp's own in the same order.
std::vector<const aiNode*> add_nodes(const aiNode& root, SourceScene& scene)
{
    std::vector<const aiNode*> sources;
    for (std::vector<std::pair<const aiNode*, std::int32_t>> stack{{&root, -1}}; !stack.empty();) {
        const auto [node, parent] = stack.back();
        stack.pop_back();
        for (unsigned child = node->mNumChildren; child-- > 0;) {
            stack.emplace_back(node->mChildren[child], static_cast<std::int32_t>(sources.size()));
        }
        sources.push_back(node);
        scene.nodes.push_back({.name = node->mName.C_Str(), .parent = parent, .has_mesh = node->mNumMeshes != 0});
    }
    return sources;
}

Mesh copy_surface(const aiMesh& source)
{
    Mesh mesh{.name = source.mName.C_Str(), .material = static_cast<std::int32_t>(source.mMaterialIndex)};
    mesh.vertices.resize(source.mNumVertices);
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        MeshVertex& vertex = mesh.vertices[i];
        vertex.position = converted(source.mVertices[i]);
        vertex.normal = source.HasNormals() ? converted(source.mNormals[i]) : vertex.normal;
        vertex.uv = source.HasTextureCoords(0) ? Vec2(converted(source.mTextureCoords[0][i])) : vertex.uv;
    }
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices == 3) {
            mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
        }
    }
    return mesh;
}

using NodesByName = std::multimap<std::string_view, std::int32_t>;

void copy_skin(const aiMesh& source, const NodesByName& nodes, SourceMesh& mesh, SourceScene& scene)
{
    Influences influences(mesh.mesh);
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
        const std::string name = bone->mName.C_Str();
        const auto [node, end] = nodes.equal_range(name);
        if (node == end) {
            refuse("a skin uses the bone '{}', which it lacks", name);
        }
        if (std::next(node) != end) {
            scene.losses.push_back(
                {"several nodes have the name of the bone '" + name + "', and skins follow the first",
                 "give each bone a name of its own, or export glTF"});
        }
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
            influences.add(weight.mVertexId, mesh.bones.size(), weight.mWeight);
        }
        scene.nodes[node->second].is_bone = true;
        mesh.bones.push_back({node->second, converted(bone->mOffsetMatrix)});
    }
    influences.finish(scene.losses);
}

/// The node tree, and the meshes, skins and materials on it. Any `fbx_bytes` are read in place of the file.
SourceScene read_with_assimp(const std::filesystem::path& file, ModelFiles& files, std::string_view fbx_bytes = {})
{
    Assimp::Importer importer;
    importer.SetIOHandler(new ConfinedFiles(files)); // The importer owns it.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 60);
    constexpr unsigned steps =
        aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GenSmoothNormals | aiProcess_FlipUVs;
    const aiScene* source = fbx_bytes.empty()
                                ? importer.ReadFile(file.string(), steps)
                                : importer.ReadFileFromMemory(fbx_bytes.data(), fbx_bytes.size(), steps, "fbx");
    if (source == nullptr || source->mRootNode == nullptr) {
        files.refuse_outsider();
        throw Refusal(source == nullptr ? importer.GetErrorString() : "it holds nothing");
    }
    SourceScene scene;
    const std::vector<const aiNode*> nodes = add_nodes(*source->mRootNode, scene);
    NodesByName by_name;
    for (const SourceNode& node : scene.nodes) {
        by_name.emplace(node.name, static_cast<std::int32_t>(by_name.size()));
    }
    MemoryBudget budget;
    budget.allow_for(std::filesystem::file_size(file));
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        for (const unsigned index : std::span(nodes[node]->mMeshes, nodes[node]->mNumMeshes)) {
            const aiMesh& surface = *source->mMeshes[index];
            SourceMesh mesh{copy_surface(surface), static_cast<std::int32_t>(node)};
            if (surface.HasBones()) {
                copy_skin(surface, by_name, mesh, scene);
            }
            weld(mesh.mesh);
            budget.spend((mesh.mesh.vertices.size() * sizeof(MeshVertex)) + (mesh.mesh.indices.size() * 4), 1);
            if (!mesh.mesh.indices.empty()) {
                scene.meshes.push_back(std::move(mesh));
            }
        }
    }
    convert_materials(*source, scene);
    return scene;
}

} // namespace

SourceScene read_fbx(const std::filesystem::path& file, std::string_view bytes, ModelFiles& files)
{
    // First, as it refuses the loops and the nesting on which Assimp overflows the stack.
    const fbx::Document document(bytes);
    // Assimp converts clips whether asked to or not, and never ends on a very fast turn. Misspelt, it skips them.
    std::string without_clips(bytes);
    for (const fbx::Record& record : document.root.child("Objects").children) {
        if (record.name == "AnimationStack") {
            without_clips[record.name.data() - bytes.data()] = 'X';
        }
    }
    SourceScene scene = read_with_assimp(file, files, without_clips);
    fbx::add_motion(document, scene);
    return scene;
}

SourceScene read_obj(const std::filesystem::path& file, ModelFiles& files)
{
    return read_with_assimp(file, files);
}

} // namespace creator::importing
