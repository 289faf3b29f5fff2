#pragma once

#include <creator/diagnostics.hpp>
#include <creator/model.hpp>
#include <creator/name.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

namespace creator::detail {

inline constexpr std::size_t block_joints = 8;
/// So many blocks are posed together.
inline constexpr std::size_t group_blocks = 12;

/// The local transforms of eight joints, one a lane. Rotations are x, y, z, w.
struct alignas(32) PoseBlock {
    float position[3][block_joints];
    float rotation[4][block_joints];
    float scale[3][block_joints];

    [[nodiscard]] Transform get(std::size_t lane) const
    {
        return {{position[0][lane], position[1][lane], position[2][lane]},
                {rotation[3][lane], rotation[0][lane], rotation[1][lane], rotation[2][lane]},
                {scale[0][lane], scale[1][lane], scale[2][lane]}};
    }
    void set(std::size_t lane, const Transform& transform);
};

struct JointLink {
    std::uint32_t joint;
    std::int32_t parent;
};

/// A model's skeleton, ready for posing.
struct Rig {
    std::shared_ptr<const Model> model;
    std::vector<std::int32_t> parents;
    /// Each group's joints by depth, so that a joint's matrix seldom waits for the one just before it.
    std::vector<JointLink> links;
    /// Lanes past the last joint hold the identity.
    std::vector<PoseBlock> rest;
    std::vector<Mat4> rest_matrices;
    /// The first joint of each name, by the name's hash.
    std::unordered_map<std::uint64_t, std::int32_t> joint_of_name;

    [[nodiscard]] std::size_t joint_count() const { return parents.size(); }
    /// -1 if there is none.
    [[nodiscard]] std::int32_t find(Name joint) const;
    /// Whether `joint` lies strictly below `ancestor`. Every joint lies below -1.
    [[nodiscard]] bool is_below(std::int32_t joint, std::int32_t ancestor) const;
};

/// Null, with a diagnostic at `where`, if the model has no skeleton that can be posed.
[[nodiscard]] std::shared_ptr<const Rig> make_rig(std::shared_ptr<const Model> model, const SourceLocation& where,
                                                  Diagnostics& diagnostics);

/// How messages name a model.
[[nodiscard]] std::string describe(const Model& model);

[[nodiscard]] bool is_usable(const Vec3& vector);
[[nodiscard]] bool is_usable(const Quat& rotation);

} // namespace creator::detail
