#include "ui/stored_type.hpp"

#include <algorithm>
#include <array>

namespace creator::ui {

std::shared_ptr<const ComponentRecipe> StoredTypeBase::prepare(const ComponentTemplate& source, const Prefab& prefab,
                                                               Diagnostics& diagnostics)
{
    auto recipe = std::make_shared<ComponentRecipe>();
    Diagnostics found;
    read_fields(source, prefab, *recipe, found);

    // The reader complains of a missing asset at each mention, and knows no sprite fonts. The assets do better.
    std::vector<SourceLocation> asset_places;
    const auto look_up = [&](const DataNode& name, bool is_font) {
        if (name.kind == DataNode::Kind::Scalar && !name.text.empty()) {
            const SourceLocation& place = asset_places.emplace_back(name.place(prefab.file));
            if (canvases_->finds_assets && is_font) {
                canvases_->assets.font(name.text, place, diagnostics);
            } else if (canvases_->finds_assets) {
                canvases_->assets.picture(name.text, place, diagnostics);
            }
        }
    };
    for (const FieldInfo& field : fields_) {
        const DataNode* value = source.data.find(field.name);
        if (value != nullptr && field.type.kind == FieldType::Asset) {
            look_up(*value, true);
        } else if (value != nullptr && field.name == "texturePaths") {
            std::ranges::for_each(value->children, [&](const DataNode& name) { look_up(name, false); });
        }
    }
    for (const Diagnostic& problem : found) {
        const auto is_there = [&](const SourceLocation& place) {
            return place.line == problem.where.line && place.column == problem.where.column &&
                   place.file == problem.where.file;
        };
        if (std::ranges::none_of(asset_places, is_there)) {
            diagnostics.add(problem);
        }
    }

    std::erase_if(recipe->unread_keys, [&](const std::string& key) {
        // CreatorEngine's caches, and what it never read itself.
        constexpr std::array idle{"m_ownerCanvasName", "origin", "relpos", "m_textMeasureSize"};
        const DataNode* value = source.data.find(key);
        const bool is_blank = value != nullptr && (value->text.empty() || value->text == "0");
        return std::ranges::count(idle, key) != 0 ||
               (is_blank && (key == "uiEffects" || key == "m_customPixelShaderPath"));
    });
    return recipe;
}

ComponentType::Instance StoredTypeBase::create(const NewComponent& component)
{
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(stored_.size()));
        stored_.emplace_back();
    }
    const std::uint32_t instance = free_.back();
    free_.pop_back();
    const Stored& made = stored_[instance] = construct(instance, component);
    if (component.recipe) {
        for (const ComponentRecipe::Setting& setting : component.recipe->settings) {
            accessors_[setting.field].set(made.fields,
                                          setting.has_entities ? component.value_of(setting) : setting.value, false);
        }
    }
    canvases_->note_membership(component.entity);
    return {instance, made.component};
}

void StoredTypeBase::release(std::uint32_t instance)
{
    canvases_->note_membership(stored_[instance].entity);
    free_.push_back(instance);
}

void StoredTypeBase::call(Hook /*hook*/, std::uint32_t instance)
{
    canvases_->note_activity(stored_[instance].entity);
}

Value StoredTypeBase::get_field(std::uint32_t instance, std::size_t field) const
{
    return accessors_[field].get(stored_[instance].fields);
}

void StoredTypeBase::set_field(std::uint32_t instance, std::size_t field, const Value& value)
{
    // Scripts set a health bar in every frame, whether it has changed or not.
    if (get_field(instance, field) != value) {
        accessors_[field].set(stored_[instance].fields, value, true);
        canvases_->note_edit(stored_[instance].entity);
    }
}

void StoredTypeBase::publish_fields()
{
    TypeInfo description = info();
    description.fields = fields_;
    redefine(std::move(description));
}

} // namespace creator::ui
