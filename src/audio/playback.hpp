#pragma once

#include "audio/hearing.hpp"

#include <creator/project.hpp>

#include <map>
#include <set>

namespace creator::audio {

/// Something that hears a world.
class Output {
public:
    virtual ~Output() = default;

    /// Gives a frame of these plays, each from its `seconds` on. At `sound_sample_rate` it has so many samples.
    virtual void play(World& world, std::span<const Play* const> voiced, double seconds, double samples) = 0;
    virtual void hold(bool /*is_held*/) {}
};

/// All that a world is playing. It moves on at the end of each frame, after its outputs have heard that frame.
class Playback final : public System {
public:
    explicit Playback(World& world) : world_(&world) {}

    static void install(World& world);
    /// Null without the module.
    [[nodiscard]] static Playback* find(World& world);
    [[nodiscard]] static Playback& of(World& world);

    void run(World& world, float dt) override;
    void visit_state(StateVisitor& visitor) override;
    void before_restore(World& world) override;
    void after_restore(World& world) override;
    void end(World& world) override;

    /// Loads it at the first call. With `was_checked`, a name that matches no one file has been reported already.
    const NamedClip& find_clip(std::string_view name, bool was_checked = false);
    /// After sound files have changed. What plays goes on with the new ones.
    void reload_clips();

    /// Null if the clip cannot be played. Like all pointers to plays, it is valid until the next start.
    Play* start(std::string_view clip, Role role, const SoundStyle& style, ComponentRef source = {});
    [[nodiscard]] Play* play_of(ComponentRef source);
    [[nodiscard]] Play* music();
    void seek(Play& play, double seconds);

    /// Has a problem reported at the end of the frame, unless it was before.
    void complain(Diagnostic problem);

    SoundMix mix;
    VoiceLimits limits;
    /// Oldest first.
    std::vector<Play> plays;
    std::uint64_t started = 0;
    std::vector<std::unique_ptr<Output>> outputs;
    /// A script's call takes those that it caused, to report them at its line.
    std::vector<Diagnostic> complaints;

private:
    [[nodiscard]] std::shared_ptr<const Clip> load(std::string_view name, bool was_checked);
    void make_room_for_one_shot(const Clip& clip, SoundBus bus);
    void follow_source(Play& play);
    [[nodiscard]] bool stands_still(const Play& play);
    void prepare(double seconds);
    void advance(double seconds, double samples);
    void tidy();
    void report_complaints();
    void visit_play(Play& play, StateVisitor& visitor);

    World* world_;
    std::map<std::string, NamedClip, std::less<>> clips_;
    /// By a source's component index. An entry counts only if that play is the source's.
    std::vector<std::uint32_t> source_plays_;
    std::vector<const Play*> voiced_;
    std::set<std::string> told_;
    std::uint64_t takes_ = 0;
    /// What rounding each frame to whole samples has left over.
    double samples_due_ = 0;
};

} // namespace creator::audio
