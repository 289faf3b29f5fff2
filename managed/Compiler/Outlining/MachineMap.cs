using CreatorEngine.Reload;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace CreatorEngine.Compiler.Outlining;

/// <summary>Ties the states and the fields of a state machine to its source.</summary>
/// <param name="Pauses">Each state with its await or yield, in the order of the text.</param>
/// <param name="Temporaries">The fields that are no variable's, each with a position in what it serves.</param>
/// <param name="FieldOf">For the declaration of a variable, its name and its scope: see <see cref="Variable.Field"/>.</param>
internal sealed record MachineMap((int State, SyntaxNode Pause)[] Pauses, (string Field, int Position)[] Temporaries, Func<SyntaxNode, string, SyntaxNode, string> FieldOf)
{
    /// <summary>For unoptimised code, whose symbols say it all.</summary>
    /// <param name="own">The nodes of the function, without those inside its lambdas.</param>
    /// <param name="origin">The position from which the symbols count.</param>
    public static MachineMap FromSymbols(CompiledFunction compiled, SyntaxNode[] own, int origin)
    {
        Dictionary<int, SyntaxNode> waits = own.Where(Variables.IsPause).DistinctBy(node => node.SpanStart).ToDictionary(node => node.SpanStart);
        (string Field, int Position)[] hoisted = [.. compiled.Hoisted.Select(each => (each.Field, origin + each.Offset))];
        return new(
            [.. compiled.States.Where(each => waits.ContainsKey(origin + each.Offset)).Select(each => (each.State, waits[origin + each.Offset]))],
            [.. hoisted.Where(each => each.Field.StartsWith("<>", StringComparison.Ordinal)).OrderBy(each => each.Position)],
            (declarer, name, scope) => hoisted.Where(each => each.Field.StartsWith($"<{name}>", StringComparison.Ordinal) && scope.Span.Contains(each.Position))
                .OrderBy(each => Math.Abs(each.Position - declarer.SpanStart)).Select(each => each.Field).FirstOrDefault(""));
    }

    /// <summary>
    /// For optimised code, by which statement sets which field. That has fields only for what lives across a pause, and shares
    /// them between scopes. Null if the compiler has added code that no statement accounts for.
    /// </summary>
    public static MachineMap? FromStores(CompiledFunction compiled, SyntaxNode[] own)
    {
        TextLineCollection lines = own[0].SyntaxTree.GetText().Lines;
        (string Field, int Constant, TextSpan Step)[] stores = [.. compiled.Stores.Select(store => (store.Field, store.Constant, lines.GetTextSpan(store.Step)))];
        SyntaxNode[] waits = Array.FindAll(own, Variables.IsPause);
        ILookup<string?, SyntaxNode> declared = own.ToLookup(Variables.NameDeclaredBy);
        string[] closures = [.. stores.Select(store => store.Field).Where(field => field.StartsWith("<>8__", StringComparison.Ordinal)).Distinct()];
        // Closures are not told apart by their scopes, so their variables must be by their names.
        if (!Array.TrueForAll(waits, wait => IsPlainPause(wait, own[0]))
            || (closures.Length > 0 && declared.Any(alike => alike.Key is { } name && alike.Count() > 1 && Variables.MayBeCaptured(name, own[0]))))
        {
            return null;
        }
        // An iterator's negative states are for its try blocks. Only an async one waits in some.
        bool isAsync = Array.Exists(stores, store => store.Field.StartsWith("<>u__", StringComparison.Ordinal));
        bool IsPause((string Field, int Constant, TextSpan) store) => store.Field == "<>1__state" && (store.Constant >= 0 || (isAsync && store.Constant < -3));
        List<(int State, SyntaxNode Pause)> pauses = [];
        List<(string, int)> temporaries = [.. closures.Select(field => (field, own[0].SpanStart))];
        foreach (var step in stores.GroupBy(store => store.Step))
        {
            int[] states = [.. step.Where(IsPause).Select(store => store.Constant)];
            SyntaxNode[] inStep = [.. waits.Where(wait => step.Key.Contains(wait.Span)).OrderBy(wait => wait.Span.End).ThenBy(wait => wait.Span.Length)];
            if (states.Length != inStep.Length)
            {
                return null;
            }
            pauses.AddRange(states.Zip(inStep));
            var kept = Array.Exists(own, node => Keeps(node, step.Key)) ? step : step.Reverse().SkipWhile(store => !IsPause(store)).Reverse();
            temporaries.AddRange(kept.Select(store => store.Field).Where(IsShared).Distinct().Select(field => (field, step.Key.Start)));
        }
        return new([.. pauses.OrderBy(each => each.Pause.SpanStart)], [.. temporaries], (declarer, name, _) =>
            (PlaceOfLoneStore(declarer) is { } place ? stores.Where(store => store.Step.Contains(place) && IsShared(store.Field)).ToArray() : null) switch
            {
                [] => "",
                [var only] => only.Field,
                // A field is named after the first variable that it serves.
                _ => Array.Find(compiled.Fields, field => field.StartsWith($"<{name}>5__", StringComparison.Ordinal) && declared[name].Count() == 1) ?? Variable.Untraced,
            });
    }

    /// <summary>Whether a field may serve a variable here, and a temporary there.</summary>
    static bool IsShared(string field) => field.Split('>') is [_, ['5' or '7', '_', '_', ..]];

    /// <summary>Around the others, the compiler keeps exceptions and jumps in fields.</summary>
    static bool IsPlainPause(SyntaxNode pause, SyntaxNode function) => pause is AwaitExpressionSyntax or YieldStatementSyntax
        && !pause.Ancestors().TakeWhile(node => node != function).Any(node => node is CatchClauseSyntax or FinallyClauseSyntax or WhenClauseSyntax or SwitchExpressionSyntax);

    /// <summary>Whether a step works out what a statement keeps while its body runs.</summary>
    static bool Keeps(SyntaxNode statement, TextSpan step) =>
        ((statement as CommonForEachStatementSyntax)?.Expression ?? (statement as UsingStatementSyntax)?.Expression ?? (statement as LockStatementSyntax)?.Expression) is { } kept
        && step.Contains(kept.Span);

    /// <summary>Where a variable's name is, if the step that declares it sets it and nothing else.</summary>
    static int? PlaceOfLoneStore(SyntaxNode declarer) => declarer switch
    {
        ForEachStatementSyntax loop => loop.Identifier.SpanStart,
        VariableDeclaratorSyntax { Initializer.Value: var value } when !value.DescendantNodesAndSelf(node => node is not AnonymousFunctionExpressionSyntax).Any(node =>
            node is AssignmentExpressionSyntax { Parent: not InitializerExpressionSyntax } or SingleVariableDesignationSyntax || (node is AwaitExpressionSyntax && node != value)
            || node.Kind() is SyntaxKind.PreIncrementExpression or SyntaxKind.PreDecrementExpression or SyntaxKind.PostIncrementExpression or SyntaxKind.PostDecrementExpression) => declarer.SpanStart,
        _ => null,
    };
}
