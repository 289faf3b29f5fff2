using Microsoft.CodeAnalysis;

namespace CreatorEngine.Generator;

/// <summary>Spells types as the C++ side of a host binding does, so that the two can be compared at load.</summary>
internal static class HostSignature
{
    const int DeepestStruct = 16;

    /// <summary>The item type of a Span or ReadOnlySpan, else null.</summary>
    public static ITypeSymbol? ItemOf(ITypeSymbol type) =>
        type is INamedTypeSymbol { Name: "Span" or "ReadOnlySpan", ContainingNamespace.Name: "System", TypeArguments: [var item] } ? item : null;

    /// <summary>Null if it cannot cross.</summary>
    public static string? OfResult(IMethodSymbol method) =>
        method.ReturnsVoid ? "void"
        : method.RefKind != RefKind.None ? null
        : method.ReturnType.SpecialType == SpecialType.System_String ? "string"
        : OfValue(method.ReturnType);

    /// <summary>Null if it cannot cross.</summary>
    public static string? OfParameter(IParameterSymbol parameter)
    {
        bool isWritten = parameter.RefKind is RefKind.Ref or RefKind.Out;
        if (parameter.Type.SpecialType == SpecialType.System_String)
        {
            return isWritten ? null : "string";
        }
        if (ItemOf(parameter.Type) is { } item)
        {
            return !isWritten && OfValue(item) is { } items ? $"{parameter.Type.Name}<{items}>" : null;
        }
        return OfValue(parameter.Type) is { } value ? (isWritten ? "ref " : "") + value : null;
    }

    /// <summary>Null unless it is a number, an enum, a vector or an entity.</summary>
    public static string? OfSimple(ITypeSymbol type) => type switch
    {
        { SpecialType: SpecialType.System_Char or SpecialType.System_Decimal } => null,
        { SpecialType: >= SpecialType.System_Boolean and <= SpecialType.System_Double } => type.ToDisplayString(),
        { SpecialType: SpecialType.System_IntPtr } => "long",
        { SpecialType: SpecialType.System_UIntPtr } => "ulong",
        INamedTypeSymbol { EnumUnderlyingType: { } held } => OfSimple(held),
        { Name: "Vector2" or "Vector3" or "Vector4" or "Quaternion" or "Matrix4x4" } when Code.IsNumerics(type) => type.Name,
        _ => Code.IsEngine(type, "Entity") ? "Entity" : null,
    };

    /// <summary>Whether it is laid out as a C++ aggregate of its fields is.</summary>
    public static bool IsPlainStruct(INamedTypeSymbol type, int depth) =>
        type is { TypeKind: TypeKind.Struct, IsUnmanagedType: true, IsGenericType: false } && depth < DeepestStruct
        && type.ContainingNamespace.ToDisplayString().Split('.')[0] != "System" && !type.GetAttributes().Any(ChangesLayout);

    /// <summary>Null if it has no fields, or one that cannot cross.</summary>
    public static string? Braced(INamedTypeSymbol type, Func<IFieldSymbol, string?> spell)
    {
        List<string?> members = [.. type.GetMembers().OfType<IFieldSymbol>().Where(field => !field.IsStatic).Select(spell)];
        return members.Count == 0 || members.Contains(null) ? null : $"{{{string.Join(", ", members)}}}";
    }

    static string? OfValue(ITypeSymbol type, int depth = 0) =>
        OfSimple(type) ?? (type is INamedTypeSymbol record && IsPlainStruct(record, depth) ? Braced(record, field => OfValue(field.Type, depth + 1)) : null);

    static bool ChangesLayout(AttributeData attribute) => attribute.AttributeClass?.Name switch
    {
        "InlineArrayAttribute" => true,
        "StructLayoutAttribute" => !attribute.NamedArguments.IsEmpty || attribute.ConstructorArguments.FirstOrDefault().Value is not 0,
        _ => false,
    };
}
