#pragma once

#include "studio/widgets/editor.hpp"

namespace creator::studio {

/// What the panels ask about assets and components, answered by the families of the project's modules.
class EditorFamilies {
public:
    EditorFamilies(Workspace& workspace, EditorTabs& tabs);

    /// A kind that no family knows has a plain badge and no editor.
    [[nodiscard]] const AssetEditing& editing_of(const AssetKind& kind) const;
    [[nodiscard]] std::vector<AssetTemplate> templates() const;

    [[nodiscard]] Badge badge_of(const TypeInfo& type) const;
    [[nodiscard]] Badge badge_of(const World& world, ComponentRef component) const;
    [[nodiscard]] Badge badge_of(const World& world, EntityRef entity) const;
    void inspect(const World& world, ComponentRef component) const;
    /// `ComponentEditing::added`, which may be empty.
    [[nodiscard]] std::function<void(EntityRef)> on_added(const TypeInfo& type) const;

    /// What the Create menu offers.
    [[nodiscard]] std::vector<NewEntity> presets(const World& world) const;
    [[nodiscard]] std::vector<ViewportMark> marks(World& world) const;
    void add_lines(World& world, EntityRef selection, std::vector<DebugLine>& lines) const;
    [[nodiscard]] std::vector<SizeHandle> size_handles(const World& world, EntityRef selection) const;
    [[nodiscard]] bool is_on_screen(World& world, EntityRef entity) const;
    /// Gives the edits to make.
    [[nodiscard]] std::vector<std::function<void()>> use_screen(Vec2 origin) const;

private:
    [[nodiscard]] const ComponentEditing* find_component(std::string_view type) const;

    std::vector<EditorFamily> families_;
};

} // namespace creator::studio
