#include "input_names.hpp"
#include "input_schedule.hpp"

#include <creator/input.hpp>
#include <creator/text.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

namespace creator {
namespace {

constexpr std::size_t max_replay_errors = 20;
constexpr std::size_t max_quoted_word = 40;
constexpr std::uint64_t last_replay_frame = std::uint64_t{1} << 40;

using Change = presentation::InputChange;
using presentation::InputSchedule;

/// Takes a line apart word by word. After its first mistake it reports nothing more and gives harmless values.
class ReplayLine {
public:
    ReplayLine(std::string_view text, SourceLocation where, Diagnostics& diagnostics)
        : text_(text), where_(std::move(where)), diagnostics_(&diagnostics)
    {
    }

    [[nodiscard]] bool at_end() const { return word_start() == text_.size() || text_[word_start()] == '#'; }

    std::string_view word()
    {
        const std::size_t start = word_start();
        next_ = std::min(text_.find_first_of(" \t#", start), text_.size());
        where_.column = static_cast<std::uint32_t>(start + 1);
        word_ = text_.substr(start, next_ - start);
        return word_;
    }

    std::string quoted()
    {
        const std::size_t start = word_start();
        const bool opens = word().starts_with('"');
        std::string text;
        for (std::size_t i = start + 1; opens && i < text_.size();) {
            if (text_[i] == '"') {
                next_ = i + 1;
                return text;
            }
            const std::string_view rest = text_.substr(i);
            const bool escapes = rest.starts_with("\\\"") || rest.starts_with("\\\\") || rest.starts_with("\\n");
            const std::size_t size = first_code_point(rest).size;
            if (size == 0) {
                word_ = "bytes that are not UTF-8";
                refuse("text", "save the file as UTF-8");
                return {};
            }
            text += !escapes ? rest.substr(0, size) : rest[1] == 'n' ? "\n" : rest.substr(1, 1);
            i += escapes ? 2 : size;
        }
        refuse("text between quotes", R"(write it as "Hello", with \" for a quote)");
        return {};
    }

    Vec2 pair(std::string_view first, std::string_view second) { return Vec2{number(first), number(second)}; }

    std::uint64_t count(std::string_view what)
    {
        const auto value = parse<std::uint64_t>();
        if (!value || *value == 0 || *value > last_replay_frame) {
            refuse(what, fmt::format("write a whole number from 1 to {}", last_replay_frame));
            return 1;
        }
        return *value;
    }

    float number(std::string_view what)
    {
        const auto value = parse<float>();
        if (!value || !std::isfinite(*value)) {
            refuse(what, "write a number such as 0.5");
            return 0;
        }
        return *value;
    }

    template <class Named>
    const Named& one_of(std::span<const Named> choices, std::string_view what, std::string remedy)
    {
        const std::string name = fold_case(word());
        const auto found =
            std::ranges::find_if(choices, [&](const Named& each) { return fold_case(each.name) == name; });
        if (found == choices.end()) {
            refuse(what, std::move(remedy));
            return choices.front();
        }
        return *found;
    }

    /// Says that the last word is not `what`.
    void refuse(std::string_view what, std::string remedy)
    {
        if (!failed_) {
            const std::string found =
                word_.empty() ? "the line ends" : fmt::format("found '{}'", word_.substr(0, max_quoted_word));
            diagnostics_->error(where_, fmt::format("expected {}, but {}", what, found), std::move(remedy));
        }
        failed_ = true;
    }

private:
    [[nodiscard]] std::size_t word_start() const
    {
        return std::min(text_.find_first_not_of(" \t", next_), text_.size());
    }

    template <class Number>
    std::optional<Number> parse()
    {
        const std::string_view digits = word();
        Number value{};
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        return error == std::errc() && end == digits.data() + digits.size() ? std::optional(value) : std::nullopt;
    }

    std::string_view text_;
    std::string_view word_;
    std::size_t next_ = 0;
    SourceLocation where_;
    Diagnostics* diagnostics_;
    bool failed_ = false;
};

Button read_replay_button(ReplayLine& line)
{
    return line
        .one_of(detail::named_buttons(), "a button", "name one such as W, Space, Digit1, Up, Mouse.Left or Pad.A")
        .button;
}

void read_replay_line(ReplayLine& line, InputSchedule& schedule)
{
    using enum Change::Kind;
    const std::uint64_t frame = line.count("a frame number");
    const std::string verb = fold_case(line.word());
    if (verb == "down" || verb == "up") {
        schedule.add({frame, verb == "down" ? Down : Up, read_replay_button(line).index()});
    } else if (verb == "tap" || verb == "hold") {
        const Button button = read_replay_button(line);
        const std::uint64_t length = verb == "hold" ? line.count("a number of frames") : 1;
        schedule.add({frame, Down, button.index()});
        schedule.add({frame + length, Up, button.index()});
    } else if (verb == "repeat") {
        const Button key = read_replay_button(line);
        if (key.index() >= Button::first_mouse) {
            line.refuse("a key", "name one such as Backspace");
        }
        schedule.add({frame, Repeat, key.index()});
    } else if (verb == "type" || verb == "compose") {
        schedule.add({frame, verb == "type" ? Type : Compose}, line.quoted());
    } else if (verb == "axis") {
        const auto& axis = line.one_of(detail::named_axes(), "an axis", "name one such as Pad.LeftX or Pad2.RightY");
        schedule.add(Change::of_axis(frame, axis.axis, axis.gamepad, line.number("the axis's value")));
    } else if (verb == "mouse" || verb == "motion") {
        schedule.add({frame, verb == "mouse" ? Mouse : Motion, 0, line.pair("the mouse's x", "the mouse's y")});
    } else if (verb == "wheel") {
        schedule.add({frame, Wheel, 0, Vec2(line.number("a number of notches"))});
    } else if (verb == "screen") {
        schedule.add({frame, Screen, 0, line.pair("a width", "a height")});
    } else {
        line.refuse("an action",
                    "write down, up, tap, hold, axis, mouse, motion, wheel, type, repeat, compose or screen");
    }
    if (!line.word().empty()) {
        line.refuse("the end of the line", "write one action a line, and # before a comment");
    }
}

/// Removes the first line, ended in any of the three ways, from `text`.
std::string_view take_replay_line(std::string_view& text)
{
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    return line;
}

InputSchedule read_replay(std::string_view text, const std::string& file, Diagnostics& diagnostics)
{
    if (text.find('\0') != std::string_view::npos) {
        diagnostics.error({file, 1, 1}, "the file has zero bytes, so it is UTF-16 or not text", "save it as UTF-8");
        return {};
    }
    if (text.starts_with("\xEF\xBB\xBF")) {
        text.remove_prefix(3);
    }
    InputSchedule schedule;
    for (std::uint32_t number = 1; !text.empty() && diagnostics.error_count() < max_replay_errors; ++number) {
        ReplayLine line(take_replay_line(text), {file, number, 1}, diagnostics);
        if (!line.at_end()) {
            read_replay_line(line, schedule);
        }
    }
    schedule.sort();
    return schedule;
}

} // namespace

bool replay_input(World& world, std::string_view text, const std::string& file, Diagnostics& diagnostics)
{
    constexpr const char* system_name = "InputReplay";
    Diagnostics found;
    InputSchedule schedule = read_replay(text, file, found);
    if (world.find_system(system_name) != nullptr) {
        found.error({file}, "the world is already replaying input", "join the two files into one");
    }
    diagnostics.append(found);
    if (found.has_errors()) {
        return false;
    }
    // It keeps no place in the text, so it goes on rightly from any snapshot.
    world.add_system(system_name, Slot::BeforeFrame, 0,
                     [&input = Input::of(world), schedule = std::move(schedule)](World& own, float) {
                         schedule.feed(input, input.frame_number(own));
                     });
    return true;
}

} // namespace creator
