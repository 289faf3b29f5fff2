#include "assets/project/project_state.hpp"

#include <creator/module.hpp>
#include <creator/world.hpp>

#include <stdexcept>

namespace creator {

/// A world's link to its project.
class ProjectFollower {
public:
    using Handler = std::function<void(World&, std::span<const AssetFile>)>;

    void start(std::shared_ptr<Project> project)
    {
        if (!project) {
            throw std::invalid_argument("attach_project was given no project: report the diagnostics of Project::open");
        }
        if (project_) {
            throw std::invalid_argument("attach_project takes one project, once for each world");
        }
        project_ = std::move(project);
        seen_ = project_->state_->revision;
    }

    [[nodiscard]] const std::shared_ptr<Project>& project() const { return project_; }
    void add_handler(Handler handler) { handlers_.push_back(std::move(handler)); }

    void follow(World& world)
    {
        Project::State& state = *project_->state_;
        if (state.watching) {
            Diagnostics diagnostics;
            state.take_saves(*project_, Project::State::Wait::UntilQuiet, diagnostics);
            world.report(diagnostics);
        }
        const std::vector<AssetFile> changed = state.revision == seen_ ? std::vector<AssetFile>() : take_changes(state);
        if (!changed.empty()) {
            forget_recipes(world);
            for (const Handler& handler : std::vector(handlers_)) {
                handler(world, changed);
            }
        }
    }

private:
    std::vector<AssetFile> take_changes(Project::State& state)
    {
        const std::scoped_lock lock(state.mutex);
        std::vector<AssetFile> changed;
        for (const auto& [path, change] : state.changes) {
            if (change.revision > seen_) {
                changed.push_back(change.file);
            }
        }
        seen_ = state.revision;
        return changed;
    }

    std::shared_ptr<Project> project_;
    std::uint64_t seen_ = 0;
    std::vector<Handler> handlers_;
};

void attach_project(World& world, std::shared_ptr<Project> project)
{
    // After script reloads, so that an asset saved together with its new scripts finds them.
    constexpr int order = -1;
    ProjectFollower& follower = world.resource<ProjectFollower>();
    follower.start(std::move(project));
    set_prefab_source(world, follower.project());
    world.add_system("assets", Slot::BeforeFrame, order, [&follower](World& own, float) { follower.follow(own); });
    install_modules(world, follower.project()->modules());
    for (const Module& module : follower.project()->modules()) {
        if (module.attach != nullptr) {
            module.attach(world, follower.project());
        }
    }
}

std::shared_ptr<Project> attached_project(World& world)
{
    return world.resource<ProjectFollower>().project();
}

void on_assets_changed(World& world, std::function<void(World&, std::span<const AssetFile>)> handler)
{
    world.resource<ProjectFollower>().add_handler(std::move(handler));
}

} // namespace creator
