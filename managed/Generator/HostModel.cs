using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CreatorEngine.Generator;

/// <summary>One declaration of something that the host offers: a function, a component, or a component's field.</summary>
/// <param name="Construction">The expression that describes it. Null if it is malformed.</param>
/// <param name="Implementation">The other part of its partial declaration, which finds that description at <see cref="Slot"/>.</param>
internal sealed record HostModel(string Type, string? Construction, string Implementation, Findings Findings)
{
    /// <summary>For a direct function or a record, in place of a construction: the statement that binds it.</summary>
    public string Binding { get; init; } = "";

    /// <summary>Stands for the static field that holds the description, until the table has numbered it.</summary>
    public const string Slot = "\u0001";

    const int MostParameters = 10;
    const string Unimplemented = "throw new global::System.NotSupportedException()";

    static readonly SymbolDisplayFormat Annotated =
        SymbolDisplayFormat.FullyQualifiedFormat.AddMiscellaneousOptions(SymbolDisplayMiscellaneousOptions.IncludeNullableReferenceTypeModifier);

    public static HostModel OfFunction(IMethodSymbol method)
    {
        Findings findings = [];
        bool isComplete = method is { IsPartialDefinition: true, PartialImplementationPart: null, Arity: 0 } && AllPartial(method.ContainingType);
        string? problem = !isComplete ? "declare it as a partial method without a body, in partial classes, none of them generic"
            : !method.IsStatic && ComponentName(method.ContainingType) is null ? "make it static, or put it in a [HostComponent] class"
            : method.Parameters.Length + (method.IsStatic ? 0 : 1) > MostParameters ? $"it may have at most {MostParameters} parameters, so pass a struct"
            : null;
        if (problem is not null)
        {
            findings.Add(Rules.HostDeclaration, method, method.Name, problem);
        }
        string? signature = problem is null ? Signature(method, findings) : null;
        string name = Code.FirstText(Code.Attribute(method, "HostFunctionAttribute")) ?? $"{method.ContainingType.Name}.{method.Name}";
        string body = signature is null ? $"    {Unimplemented};\n" : Code.Indent(CallBody(method));
        return new HostModel("HostMethod",
            signature is null ? null : $"new({Code.Literal(name)}, {Code.Literal(signature)}, {Place.Of(method).Arguments})",
            isComplete ? Within(method.ContainingType, $"{Declaration(method)}\n{{\n{body}}}\n") : "", findings);
    }

    /// <summary>The component, then its properties.</summary>
    public static IEnumerable<HostModel> OfComponent(INamedTypeSymbol type, Compilation compilation)
    {
        Findings findings = [];
        bool isValid = Code.Derives(type, "NativeComponent") && !type.IsAbstract && Code.IsReachable(type, compilation) && !type.IsGenericType
            && type.InstanceConstructors.Any(each => each.Parameters.IsEmpty && Code.IsReachable(each, compilation));
        if (!isValid)
        {
            findings.Add(Rules.HostDeclaration, type, type.Name,
                "make it a public or internal class that derives from NativeComponent, is neither abstract nor generic, and needs no constructor arguments");
        }
        string name = ComponentName(type)!;
        string construction = $"new({Code.Literal(name)}, typeof({Code.Name(type)}), static () => new {Code.Name(type)}(), {Place.Of(type).Arguments})";
        IEnumerable<HostModel> properties = type.GetMembers().OfType<IPropertySymbol>()
            .Where(each => isValid && each is { IsPartialDefinition: true, PartialImplementationPart: null, IsStatic: false, IsIndexer: false })
            .Select(each => OfProperty(name, each, compilation));
        return [new HostModel("HostComponentClass", isValid ? construction : null, "", findings), .. properties];
    }

    static HostModel OfProperty(string component, IPropertySymbol property, Compilation compilation)
    {
        Findings findings = [];
        // The table cannot name a private enum.
        ITypeSymbol held = (property.Type as INamedTypeSymbol)?.EnumUnderlyingType ?? property.Type;
        string? type = TypeDescriber.KindOf(held) is null or "Any" or "Decimal" or "Asset" or "Component" or "Struct" or "List" or "Map"
            ? null
            : new TypeDescriber(compilation, findings).Describe(held);
        if (type is null)
        {
            findings.Add(Rules.HostType, property, property.Name, property.Type.Name, "a field is a bool, integer, enum, float, double, string, vector, Quaternion, Color or Entity");
        }
        var syntax = (PropertyDeclarationSyntax)property.DeclaringSyntaxReferences[0].GetSyntax();
        var accessors = new StringBuilder();
        foreach (AccessorDeclarationSyntax accessor in syntax.AccessorList?.Accessors ?? [])
        {
            string body = type is null ? Unimplemented
                : accessor.Keyword.Text == "get" ? $"return ({Code.Name(property.Type)}){Slot}.Get(this)"
                : $"{Slot}.Set(this, ({Code.Name(held)})value)";
            accessors.Append($"    {Words(accessor.Modifiers)}{accessor.Keyword.Text} {{ {body}; }}\n");
        }
        string field = Code.FirstText(Code.Attribute(property, "HostFieldAttribute")) ?? property.Name;
        string declaration = $"{Words(syntax.Modifiers)}{property.Type.ToDisplayString(Annotated)} {Code.Identifier(property.Name)}";
        return new HostModel($"HostProperty<{Code.Name(held)}>",
            type is null ? null : $"new({Code.Literal(component)}, {Code.Literal(field)}, {type}, {Place.Of(property).Arguments})",
            Within(property.ContainingType, $"{declaration}\n{{\n{accessors}}}\n"), findings);
    }

    static string? ComponentName(INamedTypeSymbol type) =>
        Code.Attribute(type, "HostComponentAttribute") is { } attribute ? Code.FirstText(attribute) ?? type.Name : null;

    static string? Signature(IMethodSymbol method, Findings findings)
    {
        string Checked(string? spelling, ITypeSymbol type)
        {
            if (spelling is null)
            {
                findings.Add(Rules.HostType, method, method.Name, type.ToDisplayString(),
                    "use bools, numbers, enums, Entity, vectors and structs of those with no StructLayout options; strings, but not as ref or out; and spans, as parameters");
            }
            return spelling ?? "";
        }
        IEnumerable<string> parameters = method.Parameters.Select(each => Checked(HostSignature.OfParameter(each), each.Type));
        string signature = $"{Checked(HostSignature.OfResult(method), method.ReturnType)}({string.Join(", ", method.IsStatic ? parameters : parameters.Prepend("Entity"))})";
        return findings.Count == 0 ? signature : null;
    }

    static string CallBody(IMethodSymbol method)
    {
        const string Argument = $"{Code.Generated}.HostArgument";
        var body = new StringBuilder();
        bool returnsValue = !method.ReturnsVoid && method.ReturnType.SpecialType != SpecialType.System_String;
        List<string> arguments = [returnsValue ? $"{Argument}.Of(in __result)" : "default"];
        body.Append(returnsValue ? $"{Code.Name(method.ReturnType)} __result = default;\n" : "");
        if (!method.IsStatic)
        {
            body.Append($"var __entity = {Code.Generated}.HostMethod.EntityOf(this);\n");
            arguments.Add($"{Argument}.Of(in __entity)");
        }
        foreach (IParameterSymbol parameter in method.Parameters)
        {
            string name = Code.Identifier(parameter.Name);
            if (parameter.Type.SpecialType == SpecialType.System_String)
            {
                body.Append($"using var __text{parameter.Ordinal} = new {Code.Generated}.HostText({name}, stackalloc byte[{Code.Generated}.HostText.StackSize]);\n");
                arguments.Add($"__text{parameter.Ordinal}.Argument");
                continue;
            }
            body.Append(parameter.RefKind == RefKind.Out ? $"{name} = default;\n" : "");
            arguments.Add(HostSignature.ItemOf(parameter.Type) is { } item ? $"{Argument}.OfItems<{Code.Name(item)}>({name})" : $"{Argument}.Of(in {name})");
        }
        string call = $"{Slot}.Call({string.Join(", ", arguments)});\n";
        return body.Append(returnsValue ? call + "return __result;\n" : method.ReturnsVoid ? call : "return " + call).ToString();
    }

    static string Declaration(IMethodSymbol method)
    {
        var syntax = (MethodDeclarationSyntax)method.DeclaringSyntaxReferences[0].GetSyntax();
        IEnumerable<string> parameters = method.Parameters.Zip(syntax.ParameterList.Parameters,
            (symbol, written) => $"{Words(written.Modifiers)}{symbol.Type.ToDisplayString(Annotated)} {Code.Identifier(symbol.Name)}");
        return $"{Words(syntax.Modifiers)}{method.ReturnType.ToDisplayString(Annotated)} {Code.Identifier(method.Name)}({string.Join(", ", parameters)})";
    }

    static string Words(SyntaxTokenList modifiers) => string.Concat(modifiers.Select(each => each.Text + " "));

    static bool AllPartial(INamedTypeSymbol type) => Code.Nesting(type).All(each => each.Arity == 0
        && each.DeclaringSyntaxReferences[0].GetSyntax() is TypeDeclarationSyntax syntax && syntax.Modifiers.Any(SyntaxKind.PartialKeyword));

    /// <summary>Wraps a member in further parts of its class and of the classes around that.</summary>
    static string Within(INamedTypeSymbol type, string member)
    {
        foreach (INamedTypeSymbol each in Code.Nesting(type))
        {
            string keyword = (each.IsRecord ? "record " : "") + (each.IsValueType ? "struct" : "class");
            member = $"partial {keyword} {Code.Identifier(each.Name)}\n{{\n{Code.Indent(member)}}}\n";
        }
        return type.ContainingNamespace.IsGlobalNamespace ? member : $"namespace {type.ContainingNamespace.ToDisplayString()}\n{{\n{Code.Indent(member)}}}\n";
    }
}
