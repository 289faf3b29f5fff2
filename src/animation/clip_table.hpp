#pragma once

#include "animation/program.hpp"

#include <map>
#include <string>
#include <utility>
#include <vector>

namespace creator::detail {

/// Fills a program's clips from its settings and models, and resolves states' references to them.
class ClipTable {
public:
    /// The program must have its setup and rig.
    ClipTable(AnimatorProgram& program, ClipCache& cache, Diagnostics& diagnostics);

    /// An index into the program's clips, or -1 for no clip. One that does not exist gets a stand-in.
    std::int32_t resolve(const ClipReference& reference);
    /// Gives the one warning about clips that are played but whose length nothing tells.
    void report_guessed_lengths() const;

private:
    void add_clip(const ClipSettings& settings, const AnimationClip* source);
    [[nodiscard]] const AnimationClip* find_source(std::size_t index, const ClipSettings& settings) const;
    void choose_root();
    void pack(ProgramClip& clip);
    bool fits_rig(const ProgramClip& clip) const;
    void warn(std::string cause, std::string remedy) const;

    AnimatorProgram* program_;
    ClipCache* cache_;
    Diagnostics* diagnostics_;
    /// The clips that come before stand-ins.
    std::size_t listed_ = 0;
    std::vector<bool> guessed_;
    std::vector<bool> played_;
    std::map<std::pair<std::string, std::int32_t>, std::int32_t> stand_ins_;
};

} // namespace creator::detail
