using CreatorEngine.Generated;
using Microsoft.CodeAnalysis;

namespace CreatorEngine.Generator.Tests;

public class SharingTests
{
    const string Helpers = """
        static class Kept { public static object? Any; public static void Keep(this object value) => Any = value; }
        interface ISelf { object Self() => this; }
        """;

    /// <summary>The statements of a condition's check, and its other members.</summary>
    static readonly (NodeNeeds Needs, string Statements, string Members)[] Cases =
    [
        (NodeNeeds.Nothing, "board.SetFloat(\"a\", Random.Range(0f, dt)); Log(GetType().Name);", "static int calls = 3; const int Most = 4;"),
        (NodeNeeds.Nothing, "_ = Twice(Half); Kept.Any = new Func<float>(() => dt);", "int Half => 1; int Twice(int x) { return 2 * x; } class Inner { int state; }"),
        (NodeNeeds.Agent, "Transform.LocalPosition += Vector3.One; Log(Name + this.Entity.Name);", ""),
        (NodeNeeds.Agent, "Kept.Any = board;", ""),
        (NodeNeeds.Nothing, "Count(board, 3);", "static void Count(BlackBoard given, int n) { given.SetInt(\"n\", n); if (n > 0) { Count(given, n - 1); } }"),
        (NodeNeeds.Agent, "_ = Steps(board);", "static IEnumerable<int> Steps(BlackBoard given) { yield return given.GetInt(\"n\"); }"),
        (NodeNeeds.Agent, "Look(board);", "protected virtual void Look(BlackBoard given) { }"),
        (NodeNeeds.Agent, "((IOpen)Kept.Any!).Look(board);", "interface IOpen { void Look(BlackBoard given); }"),
        (NodeNeeds.Agent, "Keep(board);", "static void Keep<T>(T given) => Kept.Any = given;"),
        (NodeNeeds.Agent, "_ = board.GetHashCode();", ""),
        (NodeNeeds.Agent, "Keep(board);", "static void Keep(BlackBoard given) => Kept.Any = given;"),
        (NodeNeeds.Agent, "Kept.Any = new Func<int>(() => board.GetInt(\"a\"));", ""),
        (NodeNeeds.Agent, "Kept.Any = (Action)board.Clear;", ""),
        (NodeNeeds.Agent, "Look();", "void Look() => GetComponent<Behaviour>();"),
        (NodeNeeds.Agent, "output.Set(input.Value);", "InPort<int> input; OutPort<int> output;"),
        (NodeNeeds.Object, "", "int state;"),
        (NodeNeeds.Object, "", "int State { get; set; }"),
        (NodeNeeds.Object, "", "event Action? Happened;"),
        (NodeNeeds.Object, "", "public NAME() => Log(\"made\");"),
        (NodeNeeds.Object, "", "static NAME() { }"),
        (NodeNeeds.Object, "", "~NAME() { }"),
        (NodeNeeds.Object, "", "public override void OnReloaded() { }"),
        (NodeNeeds.Object, "", "public override void OnRestored() { }"),
        (NodeNeeds.Object, "", "async void Later() => await Task.Yield();"),
        (NodeNeeds.Object, "", "IEnumerable<string> Names() { yield return Name; }"),
        (NodeNeeds.Object, "", "object Self { get { return this; } }"),
        (NodeNeeds.Object, "Kept.Any = this;", ""),
        (NodeNeeds.Object, "this.Keep();", ""),
        (NodeNeeds.Object, "((ISelf)this).Self();", ""),
        (NodeNeeds.Object, "lock (this) { }", ""),
        (NodeNeeds.Object, "_ = GetHashCode();", ""),
        (NodeNeeds.Object, "_ = Scope;", ""),
        (NodeNeeds.Object, "Kept.Any = new Func<string>(() => Name);", ""),
        (NodeNeeds.Object, "Kept.Any = from x in new int[1] select Entity;", ""),
        (NodeNeeds.Object, "void Local() => Log(Name); Kept.Any = (Action)Local;", ""),
        (NodeNeeds.Object, "Kept.Any = (Action)Helper;", "void Helper() { }"),
        (NodeNeeds.Object, "Kept.Any = input;", "InPort<int> input;"),
        (NodeNeeds.Object, "Kept.Any = (Action<int>)output.Set;", "OutPort<int> output;"),
    ];

    static Dictionary<string, NodeNeeds> NeedsOf(string source, OptimizationLevel level = OptimizationLevel.Release) =>
        new Build($"global using System.Linq;\n{Helpers}\n{source}", level: level).Load().Classes.ToDictionary(each => each.Name, each => each.Needs);

    static string Check(string statements) => $"public override bool ConditionCheck(float dt, BlackBoard board) {{ {statements} return true; }}";

    [Fact]
    public void ANodeIsSharedUnlessItsCodeCanTellOneObjectFromAnother()
    {
        Dictionary<string, NodeNeeds> found = NeedsOf(string.Concat(Cases.Select((each, i) =>
            $"class Node{i} : ConditionNode, ISelf {{ {Check(each.Statements)} {each.Members.Replace("NAME", $"Node{i}", StringComparison.Ordinal)} }}\n")));
        Assert.Equal(Cases, Cases.Select((each, i) => each with { Needs = found[$"Node{i}"] }));
    }

    [Fact]
    public void BaseClassesCountAndAPartialClassMayHaveUnseenParts()
    {
        Dictionary<string, NodeNeeds> found = NeedsOf($$"""
            abstract class Plain<T> : ConditionNode { protected string Label => Name; }
            abstract class Leaky : ConditionNode { protected void Leak() => Kept.Any = this; }
            class A : Plain<int> { {{Check("Log(Label);")}} }
            class B : Leaky { {{Check("")}} }
            partial class C : ConditionNode { {{Check("")}} }
            """);
        Assert.Equal([NodeNeeds.Agent, NodeNeeds.Object, NodeNeeds.Object], [found["A"], found["B"], found["C"]]);
    }

    [Fact]
    public void CodeThatCanBePatchedIsNeverShared() =>
        Assert.Equal(NodeNeeds.Object, NeedsOf($"class A : ConditionNode {{ {Check("")} }}", OptimizationLevel.Debug)["A"]);
}
