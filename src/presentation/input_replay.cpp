#include "input_names.hpp"

#include <creator/input.hpp>
#include <creator/text.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

namespace creator {
namespace {

constexpr std::size_t max_replay_errors = 20;
constexpr std::size_t max_quoted_word = 40;
constexpr std::uint64_t last_replay_frame = std::uint64_t{1} << 40;

struct SetButton {
    Button button;
    bool down;

    void operator()(Input& input) const { input.set(button, down); }
};

struct SetAxis {
    const detail::NamedAxis* axis;
    float value;

    void operator()(Input& input) const { input.set_axis(axis->axis, value, axis->gamepad); }
};

struct MoveMouse {
    Vec2 position;

    void operator()(Input& input) const { input.move_mouse(position); }
};

struct TurnWheel {
    float notches;

    void operator()(Input& input) const { input.turn_wheel(notches); }
};

struct ResizeScreen {
    Vec2 size;

    void operator()(Input& input) const { input.set_screen_size(size); }
};

struct ReplayAction {
    std::uint64_t frame;
    std::variant<SetButton, SetAxis, MoveMouse, TurnWheel, ResizeScreen> change;
};

/// Takes a line apart word by word. After its first mistake it reports nothing more and gives harmless values.
class ReplayLine {
public:
    ReplayLine(std::string_view text, SourceLocation where, Diagnostics& diagnostics)
        : text_(text.substr(0, text.find('#'))), where_(std::move(where)), diagnostics_(&diagnostics)
    {
    }

    [[nodiscard]] bool at_end() const { return text_.find_first_not_of(blanks, next_) == std::string_view::npos; }

    std::string_view word()
    {
        const std::size_t start = std::min(text_.find_first_not_of(blanks, next_), text_.size());
        next_ = std::min(text_.find_first_of(blanks, start), text_.size());
        where_.column = static_cast<std::uint32_t>(start + 1);
        word_ = text_.substr(start, next_ - start);
        return word_;
    }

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
    static constexpr std::string_view blanks = " \t";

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

void read_replay_line(ReplayLine& line, std::vector<ReplayAction>& actions)
{
    const std::uint64_t frame = line.count("a frame number");
    const std::string verb = fold_case(line.word());
    if (verb == "down" || verb == "up") {
        actions.push_back({frame, SetButton{read_replay_button(line), verb == "down"}});
    } else if (verb == "tap" || verb == "hold") {
        const Button button = read_replay_button(line);
        const std::uint64_t length = verb == "hold" ? line.count("a number of frames") : 1;
        actions.push_back({frame, SetButton{button, true}});
        actions.push_back({frame + length, SetButton{button, false}});
    } else if (verb == "axis") {
        const auto& axis = line.one_of(detail::named_axes(), "an axis", "name one such as Pad.LeftX or Pad2.RightY");
        actions.push_back({frame, SetAxis{&axis, line.number("the axis's value")}});
    } else if (verb == "mouse") {
        actions.push_back({frame, MoveMouse{Vec2{line.number("the mouse's x"), line.number("the mouse's y")}}});
    } else if (verb == "wheel") {
        actions.push_back({frame, TurnWheel{line.number("a number of notches")}});
    } else if (verb == "screen") {
        actions.push_back({frame, ResizeScreen{Vec2{line.number("a width"), line.number("a height")}}});
    } else {
        line.refuse("an action", "write down, up, tap, hold, axis, mouse, wheel or screen");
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

std::vector<ReplayAction> read_replay(std::string_view text, const std::string& file, Diagnostics& diagnostics)
{
    if (text.find('\0') != std::string_view::npos) {
        diagnostics.error({file, 1, 1}, "the file has zero bytes, so it is UTF-16 or not text", "save it as UTF-8");
        return {};
    }
    if (text.starts_with("\xEF\xBB\xBF")) {
        text.remove_prefix(3);
    }
    std::vector<ReplayAction> actions;
    for (std::uint32_t number = 1; !text.empty() && diagnostics.error_count() < max_replay_errors; ++number) {
        ReplayLine line(take_replay_line(text), {file, number, 1}, diagnostics);
        if (!line.at_end()) {
            read_replay_line(line, actions);
        }
    }
    std::ranges::stable_sort(actions, {}, &ReplayAction::frame);
    return actions;
}

class ReplaySystem final : public System {
public:
    ReplaySystem(Input& input, std::vector<ReplayAction> actions) : input_(&input), actions_(std::move(actions)) {}

    void run(World& world, float /*dt*/) override
    {
        for (; next_ < actions_.size() && actions_[next_].frame <= world.time().frame; ++next_) {
            std::visit([this](const auto& change) { change(*input_); }, actions_[next_].change);
        }
    }

private:
    Input* input_;
    std::vector<ReplayAction> actions_;
    std::size_t next_ = 0;
};

} // namespace

bool replay_input(World& world, std::string_view text, const std::string& file, Diagnostics& diagnostics)
{
    constexpr const char* system_name = "InputReplay";
    Diagnostics found;
    std::vector<ReplayAction> actions = read_replay(text, file, found);
    if (world.find_system(system_name) != nullptr) {
        found.error({file}, "the world is already replaying input", "join the two files into one");
    }
    diagnostics.append(found);
    if (found.has_errors()) {
        return false;
    }
    world.add_system(system_name, Slot::BeforeFrame, 0,
                     std::make_unique<ReplaySystem>(Input::of(world), std::move(actions)));
    return true;
}

} // namespace creator
