#pragma once

// Widgets that the panels share. Each `edit_` one fills the width that is left, shows no label, and returns true in
// every frame in which the user changed the value: pass the change on with `EditOptions::merge`.

#include "studio/widgets/theme.hpp"

#include <creator/fields.hpp>

#include <span>
#include <string>
#include <string_view>

namespace creator::studio {

/// Draws the label column of a row, which takes a `share` of the width, and leaves the cursor where its value goes.
void property(std::string_view label, float share = 0.34F);

bool edit_text(const char* id, std::string& text, const char* hint = "");
/// Returns true once, when the user has finished typing or saves: for names that other things refer to.
bool edit_name(const char* id, std::string& text);
/// While this is on, a name or a number that is being typed counts as finished.
void set_typing_ends(bool ends);
/// `value` holds the alternative of `type`, which is not `FieldType::Entity`. Quaternions show as angles in degrees.
bool edit_value(const char* id, FieldType type, Value& value);
/// Ctrl and a click types a number, which is kept within the range.
bool edit_slider(double& number, Interval range, bool is_whole);
bool edit_choice(const char* id, std::string& chosen, std::span<const std::string> choices);
/// Takes and gives the result of beginning a popup.
bool close_on_escape(bool is_open);
/// As `ImGui::BeginCombo`, but Escape closes it.
bool begin_choice(const char* id, const std::string& shown);
/// As `ImGui::BeginPopup` and `BeginPopupContextItem`, but Escape closes them.
bool begin_menu(const char* id);
bool begin_context_menu(const char* id);
/// Test names against its text with `matches_search` of "editing/search.hpp".
bool search_box(const char* id, std::string& text);

/// Text as it is, whatever `%` or `##` it holds.
void label(std::string_view text, ImU32 color = color::text);
/// A small dim title above a group of rows.
void heading(std::string_view text);
/// Dim wrapped text in the middle of the space that is left, for a panel with nothing to show.
void placeholder(std::string_view text);
/// For the last item.
void tooltip(std::string_view text);
/// A button that stays lit while `on`.
bool toggle_button(const char* text, bool on, ImU32 lit = color::accent);

inline constexpr float splitter_thickness = 6;

/// A bar between two child windows that changes `size` when dragged. `sign` is -1 if the sized pane comes after it.
/// Between columns, put it on the same line as both.
void splitter(const char* id, bool between_columns, float& size, float least, float most, float sign = 1);

enum class Modifier : std::uint8_t { None, Control, ControlShift };
enum class NamedKey : std::uint8_t { Delete, Escape, Enter, Up, Down, Left, Right };

/// Whether a capital letter's key, or a named one, went down with exactly these modifiers while no text was being
/// typed. Check the focus yourself.
[[nodiscard]] bool shortcut(char letter, Modifier modifier = Modifier::None);
[[nodiscard]] bool shortcut(NamedKey key);
/// These two count while typing too.
[[nodiscard]] bool key_pressed(NamedKey key);
[[nodiscard]] bool save_pressed();

} // namespace creator::studio
