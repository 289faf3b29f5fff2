using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Compiler;

/// <summary>Tells by names alone where code is handed to another thread.</summary>
internal static class Threads
{
    /// <summary>Whether it is a call or a <c>new</c> whose arguments run there.</summary>
    public static bool AreStartedBy(SyntaxNode node) => node switch
    {
        InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax method } => (Names.Of(method.Expression), Names.Of(method))
            is ("Task", "Run") or (not "Stopwatch", "StartNew") or (_, "QueueUserWorkItem" or "UnsafeQueueUserWorkItem"),
        BaseObjectCreationExpressionSyntax creation => Names.OfType(creation) is "Thread" or "Task",
        _ => false,
    };
}

/// <summary>The last name in a piece of syntax, without type arguments. It is empty where there is none.</summary>
internal static class Names
{
    public static string OfType(BaseObjectCreationExpressionSyntax creation) => creation switch
    {
        ObjectCreationExpressionSyntax named => Of(named.Type),
        { Parent.Parent.Parent: VariableDeclarationSyntax variable } => Of(variable.Type),
        _ => "",
    };

    public static string Of(ExpressionSyntax expression) => expression switch
    {
        SimpleNameSyntax name => name.Identifier.ValueText,
        QualifiedNameSyntax name => Of(name.Right),
        MemberAccessExpressionSyntax access => Of(access.Name),
        _ => "",
    };
}
