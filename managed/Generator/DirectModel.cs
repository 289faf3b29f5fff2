using System.Reflection.Metadata;
using Microsoft.CodeAnalysis;

namespace CreatorEngine.Generator;

/// <summary>The declarations of the direct form: function pointers, shared records, and a module's managed half.</summary>
internal static class DirectModel
{
    public const string Function = "Direct";

    const string Types = "use numbers, enums, Entity, vectors, NativeText, pointers, and structs of those with no StructLayout options; "
        + "a bool that is not behind a pointer is a byte";

    public static HostModel OfFunction(ISymbol symbol, Compilation compilation)
    {
        Findings findings = [];
        // Setting the field at load would run its class's static initializers before their time.
        if (symbol is not IFieldSymbol { IsStatic: true, IsReadOnly: false, Type: IFunctionPointerTypeSymbol { Signature: var called } } field
            || called.CallingConvention == SignatureCallingConvention.Default || !Code.IsReachable(field, compilation)
            || field.ContainingType.IsGenericType || !field.ContainingType.StaticConstructors.IsEmpty)
        {
            findings.Add(Rules.HostDeclaration, symbol, symbol.Name,
                "make it a public or internal static field of a delegate* unmanaged type, not readonly, in a class that is not generic and has no static initializers");
            return new HostModel(Function, null, "", findings);
        }
        string Checked(ITypeSymbol type, RefKind passing)
        {
            string? spelling = passing == RefKind.None ? DirectSignature.Of(type, isCopied: true) : null;
            if (spelling is null)
            {
                findings.Add(Rules.HostType, field, field.Name, (passing == RefKind.None ? "" : "ref ") + type.ToDisplayString(), Types);
            }
            return spelling ?? "";
        }
        string parameters = string.Join(", ", called.Parameters.Select(each => Checked(each.Type, each.RefKind)));
        string signature = $"direct {Checked(called.ReturnType, called.RefKind)}({parameters})";
        string name = Code.FirstText(Code.Attribute(field, "HostFunctionAttribute")) ?? $"{field.ContainingType.Name}.{field.Name}";
        string target = $"{Code.Name(field.ContainingType)}.{Code.Identifier(field.Name)}";
        return new HostModel(Function, null, "", findings)
        {
            Binding = $"{target} = ({Code.Name(field.Type)})binder.Function({target}, {Code.Literal(name)}, {Code.Literal(signature)}, {Place.Of(field).Arguments});\n",
        };
    }

    public static HostModel OfRecord(INamedTypeSymbol type)
    {
        Findings findings = [];
        string? layout = DirectSignature.Of(type, isCopied: false);
        if (layout is null)
        {
            findings.Add(Rules.HostType, type, type.Name, "its fields", Types);
        }
        string name = Code.FirstText(Code.Attribute(type, "HostRecordAttribute")) ?? type.Name;
        return new HostModel("Record", null, "", findings)
        {
            Binding = $"binder.Record({Code.Literal(name)}, {Code.Literal("record " + layout)}, {Place.Of(type).Arguments});\n",
        };
    }

    public static HostModel OfModule(INamedTypeSymbol type, Compilation compilation)
    {
        Findings findings = [];
        IMethodSymbol? constructor = type.InstanceConstructors.FirstOrDefault(each => Code.IsReachable(each, compilation)
            && each.Parameters is [{ Type.Name: "WorldBridge" }] or [{ Type.Name: "WorldBridge" }, { Type.SpecialType: SpecialType.System_UInt32 }]);
        if (constructor is null || type.IsAbstract || type.IsGenericType || !Code.Derives(type, "ScriptModule"))
        {
            findings.Add(Rules.HostDeclaration, type, type.Name,
                "make it a public or internal class that derives from ScriptModule, is neither abstract nor generic, and is constructed from a WorldBridge, or from that and a uint");
            return new HostModel("HostModuleClass", null, "", findings);
        }
        string arguments = constructor.Parameters.Length == 1 ? "world" : "world, first";
        return new HostModel("HostModuleClass", $"new(static (world, first) => new {Code.Name(type)}({arguments}), {Place.Of(type).Arguments})", "", findings);
    }
}
