#include "animation/masks.hpp"

#include <creator/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace creator::detail {
namespace {

/// The words of a name such as "mixamorig:LeftForeArm" or "upper_arm.L", in lower case.
std::vector<std::string> words_of_joint(std::string_view name)
{
    std::vector<std::string> words(1);
    bool after_lower = false;
    for (const char c : name) {
        const bool lower = c >= 'a' && c <= 'z';
        const bool upper = c >= 'A' && c <= 'Z';
        if ((!lower && !upper) || (upper && after_lower)) {
            words.emplace_back();
        }
        if (lower || upper) {
            words.back() += c;
        }
        after_lower = lower;
    }
    std::ranges::transform(words, words.begin(), fold_case);
    return words;
}

bool starts_upper_body(std::string_view name)
{
    constexpr std::array<std::string_view, 10> parts{"shoulder", "clavicle", "collar", "arm",  "upperarm",
                                                     "lowerarm", "forearm",  "hand",   "neck", "head"};
    const std::vector<std::string> words = words_of_joint(name);
    return std::find_first_of(words.begin(), words.end(), parts.begin(), parts.end()) != words.end();
}

void spread_to_children(const Rig& rig, std::vector<bool>& flags)
{
    for (std::size_t joint = 0; joint < flags.size(); ++joint) {
        flags[joint] = flags[joint] || (rig.parents[joint] >= 0 && flags[rig.parents[joint]]);
    }
}

class MaskReader {
public:
    MaskReader(const AnimatorLayer& layer, const Rig& rig, const SourceLocation& where, Diagnostics& diagnostics)
        : layer_(&layer), rig_(&rig), where_(&where), diagnostics_(&diagnostics)
    {
    }

    [[nodiscard]] std::vector<bool> admitted() const
    {
        const AvatarMask& mask = *layer_->mask;
        if (!mask.branches.empty()) {
            return by_branch(mask.branches);
        }
        return mask.humanoid ? by_region(mask) : by_flag(mask.joints);
    }

private:
    void warn(const std::string& fault, std::string remedy) const
    {
        diagnostics_->warning(*where_, fmt::format("the mask of layer '{}' {}", layer_->name, fault),
                              std::move(remedy));
    }

    [[nodiscard]] std::vector<bool> by_branch(const std::vector<std::string>& branches) const
    {
        std::vector<bool> flags(rig_->joint_count());
        for (const std::string& name : branches) {
            if (const std::int32_t joint = rig_->find(name); joint >= 0) {
                flags[joint] = true;
            } else {
                warn(fmt::format("names '{}', which is no joint of {}", name, describe(*rig_->model)),
                     "correct the name in m_branches");
            }
        }
        spread_to_children(*rig_, flags);
        return flags;
    }

    [[nodiscard]] std::vector<bool> by_region(const AvatarMask& mask) const
    {
        std::vector<bool> flags;
        for (const Joint& joint : rig_->model->joints) {
            flags.push_back(starts_upper_body(joint.name));
        }
        spread_to_children(*rig_, flags);
        if (!mask.use_all && mask.use_upper != mask.use_lower && std::count(flags.begin(), flags.end(), true) == 0) {
            warn(fmt::format("is humanoid, but no joint of {} is named as an arm or a neck", describe(*rig_->model)),
                 "list the joints in m_branches");
        }
        for (auto&& flag : flags) {
            flag = mask.use_all || (flag ? mask.use_upper : mask.use_lower);
        }
        return flags;
    }

    /// Files count bones from the armature, which a skeleton may have further joints above or beside.
    [[nodiscard]] std::vector<bool> by_flag(const std::vector<bool>& bones) const
    {
        std::vector<std::int32_t> order = depth_first(-1);
        if (bones.size() != order.size() && !bones.empty()) {
            const std::vector<std::size_t> sizes = subtree_sizes();
            if (const auto top = std::ranges::find(sizes, bones.size()); top != sizes.end()) {
                order = depth_first(static_cast<std::int32_t>(top - sizes.begin()));
            } else {
                warn(fmt::format("lists {} bones, but {} has {} joints", bones.size(), describe(*rig_->model),
                                 order.size()),
                     "make the mask again for this model, or name its joints in m_branches");
            }
        }
        std::vector<bool> flags(rig_->joint_count(), true);
        for (std::size_t i = 0; i < std::min(order.size(), bones.size()); ++i) {
            flags[order[i]] = bones[i];
        }
        return flags;
    }

    [[nodiscard]] std::vector<std::size_t> subtree_sizes() const
    {
        std::vector<std::size_t> sizes(rig_->joint_count(), 1);
        for (std::size_t joint = sizes.size(); joint-- > 0;) {
            if (rig_->parents[joint] >= 0) {
                sizes[rig_->parents[joint]] += sizes[joint];
            }
        }
        return sizes;
    }

    /// `top` and the joints below it; all of them for -1.
    [[nodiscard]] std::vector<std::int32_t> depth_first(std::int32_t top) const
    {
        std::vector<std::vector<std::int32_t>> children(rig_->joint_count() + 1);
        for (std::size_t joint = 0; joint < rig_->joint_count(); ++joint) {
            children[rig_->parents[joint] + 1].push_back(static_cast<std::int32_t>(joint));
        }
        std::vector<std::int32_t> order;
        for (std::vector<std::int32_t> stack{top}; !stack.empty();) {
            const std::int32_t joint = stack.back();
            stack.pop_back();
            if (joint >= 0) {
                order.push_back(joint);
            }
            stack.insert(stack.end(), children[joint + 1].rbegin(), children[joint + 1].rend());
        }
        return order;
    }

    const AnimatorLayer* layer_;
    const Rig* rig_;
    const SourceLocation* where_;
    Diagnostics* diagnostics_;
};

} // namespace

std::vector<float> compile_mask(const AnimatorLayer& layer, const Rig& rig, const SourceLocation& where,
                                Diagnostics& diagnostics)
{
    if (!layer.mask) {
        return {};
    }
    const std::vector<bool> admitted = MaskReader(layer, rig, where, diagnostics).admitted();
    if (std::count(admitted.begin(), admitted.end(), false) == 0) {
        return {};
    }
    std::vector<float> factors(rig.rest.size() * block_joints);
    std::copy(admitted.begin(), admitted.end(), factors.begin());
    return factors;
}

} // namespace creator::detail
