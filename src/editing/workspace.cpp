#include "editing/workspace.hpp"

#include "editing/asset_files.hpp"
#include "editing/link_edits.hpp"
#include "editing/workspace_game.hpp"

#include <creator/motion.hpp>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace creator::studio {
namespace {

/// A longer frame is the studio's own delay, such as opening a file, and no time of the game's.
constexpr double longest_frame_seconds = 0.25;
constexpr double file_check_seconds = 0.5;

StudioOptions checked(StudioOptions options)
{
    if (!options.project || !options.make_world) {
        throw std::invalid_argument("the studio needs StudioOptions::project and StudioOptions::make_world");
    }
    return options;
}

bool holds_entities(const OpenAsset& asset)
{
    return asset.kind() == AssetKind::Scene || asset.kind() == AssetKind::Prefab;
}

} // namespace

Workspace::Workspace(const StudioOptions& options)
    : project_(checked(options).project),
      make_world_(options.make_world),
      console_(std::make_shared<Console>(options.log)),
      documents_(*project_, *console_),
      recovery_(project_->root(), documents_),
      scene_(std::make_unique<EditedScene>(make_world_, console_, documents_)),
      edits_(std::make_unique<LinkEdits>(make_document_edits(*scene_, documents_, record_followers_), *scene_,
                                         documents_, record_followers_)),
      rewind_bytes_(options.rewind_bytes),
      script_generation_(script_state(scene_->world()).generation)
{
}

Workspace::~Workspace()
{
    stop();
}

void Workspace::update(double seconds)
{
    seconds = seconds > 0 ? std::min(seconds, longest_frame_seconds) : 0;
    recovery_.update(seconds);
    since_file_check_ += seconds;
    if (since_file_check_ >= file_check_seconds) {
        since_file_check_ = 0;
        documents_.follow_files();
    }
    scene_->follow();
    withdraw_mended_errors();
    if (is_playing()) {
        play_for(seconds);
        if (is_playing()) {
            MotionHistory::of(world()).set_fraction(paused_ ? 1 : playing_->pacer.fraction());
        }
        return;
    }
    scene_->world().step(0);
    // A reload carries fields' values over, while the scene should show new defaults and newly read keys.
    if (const auto generation = script_state(scene_->world()).generation; generation != script_generation_) {
        script_generation_ = generation;
        scene_->rebuild();
    }
}

bool Workspace::open_scene(const std::filesystem::path& file)
{
    OpenAsset* asset = documents_.open(file);
    if (asset == nullptr || !holds_entities(*asset)) {
        return false;
    }
    if (asset == scene_->asset()) {
        return true;
    }
    stop();
    if (!scene_->show(*asset)) {
        return false;
    }
    selected_keys_.clear();
    ++scenes_opened_;
    return true;
}

bool Workspace::go_on_in(const std::filesystem::path& file)
{
    stop();
    // Entities without an id are known by their lines, which differ from file to file.
    std::vector<std::uint32_t> indices;
    for (const EntityRef entity : selected()) {
        if (const auto index = scene_->built().index_of(entity)) {
            indices.push_back(*index);
        }
    }
    const std::uint64_t opened = scenes_opened_;
    if (!open_scene(file)) {
        return false;
    }
    scenes_opened_ = opened;
    selected_keys_.clear();
    const std::shared_ptr<const SceneContent>& content = scene_->built().content();
    for (const std::uint32_t index : indices) {
        if (content && index < content->keys.size()) {
            selected_keys_.push_back(content->keys[index]);
        }
    }
    return true;
}

void Workspace::close_scene()
{
    stop();
    scene_->close();
    selected_keys_.clear();
}

void Workspace::withdraw_mended_errors()
{
    Diagnostics errors = script_state(world()).errors;
    for (const Diagnostic& old : script_errors_) {
        const auto is_same = [&](const Diagnostic& error) {
            return error.where.line == old.where.line && error.where.file == old.where.file && error.cause == old.cause;
        };
        if (std::ranges::none_of(errors, is_same)) {
            console_->withdraw(old);
        }
    }
    script_errors_ = std::move(errors);
}

SceneEdits& Workspace::edits() const
{
    return is_playing() ? *playing_->edits : static_cast<SceneEdits&>(*edits_);
}

OpenAsset* Workspace::scene_asset() const
{
    return scene_->asset();
}

std::optional<DataPath> Workspace::record_of(ComponentRef component) const
{
    if (!is_playing()) {
        return scene_->record_of(component);
    }
    const auto number = playing_->built.record_number(component);
    const BuiltScene& edited = scene_->built();
    const auto index = edited.index_of(edited.find(key_of(world().owner(component))));
    if (!number || !index) {
        return std::nullopt;
    }
    // The document may have changed since the game began.
    const std::vector<ComponentTemplate>& records = edited.content()->prefab->entities[*index].components;
    if (*number >= records.size() || records[*number].type != world().source_of(component)->type) {
        return std::nullopt;
    }
    const DataPath& path = edited.content()->nodes[*index].components[*number];
    return path.empty() ? std::nullopt : std::optional(path);
}

OpenAsset* Workspace::undo()
{
    return follow_step(documents_.undo());
}

OpenAsset* Workspace::redo()
{
    return follow_step(documents_.redo());
}

OpenAsset* Workspace::follow_step(OpenAsset* changed)
{
    if (changed != nullptr && holds_entities(*changed) && !is_in_trash(*project_, changed->path())) {
        open_scene(changed->path());
    }
    scene_->follow();
    return changed;
}

World& Workspace::world() const
{
    return is_playing() ? *playing_->world : scene_->world();
}

std::uint64_t Workspace::world_serial() const
{
    return (world_changes_ << 32) + (is_playing() ? playing_->rewind->restores() : scene_->changes());
}

bool Workspace::has_script_errors() const
{
    return script_state(world()).errors.has_errors();
}

std::vector<EntityRef> Workspace::selected() const
{
    std::vector<EntityRef> entities = is_playing() ? playing_->selected : std::vector<EntityRef>(selected_keys_.size());
    if (!is_playing()) {
        std::ranges::transform(selected_keys_, entities.begin(), [this](std::uint64_t key) { return find(key); });
    }
    std::erase_if(entities, [this](EntityRef entity) { return !world().is_alive(entity); });
    return entities;
}

EntityRef Workspace::selection() const
{
    const std::vector<EntityRef> entities = selected();
    return entities.empty() ? EntityRef() : entities.back();
}

void Workspace::select(EntityRef entity)
{
    select_all({&entity, 1});
}

void Workspace::select_all(std::span<const EntityRef> entities)
{
    std::vector<std::uint64_t> keys(entities.size());
    std::ranges::transform(entities, keys.begin(), [this](EntityRef entity) { return key_of(entity); });
    std::erase(keys, 0);
    if (is_playing()) {
        playing_->selected.assign(entities.begin(), entities.end());
    }
    if (!keys.empty() || !is_playing()) {
        selected_keys_ = std::move(keys);
    }
}

void Workspace::toggle_selected(EntityRef entity)
{
    std::vector<EntityRef> entities = selected();
    if (std::erase(entities, entity) == 0) {
        entities.push_back(entity);
    }
    select_all(entities);
}

std::uint64_t Workspace::key_of(EntityRef entity) const
{
    return (is_playing() ? playing_->built : scene_->built()).key_of(entity);
}

EntityRef Workspace::find(std::uint64_t key) const
{
    return (is_playing() ? playing_->built : scene_->built()).find(key);
}

} // namespace creator::studio
