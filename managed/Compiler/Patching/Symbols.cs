using Microsoft.CodeAnalysis;

namespace CreatorEngine.Compiler.Patching;

/// <summary>Describes symbols in terms that two compilations share.</summary>
internal static class Symbols
{
    /// <summary>It includes the names of tuple elements.</summary>
    public static string Describe(ITypeSymbol? type) => type?.ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat) ?? "";

    public static string DescribeVariable(ISymbol variable) =>
        $"{Describe((variable as ILocalSymbol)?.Type ?? (variable as IParameterSymbol)?.Type)} {variable.Name}";

    public static SyntaxNode? DeclarationOf(ISymbol variable) => variable.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax();
}
