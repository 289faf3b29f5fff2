#pragma once

#include "studio/panels/shell.hpp"

#include <set>

namespace creator::studio {

class AssetsPanel {
public:
    explicit AssetsPanel(Shell& shell) : shell_(&shell) {}

    void draw();

private:
    /// An asset, or the folder of those that follow.
    struct Row {
        std::string folder;
        std::optional<AssetFile> asset;
    };

    void list_rows();
    void draw_folder(const std::string& folder);
    void draw_asset(const AssetFile& asset, bool in_folder);

    Shell* shell_;
    std::vector<Row> rows_;
    /// When `rows_` must be listed again.
    double stale_at_ = 0;
    std::string search_;
    std::set<std::string> closed_folders_;
    std::filesystem::path selected_;
};

} // namespace creator::studio
