#include "editing/edited_scene.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

namespace creator::studio {
namespace {

std::optional<DataPath> own_path(const DataPath& path)
{
    return path.empty() ? std::nullopt : std::optional(path);
}

} // namespace

/// Each build of a scene finds the same problems again. This passes each on once.
class EditedScene::RepeatFilter final : public Log {
public:
    explicit RepeatFilter(std::shared_ptr<Log> next) : next_(std::move(next)) {}

    void print(std::string_view line) override { next_->print(line); }
    void flush() override { next_->flush(); }
    void report(const Diagnostic& diagnostic) override
    {
        if (!building || seen.insert(to_string(diagnostic)).second) {
            next_->report(diagnostic);
        }
    }

    bool building = false;
    std::set<std::string> seen;

private:
    std::shared_ptr<Log> next_;
};

EditedScene::EditedScene(const WorldFactory& make_world, std::shared_ptr<Log> log, Documents& documents)
    : log_(std::make_shared<RepeatFilter>(std::move(log))),
      world_(make_world({.dormant = true, .log = log_})),
      documents_(&documents)
{
    if (!world_ || !world_->is_dormant()) {
        throw std::invalid_argument("StudioOptions::make_world must give a world with the options that it is given");
    }
}

bool EditedScene::show(OpenAsset& asset)
{
    Diagnostics diagnostics;
    std::shared_ptr<const SceneContent> content = SceneContent::read(asset.document(), diagnostics, documents_);
    if (!content) {
        world_->report(diagnostics);
        return false;
    }
    asset_ = &asset;
    log_->seen.clear();
    build(std::move(content), diagnostics);
    return true;
}

void EditedScene::close()
{
    asset_ = nullptr;
    built_ = BuiltScene(*world_, nullptr);
    ++changes_;
}

void EditedScene::follow()
{
    const bool sources_changed = built_.content() && built_.content()->sources.have_changed();
    if (asset_ != nullptr && (sources_changed || (asset_->revision() != shown_revision_ && !revise()))) {
        rebuild();
    }
}

void EditedScene::rebuild()
{
    if (asset_ != nullptr) {
        Diagnostics diagnostics;
        build(SceneContent::read(asset_->document(), diagnostics, documents_), diagnostics);
    }
}

void EditedScene::keep_up()
{
    if (asset_->revision() == shown_revision_ + 1 && asset_->layout_revision() <= shown_revision_) {
        ++shown_revision_;
    }
    follow();
}

std::shared_ptr<const SceneContent> EditedScene::current_content()
{
    if (asset_ != nullptr && asset_->revision() != read_revision_ && !revise()) {
        rebuild();
    }
    return built_.content();
}

std::optional<DataPath> EditedScene::record_of(EntityRef entity) const
{
    const auto index = built_.index_of(entity);
    return index ? own_path(built_.content()->nodes[*index].entity) : std::nullopt;
}

std::optional<DataPath> EditedScene::record_of(ComponentRef component) const
{
    const auto number = built_.record_number(component);
    if (!number) {
        return std::nullopt;
    }
    return own_path(built_.content()->nodes[*built_.index_of(world_->owner(component))].components[*number]);
}

bool EditedScene::revise()
{
    Diagnostics diagnostics;
    log_->building = true;
    const bool is_done = built_.revise(*asset_, *documents_, diagnostics);
    if (is_done) {
        world_->report(diagnostics);
        read_revision_ = shown_revision_ = asset_->revision();
        ++changes_;
    }
    log_->building = false;
    return is_done;
}

void EditedScene::build(std::shared_ptr<const SceneContent> content, const Diagnostics& diagnostics)
{
    log_->building = true;
    world_->report(diagnostics);
    built_ = BuiltScene(*world_, std::move(content));
    log_->building = false;
    read_revision_ = shown_revision_ = asset_->revision();
    asset_->take_touched();
    ++builds_;
    ++changes_;
}

} // namespace creator::studio
