#include "studio/panels/file_editor.hpp"

#include "editing/edited_scene.hpp"
#include "studio/panels/field_editor.hpp"
#include "studio/widgets/widgets.hpp"

#include <creator/described_file.hpp>

#include <algorithm>

namespace creator::studio {
namespace {

class FileEditor final : public Editor {
public:
    FileEditor(Shell& shell, OpenAsset& asset) : shell_(&shell), asset_(&asset), fields_(shell, false) {}

    [[nodiscard]] std::string title() const override { return asset_->name(); }
    [[nodiscard]] std::vector<OpenAsset*> assets() const override { return {asset_}; }

    void draw() override
    {
        // The description points into the scripts, which may be replaced between any two frames.
        Diagnostics problems;
        std::optional<DescribedFile> file =
            describe_file(asset_->kind(), asset_->document(), shell_->workspace.scene().world(), problems);
        ImGui::BeginChild("fields", {std::min(ImGui::GetContentRegionAvail().x, em(36)), 0});
        ImGui::PushTextWrapPos();
        for (const Diagnostic& problem : problems) {
            label(problem.message(), problem.severity == Severity::Error ? color::red : color::amber);
        }
        if (asset_->kind() == settings_kind) {
            label("Modules and the fixed step take effect when the studio or the game next starts.", color::dim);
        } else if (file && file->fields.empty()) {
            label("Its class has no serialized field.", color::dim);
        }
        ImGui::PopTextWrapPos();
        for (std::size_t i = 0; file && i < file->fields.size(); ++i) {
            draw_field(file->fields[i], file->values[i]);
        }
        ImGui::EndChild();
    }

private:
    void draw_field(const FieldInfo& field, const Value& before)
    {
        ImGui::PushID(field.name.c_str());
        if (Value value = before; fields_.edit(field, value)) {
            shell_->workspace.documents().edit(
                *asset_, "Set " + field.name,
                [&](Document& document) { set_file_field(document, field, value, before); },
                {.merge = differ_only_in_numbers(before, value)});
        }
        ImGui::PopID();
    }

    Shell* shell_;
    OpenAsset* asset_;
    FieldEditor fields_;
};

} // namespace

std::unique_ptr<Editor> make_file_editor(Shell& shell, OpenAsset& asset)
{
    return std::make_unique<FileEditor>(shell, asset);
}

} // namespace creator::studio
