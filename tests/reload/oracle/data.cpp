// Cases about fields, tuple elements and enum members, which are matched by name.

#include "reload/oracle/case.hpp"

#include <fmt/format.h>

#include <array>

namespace creator::oracle {
namespace {

using std::to_string;

struct Holder {
    /// Declares `held`, with room for a `%type%`.
    const char* field;
    /// Reads and writes the value in it.
    const char* place;
};

constexpr std::array<Holder, 11> holders{{
    {"%type% held;", "held"},
    {"static %type% held;", "held"},
    {"%type% held { get; set; }", "held"},
    {"readonly %type%[] held = new %type%[3];", "held[1]"},
    {"readonly %type%[,,] held = new %type%[4, 4, 4];", "held[1, 2, 3]"},
    {"readonly %type%[][] held = [[], new %type%[1]];", "held[1][0]"},
    {"readonly List<%type%> held = [default!];", "held[0]"},
    {"readonly Dictionary<string, %type%> held = [];", R"(held["key"])"},
    {"readonly (byte Pad, %type% Value)[] held = new (byte, %type%)[2];", "held[1].Value"},
    {"class Box<T> { public T Value = default!; } readonly Box<%type%> held = new();", "held.Value"},
    {"readonly System.Runtime.CompilerServices.StrongBox<%type%> held = new();", "held.Value"},
}};

enum class Shape : std::uint8_t { Tuple, Struct, Class, Subclass, Overloads, Count };

class Fields : public Case {
public:
    explicit Fields(Dice& dice)
        : shape_(static_cast<Shape>(dice.below(static_cast<std::size_t>(Shape::Count)))), holder_(dice.pick(holders))
    {
        for (std::size_t count = 2 + dice.below(3); count > 0; --count) {
            add(dice);
        }
    }

    [[nodiscard]] std::string source() const override
    {
        const auto each = [&](std::string_view separator, const char* form) {
            return joined(fields_, separator, [&](const Field& field) {
                return fill(form,
                            {{"name", field.name}, {"k", to_string(field.gain)}, {"first", to_string(field.first)}});
            });
        };
        const std::array<std::string, 5> declarations{
            "",
            "struct @Data { %more% " + each(" ", "public int %name%;") + " }",
            "class @Data { %more% " + each(" ", "public int %name% = %first%;") + " }",
            "class @Base { " + each(" ", "public int %name% = -1;") +
                " }\nclass @Data : @Base { %more% public @Data() { " + each(" ", "%name% = %first%;") + " } }",
            "class @Data { %more% " + each(" ", "public int %name%;") + " public @Data(int other) { " +
                each(" ", "%name% = other;") + " } public @Data() { " + each(" ", "%name% = %first%;") + " } }",
        };
        return fill(R"(%declaration%
public class @ : Probe { %more%
    %field%
    protected override void Begin() => %place% = new();
    protected override void Tick() { var data = %place%; %steps% %place% = data; }
})",
                    {{"declaration", declarations.at(static_cast<std::size_t>(shape_))},
                     {"field", holder_.field},
                     {"place", holder_.place},
                     {"type", shape_ == Shape::Tuple ? "(" + each(", ", "int %name%") + ")" : "@Data"},
                     {"steps", each(" ", "Say(data.%name% += %k%);")}});
    }

    Lines tick() override
    {
        Lines lines;
        for (Field& field : fields_) {
            lines.push_back(to_string(field.value += field.gain));
        }
        return lines;
    }

    Edit tune(Dice& dice) override
    {
        Field& field = dice.pick(fields_);
        field.gain = dice.digit_but(field.gain);
        return {"change a constant"};
    }

    std::optional<Edit> rework(Dice& dice) override
    {
        switch (dice.below(5)) {
        case 0:
            add(dice);
            return Edit{"add a field", shape_ == Shape::Tuple || shape_ == Shape::Overloads};
        case 1:
            dice.pick(fields_).first += 1000;
            return Edit{"change the first value of a field"};
        case 2:
            if (fields_.size() < 3) {
                return std::nullopt;
            }
            dice.take(fields_);
            return Edit{"remove a field", shape_ == Shape::Tuple};
        default:
            dice.exchange(fields_);
            return Edit{"reorder fields"};
        }
    }

private:
    struct Field {
        std::string name;
        int gain;
        int first;
        int value;
    };

    void add(Dice& dice)
    {
        const int first = shape_ == Shape::Tuple || shape_ == Shape::Struct ? 0 : 100 * dice.digit();
        dice.insert(fields_, {fmt::format("F{}", ++ids_), dice.digit(), first, first});
    }

    Shape shape_;
    Holder holder_;
    std::vector<Field> fields_;
    int ids_ = 0;
};

constexpr std::array enum_bases{"int", "byte", "long", "short"};

/// Prints the member that it stored a frame ago, and counts the frames under one that is a key.
class Enums : public Case {
public:
    explicit Enums(Dice& dice) : holder_(dice.pick(holders)), base_(dice.pick(enum_bases))
    {
        for (int count = 0; count < 3; ++count) {
            add(dice);
        }
        key_ = dice.pick(members_);
        held_ = stores_ = dice.pick(members_);
    }

    [[nodiscard]] std::string source() const override
    {
        return fill(R"(enum @Kind : %base% { %members% }
public class @ : Probe { %more%
    %field%
    readonly Dictionary<@Kind, int> counts = [];
    object? boxed;
    protected override void Begin() { %place% = @Kind.%stores%; counts[@Kind.%key%] = 0; boxed = @Kind.%key%; }
    protected override void Tick() { Say($"{%place%} {++counts[@Kind.%key%]} {boxed is @Kind.%key%}"); %place% = @Kind.%stores%; }
})",
                    {{"base", base_},
                     {"members", joined(members_, ", ", std::identity())},
                     {"field", holder_.field},
                     {"place", holder_.place},
                     {"type", "@Kind"},
                     {"key", key_},
                     {"stores", stores_}});
    }

    Lines tick() override { return {fmt::format("{} {} True", std::exchange(held_, stores_), ++frames_)}; }

    Edit tune(Dice& dice) override
    {
        stores_ = dice.pick(members_);
        return {"store another member"};
    }

    std::optional<Edit> rework(Dice& dice) override
    {
        if (dice.one_in(5)) {
            base_ = dice.pick(enum_bases);
            return Edit{"change the size of an enum"};
        }
        if (dice.one_in(2)) {
            add(dice);
            return Edit{"add an enum member"};
        }
        dice.exchange(members_);
        return Edit{"reorder enum members"};
    }

private:
    void add(Dice& dice) { dice.insert(members_, fmt::format("Kind{}", members_.size())); }

    Holder holder_;
    const char* base_;
    Lines members_;
    std::string key_;
    std::string stores_;
    std::string held_;
    int frames_ = 0;
};

} // namespace

std::unique_ptr<Case> make_fields(Dice& dice)
{
    return std::make_unique<Fields>(dice);
}

std::unique_ptr<Case> make_enums(Dice& dice)
{
    return std::make_unique<Enums>(dice);
}

} // namespace creator::oracle
