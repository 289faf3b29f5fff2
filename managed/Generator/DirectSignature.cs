using Microsoft.CodeAnalysis;

namespace CreatorEngine.Generator;

/// <summary>Spells the types of direct functions and shared records as include/creator/detail/direct_types.hpp does.</summary>
internal static class DirectSignature
{
    const int DeepestPointer = 8;

    /// <summary>Null if it cannot cross.</summary>
    /// <param name="isCopied">Whether it passes by value, where the runtime would marshal a bool.</param>
    public static string? Of(ITypeSymbol type, bool isCopied, int pointers = 0, int structs = 0) => type switch
    {
        { SpecialType: SpecialType.System_Void } => "void",
        { SpecialType: SpecialType.System_Boolean } => isCopied ? null : "byte",
        { SpecialType: SpecialType.System_IntPtr } => "nint",
        IPointerTypeSymbol { PointedAtType: var target } => target.SpecialType == SpecialType.System_Void || pointers == DeepestPointer ? "nint"
            : Of(target, isCopied: false, pointers + 1) is { } held ? held + "*" : null,
        _ when Code.IsEngine(type, "NativeText") || Code.IsEngine(type, "Entity") => type.Name,
        _ when Code.IsEngine(type, "Color") => "Vector4",
        INamedTypeSymbol record when HostSignature.IsPlainStruct(record, structs) =>
            HostSignature.Braced(record, field => field.IsFixedSizeBuffer
                ? Of(((IPointerTypeSymbol)field.Type).PointedAtType, isCopied) is { } item ? $"{item}[{field.FixedSize}]" : null
                : Of(field.Type, isCopied, pointers, structs + 1)),
        _ => HostSignature.OfSimple(type),
    };
}
