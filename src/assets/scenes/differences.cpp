#include "assets/scenes/field_path.hpp"
#include "assets/scenes/override_list.hpp"

#include <creator/link_editor.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace creator {
namespace {

std::string text_of_override(const assets::WrittenOverride& change)
{
    const std::string_view transform = "m_transform.";
    std::string what = change.target.component;
    if (change.value != nullptr) {
        what +=
            (what.empty() ? "" : ".") + change.field.substr(change.field.starts_with(transform) ? transform.size() : 0);
    } else {
        what += change.removes ? (what.empty() ? "removed" : " removed") : "added components";
    }
    return change.target.entity.empty() ? what : fmt::format("{}: {}", change.target.entity, what);
}

} // namespace

std::vector<Difference> differences_of(const Document& document, std::span<const EntityNodes> nodes,
                                       const Prefab& prefab, std::uint32_t instance)
{
    const Prefab& source = *nodes[instance].source;
    std::vector<Difference> found;
    std::vector<std::optional<std::uint32_t>> flat(source.entities.size());
    for (std::uint32_t i = instance;
         i < nodes.size() && (i == instance || std::cmp_greater_equal(prefab.entities[i].parent, instance)); ++i) {
        const auto is_member = [&](std::size_t each) { return nodes[each].source && nodes[each].instance == instance; };
        if (!is_member(i)) {
            if (const auto parent = static_cast<std::size_t>(prefab.entities[i].parent); is_member(parent)) {
                found.push_back({Difference::Kind::AddedEntity,
                                 0,
                                 {i},
                                 {nodes[parent].source_entity},
                                 {},
                                 prefab.entities[i].name + " added"});
            }
            continue;
        }
        flat[nodes[i].source_entity] = i;
        const EntityTemplate& entity = prefab.entities[i];
        for (auto added = static_cast<std::uint32_t>(nodes[i].source_components.size());
             added < entity.components.size(); ++added) {
            found.push_back(
                {Difference::Kind::AddedComponent,
                 0,
                 {i, added},
                 {nodes[i].source_entity},
                 {},
                 fmt::format("{}{} added", i == instance ? "" : entity.name + ": ", entity.components[added].type)});
        }
    }
    const assets::OverrideList list(*document.root.at(nodes[instance].entity), source);
    for (const auto& [written, target] : list.entries) {
        Difference difference{Difference::Kind::Lost, written.number,           {instance}, {},
                              written.field,          text_of_override(written)};
        if (assets::lies_in_field(written.field, "m_transform.eulerAngles")) {
            difference.field = "m_transform.rotation";
        }
        if (target) {
            difference.kind = written.removes ? Difference::Kind::Removal : Difference::Kind::Value;
            difference.in_source = {target->entity, target->component};
            const bool removes_entity = written.removes && !target->component;
            const auto entity =
                flat[removes_entity ? std::max(source.entities[target->entity].parent, 0) : target->entity];
            if (!entity || (written.value == nullptr && !written.removes) ||
                assets::given_id(*written.target.node) != 0) {
                continue;
            }
            difference.at.entity = *entity;
            if (target->component && !written.removes) {
                const std::vector<std::uint32_t>& kept = nodes[*entity].source_components;
                const auto component = std::ranges::find(kept, *target->component);
                if (component == kept.end()) {
                    continue;
                }
                difference.at.component = static_cast<std::uint32_t>(component - kept.begin());
            }
        }
        found.push_back(std::move(difference));
    }
    return found;
}

} // namespace creator
