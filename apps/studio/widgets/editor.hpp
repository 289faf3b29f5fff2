#pragma once

// How a module's editors join the studio.

#include "editing/size_handle.hpp"
#include "editing/workspace.hpp"
#include "studio/widgets/icons.hpp"

#include <creator/overlay.hpp>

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

struct AssetEditing {
    /// The name of an `AssetKind`.
    std::string_view kind;
    Badge badge;
    /// Empty if the kind has no editor.
    std::function<std::unique_ptr<Editor>(OpenAsset&)> make_editor = {};
    std::vector<AssetTemplate> templates = {};
    /// The keys of plain text under which records name such an asset, so that they follow when it is renamed.
    std::vector<std::string_view> naming_keys = {};
    /// What a drop into the scene makes of the asset with this name. Empty if it cannot be dropped there.
    std::function<NewEntity(World&, const std::string& reference)> as_entity = {};
};

struct ComponentEditing {
    std::string_view type;
    Badge badge;
    /// An entity has the badge of its most prominent component.
    int prominence = 0;
    /// Adds to the inspector, below the fields of a component of `Workspace::world`. Its record may have a mistake.
    std::function<void(ComponentRef)> inspect = {};
    /// Called when the user has added one to an entity. Its edits are part of that step.
    std::function<void(EntityRef)> added = {};
};

/// A pyramid along an entity's +Z, by which the viewport shows what has no body.
struct ViewportMark {
    EntityRef entity;
    Vec3 corner;
    ImU32 color;
};

/// All that the studio knows of one module. It lives as long as the studio, and outlives its editors.
struct EditorFamily {
    std::vector<AssetEditing> assets = {};
    std::vector<ComponentEditing> components = {};
    /// Adds to what the Create menu offers.
    std::function<void(const World&, std::vector<NewEntity>&)> add_presets = {};
    std::function<void(World&, std::vector<ViewportMark>&)> add_marks = {};
    /// Adds to what the viewport draws over the scene. The selection may be null.
    std::function<void(World&, EntityRef selection, std::vector<DebugLine>&)> add_lines = {};
    std::function<void(const World&, EntityRef selection, std::vector<SizeHandle>&)> add_size_handles = {};
    /// Whether an entity lies on the game's screen, so that only the Game view shows it.
    std::function<bool(World&, EntityRef)> is_on_screen = {};
    /// Works over the Game view, which is the last ImGui item, while no game runs there. It may give an edit, which is
    /// made once the panels are drawn.
    std::function<std::function<void()>(Vec2 origin)> use_screen = {};
};

/// Those of the modules that the workspace's project has.
[[nodiscard]] std::vector<EditorFamily> make_module_families(Workspace& workspace, EditorTabs& tabs);

} // namespace creator::studio
