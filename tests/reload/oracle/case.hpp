#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace creator::oracle {

using Lines = std::vector<std::string>;

/// The standard distributions differ between libraries, and a seed must mean the same everywhere.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    /// From 0 to `count - 1`.
    std::size_t below(std::size_t count) { return engine_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    /// From 1 to 9, so that neighbours often have the same.
    int digit() { return 1 + static_cast<int>(below(9)); }
    int digit_but(int old) { return 1 + (old + static_cast<int>(below(8))) % 9; }
    auto& pick(auto& items) { return items[below(std::size(items))]; }

    template <class T>
    void insert(std::vector<T>& items, T item)
    {
        items.insert(items.begin() + static_cast<std::ptrdiff_t>(below(items.size() + 1)), std::move(item));
    }

    template <class T>
    T take(std::vector<T>& items)
    {
        const auto place = items.begin() + static_cast<std::ptrdiff_t>(below(items.size()));
        T item = std::move(*place);
        items.erase(place);
        return item;
    }

    /// Makes two of at least two items change places.
    template <class T>
    void exchange(std::vector<T>& items)
    {
        const std::size_t first = below(items.size());
        std::swap(items[first], items[(first + 1 + below(items.size() - 1)) % items.size()]);
    }

private:
    std::mt19937 engine_;
};

struct Edit {
    std::string_view what;
    /// The old state may have no certain place in the new code, so a warning of its loss is a right result too.
    bool may_lose = false;
    /// It is an everyday edit, but of code that is never patched.
    bool may_swap = false;
};

/// A small program, and a model of it that says what it must print. An edit changes the program and keeps the state.
class Case {
public:
    virtual ~Case() = default;

    /// C# in which `@` stands for a name of the case's own, and `%more%` for unused members of a class. The script `@`
    /// derives from `Probe`, which calls `Begin` once and `Tick` in each frame, and prints with `Say`.
    [[nodiscard]] virtual std::string source() const = 0;
    /// Plays a frame.
    virtual Lines tick() = 0;
    /// Makes an edit that must be patched.
    virtual Edit tune(Dice& dice) = 0;
    /// Makes an edit that may take either route, or none if the one that the dice chose does not apply.
    virtual std::optional<Edit> rework(Dice& dice) = 0;
    /// Whether what it printed after a warning shows the loss, and nothing else amiss.
    [[nodiscard]] virtual bool is_tidy_loss(const Lines& /*expected*/, const Lines& /*printed*/) const { return true; }
};

/// Replaces each `%key%`, in the order given.
[[nodiscard]] std::string fill(std::string_view text,
                               std::initializer_list<std::pair<std::string_view, std::string>> values);
[[nodiscard]] std::string replaced(std::string_view text, std::string_view from, std::string_view to);

[[nodiscard]] std::string joined(const auto& items, std::string_view separator, const auto& text_of)
{
    std::string text;
    std::string_view before;
    for (const auto& item : items) {
        text.append(std::exchange(before, separator)).append(text_of(item));
    }
    return text;
}

std::unique_ptr<Case> make_statements(Dice& dice);
std::unique_ptr<Case> make_base_calls(Dice& dice);
std::unique_ptr<Case> make_lambdas(Dice& dice);
std::unique_ptr<Case> make_coroutine(Dice& dice);
std::unique_ptr<Case> make_fields(Dice& dice);
std::unique_ptr<Case> make_enums(Dice& dice);
std::unique_ptr<Case> make_container(Dice& dice);
std::unique_ptr<Case> make_statics(Dice& dice);

} // namespace creator::oracle
