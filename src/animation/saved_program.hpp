#pragma once

#include "animation/program.hpp"

#include <creator/state.hpp>

namespace creator::detail {

/// What a snapshot says of a program: enough to know it again, or else to tell what its animators' numbers mean.
struct SavedProgram {
    struct Parameter {
        std::string name;
        std::uint32_t type = 0;
    };
    struct State {
        std::string name;
        std::string behaviour;
        std::uint32_t clip_count = 0;
        bool looping = false;
        bool is_any = false;
    };
    struct Layer {
        std::string name;
        float weight = 1;
        std::int32_t initial = -1;
        std::vector<State> states;
    };

    [[nodiscard]] static SavedProgram of(const std::shared_ptr<const AnimatorProgram>& program);

    void visit_state(StateVisitor& visitor);
    /// A program with these parameters, layers and states, and nothing to play. An animator holds the saved state in
    /// it, and then changes to today's as it does at a reload.
    [[nodiscard]] std::shared_ptr<const AnimatorProgram> make_stand_in() const;

    /// Null if the snapshot went through bytes.
    std::shared_ptr<const AnimatorProgram> program;
    std::uint64_t fingerprint = 0;
    std::vector<Parameter> parameters;
    std::vector<Layer> layers;
};

/// Equal for programs in which an animator's state means the same, and leads to the same.
[[nodiscard]] std::uint64_t fingerprint_of(const AnimatorProgram& program);

} // namespace creator::detail
