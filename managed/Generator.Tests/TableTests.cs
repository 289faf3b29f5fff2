using System.Reflection;
using CreatorEngine.Generated;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace CreatorEngine.Generator.Tests;

public class TableTests
{
    const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    static ScriptClass Only(string source, Build? library = null)
    {
        var build = new Build(source, library);
        Assert.Empty(build.Findings);
        return Assert.Single(build.Load().Classes);
    }

    [Fact]
    public void ListsEveryKindOfScriptThatIsNotAbstract()
    {
        ScriptClass[] classes = new Build("""
            public abstract class Base : Behaviour;
            namespace Deep { class Guard : Base { internal class @event : Behaviour; } }
            partial class Split : Base;
            partial class Split : IDisposable { public void Dispose() { } }
            class Swing : AniBehaviour;
            class Near : ConditionNode { public override bool ConditionCheck(float dt, BlackBoard board) => true; }
            class Unrelated : Exception;
            """).Load().Classes;
        Assert.Equal(["Guard", "event", "Near", "Split", "Swing"], classes.Select(each => each.Name));
        Assert.All(classes, each => Assert.IsType(each.Type, each.Create()));
    }

    [Fact]
    public void InheritsHooksOrderAndMethods()
    {
        ScriptClass guard = Only("""
            [ExecutionOrder(-3)]
            abstract class Base : Behaviour { public override void Update(float dt) { } public virtual void Step() { } }
            class Guard : Base
            {
                public override void Awake() { }
                public override void Step() { }
                public Task Later() => Task.CompletedTask;
                public void Takes(int argument) { }
                public void Step(System.Numerics.Vector2 way) { }
                void Hidden() { }
            }
            """);
        Assert.Equal(-3, guard.ExecutionOrder);
        Assert.Equal(["Awake", "Update"], guard.Overridden);
        Assert.Equal(["Step", "Later", "Step(Vector2)"], guard.Methods.Select(each => each.Name));
    }

    [Theory]
    [InlineData("class A : Behaviour { [SerializeField] int x; }")]
    [InlineData("class A : Behaviour { [SerializeField] public readonly int x; A() { } }")]
    [InlineData("class A : Behaviour { [field: SerializeField] public required int x { get; init; } }")]
    [InlineData("abstract class B<T, U> : Behaviour where T : struct where U : B<T, U>, new() { [SerializeField] T x; } class A : B<int, A>;")]
    [InlineData("class O<T> where T : class { public abstract class B : Behaviour { [SerializeField] int x; } } class A : O<string>.B;")]
    public void ReachesAFieldWhateverItsVisibility(string source) => AssertHoldsX(Only(source));

    [Theory]
    [InlineData("struct S { public int a; [SerializeField] readonly string b; int c; public static int d; public Action e; }", "a Int, b String")]
    [InlineData("class R { [SerializeField] long a; } class S : R { S() { } public S[] b; [NonSerialized] public int c; }", "a Long, b List")]
    [InlineData("record S(ulong a, Dictionary<string, List<Prefab>> b);", "a ULong, b Map")]
    [InlineData("readonly record struct S(double a, A b);", "a Double, b Component")]
    [InlineData("struct P<T> { [SerializeField] T[] x; } class S { public required P<Vector3> a; }", "a Struct")]
    public void DescribesTheFieldsOfAStructOrAClass(string source, string fields)
    {
        DataType type = Only($"using System.Numerics; {source} class A : Behaviour {{ [SerializeField] S s; }}").Fields.Single().Type;
        Assert.Equal(fields, string.Join(", ", type.Members.Select(each => $"{each.Name} {each.Type.Kind}")));
    }

    [Fact]
    public void ReachesPrivateFieldsAndScriptsOfAnotherAssembly()
    {
        var library = new Build("public abstract class B : Behaviour { [SerializeField] int x; } class Theirs : Behaviour;", name: "My.Library");
        AssertHoldsX(Only("class A : B;", library));
        Assert.Equal("Theirs", new Build("", library).Load().References.Single().Classes.Single().Name);
    }

    [Fact]
    public void DescribesPortsWithThoseOfBaseClassesFirst()
    {
        ScriptClass node = Only("""
            abstract class Base : ActionNode { readonly OutPort<Entity> found; }
            class Seek : Base
            {
                [Port(Name = "range", Default = "5", Description = "Metres")] InPort<float> reach;
                public InOutPort<string> log;
                public override NodeStatus Tick(float dt, BlackBoard board) => NodeStatus.Success;
            }
            """);
        Assert.Equal(["found Out Entity  ", "range In Float 5 Metres", "log InOut String  "],
            node.Ports.Select(port => $"{port.Name} {port.Flow} {port.Type.Kind} {port.Default} {port.Description}"));
        Assert.NotNull(node.Create());
    }

    [Fact]
    public void ClassesThatShareANameGoByTheirFullNames()
    {
        var build = new Build("class Guard : Behaviour; namespace North { class Guard : Behaviour; }");
        Assert.Equal(["Guard", "North.Guard"], build.Load().Classes.Select(each => each.Name));
        Assert.Equal("CE0006", Assert.Single(build.Findings).Id);
    }

    [Fact]
    public void ImplementsHostDeclarationsInAnyNesting()
    {
        ScriptTable table = new Build("""
            #nullable enable
            namespace A.B;
            public record struct Pair(int First, Collision Second);
            partial struct Outer { internal static partial class Host { [HostFunction] internal static partial Pair F(int @in, string? s, scoped ref Pair p, params ReadOnlySpan<Entity> all); } }
            [HostComponent] partial class Body : NativeComponent { public partial Quaternion Spin { get; private set; } }
            """).Load();
        Assert.Equal(2, table.HostMembers.Length);
        Assert.Single(table.HostComponents);
    }

    [Fact]
    public void AnEditInsideAMethodRegeneratesNothing()
    {
        const string Source = "class A : Behaviour { [SerializeField] int x; public override void Start() { x = 1; } }";
        var build = new Build(Source);
        SyntaxTree edited = CSharpSyntaxTree.ParseText(Source.Replace("x = 1;", "x = 2;\nx++;", StringComparison.Ordinal), path: "Game.cs");
        GeneratorRunResult again = build.Driver.RunGenerators(build.Input.ReplaceSyntaxTree(build.Input.SyntaxTrees.Last(), edited)).GetRunResult().Results[0];
        Assert.All(again.TrackedOutputSteps.SelectMany(each => each.Value).SelectMany(each => each.Outputs),
            output => Assert.Equal(IncrementalStepRunReason.Cached, output.Reason));
    }

    static void AssertHoldsX(ScriptClass type)
    {
        Field<Script> field = Assert.Single(type.Fields);
        Script script = type.Create();
        Assert.IsType<Field<Script, int>>(field).Reach(ref script) = 42;
        FieldInfo real = Ancestors(type.Type).SelectMany(each => each.GetFields(Declared)).Single(each => each.Name is "x" or "<x>k__BackingField");
        Assert.Equal(("x", FieldType.Int, 42), (field.Name, field.Type.Kind, (int)real.GetValue(script)!));
    }

    static IEnumerable<Type> Ancestors(Type? type) => type is null ? [] : [type, .. Ancestors(type.BaseType)];
}
