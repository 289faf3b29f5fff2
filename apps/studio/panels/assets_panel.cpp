#include "studio/panels/assets_panel.hpp"

#include "editing/scene_edits.hpp"
#include "editing/search.hpp"
#include "studio/panels/asset_commands.hpp"
#include "studio/panels/drag_and_drop.hpp"
#include "studio/widgets/widgets.hpp"

#include <algorithm>
#include <map>

namespace creator::studio {

void AssetsPanel::draw()
{
    if (icon_button("new", Icon::Plus, "Make a new asset")) {
        ImGui::OpenPopup("new");
    }
    if (begin_menu("new")) {
        draw_new_asset_items(*shell_);
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    if (search_box("search", search_) || ImGui::GetTime() >= stale_at_) {
        list_rows();
    }
    ImGui::BeginChild("rows");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows_.size()), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Row& row = rows_[i];
            ImGui::PushID(i);
            row.asset ? draw_asset(*row.asset, !row.folder.empty()) : draw_folder(row.folder);
            ImGui::PopID();
        }
    }
    if (rows_.empty()) {
        placeholder(search_.empty() ? "The project has no assets yet." : "No asset matches.");
    }
    ImGui::EndChild();
}

void AssetsPanel::list_rows()
{
    const Project& project = shell_->workspace.project();
    std::map<std::string, std::vector<AssetFile>> folders;
    for (AssetFile& asset : project.assets()) {
        const std::filesystem::path below = asset.path.lexically_relative(project.root());
        if (matches_search(below.generic_string() + ' ' + std::string(asset.kind.name), search_)) {
            folders[below.parent_path().generic_string()].push_back(std::move(asset));
        }
    }
    rows_.clear();
    for (auto& [folder, assets] : folders) {
        if (!folder.empty()) {
            rows_.push_back({folder});
        }
        if (!search_.empty() || !closed_folders_.contains(folder)) {
            for (AssetFile& asset : assets) {
                rows_.push_back({folder, std::move(asset)});
            }
        }
    }
    stale_at_ = ImGui::GetTime() + 0.5;
}

void AssetsPanel::draw_folder(const std::string& folder)
{
    const bool is_closed = search_.empty() && closed_folders_.contains(folder);
    if (icon_row(is_closed ? Icon::Closed : Icon::Open, color::dim, folder, false, 0, color::dim)) {
        if (closed_folders_.erase(folder) == 0) {
            closed_folders_.insert(folder);
        }
        stale_at_ = 0;
    }
}

void AssetsPanel::draw_asset(const AssetFile& asset, bool in_folder)
{
    Shell& shell = *shell_;
    const Badge badge = shell.families.editing_of(asset.kind).badge;
    const bool is_dirty = std::ranges::count(shell.workspace.documents().dirty(), asset.path, &OpenAsset::path) != 0;
    const std::string name = asset.path.filename().string() + (is_dirty ? " *" : "");
    if (icon_row(badge.icon, badge.color, name, asset.path == selected_, in_folder ? em(1) : 0)) {
        selected_ = asset.path;
    }
    const bool can_open = asset.kind.is_text();
    bool opens = can_open && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    offer_asset(asset);
    if (begin_context_menu("menu")) {
        selected_ = asset.path;
        opens = ImGui::MenuItem("Open", nullptr, false, can_open);
        if (can_be_placed(shell, asset.kind) && ImGui::MenuItem("Add to the scene")) {
            place_asset(shell, asset, {}, std::nullopt);
        }
        draw_asset_items(shell, asset);
        if (ImGui::MenuItem("Copy path")) {
            ImGui::SetClipboardText(asset.path.string().c_str());
        }
        ImGui::EndPopup();
    }
    if (opens) {
        shell.later([&shell, file = asset.path] { shell.open(file); });
    }
}

} // namespace creator::studio
