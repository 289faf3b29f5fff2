#pragma once

// How an editor for a kind of asset joins the studio.

#include "studio/model/workspace.hpp"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace creator::studio {

/// The content of one tab in the middle of the studio.
class Editor {
public:
    virtual ~Editor() = default;

    [[nodiscard]] virtual std::string title() const = 0;
    /// What it edits, the main asset first. The tab is marked while one is dirty, and closing it then asks.
    [[nodiscard]] virtual std::vector<OpenAsset*> assets() const = 0;
    /// Fills the current ImGui window. Called only while the tab is in front.
    virtual void draw() = 0;
};

class EditorTabs {
public:
    virtual ~EditorTabs() = default;

    /// Opens an asset as a double click in the asset list does.
    virtual bool open(const std::filesystem::path& file) = 0;
    /// Brings the tab with this key to the front, first making it if there is none. An asset's key is its path.
    virtual void show(const std::string& key, const std::function<std::unique_ptr<Editor>()>& make) = 0;
};

/// An item of the asset list's New menu.
struct AssetTemplate {
    std::string label;
    /// With its dot.
    std::string extension;
    /// The content of a new file with this stem.
    std::function<std::string(const std::string& stem)> text;
};

/// Lives as long as the studio, and outlives its editors.
class EditorFamily {
public:
    virtual ~EditorFamily() = default;

    /// Null if it does not edit this kind of asset.
    [[nodiscard]] virtual std::unique_ptr<Editor> make_editor(OpenAsset& asset) = 0;
    [[nodiscard]] virtual std::vector<AssetTemplate> templates() const = 0;
    /// Adds to the inspector, below the fields of a component of `Workspace::world`.
    virtual void inspect(ComponentRef component) = 0;
};

/// The editors of trees, blackboards and controllers.
[[nodiscard]] std::unique_ptr<EditorFamily> make_graph_editors(Workspace& workspace, EditorTabs& tabs);

} // namespace creator::studio
