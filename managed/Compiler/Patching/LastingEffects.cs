using CreatorEngine.Reload;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using static CreatorEngine.Compiler.Patching.NeedsSwapException;

namespace CreatorEngine.Compiler.Patching;

/// <summary>Finds edits of code that goes on having an effect without being called again.</summary>
internal sealed class LastingEffects(ScriptFile[] running)
{
    readonly CallGraph calls = new(running);

    /// <summary>A swap evaluates constants again, and hashes and sorts every table anew.</summary>
    /// <exception cref="NeedsSwapException">The game holds results of the old code.</exception>
    public void RequireNoneStored(BodyEdit edit)
    {
        Require(!calls.Reaches(Origin.StaticValue, edit.Old.Syntax), $"{edit.Name} changed, which a static initializer may call");
        bool changesComparer = edit.Old.Closures.Exists(lambda => IsArgumentFor(Origin.KeyOrder, lambda) && IsChanged(lambda, edit));
        Require(!changesComparer && !calls.Reaches(Origin.KeyOrder, edit.Old.Syntax), $"{edit.Name} changed, which may hash or order the keys of a table");
    }

    /// <summary>Neither route can move a thread out of a loop of the old code.</summary>
    public IEnumerable<Report> WarnOfThreads(BodyEdit edit) => edit.Old.Syntax.DescendantNodes()
        .Where(loop => MayNeverEnd(loop) && IsChanged(loop, edit) && (IsArgumentFor(Origin.Thread, loop) || calls.Reaches(Origin.Thread, edit.Old.Syntax)))
        .Take(1)
        .Select(_ => new Report(
            ReportLevel.Warning,
            $"a thread that is inside the loop of {edit.Name} goes on with the old loop",
            "start the thread again, or move the loop's body into a method, which is patched at once",
            edit.New.Syntax.SyntaxTree.FilePath,
            edit.New.Syntax.GetLocation().GetLineSpan().StartLinePosition.Line + 1));

    static bool IsArgumentFor(Origin origin, SyntaxNode code) =>
        code.Ancestors().OfType<ArgumentListSyntax>().Any(arguments => CallGraph.OriginOfArguments(arguments.Parent!) == origin);

    static bool IsChanged(SyntaxNode old, BodyEdit edit) => !edit.New.Syntax.Parent!.DescendantNodes().Any(node => Bodies.AreSame(old, node));

    /// <summary>One that counts or compares is taken to end soon, and one that awaits comes back in the new code.</summary>
    static bool MayNeverEnd(SyntaxNode loop) => loop switch
    {
        WhileStatementSyntax { Condition: var condition } => !Compares(condition),
        DoStatementSyntax { Condition: var condition } => !Compares(condition),
        ForStatementSyntax { Condition: var condition } => condition is null || !Compares(condition),
        CommonForEachStatementSyntax each => Bodies.TextOf(each.Expression.DescendantTokens()).Contains("GetConsumingEnumerable"),
        _ => false,
    } && !loop.DescendantNodesAndSelf().Any(Bodies.IsSuspension);

    static bool Compares(ExpressionSyntax condition) =>
        condition.DescendantNodesAndSelf().Any(node => node is BinaryExpressionSyntax { OperatorToken.Text: "<" or ">" or "<=" or ">=" });
}
