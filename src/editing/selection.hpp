#pragma once

// What is done to all the selected entities at once. Each command is one step.

#include "editing/workspace.hpp"

namespace creator::studio {

/// The selected entities that have no selected ancestor, in the order of the hierarchy.
[[nodiscard]] std::vector<EntityRef> selected_roots(const Workspace& workspace);
/// Calls `change` for each entity that is still there when its turn comes, with a handle that is good then.
/// With more than one, the step is called "`verb` N entities". `merge` is as in `EditOptions`.
void edit_each(Workspace& workspace, std::span<const EntityRef> entities, std::string_view verb,
               const std::function<void(EntityRef)>& change, bool merge = false);

void delete_selection(Workspace& workspace);
/// Selects the copies.
void duplicate_selection(Workspace& workspace);
void reparent_selection(Workspace& workspace, EntityRef parent, EntityRef before);

/// Gives it to each that can take it, after the components that it requires. `added` may then edit it in that step.
void add_to_selection(Workspace& workspace, ComponentType& type, const std::function<void(EntityRef)>& added = {});
/// Removes each `matching_component`, but for those that another component requires.
void remove_from_selection(Workspace& workspace, ComponentRef like);

/// The component of `entity` that has the type of `like`, and as many of that type before it. Null if there is none.
[[nodiscard]] ComponentRef matching_component(const World& world, EntityRef entity, ComponentRef like);
/// `own`, with the parts in which `after` differs from `before`: an edit of X leaves each entity its Y and Z.
[[nodiscard]] Value with_change(const DataType& type, Value own, const Value& before, const Value& after);
/// Gives each selected entity the change that the user made to the transform of the last.
void set_selected_transforms(Workspace& workspace, const Transform& after);
/// The same for a field of one of its components.
void set_selected_fields(Workspace& workspace, ComponentRef component, const FieldInfo& field, const Value& after);
/// Calls `change` with the `matching_component` of each selected entity that has one.
void edit_matching(Workspace& workspace, ComponentRef like, std::string_view verb,
                   const std::function<void(ComponentRef)>& change, bool merge = false);

} // namespace creator::studio
