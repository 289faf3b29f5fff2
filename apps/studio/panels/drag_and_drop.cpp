#include "studio/panels/drag_and_drop.hpp"

#include "studio/widgets/widgets.hpp"

#include <cstring>

namespace creator::studio {
namespace {

constexpr const char* entity_payload = "creator.entity";
/// Holds a file's path.
constexpr const char* asset_payload = "creator.asset";

const ImGuiPayload* payload_in_flight(const char* type)
{
    const ImGuiPayload* payload = ImGui::GetDragDropPayload();
    return payload != nullptr && payload->IsDataType(type) ? payload : nullptr;
}

bool was_dropped(const char* type, ImGuiDragDropFlags flags)
{
    if (!ImGui::BeginDragDropTarget()) {
        return false;
    }
    const bool dropped = ImGui::AcceptDragDropPayload(type, flags) != nullptr;
    ImGui::EndDragDropTarget();
    return dropped;
}

} // namespace

void offer_entity(const World& world, EntityRef entity)
{
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(entity_payload, &entity, sizeof entity);
        label(world.name(entity));
        ImGui::EndDragDropSource();
    }
}

void offer_asset(const AssetFile& asset)
{
    if (ImGui::BeginDragDropSource()) {
        const std::string path = asset.path.string();
        ImGui::SetDragDropPayload(asset_payload, path.c_str(), path.size() + 1);
        label(asset.path.filename().string());
        ImGui::EndDragDropSource();
    }
}

std::optional<EntityRef> dropped_entity(bool outline)
{
    const ImGuiPayload* payload = payload_in_flight(entity_payload);
    if (payload == nullptr) {
        return std::nullopt;
    }
    EntityRef entity;
    std::memcpy(&entity, payload->Data, sizeof entity);
    const bool dropped = was_dropped(entity_payload, outline ? 0 : ImGuiDragDropFlags_AcceptNoDrawDefaultRect);
    return dropped ? std::optional(entity) : std::nullopt;
}

std::optional<AssetFile> dropped_asset(std::optional<AssetKind> kind)
{
    const ImGuiPayload* payload = payload_in_flight(asset_payload);
    if (payload == nullptr) {
        return std::nullopt;
    }
    const std::filesystem::path path = static_cast<const char*>(payload->Data);
    if ((kind && !kind->has_extension_of(path)) || !was_dropped(asset_payload, 0)) {
        return std::nullopt;
    }
    return AssetFile{kind.value_or(AssetKind{}), path, path.stem().string()};
}

bool entity_hovers()
{
    return payload_in_flight(entity_payload) != nullptr &&
           ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
}

} // namespace creator::studio
