#include "animation/clip_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace creator::detail {
namespace {

/// Exporters put the armature's name first, as in "Armature|Walk". `wanted` may leave that out.
bool is_take_of(std::string_view name, std::string_view wanted)
{
    return name.size() > wanted.size() && name.ends_with(wanted) && name[name.size() - wanted.size() - 1] == '|';
}

/// -1 if no clip has the name.
template <class Clips>
std::int32_t clip_called(const Clips& clips, std::string_view wanted)
{
    auto found = std::ranges::find_if(clips, [&](const auto& clip) { return clip.name == wanted; });
    if (found == clips.end()) {
        found = std::ranges::find_if(clips, [&](const auto& clip) { return is_take_of(clip.name, wanted); });
    }
    return wanted.empty() || found == clips.end() ? -1 : static_cast<std::int32_t>(found - clips.begin());
}

bool is_alias(const ClipSettings& settings, const AnimationClip& source)
{
    return !settings.source_clip.empty() && !settings.name.empty() && settings.name != source.name &&
           !is_take_of(source.name, settings.name);
}

/// As `clip_called`, but a clip that is listed as "Walk" still answers to the model's "Armature|Walk".
std::int32_t clip_answering_to(const std::vector<ProgramClip>& clips, std::string_view wanted)
{
    const auto found = std::ranges::find_if(clips, [&](const ProgramClip& clip) {
        return clip.source != nullptr && clip.source->name == wanted && is_take_of(wanted, clip.name);
    });
    const std::int32_t called = clip_called(clips, wanted);
    return called >= 0 || found == clips.end() ? called : static_cast<std::int32_t>(found - clips.begin());
}

std::string quoted_names(const std::vector<std::string_view>& names)
{
    constexpr std::size_t shown = 8;
    const std::span head = std::span(names).first(std::min(names.size(), shown));
    return names.empty() ? "none"
                         : fmt::format("'{}'{}", fmt::join(head, "', '"),
                                       names.size() > shown ? fmt::format(" and {} more", names.size() - shown) : "");
}

std::string clip_names(const Model& model)
{
    std::vector<std::string_view> names;
    names.reserve(model.clips.size());
    for (const AnimationClip& clip : model.clips) {
        names.emplace_back(clip.name);
    }
    return quoted_names(names);
}

} // namespace

ClipTable::ClipTable(AnimatorProgram& program, ClipCache& cache, Diagnostics& diagnostics)
    : program_(&program), cache_(&cache), diagnostics_(&diagnostics)
{
    const AnimatorSetup& setup = program.setup;
    const std::span<const AnimationClip> own =
        setup.model ? std::span(setup.model->clips) : std::span<const AnimationClip>();
    std::set<const AnimationClip*> taken;
    // Those that are listed only under other names.
    std::set<const AnimationClip*> aliased;
    for (const ClipSettings& settings : setup.clips) {
        const AnimationClip* source = find_source(program.clips.size(), settings);
        const bool is_first = taken.insert(source).second;
        if (source == nullptr || !is_alias(settings, *source)) {
            aliased.erase(source);
        } else if (is_first) {
            aliased.insert(source);
        }
        add_clip(settings, source);
    }
    for (const AnimationClip& source : own) {
        if (!taken.contains(&source)) {
            add_clip({}, &source);
        }
    }
    for (const AnimationClip& source : own) {
        if (aliased.contains(&source) && std::ranges::count(program.clips, source.name, &ProgramClip::name) == 0) {
            add_clip({}, &source);
        }
    }
    listed_ = program.clips.size();
    choose_root();
    for (ProgramClip& clip : program.clips) {
        pack(clip);
    }
}

void ClipTable::warn(std::string cause, std::string remedy) const
{
    diagnostics_->warning(program_->setup.where, std::move(cause), std::move(remedy));
}

const AnimationClip* ClipTable::find_source(std::size_t index, const ClipSettings& settings) const
{
    const Model* model = settings.source ? settings.source.get() : program_->setup.model.get();
    if (model == nullptr) {
        return nullptr;
    }
    const std::vector<AnimationClip>& clips = model->clips;
    const std::string& wanted = settings.source_clip.empty() ? settings.name : settings.source_clip;
    const bool has_index = !settings.source && index < clips.size();
    if (has_index && (clips[index].name == wanted || is_take_of(clips[index].name, wanted))) {
        return &clips[index];
    }
    if (const std::int32_t named = clip_called(clips, wanted); named >= 0) {
        return &clips[named];
    }
    if (settings.source_clip.empty() && settings.source && clips.size() == 1) {
        return clips.data();
    }
    const bool by_index = settings.source_clip.empty() && has_index;
    // A source that could not be loaded is empty, and has had its warning.
    if ((!by_index || !wanted.empty()) && !(settings.source && clips.empty() && model->joints.empty())) {
        const std::string instead = by_index
                                        ? fmt::format("its clip {}, '{}', plays", index, clips[index].name)
                                        : fmt::format("{} s without a pose is played", settings.length.value_or(1));
        warn(fmt::format("{} has no clip '{}', so {} instead", describe(*model), wanted, instead),
             "name one of its clips: " + clip_names(*model));
    }
    return by_index ? &clips[index] : nullptr;
}

void ClipTable::add_clip(const ClipSettings& settings, const AnimationClip* source)
{
    ProgramClip clip{.name = settings.name, .looping = settings.looping, .source = source};
    if (clip.name.empty()) {
        clip.name = source != nullptr && !source->name.empty() ? source->name : std::to_string(program_->clips.size());
    }
    if (const std::string fault = clip.source != nullptr ? clip_fault(*clip.source) : ""; !fault.empty()) {
        diagnostics_->error(program_->setup.where, fmt::format("clip '{}' cannot be played: {}", clip.name, fault),
                            "export it again; until then it gives no pose");
        clip.source = nullptr;
    }
    const bool has_length = settings.length && std::isfinite(*settings.length) && *settings.length > 0;
    if (clip.source != nullptr && clip.source->length > 0) {
        clip.length = clip.source->length;
    } else if (has_length) {
        clip.length = *settings.length;
    }
    for (const ClipEvent& event : settings.events) {
        if (!(event.key >= 0 && event.key <= 1)) {
            warn(fmt::format("event '{}' of clip '{}' has the key {}", event.method, clip.name, event.key),
                 "give a fraction of the clip, from 0 to 1; until then it fires at the nearer end");
        }
        const double key = event.key > 0 ? std::min(double{event.key}, 1.0) : 0;
        clip.events.insert(std::ranges::upper_bound(clip.events, key, {}, &ProgramEvent::key), {key, event.method});
    }
    // A model that lacks the clip has been named already.
    guessed_.push_back(!has_length && !settings.source && !program_->setup.model);
    played_.push_back(false);
    program_->clips.push_back(std::move(clip));
}

void ClipTable::choose_root()
{
    const AnimatorSetup& setup = program_->setup;
    if (setup.root_motion == RootMotionMode::Off || !program_->rig) {
        return;
    }
    std::int32_t root = setup.root_joint.empty() ? -1 : program_->rig->find(setup.root_joint);
    for (const ProgramClip& clip : program_->clips) {
        if (clip.source == nullptr || !setup.root_joint.empty()) {
            continue;
        }
        for (const JointTrack& track : clip.source->tracks) {
            const std::int32_t joint = changes_position(track) ? program_->rig->find(track.joint) : -1;
            root = joint >= 0 && (root < 0 || joint < root) ? joint : root;
        }
    }
    if (root < 0) {
        warn(setup.root_joint.empty()
                 ? std::string("root motion is on, but no clip moves a joint's position")
                 : fmt::format("the root joint '{}' is no joint of {}", setup.root_joint, describe(*setup.model)),
             "name the joint in m_rootJoint, or turn root motion off");
    }
    program_->root = {root, setup.root_rotation};
}

bool ClipTable::fits_rig(const ProgramClip& clip) const
{
    bool matches = clip.source->tracks.empty();
    std::vector<std::string_view> lost;
    for (const JointTrack& track : clip.source->tracks) {
        if (program_->rig->find(track.joint) >= 0) {
            matches = true;
        } else if (changes_anything(track)) {
            lost.emplace_back(track.joint);
        }
    }
    const std::string model = describe(*program_->setup.model);
    if (!matches) {
        warn(fmt::format("clip '{}' does not fit {}: they share no joint name, so it gives no pose", clip.name, model),
             "use a clip made for this skeleton, or give the joints the same names");
    } else if (!lost.empty()) {
        warn(fmt::format("clip '{}' moves joints that {} lacks: {}", clip.name, model, quoted_names(lost)),
             "give the joints the same names; the rest of the clip plays");
    }
    return matches;
}

void ClipTable::pack(ProgramClip& clip)
{
    if (clip.source != nullptr && program_->rig && fits_rig(clip)) {
        clip.packed = cache_->clip(*program_->rig, *clip.source, program_->root);
        if (!clip.packed) {
            diagnostics_->error(program_->setup.where,
                                fmt::format("clip '{}' is too large: its key times multiplied by the joints exceed {}",
                                            clip.name, max_clip_samples),
                                "split it, or bake it at a lower rate");
        }
    }
    if (!clip.packed) {
        clip.source = nullptr;
    }
}

std::int32_t ClipTable::resolve(const ClipReference& reference)
{
    if (reference.name.empty() && reference.index < 0) {
        return -1;
    }
    std::int32_t index = reference.name.empty() ? reference.index : clip_answering_to(program_->clips, reference.name);
    if (index < 0 || static_cast<std::size_t>(index) >= listed_) {
        const auto [entry, added] = stand_ins_.try_emplace({reference.name, reference.index},
                                                           static_cast<std::int32_t>(program_->clips.size()));
        if (added) {
            program_->clips.push_back({reference.name.empty() ? std::to_string(reference.index) : reference.name});
            guessed_.push_back(true);
            played_.push_back(false);
        }
        index = entry->second;
    }
    played_[index] = true;
    return index;
}

void ClipTable::report_guessed_lengths() const
{
    std::vector<std::string_view> names;
    for (std::size_t index = 0; index < guessed_.size(); ++index) {
        if (guessed_[index] && played_[index]) {
            names.emplace_back(program_->clips[index].name);
        }
    }
    if (names.empty()) {
        return;
    }
    const std::string subject = fmt::format("{} {}", names.size() == 1 ? "clip" : "clips", quoted_names(names));
    if (const Model* model = program_->setup.model.get()) {
        warn(fmt::format("{} lacks {}, so 1 second without a pose is played instead", describe(*model), subject),
             "name one of its clips: " + clip_names(*model));
    } else {
        warn(fmt::format("nothing gives the length of {}, so it is taken as 1 second", subject),
             "add the model, or give each clip an m_length in seconds");
    }
}

} // namespace creator::detail
