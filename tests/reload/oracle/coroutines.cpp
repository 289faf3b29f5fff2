// Cases about async calls and iterators that are waiting when the edit comes.

#include "reload/oracle/case.hpp"

#include <fmt/format.h>

#include <array>

namespace creator::oracle {
namespace {

struct Form {
    /// Members that run `%body%`, one step in each frame.
    const char* members;
    /// Ends a step.
    const char* wait;
    bool is_patched = true;
};

constexpr const char* delay = "await Scope.Delay(0.05f);";

constexpr std::array<Form, 13> forms{{
    {"protected override async void Begin() { %body% }", delay},
    {"protected override void Begin() => _ = Run(); async Task Run() { %body% }", delay},
    {"protected override async void Begin() => await Middle(); async Task Middle() { await Run(); } async Task<int> "
     "Run() { %body% }",
     delay},
    {"protected override async void Begin() { await Run(); } async ValueTask Run() { %body% }", delay},
    {"protected override async void Begin() { await Task.WhenAll(Run(), Scope.Delay(0.25f)); } async Task Run() { "
     "%body% }",
     delay},
    {"protected override async void Begin() { await await Task.WhenAny(Scope.Delay(1e6f), Run()); } async Task Run() { "
     "%body% }",
     delay},
    {"protected override void Begin() { Func<Task> run = async () => { %body% }; _ = run(); }", delay},
    {"protected override void Begin() { Run(); async void Run() { %body% } }", delay},
    {"protected override void Begin() => Run<@>(); async void Run<T>() { %body% }", delay, false},
    {"async Task Pause() { await Scope.Delay(0.05f); } protected override async void Begin() { %body% }",
     "await Pause();"},
    {"protected override async void Begin() { %body% }", "await Task.WhenAny(Scope.Delay(0.05f), Scope.Delay(0.45f));"},
    {"protected override async void Begin() { await foreach (int _ in Run()) await Scope.Delay(0.05f); } "
     "async IAsyncEnumerable<int> Run() { %body% }",
     "yield return 0;", false},
    {"IEnumerator<int>? steps; protected override void Begin() => steps = Run(); protected override void Tick() => "
     "steps?.MoveNext(); "
     "IEnumerator<int> Run() { %body% }",
     "yield return 0;"},
}};

/// Goes round a list of steps. Every wait reads the same, so only the steps tell them apart.
class Coroutine : public Case {
public:
    explicit Coroutine(Dice& dice) : form_(dice.pick(forms)), has_finally_(dice.one_in(2))
    {
        for (std::size_t count = 2 + dice.below(3); count > 0; --count) {
            steps_.push_back(another(dice));
        }
    }

    [[nodiscard]] std::string source() const override
    {
        std::string loop =
            "while (true) {" + joined(steps_, "", [&](const Step& step) { return text_of(step); }) + "\n    }";
        if (has_finally_) {
            loop = "try { " + loop + R"( } finally { Say("finally"); })";
        }
        return fill("public class @ : Probe { %more%\n    %members%\n}",
                    {{"members", form_.members},
                     {"body", (has_bonus_ ? "int total = 0, bonus = 1000; " : "int total = 0; ") + loop}});
    }

    Lines tick() override
    {
        const Step& step = steps_[next_];
        next_ = (next_ + 1) % steps_.size();
        total_ += step.gain;
        return {fmt::format("step{} {}", step.id, total_ + (has_bonus_ ? 1000 : 0))};
    }

    Edit tune(Dice& dice) override
    {
        Step& step = dice.pick(steps_);
        step.gain = dice.digit_but(step.gain);
        return {.what = "change a constant between waits", .may_swap = !form_.is_patched};
    }

    std::optional<Edit> rework(Dice& dice) override
    {
        std::vector<Step> steps = steps_;
        switch (dice.below(8)) {
        case 0:
            dice.pick(steps_).has_local = true;
            return Edit{"add a local that is set after the wait"};
        case 1:
            return std::exchange(has_bonus_, true)
                       ? std::nullopt
                       : std::optional<Edit>({"add a local that is set before the wait", true});
        case 2:
        case 3:
            dice.insert(steps, another(dice));
            return adopt(steps, {"add a step", true});
        case 4:
            steps.insert(steps.begin(), another(dice));
            steps.pop_back();
            return adopt(steps, {"shift the steps", true});
        case 5:
            dice.pick(steps).gain = dice.digit();
            steps.insert(steps.begin(), another(dice));
            return adopt(steps, {"add a first step, and change another", true});
        case 6:
            dice.exchange(steps);
            return adopt(steps, {"reorder steps", true});
        default:
            dice.take(steps);
            return adopt(steps, {"remove a step", true});
        }
    }

    [[nodiscard]] bool is_tidy_loss(const Lines& /*expected*/, const Lines& printed) const override
    {
        return printed == (has_finally_ ? Lines{"finally"} : Lines{});
    }

private:
    struct Step {
        int id;
        int gain;
        bool has_local = false;
    };

    Step another(Dice& dice) { return {++ids_, dice.digit()}; }

    [[nodiscard]] std::string text_of(const Step& step) const
    {
        return fill(step.has_local ? R"(
        var gains%id% = new List<int> { %k% }; Say($"step%id% {(total += gains%id%[0])%bonus%}"); %wait%)"
                                   : R"(
        Say($"step%id% {(total += %k%)%bonus%}"); %wait%)",
                    {{"id", std::to_string(step.id)},
                     {"k", std::to_string(step.gain)},
                     {"bonus", has_bonus_ ? " + bonus" : ""},
                     {"wait", form_.wait}});
    }

    /// The call must go on after the step that it did last, and with the one that was due. Where those two disagree,
    /// there is no one right result, and the edit is not made.
    std::optional<Edit> adopt(const std::vector<Step>& steps, Edit edit)
    {
        const auto place_of = [&](const Step& step) {
            return static_cast<std::size_t>(std::ranges::find(steps, step.id, &Step::id) - steps.begin());
        };
        const std::size_t count = steps.size();
        const std::size_t done = place_of(steps_[(next_ + steps_.size() - 1) % steps_.size()]);
        const std::size_t due = place_of(steps_[next_]);
        const bool is_settled = done < count && due < count ? (done + 1) % count == due : count < steps_.size();
        const std::size_t next = due < count ? due : (done + 1) % count;
        // A call at the end of a pass may as well stay there, whichever step now comes last.
        const bool moves_the_end = count == steps_.size() && (next == 0) != (next_ == 0);
        if (count < 2 || !is_settled || moves_the_end) {
            return std::nullopt;
        }
        next_ = next;
        steps_ = steps;
        return edit;
    }

    Form form_;
    bool has_finally_;
    bool has_bonus_ = false;
    std::vector<Step> steps_;
    int ids_ = 0;
    std::size_t next_ = 0;
    int total_ = 0;
};

} // namespace

std::unique_ptr<Case> make_coroutine(Dice& dice)
{
    return std::make_unique<Coroutine>(dice);
}

} // namespace creator::oracle
