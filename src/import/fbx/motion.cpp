#include "import/fbx/motion.hpp"

#include "import/fbx/curve.hpp"
#include "import/fbx/placement.hpp"
#include "import/surfaces.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace creator::importing::fbx {
namespace {

using Object = Document::Object;

/// One node's curves in one clip, by channel and axis.
using NodeCurves = std::map<std::pair<int, int>, Curve>;

Channels channels_at(const NodeCurves& curves, Channels channels, double time, bool before)
{
    for (const auto& [place, curve] : curves) {
        channels[place.first][place.second] = curve.at(time, before);
    }
    return channels;
}

/// Exporters write a single key of the rest value for nodes that a clip leaves alone.
bool only_rests(const NodeCurves& curves, const Channels& rest)
{
    return curves.size() % 3 == 0 && std::ranges::all_of(curves, [&](const auto& entry) {
               const auto& [place, curve] = entry;
               return curve.keys().size() == 1 &&
                      std::abs(curve.at(0, false) - rest[place.first][place.second]) < 3e-4F;
           });
}

/// Whether a curve repeats or slopes on, before its first key or after its last. A letter says how, and C is constant.
bool is_extrapolated(const Record& curve)
{
    return std::ranges::any_of(std::array{"Pre-Extrapolation", "Post-Extrapolation"}, [&](const char* side) {
        const std::string_view type = curve.child(side).child("Type").encoded_fields;
        return !type.empty() && !type.ends_with('C');
    });
}

/// How many straight pieces follow a turn between two keys: Euler angles and pivots both move on curves.
unsigned pieces_between(const Channels& from, const Channels& to, double seconds)
{
    constexpr float widest_degrees = 1.5F;
    constexpr float most_pieces = 1024;
    const float wanted = seconds > longest_frame ? glm::distance(from[1], to[1]) / widest_degrees : 1;
    return std::bit_ceil(static_cast<unsigned>(wanted < most_pieces ? std::ceil(wanted) : most_pieces));
}

JointTrack bake(const NodeCurves& curves, const Placement& placement, double start, double stop, MemoryBudget& budget)
{
    std::vector<double> times{start, stop};
    for (const auto& [place, curve] : curves) {
        for (const Key& key : curve.keys()) {
            if (key.time > start && key.time < stop) {
                times.push_back(key.time);
            }
        }
    }
    std::sort(times.begin(), times.end());
    times.erase(std::unique(times.begin(), times.end()), times.end());

    JointTrack track;
    const auto add_key = [&](double time, const Channels& channels) {
        budget.spend(1, 3 * sizeof(Keyframe<Quat>));
        const Transform pose = placement.at(channels);
        const auto seconds = static_cast<float>(time - start);
        track.positions.push_back({seconds, pose.position});
        track.rotations.push_back({seconds, pose.rotation});
        track.scales.push_back({seconds, pose.scale});
    };
    Channels from = channels_at(curves, placement.rest, start, false);
    add_key(start, from);
    for (std::size_t key = 1; key < times.size(); ++key) {
        const Channels to = channels_at(curves, placement.rest, times[key], true);
        const unsigned pieces = pieces_between(from, to, times[key] - times[key - 1]);
        for (unsigned piece = 1; piece < pieces; ++piece) {
            const double time = std::lerp(times[key - 1], times[key], static_cast<double>(piece) / pieces);
            add_key(time, channels_at(curves, placement.rest, time, false));
        }
        add_key(times[key], to);
        from = channels_at(curves, placement.rest, times[key], false);
        if (from != to) {
            add_key(times[key], from);
        }
    }
    return track;
}

class ClipReader {
public:
    ClipReader(const Document& document, const std::vector<Placement>& placements, SourceScene& scene)
        : document_(&document), placements_(&placements), scene_(&scene)
    {
        for (std::int32_t node = 0; node < std::ssize(document.nodes); ++node) {
            for (const auto& [input, property] : document.nodes[node].object->inputs) {
                if (const auto* name = std::ranges::find(channel_names, property); name != channel_names.end()) {
                    targets_.insert({input, {node, static_cast<int>(name - channel_names.begin())}});
                }
            }
        }
    }

    void add_clip(const Object& stack)
    {
        SourceClip clip{std::string(stack.name)};
        Take take;
        for (const Object* layer : stack.members("AnimationLayer")) {
            document_->budget.spend(layer->inputs.size(), sizeof(Curve));
            for (const Object* group : layer->members("AnimationCurveNode")) {
                add_curves(*group, take);
            }
        }
        std::erase_if(take.nodes,
                      [&](const auto& entry) { return only_rests(entry.second, (*placements_)[entry.first].rest); });
        if (take.nodes.empty() && !take.morphs) {
            return;
        }
        const Properties properties(*stack.record, document_->budget);
        if (properties.integer("LocalStart") != 0 || properties.integer("LocalStop") != 0) {
            take.start = seconds_of(properties.integer("LocalStart"));
            take.stop = seconds_of(properties.integer("LocalStop"));
        }
        take.start = std::isfinite(take.start) ? take.start : 0;
        take.stop = std::max(take.start, take.stop);
        clip.length = static_cast<float>(take.stop - take.start);
        for (const auto& [node, curves] : take.nodes) {
            clip.tracks[node] = bake(curves, (*placements_)[node], take.start, take.stop, document_->budget);
        }
        report_losses(take, clip.name);
        scene_->clips.push_back(std::move(clip));
    }

private:
    struct Take {
        std::map<std::int32_t, NodeCurves> nodes;
        double start = std::numeric_limits<double>::infinity();
        double stop = -std::numeric_limits<double>::infinity();
        bool morphs = false;
        bool has_tension = false;
        bool is_layered = false;
        bool is_extrapolated = false;
    };

    /// `group` is an AnimationCurveNode: the curves of one property.
    void add_curves(const Object& group, Take& take) const
    {
        constexpr std::array<std::string_view, 3> axis_names{"d|X", "d|Y", "d|Z"};
        for (const auto& [input, property] : group.inputs) {
            document_->budget.spend(1, sizeof(Curve));
            take.morphs = take.morphs || property == "d|DeformPercent";
            const auto axis = static_cast<int>(std::ranges::find(axis_names, property) - axis_names.begin());
            for (auto [target, end] = targets_.equal_range(&group); axis < 3 && target != end; ++target) {
                Curve curve(*input->record, document_->budget);
                document_->budget.spend(curve.keys().size() + 4, sizeof(Key));
                if (!curve.keys().empty()) {
                    take.start = std::min(take.start, curve.keys().front().time);
                    take.stop = std::max(take.stop, curve.keys().back().time);
                    take.has_tension = take.has_tension || !curve.is_exact();
                    take.is_extrapolated = take.is_extrapolated || is_extrapolated(*input->record);
                    const auto [node, channel] = target->second;
                    take.is_layered |= !take.nodes[node].try_emplace({channel, axis}, std::move(curve)).second;
                }
            }
        }
    }

    void report_losses(const Take& take, const std::string& clip) const
    {
        const char* remedy = "bake the animation when you export it";
        if (take.morphs) {
            scene_->lose_morph_keys(clip);
        }
        if (take.has_tension) {
            scene_->losses.push_back(
                {"clip '" + clip + "' has keys with a tension or a bias, which play without it", remedy});
        }
        if (take.is_extrapolated) {
            scene_->losses.push_back(
                {"clip '" + clip + "' has curves that go on beyond their keys, but hold still there", remedy});
        }
        if (take.is_layered) {
            scene_->losses.push_back({"clip '" + clip + "' blends layers, of which only the lowest plays", remedy});
        }
    }

    const Document* document_;
    const std::vector<Placement>* placements_;
    SourceScene* scene_;
    /// The node and the channel that each AnimationCurveNode drives.
    std::multimap<const Object*, std::pair<std::int32_t, int>> targets_;
};

void report_scale_compensation(const std::vector<Placement>& placements, SourceScene& scene)
{
    const auto scales = [](const Vec3& scale) { return glm::distance(glm::abs(scale), Vec3(1)) > 0.01F; };
    std::vector<bool> is_scaled;
    is_scaled.reserve(scene.nodes.size());
    for (const SourceNode& node : scene.nodes) {
        is_scaled.push_back(scales(node.rest.scale));
    }
    for (const SourceClip& clip : scene.clips) {
        for (const auto& [node, track] : clip.tracks) {
            is_scaled[node] = is_scaled[node] || std::ranges::any_of(track.scales, scales, &Keyframe<Vec3>::value);
        }
    }
    for (std::size_t node = 1; node < placements.size(); ++node) {
        if (placements[node].ignores_parent_scale && is_scaled[scene.nodes[node].parent]) {
            scene.losses.push_back(
                {"node '" + scene.nodes[node].name +
                     "' has segment scale compensation, which is not supported, so it scales with its parent",
                 "turn that off before you export it"});
            return;
        }
    }
}

} // namespace

void add_motion(const Document& document, SourceScene& scene)
{
    if (!std::ranges::equal(document.nodes, scene.nodes, {}, &Document::Node::parent, &SourceNode::parent)) {
        refuse("some of its nodes are damaged");
    }
    const Properties settings(document.root.child("GlobalSettings"), document.budget);
    const Transform axes = axes_of(settings);
    // It is not applied, since CreatorEngine's prefabs scale such a model themselves.
    const double centimetres = settings.number("UnitScaleFactor", 1);
    scene.metres_per_unit = centimetres > 1e-6 && centimetres < 1e9 ? static_cast<float>(centimetres / 100) : 1;
    std::vector<Placement> placements;
    for (const auto& [object, parent] : document.nodes) {
        SourceNode& node = scene.nodes[placements.size()];
        const Placement& placement =
            placements.emplace_back(Properties(*object->record, document.budget), parent == 0 ? axes : Transform{});
        node.rest = placement.at(placement.rest);
        node.matrix = to_matrix(node.rest);
    }
    for (SourceMesh& source : scene.meshes) {
        const Mat4& geometry = placements[source.node].geometry;
        transform_vertices(source.mesh, geometry);
        if (glm::determinant(geometry) < 0) {
            std::ranges::reverse(source.mesh.indices);
        }
    }
    ClipReader clips(document, placements, scene);
    for (const Object* stack : document.stacks) {
        clips.add_clip(*stack);
    }
    report_scale_compensation(placements, scene);
}

} // namespace creator::importing::fbx
