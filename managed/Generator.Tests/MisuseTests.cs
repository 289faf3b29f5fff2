using System.Collections.Immutable;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Diagnostics;

namespace CreatorEngine.Generator.Tests;

public class MisuseTests
{
    const string Tick = "public override NodeStatus Tick(float dt, BlackBoard board) => default;";

    /// <summary>In each source, the symbol called Bad is at fault.</summary>
    [Theory]
    [InlineData("CE0001", "class Outer { class Bad : Behaviour; }")]
    [InlineData("CE0001", "file class Bad : Behaviour;")]
    [InlineData("CE0002", "class Bad(int x) : Behaviour;")]
    [InlineData("CE0003", "class Bad<T> : Behaviour;")]
    [InlineData("CE0004", "class A : Behaviour { [SerializeField] int[,] Bad; }")]
    [InlineData("CE0004", "class A : Behaviour { [SerializeField] List<object> Bad; }")]
    [InlineData("CE0004", "class A : Behaviour { [SerializeField] Dictionary<float, int> Bad; }")]
    [InlineData("CE0004", "class A : Behaviour { struct S { public int x; } [SerializeField] S[] Bad; }")]
    [InlineData("CE0004", "class S { int hidden; } class A : Behaviour { [SerializeField] S Bad; }")]
    [InlineData("CE0004", "class S { [SerializeField] Action Bad; } class A : Behaviour { [SerializeField] S one, two; }")]
    [InlineData("CE0004", "class S<T> { [SerializeField] S<S<T>> Bad; } class A : Behaviour { [SerializeField] S<int> endless; }")]
    [InlineData("CE0008", "class R { public int Bad; } class S : R { public new int Bad; } class A : Behaviour { [SerializeField] S s; }")]
    [InlineData("CE0004", "class A : Behaviour { enum E { } [SerializeField] E Bad; }")]
    [InlineData("CE0004", "abstract class B<T> : Behaviour { [SerializeField] T Bad; } class A : B<object>;")]
    [InlineData("CE0004", "class B : Behaviour { [SerializeField] object Bad; } class A : B;")]
    [InlineData("CE0005", "class A : Behaviour { [SerializeField] static int Bad; }")]
    [InlineData("CE0005", "class A : AniBehaviour { [field: SerializeField] int Bad { get; set; } }")]
    [InlineData("CE0005", "class A : ActionNode { [SerializeField] int Bad; " + Tick + " }")]
    [InlineData("CE0008", "abstract class B : Behaviour { [SerializeField] int Bad; } class A : B { [SerializeField] int Bad; }")]
    [InlineData("CE0009", "class A : Behaviour { InPort<int> Bad; }")]
    [InlineData("CE0009", "class A : ActionNode { InPort<double> Bad; " + Tick + " }")]
    [InlineData("CE0002", "class Bad(int x) : DataAsset;")]
    [InlineData("CE0014", "class A { [GameTest] public void Bad() { } }")]
    [InlineData("CE0014", "class A : Behaviour { [GameTest] void Bad() { } }")]
    [InlineData("CE0014", "class A : Behaviour { [GameTest] public async void Bad() => await Scope.NextFrame(); }")]
    [InlineData("CE0015", "[RequireComponent(typeof(string))] class Bad : Behaviour;")]
    [InlineData("CE0010", "class A { [HostFunction] static void Bad() { } }")]
    [InlineData("CE0010", "partial class A { [HostFunction] public partial void Bad(); }")]
    [InlineData("CE0010", "[HostComponent] class Bad;")]
    [InlineData("CE0011", "partial class A { [HostFunction] public static partial void Bad(out string s); }")]
    [InlineData("CE0011", "public struct S { public object O; } partial class A { [HostFunction] public static partial S Bad(); }")]
    [InlineData("CE0011", "partial class A { [HostFunction] public static partial void Bad(DateTime when); }")]
    [InlineData("CE0011", "using System.Runtime.InteropServices; [StructLayout(LayoutKind.Sequential, Pack = 1)] struct S { int x; } partial class A { [HostFunction] private static partial void Bad(S s); }")]
    [InlineData("CE0011", "[HostComponent] partial class A : NativeComponent { public partial decimal Bad { get; } }")]
    [InlineData("CE0010", "unsafe class A { [HostFunction] static delegate* unmanaged<void> Bad; }")]
    [InlineData("CE0010", "unsafe class A { [HostFunction] public static delegate*<void> Bad; }")]
    [InlineData("CE0010", "unsafe class A { [HostFunction] public static readonly delegate* unmanaged<void> Bad; }")]
    [InlineData("CE0010", "unsafe class A { [HostFunction] public static delegate* unmanaged<void> Bad; static int count = 1; }")]
    [InlineData("CE0010", "using CreatorEngine.Hosting; [HostModule] class Bad : ScriptModule;")]
    [InlineData("CE0011", "unsafe class A { [HostFunction] public static delegate* unmanaged<bool> Bad; }")]
    [InlineData("CE0011", "unsafe class A { [HostFunction] public static delegate* unmanaged<ref int, void> Bad; }")]
    [InlineData("CE0011", "[HostRecord] struct Bad { public string Text; }")]
    public void IsReportedOnceAtItsSymbolAndBreaksNoGeneratedCode(string code, string source)
    {
        var build = new Build(source);
        Diagnostic finding = Assert.Single(build.Findings);
        Assert.Equal(code, finding.Id);
        Assert.Equal("Game.cs", finding.Location.GetLineSpan().Path);
        Assert.Contains("'Bad'", finding.GetMessage(null), StringComparison.Ordinal);
        Assert.Empty(build.CompilerErrors);
    }

    [Theory]
    [InlineData("class A : Behaviour { void Update() { } }", "void Update(float dt)")]
    [InlineData("class A : Behaviour { public void OnTriggerEnter(Collision c) { } }", "void OnTriggerEnter(in Collision collision)")]
    [InlineData("class A : AniBehaviour { public void Enter() { } }", "void Enter()")]
    public void AHookThatIsNoOverrideIsToldHowToBeOne(string source, string declaration)
    {
        Diagnostic finding = Assert.Single(new Build(source).Findings);
        Assert.Equal(("CE0007", DiagnosticSeverity.Warning), (finding.Id, finding.Severity));
        Assert.Contains($"'public override {declaration}'", finding.GetMessage(null), StringComparison.Ordinal);
    }

    [Fact]
    public void AnOverloadOfAHookIsNoMistake() =>
        Assert.Empty(new Build("class A : Behaviour { public override void Update(float dt) { } void Update() { } void Start(int level) { } }").Findings);

    [Fact]
    public async Task OnlyFieldsThatTheEngineAssignsAreSparedTheCompilersWarning()
    {
        var build = new Build("class A : Behaviour { [SerializeField] int set; int never; int Sum() => set + never; }");
        ImmutableArray<Diagnostic> warnings = await build.Output.WithAnalyzers([new AssignedFieldSuppressor()]).GetAllDiagnosticsAsync();
        Assert.Contains("A.never", Assert.Single(warnings, each => each.Id == "CS0649").GetMessage(null), StringComparison.Ordinal);
    }

    [Fact]
    public void AModuleHoldsOnlyAbstractScripts()
    {
        var build = new Build("abstract class Kind : Behaviour; class Bad : Kind;", name: "CreatorEngine.Modules.Water");
        Assert.Equal("CE0012", Assert.Single(build.Findings).Id);
    }
}
