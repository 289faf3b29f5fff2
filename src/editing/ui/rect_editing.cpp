#include "editing/ui/rect_editing.hpp"

#include "editing/selection.hpp"

#ifdef CREATOR_WITH_UI
#include <creator/ui.hpp>
#endif

#include <algorithm>

namespace creator::studio {

std::optional<glm::ivec2> RectOutline::grip_at(Vec2 pixel, float reach) const
{
    if (glm::any(glm::lessThan(pixel, start - reach)) || glm::any(glm::greaterThan(pixel, end + reach))) {
        return std::nullopt;
    }
    glm::ivec2 grip(0);
    for (const int axis : {0, 1}) {
        // A small rectangle keeps a middle to move it by.
        const float inward = std::min(reach, (end[axis] - start[axis]) / 4);
        grip[axis] = !is_sizable                           ? 0
                     : pixel[axis] >= end[axis] - inward   ? 1
                     : pixel[axis] <= start[axis] + inward ? -1
                                                           : 0;
    }
    return grip != glm::ivec2(0) || is_movable ? std::optional(grip) : std::nullopt;
}

std::vector<EntityRef> RectDrag::dragged(const Workspace& workspace) const
{
    const bool moves = grip_ == glm::ivec2(0);
    std::vector<EntityRef> entities = moves ? selected_roots(workspace) : std::vector{workspace.selection()};
    std::erase_if(entities, [&](EntityRef entity) {
        const std::optional<RectOutline> outline = outline_of_rect(workspace.world(), entity);
        return !outline || !(moves ? outline->is_movable : outline->is_sizable);
    });
    return entities;
}

#ifdef CREATOR_WITH_UI

namespace {

void set_rect_field(Workspace& workspace, std::uint64_t key, EntityRef live, const char* name, Vec2 value)
{
    const World& world = workspace.world();
    if (const auto* transform = world.get<RectTransform>(key != 0 ? workspace.find(key) : live)) {
        const ComponentRef component = transform->component();
        if (world.get_field(component, name) != Value(value)) {
            // A copy, since the edit may build the world again.
            const FieldInfo field = *find_field(world.type_of(component)->info().fields, name);
            workspace.edits().set_field(component, field, value);
        }
    }
}

} // namespace

std::optional<RectOutline> outline_of_rect(World& world, EntityRef entity)
{
    const std::optional<UIPlacement> place = ui_placement(world, entity);
    if (!place) {
        return std::nullopt;
    }
    return RectOutline{glm::min(place->pixels.start(), place->pixels.end()),
                       glm::max(place->pixels.start(), place->pixels.end()), place->is_shown, place->is_movable,
                       place->is_sizable};
}

EntityRef pick_rect(World& world, Vec2 pixel, EntityRef selected)
{
    const std::vector<EntityRef> hits = ui_elements_around(world, pixel);
    const auto held = std::ranges::find(hits, selected);
    return hits.empty() ? EntityRef() : hits.end() - held > 1 ? held[1] : hits.front();
}

RectDrag::RectDrag(const Workspace& workspace, glm::ivec2 grip, Vec2 pixel) : grip_(grip), from_(pixel)
{
    const std::vector<EntityRef> entities = dragged(workspace);
    starts_.reserve(entities.size());
    for (const EntityRef entity : entities) {
        const RectTransformFields& own = workspace.world().get<RectTransform>(entity)->fields();
        const UIPlacement place = ui_placement(workspace.world(), entity).value_or(UIPlacement());
        starts_.push_back({own.position, own.size, place.rect.size(), place.fits_content});
    }
}

void RectDrag::drag_to(Workspace& workspace, Vec2 pixel, float snap) const
{
    const std::vector<EntityRef> entities = dragged(workspace);
    if (entities.size() != starts_.size()) {
        return;
    }
    const bool moves = grip_ == glm::ivec2(0);
    auto start = starts_.begin();
    const auto change = [&](EntityRef entity) {
        const UIPlacement place = ui_placement(workspace.world(), entity).value_or(UIPlacement());
        const Vec2 way = glm::round((pixel - from_) / place.scale / snap) * snap;
        Vec2 position = start->position + (moves ? way : Vec2(0.0F));
        Vec2 size = start->size;
        for (const int axis : {0, 1}) {
            if (grip_[axis] != 0 && way[axis] != 0) {
                const float growth = std::max(static_cast<float>(grip_[axis]) * way[axis], 1 - start->whole_size[axis]);
                size[axis] = (start->fits_content[axis] ? start->whole_size[axis] : size[axis]) + growth;
                // The opposite edge stays where it is.
                position[axis] += place.is_movable ? growth * (place.pivot[axis] - (grip_[axis] < 0 ? 1.0F : 0.0F)) : 0;
            }
        }
        ++start;
        const std::uint64_t key = workspace.key_of(entity);
        set_rect_field(workspace, key, entity, "m_sizeDelta", size);
        set_rect_field(workspace, key, entity, "m_anchoredPosition", position);
    };
    const char* verb = moves ? "Move" : "Resize";
    workspace.documents().group(verb, [&] { edit_each(workspace, entities, verb, change, true); }, true);
}

void add_ui_presets(const World& world, std::vector<NewEntity>& presets)
{
    const auto add = [&](const char* name, const std::type_info& object, const char* text_key = nullptr) {
        if (ComponentType* type = world.find_type(object)) {
            NewEntity& preset = presets.emplace_back(NewEntity{.name = name, .component = type});
            if (text_key != nullptr) {
                preset.fields.emplace_back(*find_field(type->info().fields, text_key), std::string(name));
            }
        }
    };
    add("Canvas", typeid(UICanvas));
    add("Layout", typeid(UILayout));
    add("Image", typeid(UIImage));
    add("Text", typeid(UIText), "message");
    if (const ComponentType* text = world.find_type(typeid(UIText))) {
        presets.back().fields.emplace_back(*find_field(text->info().fields, "m_textSize"), UIControlFields().text_size);
    }
    add("Button", typeid(UIButton), "m_label");
    add("Slider", typeid(UISlider), "m_label");
    add("Toggle", typeid(UIToggle), "m_label");
    add("Text field", typeid(UITextField), "m_placeholder");
}

void settle_new_element(Workspace& workspace, EntityRef entity, Vec2 size)
{
    const std::uint64_t key = workspace.key_of(entity);
    const auto now = [&] { return key != 0 ? workspace.find(key) : entity; };
    const World& before = workspace.world();
    if (before.next_component(before.first_component(entity))) {
        return;
    }
    const OpenAsset* asset = workspace.scene_asset();
    if (!before.parent(entity) && asset != nullptr && asset->kind() == AssetKind::Scene) {
        EntityRef canvas = before.first_child({});
        while (canvas && before.get<UICanvas>(canvas) == nullptr) {
            canvas = before.next_in_subtree(canvas, {});
        }
        if (!canvas) {
            canvas = workspace.edits().create({.name = "Canvas", .component = before.find_type(typeid(UICanvas))});
        }
        workspace.edits().reparent(now(), canvas, {});
    }
    if (const World& world = workspace.world(); world.get<UILayout>(world.parent(now())) == nullptr) {
        workspace.edits().add_component(now(), *world.find_type(typeid(RectTransform)));
        set_rect_field(workspace, key, entity, "m_sizeDelta", size);
    }
}

#else

std::optional<RectOutline> outline_of_rect(World& /*world*/, EntityRef /*entity*/)
{
    return std::nullopt;
}

EntityRef pick_rect(World& /*world*/, Vec2 /*pixel*/, EntityRef /*selected*/)
{
    return {};
}

RectDrag::RectDrag(const Workspace& /*workspace*/, glm::ivec2 grip, Vec2 pixel) : grip_(grip), from_(pixel) {}

void RectDrag::drag_to(Workspace& /*workspace*/, Vec2 /*pixel*/, float /*snap*/) const {}

void add_ui_presets(const World& /*world*/, std::vector<NewEntity>& /*presets*/) {}

void settle_new_element(Workspace& /*workspace*/, EntityRef /*entity*/, Vec2 /*size*/) {}

#endif

} // namespace creator::studio
