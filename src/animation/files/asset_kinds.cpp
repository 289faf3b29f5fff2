#include "animation/files/controller_reader.hpp"
#include "animation/files/loading.hpp"
#include "animation/files/record_programs.hpp"

#include <creator/animation_assets.hpp>
#include <creator/world.hpp>

#include <nlohmann/json.hpp>

namespace creator {
namespace animation {
namespace {

DataNode facts_about(const AnimatorController& controller)
{
    std::uint64_t states = 0;
    std::uint64_t transitions = 0;
    for (const AnimatorLayer& layer : controller.layers) {
        states += layer.states.size();
        for (const AnimatorState& state : layer.states) {
            transitions += state.transitions.size();
        }
    }
    DataNode facts = DataNode::map();
    facts.entry("layers").set(std::uint64_t{controller.layers.size()});
    facts.entry("states").set(states);
    facts.entry("transitions").set(transitions);
    facts.entry("parameters").set(std::uint64_t{controller.parameters.size()});
    return facts;
}

DataNode check_controller_file(const TextFile& text, const CheckScope& scope, Diagnostics& diagnostics)
{
    const std::optional<Document> document = parse_document(text, Syntax::Json, diagnostics);
    if (!document) {
        return {};
    }
    Diagnostics found;
    const ControllerFile file = read_controller_file(*document, found);
    if (!found.has_errors()) {
        check_controller(file.controller, found);
    }
    if (scope.world == nullptr) {
        diagnostics.append(found);
    } else {
        check_state_behaviours(*scope.world, file.controller, found);
        for (const ClipEntry& clip : file.clips) {
            static_cast<void>(load_model(*scope.world, clip.source.reference, clip.source.where, found));
        }
        scope.world->resource<RecordPrograms>().pass_on_new(found, diagnostics);
    }
    return facts_about(file.controller);
}

/// Goes by the keys up to the first mistake. Other programs' files have a list of "Controllers" too.
bool is_controller_file(const TextFile& start)
{
    using Event = nlohmann::json::parse_event_t;
    bool has_layers = false;
    bool has_own_key = false;
    std::string outer_key;
    const auto note = [&](int depth, Event event, const nlohmann::json& value) {
        if (event == Event::key) {
            outer_key = depth == 1 ? value.get<std::string>() : outer_key;
            has_layers = has_layers || value == "Controllers" || value == "m_animationControllers";
            has_own_key = has_own_key || value == "StateVec" || value == "controller_name" ||
                          (depth == 1 && value == "Parameters");
        }
        const bool ends_layers = event == Event::array_end && depth == 1 && outer_key == "Controllers";
        has_own_key = has_own_key || (ends_layers && value.empty());
        return true;
    };
    std::ignore = nlohmann::json::parse(start.text, note, /*allow_exceptions=*/false, /*ignore_comments=*/true);
    return has_layers && has_own_key;
}

} // namespace
} // namespace animation

constinit const AssetKind controller_kind{.name = "controller",
                                          .extensions = ".json",
                                          .check = animation::check_controller_file,
                                          .recognises = animation::is_controller_file};
constinit const AssetKind model_kind{
    .name = "model", .extensions = ".fbx .glb .gltf .obj", .named_files = animation::files_named_by_model};

} // namespace creator
