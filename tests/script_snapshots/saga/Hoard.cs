using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Immutable;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Text;
using System.Text.RegularExpressions;
using CreatorEngine;

namespace Saga;

public enum Coin : short { Copper = -1, Silver, Gold }

public sealed record Item(string Name, Coin Price);

public struct Purse
{
    public Coin? Last;
    public Item? Held;
    public (byte Small, long Large) Sums;
}

[InlineArray(3)]
public struct Belt
{
    Item? first;
}

public class Link
{
    public Link? Next;
}

public sealed class ByLength : IEqualityComparer<string>
{
    public bool Equals(string? x, string? y) => x?.Length == y?.Length;

    public int GetHashCode(string text) => HashCode.Combine(text.Length);
}

public sealed class Ledger : Dictionary<Item, int>
{
    public int Pages;
}

public static class Census<T>
{
    public static int Count;
    public static readonly List<T> Seen = [];
}

/// <summary>Changes data of many kinds in every frame, and prints it.</summary>
public class Hoard : Behaviour
{
    static readonly Dictionary<Type, int> Kinds = [];
    static readonly int[] Dice = new int[3];
    static double total;

    readonly Dictionary<string, int> stock = [];
    readonly Dictionary<Link, int> byIdentity = [];
    readonly HashSet<string> shapes = new(new ByLength());
    readonly HashSet<(Coin, string)> pairs = [];
    readonly Dictionary<string, int> anyCase = new(StringComparer.OrdinalIgnoreCase) { ["Key"] = 0 };
    readonly SortedDictionary<int, string> ranked = new(Comparer<int>.Create((a, b) => b - a));
    readonly PriorityQueue<int, int> chores = new();
    readonly Queue<Vector3> trail = [];
    readonly Stack<Purse> purses = [];
    readonly LinkedList<int> ring = new([1, 2, 3]);
    readonly ConcurrentDictionary<int, Item> shared = [];
    readonly OrderedDictionary<string, int> ordered = [];
    readonly Ledger ledger = [];
    readonly StringBuilder diary = new();
    readonly BitArray flags = new(9);
    readonly Random seeded = new(5);
    readonly Lazy<int> late = new(() => (int)Time.FrameCount);
    readonly Lock gate = new();
    readonly Link[] links = [new(), new(), new()];
    readonly float[,] grid = new float[2, 3];
    readonly ILookup<int, string> byLength = Enumerable.Range(8, 4).Select(number => $"{number}").ToLookup(text => text.Length);
    readonly ILookup<string, int> byText = Enumerable.Range(0, 4).ToLookup(number => $"{number % 2}");
    readonly WeakReference<Link> weak = new(null!);
    readonly Regex digits = new("I[a-z]+ ([0-9])", RegexOptions.IgnoreCase, TimeSpan.FromMinutes(1));
    readonly Memory<int> window = new int[6].AsMemory(2, 3);
    ReadOnlyMemory<char> unread = "once upon a time, far away and long ago, there was a hoard that grew and grew and grew and grew".AsMemory();
    Uri home = new("https://example.com/a%20b/"), step = new("c/", UriKind.Relative);
    ImmutableList<int> history = [];
    IReadOnlyList<int> literal = [1, 2];
    object boxed = Coin.Gold;
    decimal wealth;
    Belt belt;
    IEnumerator<string> query = null!;
    Link chain = new();

    [NotSaved]
    readonly List<int> cache = [4, 5];

    public override void Awake()
    {
        weak.SetTarget(links[1]);
        query = Enumerable.Range(0, 500).Where(number => number % 2 == 0).Where(number => number % 3 != 0).Select(number => new { Twice = number * 2, Name = Entity.Name })
            .OrderByDescending(each => each.Twice % 7).Select(each => $"{each}").Distinct().GetEnumerator();
        for (int i = 0; i < 200; i++)
        {
            chain = new Link { Next = chain };
        }
    }

    public override void Update(float dt)
    {
        int turn = (int)Time.FrameCount, roll = seeded.Next(100);
        var item = new Item($"item {roll % 4}", (Coin)((roll % 3) - 1));
        // Removals leave gaps, which decide where later entries go.
        stock.Remove($"k{Random.Next(9)}");
        stock.Remove($"k{Random.Next(9)}");
        stock[$"k{Random.Next(9)}"] = turn;
        byIdentity[links[roll % 3]] = byIdentity.GetValueOrDefault(links[roll % 3]) + 1;
        shapes.Add(new string((char)('a' + (turn % 26)), roll % 5));
        pairs.Add((item.Price, item.Name));
        anyCase["KEY"]++;
        ranked[roll % 6] = item.Name;
        chores.Enqueue(turn, roll % 2);
        chores.Enqueue(-turn, roll % 2);
        trail.Enqueue(new(turn, roll, dt));
        purses.Push(new() { Last = roll % 2 == 0 ? item.Price : null, Held = item, Sums = ((byte)roll, turn) });
        ring.AddLast(ring.First!.Value);
        ring.RemoveFirst();
        shared.TryAdd(roll % 3, item);
        ordered[item.Name] = turn;
        (ledger[item], ledger.Pages) = (ledger.GetValueOrDefault(item) + 1, ledger.Pages + 1);
        diary.Append(roll % 10);
        flags[roll % 9] ^= true;
        grid[turn % 2, turn % 3] += dt;
        (history, literal, boxed, wealth, belt[turn % 3]) = (history.Add(roll), [literal[1], roll], boxed is Coin ? purses.Peek() : item.Price, wealth + 0.1m, item);
        Kinds[boxed.GetType()] = Kinds.GetValueOrDefault(boxed.GetType()) + 1;
        (Dice[roll % 3], total) = (roll, total + Math.Sqrt(roll));
        Census<Coin>.Seen.Add(item.Price);
        Census<Item>.Count += 2;
        query.MoveNext();
        (window.Span[turn % 3], unread, home) = (roll, unread[1..], turn % 9 == 0 ? new(home, step) : home);
        lock (gate)
        {
            Log(string.Join(' ', "hoard", All(stock), All(byIdentity.Values), All(shapes), pairs.Count, All(anyCase), All(ranked), chores.Dequeue(),
                trail.Count > 3 ? trail.Dequeue() : default, All(purses.Take(2).Select(purse => (purse.Last, purse.Held?.Name, purse.Sums))), All(ring),
                All(shared.OrderBy(each => each.Key)), All(ordered), All(ledger.Values), ledger.Pages, diary, All(flags.Cast<bool>().Select(flag => flag ? 1 : 0)),
                turn > 20 ? late.Value : 0, All(grid.Cast<float>()), All(byLength[2]), All(byText["1"]), weak.TryGetTarget(out Link? target) && target == links[1],
                history.Sum(), All(literal), wealth, belt[0]?.Name, belt[2]?.Name, All(Kinds), All(Dice), total, Census<Coin>.Seen.Count, Census<Item>.Count, query.Current,
                chain.Next!.Next is not null, All(cache), digits.Match(item.Name).Groups[1].Value, digits.MatchTimeout, All(window.ToArray()), unread[..4], home.AbsoluteUri, step.IsAbsoluteUri));
        }
    }

    static string All<T>(IEnumerable<T> items) => string.Join(',', items);
}
