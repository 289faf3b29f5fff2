// Mistakes in the UI's records that reading their fields does not find.

#include "ui/component_types.hpp"
#include "ui/runtime.hpp"

#include <creator/asset_kind.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace creator::ui {
namespace {

bool is_control_record(const ComponentTemplate& record)
{
    return record.kind == TypeKind::Component && std::ranges::count(control_type_names, record.type) != 0;
}

bool has_record(const EntityTemplate& entity, std::string_view type)
{
    return std::ranges::count(entity.components, type, &ComponentTemplate::type) != 0;
}

class RecordChecker {
public:
    RecordChecker(const Prefab& prefab, const CheckScope& scope, Diagnostics& diagnostics)
        : prefab_(prefab), world_(scope.world), diagnostics_(diagnostics), reader_(prefab.file, unreadable_)
    {
    }

    void check(const EntityTemplate& entity)
    {
        entity_ = &entity;
        bool is_first = true;
        for (const ComponentTemplate& record : entity.components) {
            if (!is_ui_record(record)) {
                continue;
            }
            record_ = &record;
            if (std::exchange(is_first, false)) {
                check_place();
            }
            check_repeats();
            check_numbers();
            check_links();
            check_method();
        }
    }

private:
    template <class T>
    [[nodiscard]] T get(std::string_view key, T usual) const
    {
        // The parts that a given vector lacks are 0.
        const DataNode* node = record_->data.find(key);
        T value{};
        return node != nullptr && reader_.read(*node, value) ? value : usual;
    }

    void warn(const DataNode* at, std::string_view cause, std::string remedy)
    {
        diagnostics_.warning(reader_.locate(at != nullptr ? *at : record_->data),
                             fmt::format("in the {} of '{}', {}", record_->type, entity_->name, cause),
                             std::move(remedy));
    }

    void warn_if(bool is_wrong, std::string_view key, std::string_view cause, std::string remedy)
    {
        if (is_wrong) {
            warn(record_->data.find(key), fmt::format("'{}' {}", key, cause), std::move(remedy));
        }
    }

    /// On the entity or above it.
    template <class Test>
    [[nodiscard]] bool is_found_upward(Test test) const
    {
        const EntityTemplate* entity = entity_;
        while (!test(*entity) && entity->parent >= 0) {
            entity = &prefab_.entities[entity->parent];
        }
        return test(*entity);
    }

    /// A prefab may be put below anything.
    [[nodiscard]] bool is_scene() const { return AssetKind::Scene.has_extension_of(prefab_.file); }

    void check_place()
    {
        const bool is_topmost = !is_found_upward([&](const EntityTemplate& entity) {
            return &entity != entity_ && std::ranges::any_of(entity.components, is_ui_record);
        });
        const bool is_from_creator_engine = std::ranges::any_of(entity_->components, [](const ComponentTemplate& each) {
            return each.data.find("m_worldRect") != nullptr;
        });
        if (is_scene() && is_topmost && !has_record(*entity_, "Canvas") && !is_from_creator_engine) {
            warn(nullptr, "there is no canvas on it or above it", "put it below an entity with a Canvas");
        }
    }

    void check_repeats()
    {
        const auto first = std::ranges::find_if(entity_->components, [&](const ComponentTemplate& other) {
            return other.enabled && record_->enabled && other.kind == TypeKind::Component &&
                   (other.type == record_->type || (is_control_record(other) && is_control_record(*record_)));
        });
        if (first != entity_->components.end() && &*first != record_) {
            warn(nullptr, fmt::format("nothing is shown, since the entity has a {} already", first->type),
                 "move one of them to a child");
        }
    }

    void check_numbers()
    {
        const std::string& type = record_->type;
        if (type == "RectTransformComponent") {
            const auto is_given = [&](const char* key) { return get(key, Vec2(0.5F)) != Vec2(0.5F); };
            const std::string place = get("m_place", std::string("0"));
            warn_if(glm::any(glm::greaterThan(get("m_anchorMin", Vec2(0.5F)), get("m_anchorMax", Vec2(0.5F)))),
                    "m_anchorMin", "is past m_anchorMax", "give both anchors, or use m_place");
            warn_if(place != "0" && place != "Anchors" &&
                        (is_given("m_anchorMin") || is_given("m_anchorMax") || is_given("m_pivot")),
                    "m_place", "replaces the anchors and the pivot", "remove either it or them");
        } else if (type == "Canvas") {
            warn_if(glm::any(glm::lessThan(get("m_referenceSize", Vec2(1.0F)), Vec2(1.0F))), "m_referenceSize",
                    "is no size", "give the pixels that the canvas is designed for");
        } else if (type == "ImageComponent") {
            const auto count = std::ssize(reader_.list(record_->data, "texturePaths"));
            const std::int32_t index = get("curindex", 0);
            warn_if(count > 0 && (index < 0 || index >= count), "curindex", "picks none of its textures",
                    fmt::format("give 0 to {}", count - 1));
            warn_if(count == 0 && get("m_border", Vec4(0.0F)) != Vec4(0.0F), "m_border", "slices no texture",
                    "name one in texturePaths, or use m_cornerRadius");
        } else if (type == "TextComponent") {
            const float scale = get("fontSize", 1.0F);
            warn_if(scale >= 8 || scale <= 0, "fontSize", fmt::format("multiplies the size by {}", scale),
                    "give the size itself in m_textSize");
        } else if (type == "UISlider") {
            const float least = get("m_min", 0.0F);
            const float greatest = get("m_max", 1.0F);
            const float value = get("m_value", 0.0F);
            warn_if(greatest <= least, "m_max", "is not above m_min", "give a larger number");
            warn_if(greatest > least && (value < least || value > greatest), "m_value", "is outside the slider",
                    fmt::format("give {} to {}", least, greatest));
            warn_if(get("m_step", 0.0F) < 0, "m_step", "is negative", "give 0, or the size of a step");
        } else if (type == "UITextField") {
            warn_if(get("m_maxLength", 1) < 1, "m_maxLength", "lets nothing be typed", "give 1 or more");
        }
    }

    void check_links()
    {
        for (const DataNode& link : reader_.list(record_->data, "navigations")) {
            const DataNode* object = link.find("navObject");
            const auto id = reader_.get(link, "navObject", std::uint64_t{0});
            const EntityTemplate* target = nullptr;
            if (object != nullptr && id != 0 && prefab_.is_linked()) {
                const std::span<const ScopedId> found = prefab_.find_id(*object, id);
                target = found.empty() || found[0].entity == ScopedId::removed ? nullptr
                                                                               : &prefab_.entities[found[0].entity];
            } else if (id != 0) {
                const auto found = std::ranges::find(prefab_.entities, id, &EntityTemplate::id);
                target = found != prefab_.entities.end() ? &*found : nullptr;
            }
            if (target != nullptr && std::ranges::none_of(target->components, is_ui_record)) {
                warn(object, fmt::format("a link leads to '{}', which is no part of the UI", target->name),
                     "give the m_instanceID of a control");
            }
        }
    }

    void check_method()
    {
        for (const std::string_view key : method_keys) {
            const std::string method = is_control_record(*record_) ? get(key, std::string()) : std::string();
            if (method.empty() || world_ == nullptr || !is_scene()) {
                continue;
            }
            const auto has_it = [&](const ComponentTemplate& record) {
                const ComponentType* type = world_->find_type(record.type, record.kind);
                return type != nullptr && type->has_method(method);
            };
            warn_if(
                !is_found_upward([&](const auto& entity) { return std::ranges::any_of(entity.components, has_it); }),
                key, fmt::format("names the method '{}', which no script on it or above it has", method),
                "make it public, without arguments, or correct the name");
        }
    }

    const Prefab& prefab_;
    World* world_;
    Diagnostics& diagnostics_;
    /// Reading the fields has reported these.
    Diagnostics unreadable_;
    DataReader reader_;
    const EntityTemplate* entity_ = nullptr;
    const ComponentTemplate* record_ = nullptr;
};

void read_fields_alone(const Prefab& prefab, Diagnostics& diagnostics)
{
    World scratch({.max_entities = 4, .dormant = true});
    Canvases canvases(scratch);
    canvases.finds_assets = false;
    register_types(scratch, canvases);
    for (const EntityTemplate& entity : prefab.entities) {
        for (const ComponentTemplate& record : entity.components) {
            if (is_ui_record(record)) {
                scratch.find_type(record.type, record.kind)->prepare(record, prefab, diagnostics);
            }
        }
    }
}

} // namespace

void check_records(const Prefab& prefab, const CheckScope& scope, Diagnostics& diagnostics)
{
    const auto has_ui = [](const EntityTemplate& entity) {
        return std::ranges::any_of(entity.components, is_ui_record);
    };
    if (std::ranges::none_of(prefab.entities, has_ui)) {
        return;
    }
    if (scope.world == nullptr) {
        read_fields_alone(prefab, diagnostics);
    }
    RecordChecker checker(prefab, scope, diagnostics);
    for (const EntityTemplate& entity : prefab.entities) {
        checker.check(entity);
    }
}

} // namespace creator::ui
