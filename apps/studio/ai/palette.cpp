#include "studio/ai/palette.hpp"

#include "studio/ai/node_look.hpp"
#include "studio/graphs/panes.hpp"
#include "studio/widgets/icons.hpp"

#include <algorithm>
#include <utility>

namespace creator::studio::graphs {

void Palette::start_typing()
{
    query_.clear();
    current_ = 0;
    wants_focus_ = true;
}

std::optional<PaletteEntry> Palette::draw(std::span<const PaletteEntry> entries,
                                          const std::function<bool(const PaletteEntry&)>& offers)
{
    if (std::exchange(wants_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    if (search_box("search", query_)) {
        current_ = 0;
    }
    // Enter ends the typing in the frame in which it is pressed.
    const bool is_typing = std::exchange(was_typing_, ImGui::IsItemActive()) || was_typing_;
    std::vector<const PaletteEntry*> found = search_palette(entries, query_);
    std::erase_if(found, [&](const PaletteEntry* entry) { return offers && !offers(*entry); });
    if (found.empty()) {
        placeholder("No such node. A script's nodes appear here once it compiles.");
        return std::nullopt;
    }

    const int step = is_typing ? (key_pressed(NamedKey::Down) ? 1 : 0) - (key_pressed(NamedKey::Up) ? 1 : 0) : 0;
    current_ = std::clamp(current_ + step, 0, static_cast<int>(found.size()) - 1);
    const PaletteEntry* chosen = is_typing && key_pressed(NamedKey::Enter) ? found[current_] : nullptr;
    pane("rows", Vec2(0.0F), [&] {
        for (int row = 0; row < std::ssize(found); ++row) {
            if (query_.empty() && (row == 0 || found[row]->group != found[row - 1]->group)) {
                heading(found[row]->group);
            }
            const auto index = static_cast<std::size_t>(found[row] - entries.data());
            chosen = draw_row(*found[row], index, is_typing && row == current_) ? found[row] : chosen;
            if (step != 0 && row == current_) {
                ImGui::SetScrollHereY();
            }
        }
    });
    return chosen != nullptr ? std::optional(*chosen) : std::nullopt;
}

bool Palette::draw_row(const PaletteEntry& entry, std::size_t index, bool is_current)
{
    const NodeKind kind = entry.node.kind.value_or(NodeKind::Action);
    ImGui::PushID(static_cast<int>(index));
    const bool clicked = icon_row(Icon::Dot, color_of(kind), entry.title, is_current);
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(payload, &index, sizeof index);
        label(entry.title);
        ImGui::EndDragDropSource();
    } else {
        tooltip(entry.title + " (" + std::string(name_of(kind)) + ")" + (entry.summary.empty() ? "" : "\n") +
                entry.summary);
    }
    ImGui::PopID();
    return clicked;
}

} // namespace creator::studio::graphs
