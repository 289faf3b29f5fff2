#include "ui/text_editing.hpp"

#include <creator/text.hpp>

#include <algorithm>

namespace creator::ui {
namespace {

std::uint32_t step_character(std::string_view text, std::uint32_t place, bool forward)
{
    do {
        if (place == (forward ? text.size() : 0)) {
            break;
        }
        place = forward ? place + 1 : place - 1;
    } while (place < text.size() && is_continuation_byte(text[place]));
    return place;
}

/// Over blanks, and then over what is not.
std::uint32_t step_word(std::string_view text, std::uint32_t place, bool forward)
{
    for (const bool blanks : {true, false}) {
        while (place != (forward ? text.size() : 0) && (text[forward ? place : place - 1] == ' ') == blanks) {
            place = forward ? place + 1 : place - 1;
        }
    }
    return place;
}

std::ptrdiff_t count_characters(std::string_view text)
{
    return std::ssize(text) - std::ranges::count_if(text, is_continuation_byte);
}

std::string_view selection_of(std::string_view text, const Attention& attention)
{
    const auto [from, to] = std::minmax(attention.caret, attention.anchor);
    return text.substr(from, to - from);
}

bool replace_selection(UITextField& field, Attention& attention, std::string_view typed)
{
    const UITextFieldFields& now = field.fields();
    const std::string_view selected = selection_of(now.text, attention);
    std::uint32_t fitting = 0;
    for (std::ptrdiff_t room = now.max_length - count_characters(now.text) + count_characters(selected);
         room > 0 && fitting < typed.size(); --room) {
        fitting = step_character(typed, fitting, true);
    }
    const std::uint32_t from = std::min(attention.caret, attention.anchor);
    attention.caret = attention.anchor = from + fitting;
    if (selected == typed.substr(0, fitting)) {
        return false;
    }
    std::string& text = field.edit().text;
    text.replace(from, selected.size(), typed.substr(0, fitting));
    std::ranges::replace(std::span(text).subspan(from, fitting), '\n', ' ');
    return true;
}

} // namespace

bool edit_text(UITextField& field, Attention& attention, const Stroke& stroke, Input& input)
{
    const std::string_view text = field.fields().text;
    const auto end = static_cast<std::uint32_t>(text.size());
    const bool has_selection = attention.caret != attention.anchor;
    const auto step = [&](bool forward) {
        return (stroke.control ? step_word : step_character)(text, attention.caret, forward);
    };
    const auto move_to = [&](std::uint32_t place) {
        attention.caret = place;
        attention.anchor = stroke.shift ? attention.anchor : place;
    };
    // AltGr counts as Control and Alt on some systems.
    const bool commands = stroke.control && !stroke.alt;
    if (stroke.kind == Stroke::Kind::Text) {
        return replace_selection(field, attention, input.text_of(stroke));
    }
    if (stroke.types(Key::Backspace) || stroke.types(Key::Delete)) {
        attention.anchor = has_selection ? attention.anchor : step(stroke.types(Key::Delete));
        return replace_selection(field, attention, {});
    }
    if (commands && (stroke.types(Key::C) || stroke.types(Key::X)) && has_selection && !field.fields().is_secret) {
        input.copy_text(selection_of(text, attention));
        return stroke.types(Key::X) && replace_selection(field, attention, {});
    }
    if (stroke.types(Key::Left) || stroke.types(Key::Right)) {
        const bool forward = stroke.types(Key::Right);
        const auto [first, last] = std::minmax({attention.caret, attention.anchor});
        move_to(!has_selection || stroke.shift ? step(forward) : forward ? last : first);
    } else if (stroke.types(Key::Home) || stroke.types(Key::End)) {
        move_to(stroke.types(Key::End) ? end : 0);
    } else if (commands && stroke.types(Key::A)) {
        attention.anchor = 0;
        attention.caret = end;
    }
    return false;
}

void keep_caret_in(std::string_view text, Attention& attention)
{
    for (std::uint32_t* place : {&attention.caret, &attention.anchor}) {
        *place = std::min(*place, static_cast<std::uint32_t>(text.size()));
        while (*place < text.size() && is_continuation_byte(text[*place])) {
            ++*place;
        }
    }
}

} // namespace creator::ui
