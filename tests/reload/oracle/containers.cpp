// Cases about containers of the game's objects, with their comparers.

#include "reload/oracle/case.hpp"

#include <fmt/format.h>

#include <array>

namespace creator::oracle {
namespace {

enum class Order : std::uint8_t { None, Oldest, Newest };

struct Kind {
    /// The type and first value of `bag`.
    const char* type;
    const char* first;
    const char* add;
    /// Gives the items. One that has keys finds each by its key.
    const char* items;
    Order order;
};

constexpr const char* found = "all.Where(bag.Contains)";
constexpr const char* looked_up = "all.Where(bag.ContainsKey).Select(key => bag[key])";
constexpr const char* drained = "Drain(bag)";

constexpr std::array<Kind, 31> kinds{{
    {"List<@Item>", "[]", "bag.Add(item)", "bag", Order::Oldest},
    {"IList<object>", "[]", "bag.Add(item)", "bag", Order::Oldest},
    {"Queue<@Item>", "[]", "bag.Enqueue(item)", "bag", Order::Oldest},
    {"Stack<@Item>", "[]", "bag.Push(item)", "bag", Order::Newest},
    {"LinkedList<@Item>", "[]", "bag.AddFirst(item)", "bag", Order::Newest},
    {"HashSet<@Item>", "[]", "bag.Add(item)", found, Order::None},
    {"HashSet<object>", "[]", "bag.Add(item)", found, Order::None},
    {"HashSet<@Item>", "new(new @ByRank(ranks))", "bag.Add(item)", found, Order::None},
    {"Dictionary<@Item, @Item>", "[]", "bag[item] = item", looked_up, Order::None},
    {"Dictionary<(@Item, int), @Item>", "[]", "bag[(item, 1)] = item", "all.Select(key => bag[(key, 1)])", Order::None},
    {"OrderedDictionary<@Item, @Item>", "[]", "bag[item] = item", looked_up, Order::None},
    {"SortedSet<@Item>", "new(new @ByRank(ranks))", "bag.Add(item)", "bag", Order::Newest},
    {"SortedSet<@Item>", "new(Comparer<@Item>.Create((a, b) => b.Id - a.Id))", "bag.Add(item)", "bag", Order::Newest},
    {"SortedDictionary<@Item, @Item>", "new(new @ByRank(ranks))", "bag[item] = item", "bag.Values", Order::Newest},
    {"SortedList<@Item, @Item>", "new(new @ByRank(ranks))", "bag[item] = item", "bag.Values", Order::Newest},
    {"PriorityQueue<@Item, @Item>", "new(new @ByRank(ranks))", "bag.Enqueue(item, item)", drained, Order::Newest},
    {"PriorityQueue<@Item, @Item>", "new(Comparer<@Item>.Create((a, b) => ranks[a] - ranks[b]))",
     "bag.Enqueue(item, item)", drained, Order::Newest},
    {"System.Collections.ArrayList", "[]", "bag.Add(item)", "bag", Order::Oldest},
    {"System.Collections.Queue", "new()", "bag.Enqueue(item)", "bag", Order::Oldest},
    {"System.Collections.Stack", "new()", "bag.Push(item)", "bag", Order::Newest},
    {"System.Collections.Hashtable", "[]", "bag[item] = item", looked_up, Order::None},
    {"System.Collections.SortedList", "[]", "bag[item.Id] = item", "bag.Values", Order::Oldest},
    {"System.Collections.Specialized.OrderedDictionary", "[]", "bag[item] = item", "all.Select(key => bag[key])",
     Order::None},
    {"System.Collections.ObjectModel.ObservableCollection<@Item>", "[]", "bag.Add(item)", "bag", Order::Oldest},
    {"System.Collections.Concurrent.ConcurrentQueue<@Item>", "[]", "bag.Enqueue(item)", "bag", Order::Oldest},
    {"System.Collections.Concurrent.ConcurrentBag<@Item>", "[]", "bag.Add(item)", "bag", Order::None},
    {"System.Collections.Concurrent.ConcurrentDictionary<@Item, @Item>", "[]", "bag[item] = item", looked_up,
     Order::None},
    {"System.Collections.Immutable.ImmutableList<@Item>", "[]", "bag = bag.Add(item)", "bag", Order::Oldest},
    {"System.Collections.Immutable.ImmutableHashSet<@Item>", "[]", "bag = bag.Add(item)", found, Order::None},
    {"System.Collections.Immutable.ImmutableDictionary<@Item, @Item>",
     "System.Collections.Immutable.ImmutableDictionary<@Item, @Item>.Empty", "bag = bag.Add(item, item)", looked_up,
     Order::None},
    {"System.Runtime.CompilerServices.ConditionalWeakTable<@Item, @Item>", "[]", "bag.Add(item, item)",
     "all.Select(key => bag.TryGetValue(key, out var value) ? value : null)", Order::None},
}};

/// Gains an item in each frame. Gold is paid through a list and read through the container, so both must hold the same
/// objects.
class Container : public Case {
public:
    explicit Container(Dice& dice) : kind_(dice.pick(kinds)), pay_(dice.digit()) {}

    [[nodiscard]] std::string source() const override
    {
        return fill(R"(class @Item { %more% public int Id; public int Gold; }
class @ByRank(Dictionary<@Item, int> ranks) : IComparer<@Item>, IEqualityComparer<@Item> { %more%
    public int Compare(@Item? a, @Item? b) => ranks.GetValueOrDefault(a!) - ranks.GetValueOrDefault(b!);
    public bool Equals(@Item? a, @Item? b) => Compare(a, b) == 0;
    public int GetHashCode(@Item item) => ranks.GetValueOrDefault(item) * %spread%;
}
public class @ : Probe { %more%
    %type% bag = null!;
    readonly List<@Item> all = [];
    readonly Dictionary<@Item, int> ranks = [];
    protected override void Begin() => bag = %first%;
    protected override void Tick() {
        var item = new @Item { Id = all.Count + 1 };
        all.Add(item);
        ranks[item] = -item.Id;
        %add%;
        foreach (@Item each in all) each.Gold += %pay%;
        Say(string.Join(" ", %items%.OfType<@Item>()%sort%.Select(each => each.Gold)));
    }
})",
                    {{"type", kind_.type},
                     {"first", kind_.first},
                     {"add", kind_.add},
                     {"items", kind_.items},
                     {"sort", kind_.order == Order::None ? ".OrderBy(each => each.Id)" : ""},
                     {"spread", std::to_string(spread_)},
                     {"pay", std::to_string(pay_)}});
    }

    Lines tick() override
    {
        gold_.insert(kind_.order == Order::Newest ? gold_.begin() : gold_.end(), 0);
        for (int& gold : gold_) {
            gold += pay_;
        }
        return {joined(gold_, " ", [](int gold) { return std::to_string(gold); })};
    }

    Edit tune(Dice& dice) override
    {
        pay_ = dice.digit_but(pay_);
        return {"change a constant"};
    }

    std::optional<Edit> rework(Dice& dice) override
    {
        spread_ = dice.digit_but(spread_);
        return Edit{"change how keys are hashed"};
    }

private:
    Kind kind_;
    int pay_;
    int spread_ = 1;
    std::vector<int> gold_;
};

} // namespace

std::unique_ptr<Case> make_container(Dice& dice)
{
    return std::make_unique<Container>(dice);
}

} // namespace creator::oracle
