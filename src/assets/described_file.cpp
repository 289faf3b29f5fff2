#include "core/described_data.hpp"

#include <creator/data_assets.hpp>
#include <creator/described_file.hpp>

#include <stdexcept>

namespace creator {

std::optional<DescribedFile> describe_file(const AssetKind& kind, const Document& document, World& world,
                                           Diagnostics& diagnostics)
{
    if (const std::shared_ptr<Project> project = attached_project(world); project && kind == settings_kind) {
        ProjectSettings settings = read_settings(document, project->offered_modules(), diagnostics);
        for (std::size_t i = 0; i < settings.values.size(); ++i) {
            if (settings.values[i] == Value()) {
                settings.values[i] = default_value(settings.fields[i].type);
            }
        }
        return DescribedFile{std::move(settings.fields), std::move(settings.values)};
    }
    const DataAssetContent content =
        kind == data_asset_kind ? read_data_asset(world, document, diagnostics) : DataAssetContent();
    Value complete = content.type != nullptr ? content.type->complete(content.values) : Value();
    if (auto* values = std::get_if<Parts>(&complete)) {
        return DescribedFile{content.type->fields, std::move(values->items)};
    }
    return std::nullopt;
}

void set_file_field(Document& document, const FieldInfo& field, const Value& value, const Value& before)
{
    // Such a file has no entities to refer to.
    const auto no_entity = [](EntityRef) { return Value(std::uint64_t{0}); };
    if (!write_value(field_node(document.root, field), field.type, replace_entities(value, no_entity),
                     replace_entities(before, no_entity))) {
        throw std::invalid_argument("the value does not fit the field '" + field.name + "'");
    }
}

} // namespace creator
