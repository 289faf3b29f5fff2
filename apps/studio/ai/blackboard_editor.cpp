#include "studio/ai/blackboard_view.hpp"
#include "studio/ai/editors.hpp"
#include "studio/graphs/panes.hpp"

#include <algorithm>

namespace creator::studio::graphs {
namespace {

class BlackboardEditor final : public Editor {
public:
    BlackboardEditor(Workspace& workspace, OpenAsset& asset) : document_(workspace.documents(), asset) {}

    [[nodiscard]] std::string title() const override { return document_.asset().name(); }
    [[nodiscard]] std::vector<OpenAsset*> assets() const override { return {&document_.asset()}; }

    void draw() override
    {
        label("The keys and values with which each agent starts.", color::dim);
        pane("keys", {std::min(ImGui::GetContentRegionAvail().x, em(44)), 0}, [&] { draw_blackboard(document_); });
    }

private:
    BlackboardDocument document_;
};

} // namespace

std::unique_ptr<Editor> make_blackboard_editor(Workspace& workspace, OpenAsset& asset)
{
    return std::make_unique<BlackboardEditor>(workspace, asset);
}

} // namespace creator::studio::graphs
