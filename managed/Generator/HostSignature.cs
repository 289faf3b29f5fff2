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

    static string? OfValue(ITypeSymbol type, int depth = 0) => type switch
    {
        { SpecialType: SpecialType.System_Char or SpecialType.System_Decimal } => null,
        { SpecialType: >= SpecialType.System_Boolean and <= SpecialType.System_Double } => type.ToDisplayString(),
        { SpecialType: SpecialType.System_IntPtr } => "long",
        { SpecialType: SpecialType.System_UIntPtr } => "ulong",
        INamedTypeSymbol { EnumUnderlyingType: { } held } => OfValue(held),
        { Name: "Vector2" or "Vector3" or "Vector4" or "Quaternion" or "Matrix4x4" } when Code.IsNumerics(type) => type.Name,
        _ when Code.IsEngine(type, "Entity") => "Entity",
        INamedTypeSymbol { TypeKind: TypeKind.Struct, IsUnmanagedType: true, IsGenericType: false } record when depth < DeepestStruct => OfStruct(record, depth),
        _ => null,
    };

    static string? OfStruct(INamedTypeSymbol type, int depth)
    {
        List<string?> members = [.. type.GetMembers().OfType<IFieldSymbol>().Where(field => !field.IsStatic).Select(field => OfValue(field.Type, depth + 1))];
        bool isFramework = type.ContainingNamespace.ToDisplayString().Split('.')[0] == "System";
        return members.Count == 0 || members.Contains(null) || isFramework || type.GetAttributes().Any(ChangesLayout) ? null : $"{{{string.Join(", ", members)}}}";
    }

    static bool ChangesLayout(AttributeData attribute) => attribute.AttributeClass?.Name switch
    {
        "InlineArrayAttribute" => true,
        "StructLayoutAttribute" => !attribute.NamedArguments.IsEmpty || attribute.ConstructorArguments.FirstOrDefault().Value is not 0,
        _ => false,
    };
}
