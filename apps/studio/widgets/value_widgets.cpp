#include "editing/display.hpp"
#include "studio/widgets/widgets.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <map>
#include <utility>

namespace creator::studio {
namespace {

int grow_string(ImGuiInputTextCallbackData* data)
{
    auto& text = *static_cast<std::string*>(data->UserData);
    text.resize(static_cast<std::size_t>(data->BufTextLen));
    data->Buf = text.data();
    return 0;
}

bool input_string(const char* hint, std::string& text, ImGuiInputTextFlags flags)
{
    ImGui::SetNextItemWidth(-FLT_MIN);
    flags |= ImGuiInputTextFlags_CallbackResize;
    return ImGui::InputTextWithHint("##text", hint, text.data(), text.capacity() + 1, flags, grow_string, &text);
}

bool typing_is_ending = false;

/// Whether what is being typed into the active item counts now, although the item stays active.
bool takes_draft()
{
    return typing_is_ending || save_pressed();
}

/// With no more decimals than the number needs, up to three. A small number never looks like 0, and a huge one
/// has no digits that a float lacks.
const char* shortest_format(float number)
{
    if (number != 0 && std::abs(number) < 0.01F) {
        return "%.3g";
    }
    if (std::abs(number) >= 1e9F) {
        return "%g";
    }
    const long thousandths = std::lround(std::fmod(number, 1.0F) * 1000);
    if (thousandths % 100 == 0) {
        return thousandths % 1000 == 0 ? "%.0f" : "%.1f";
    }
    return thousandths % 10 == 0 ? "%.2f" : "%.3f";
}

/// A dragged number changes at once, and a typed one when the typing is finished. `drag` draws an item called `id`.
template <class Number, class Drag>
bool edit_number(const char* id, Number& number, const Drag& drag)
{
    static std::map<ImGuiID, Number> drafts;
    const ImGuiID own_id = ImGui::GetID(id);
    const auto draft = drafts.extract(own_id);
    Number shown = draft ? draft.mapped() : number;
    const bool moved = drag(id, shown);
    bool is_finished = moved;
    if (ImGui::IsItemActive() && ImGui::GetIO().WantTextInput && (moved || draft)) {
        drafts[own_id] = shown;
        is_finished = takes_draft();
    } else if (draft) {
        is_finished = ImGui::IsItemDeactivated() && !key_pressed(NamedKey::Escape);
    }
    return is_finished && std::isfinite(shown) && std::exchange(number, shown) != shown;
}

bool drag_number(float& number, float speed)
{
    return edit_number("##number", number, [speed](const char* id, float& shown) {
        const bool moved =
            ImGui::DragFloat(id, &shown, speed, 0, 0, shortest_format(shown), ImGuiSliderFlags_NoRoundToFormat);
        if (moved && ImGui::IsMouseDown(ImGuiMouseButton_Left) && !ImGui::GetIO().WantTextInput) {
            shown = static_cast<float>(std::round(shown * 1000.0) / 1000);
        }
        return moved;
    });
}

template <class Vector>
bool drag_parts(Vector& vector, float speed)
{
    constexpr std::array<ImU32, 4> marks{color::red, color::green, color::accent, color::dim};
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const float width = std::floor((ImGui::GetContentRegionAvail().x + gap) / Vector::length()) - gap;
    bool changed = false;
    for (int i = 0; i < Vector::length(); ++i) {
        if (i != 0) {
            ImGui::SameLine(0, gap);
        }
        ImGui::PushID(i);
        ImGui::SetNextItemWidth(i + 1 == Vector::length() ? -FLT_MIN : width);
        changed |= drag_number(vector[i], speed);
        const ImVec2 corner = ImGui::GetItemRectMin();
        ImGui::GetWindowDrawList()->AddRectFilled(
            {corner.x, corner.y + 4}, {corner.x + 2, ImGui::GetItemRectMax().y - 4}, with_alpha(marks[i], 0.8F));
        ImGui::PopID();
    }
    return changed;
}

/// Many triples of angles mean one rotation. The last that was shown stays for as long as it is right.
bool drag_angles(Vec4& parts)
{
    const Quat rotation = glm::normalize(Quat(parts.w, parts.x, parts.y, parts.z));
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const std::array<ImGuiID, 3> slots{ImGui::GetID("x"), ImGui::GetID("y"), ImGui::GetID("z")};
    Vec3 angles(storage.GetFloat(slots[0]), storage.GetFloat(slots[1]), storage.GetFloat(slots[2]));
    const Quat remembered = from_angles(angles);
    if (glm::length(remembered - rotation) > 1e-5F && glm::length(remembered + rotation) > 1e-5F) {
        // Rounded, or the noise of the conversion would show.
        angles = (glm::round(to_angles(rotation) * 1000.0F) / 1000.0F) + 0.0F;
    }
    const bool changed = drag_parts(angles, 0.5F);
    for (int i = 0; i < 3; ++i) {
        storage.SetFloat(slots[i], angles[i]);
    }
    if (changed) {
        const Quat turned = from_angles(angles);
        parts = {turned.x, turned.y, turned.z, turned.w};
    }
    return changed;
}

bool pick_color(Vec4& rgba)
{
    const ImVec2 size(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight());
    constexpr ImGuiColorEditFlags flags = ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_AlphaBar;
    if (ImGui::ColorButton("##swatch", {rgba.r, rgba.g, rgba.b, rgba.a}, flags, size)) {
        ImGui::OpenPopup("picker");
    }
    bool changed = false;
    if (begin_menu("picker")) {
        changed = ImGui::ColorPicker4("##color", &rgba.r, flags | ImGuiColorEditFlags_NoSidePreview);
        ImGui::EndPopup();
    }
    return changed;
}

bool edit_alternative(FieldType type, Value& value)
{
    constexpr float speed = 0.02F;
    switch (type) {
    case FieldType::Bool:
        return ImGui::Checkbox("##flag", &std::get<bool>(value));
    case FieldType::Int:
        ImGui::SetNextItemWidth(-FLT_MIN);
        return edit_number("##whole", std::get<std::int32_t>(value),
                           [](const char* id, std::int32_t& shown) { return ImGui::DragInt(id, &shown, 0.2F); });
    case FieldType::Float:
        ImGui::SetNextItemWidth(-FLT_MIN);
        return drag_number(std::get<float>(value), speed);
    case FieldType::String:
        return input_string("", std::get<std::string>(value), 0);
    case FieldType::Vector2:
        return drag_parts(std::get<Vec2>(value), speed);
    case FieldType::Vector3:
        return drag_parts(std::get<Vec3>(value), speed);
    case FieldType::Vector4:
        return drag_parts(std::get<Vec4>(value), speed);
    case FieldType::Quaternion:
        return drag_angles(std::get<Vec4>(value));
    case FieldType::Color:
        return pick_color(std::get<Vec4>(value));
    default:
        break;
    }
    ImGui::NewLine();
    return false;
}

} // namespace

void set_typing_ends(bool ends)
{
    typing_is_ending = ends;
}

bool edit_text(const char* id, std::string& text, const char* hint)
{
    ImGui::PushID(id);
    const bool changed = input_string(hint, text, 0);
    ImGui::PopID();
    return changed;
}

bool edit_name(const char* id, std::string& text)
{
    // What is being typed. One box may take the focus in the frame in which another loses it.
    static std::map<ImGuiID, std::string> drafts;
    ImGui::PushID(id);
    const ImGuiID own_id = ImGui::GetID("##text");
    const auto draft = drafts.extract(own_id);
    std::string typed = draft ? draft.mapped() : text;
    input_string("", typed, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopID();
    if (ImGui::IsItemActive()) {
        drafts[own_id] = typed;
    }
    const bool is_finished = ImGui::IsItemActive() ? takes_draft() : draft && ImGui::IsItemDeactivated();
    const bool changed = is_finished && typed != text;
    if (changed) {
        text = std::move(typed);
    }
    return changed;
}

bool edit_value(const char* id, FieldType type, Value& value)
{
    if (value.index() != default_value(type).index()) {
        ImGui::AlignTextToFramePadding();
        label("no value", color::dim);
        return false;
    }
    ImGui::PushID(id);
    const bool changed = edit_alternative(type, value);
    ImGui::PopID();
    return changed;
}

bool edit_slider(double& number, Interval range, bool is_whole)
{
    // ImGui takes no wider range.
    const double least = std::clamp(std::min(range.least, range.greatest), -1e30, 1e30);
    const double greatest = std::clamp(range.greatest, least, 1e30);
    ImGui::SetNextItemWidth(-FLT_MIN);
    return edit_number("##slider", number, [&](const char* id, double& shown) {
        return ImGui::SliderScalar(id, ImGuiDataType_Double, &shown, &least, &greatest, is_whole ? "%.0f" : "%.4g",
                                   ImGuiSliderFlags_AlwaysClamp);
    });
}

bool begin_choice(const char* id, const std::string& shown)
{
    const Vec2 arrow = vec(ImGui::GetCursorScreenPos()) +
                       Vec2(ImGui::GetContentRegionAvail().x - em(0.75F), ImGui::GetFrameHeight() / 2);
    ImDrawList* list = ImGui::GetWindowDrawList();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool open = ImGui::BeginCombo(id, shown.c_str(), ImGuiComboFlags_HeightLarge | ImGuiComboFlags_NoArrowButton);
    list->AddTriangleFilled(im(arrow + (Vec2(-0.25F, -0.125F) * em(1))), im(arrow + (Vec2(0.25F, -0.125F) * em(1))),
                            im(arrow + Vec2(0, em(0.19F))), color::dim);
    return close_on_escape(open);
}

bool edit_choice(const char* id, std::string& chosen, std::span<const std::string> choices)
{
    bool changed = false;
    ImGui::PushID(id);
    if (begin_choice("##choice", chosen)) {
        for (const std::string& choice : choices) {
            ImGui::PushID(static_cast<int>(&choice - choices.data()));
            if (ImGui::Selectable(choice.c_str(), choice == chosen) && choice != chosen) {
                chosen = choice;
                changed = true;
            }
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    ImGui::PopID();
    return changed;
}

} // namespace creator::studio
