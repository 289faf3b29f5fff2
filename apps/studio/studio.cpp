#include "studio/panels/panels.hpp"
#include "studio/widgets/theme.hpp"

#include <creator/studio.hpp>

#include <utility>

namespace creator {

struct Studio::State {
    explicit State(StudioOptions options) : shell(std::move(options)), panels(shell) {}

    studio::Shell shell;
    studio::Panels panels;
};

Studio::Studio(StudioOptions options) : state_(std::make_unique<State>(std::move(options))) {}

Studio::~Studio() = default;

void Studio::apply_theme()
{
    studio::apply_theme();
}

bool Studio::open(const std::filesystem::path& file)
{
    return state_->shell.open(file);
}

void Studio::update(double seconds)
{
    state_->panels.update(seconds);
}

void Studio::draw()
{
    state_->panels.draw_layout();
}

void Studio::draw_panel(StudioPanel panel)
{
    state_->panels.draw(panel);
}

World& Studio::world() const
{
    return state_->shell.workspace.world();
}

EntityRef Studio::selection() const
{
    return state_->shell.workspace.selection();
}

void Studio::select(EntityRef entity)
{
    state_->shell.workspace.select(entity);
}

bool Studio::is_playing() const
{
    return state_->shell.workspace.is_playing();
}

void Studio::play()
{
    state_->shell.workspace.play();
}

void Studio::stop()
{
    state_->shell.workspace.stop();
}

void Studio::change_game(std::function<void(World&)> change)
{
    state_->shell.workspace.change_game(std::move(change));
}

std::string Studio::title() const
{
    studio::Workspace& workspace = state_->shell.workspace;
    std::error_code unknown;
    const std::filesystem::path folder = std::filesystem::absolute(workspace.project().root() / "", unknown);
    std::string title = folder.lexically_normal().parent_path().filename().string();
    if (const studio::OpenAsset* scene = workspace.scene_asset()) {
        title += " - " + scene->name();
    }
    return workspace.documents().dirty().empty() ? title : title + " *";
}

void Studio::request_close()
{
    state_->shell.request_close();
}

bool Studio::should_close() const
{
    return state_->shell.should_close;
}

} // namespace creator
