#include "texture_catalog.hpp"

#include <creator/visuals.hpp>

#include <fmt/format.h>

#include <utility>

namespace creator::player {
namespace {

constexpr std::uint64_t rounds_a_texture_is_kept = 1200;

/// Reading such a file has reported the reference already.
bool is_named_in_a_file(const World& world, EntityRef entity, const std::string& reference)
{
    for (ComponentRef each = world.first_component(entity); each; each = world.next_component(each)) {
        const ComponentTemplate* record = world.source_of(each);
        const DataNode* named = record != nullptr ? record->data.find("m_texture") : nullptr;
        if (named != nullptr && named->text == reference) {
            return true;
        }
    }
    return false;
}

} // namespace

void TextureCatalog::begin(World& world)
{
    ++round_;
    if (std::shared_ptr<Project> project = attached_project(world); project != project_) {
        project_ = std::move(project);
        by_reference_.clear();
    }
    std::erase_if(by_reference_,
                  [&](const auto& entry) { return round_ - entry.second.round > rounds_a_texture_is_kept; });
}

const KnownTexture* TextureCatalog::texture_of(World& world, EntityRef entity, const std::string& reference)
{
    if (reference.empty()) {
        return nullptr;
    }
    Entry& entry = by_reference_[reference];
    if (std::exchange(entry.round, round_) != round_ && is_reference(reference)) {
        std::shared_ptr<const TextureVersion> version = find(world, entity, reference);
        // As with every asset, what was loaded from a file that is gone stays in use.
        if (!entry.texture || (version && version != entry.texture->version)) {
            entry.texture = std::make_shared<KnownTexture>();
            entry.texture->version = std::move(version);
        }
    }
    return entry.texture.get();
}

std::shared_ptr<const TextureVersion> TextureCatalog::find(World& world, EntityRef entity, const std::string& reference)
{
    Diagnostics problems;
    if (const auto files = project_ ? project_->matches(texture_kind, reference) : std::vector<AssetFile>();
        files.size() == 1) {
        return project_->load<TextureVersion>(files[0], problems, [](AssetLoad& load) {
            return std::make_shared<const TextureVersion>(TextureVersion{load.file().path});
        });
    }
    if (!reported_.insert(reference).second || is_named_in_a_file(world, entity, reference)) {
        return nullptr;
    }
    if (project_) {
        static_cast<void>(project_->find(texture_kind, reference, {}, problems));
    } else {
        problems.warning({}, fmt::format("there is no project to hold '{}'", reference), "call attach_project");
    }
    for (const Diagnostic& problem : problems) {
        // What cannot be drawn does not make a run fail that would succeed without a window.
        world.report({Severity::Warning, problem.where,
                      fmt::format("the texture of '{}' is not shown: {}", world.name(entity), problem.cause),
                      problem.remedy});
    }
    return nullptr;
}

} // namespace creator::player
