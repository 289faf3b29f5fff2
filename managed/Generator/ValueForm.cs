using System.Globalization;
using Microsoft.CodeAnalysis;

namespace CreatorEngine.Generator;

/// <summary>How a C# type is held in a <c>FieldValue</c>.</summary>
/// <param name="Kind">A member of <c>FieldType</c>.</param>
/// <param name="Pack">Makes the initialiser of a <c>FieldValue</c> from an expression.</param>
/// <param name="Unpack">An expression over the <c>FieldValue</c> called <c>packed</c>.</param>
/// <param name="IsExact">Whether native code has the same type.</param>
internal sealed record ValueForm(string Kind, Func<string, string> Pack, string Unpack, bool IsExact = true, string Choices = "")
{
    const string Numerics = "global::System.Numerics";
    const string Invariant = "global::System.Globalization.CultureInfo.InvariantCulture";
    const string AnyNumber = "global::System.Globalization.NumberStyles.Float";

    /// <summary>Null if the type is not supported.</summary>
    public static ValueForm? Of(ITypeSymbol type)
    {
        string name = Code.Name(type);
        return type.SpecialType switch
        {
            SpecialType.System_Boolean => new("Bool", x => $"Integer = {x} ? 1 : 0", "packed.Integer != 0"),
            SpecialType.System_Int32 or SpecialType.System_Int16 or SpecialType.System_UInt16 or SpecialType.System_Byte
                or SpecialType.System_SByte => new("Int", x => $"Integer = {x}", $"checked(({name})packed.Integer)", Choices: LimitsOf(type)),
            SpecialType.System_Single => new("Float", x => $"Vector = new({x}, 0, 0, 0)", "packed.Vector.X"),
            SpecialType.System_String => new("String", x => $"Text = {x}", "packed.Text ?? \"\""),
            // Native fields have 32 bits, so wider numbers cross as the text of their file and lose nothing.
            SpecialType.System_UInt32 or SpecialType.System_Int64 or SpecialType.System_UInt64 or SpecialType.System_Double
                or SpecialType.System_Decimal =>
                new("String", x => $"Text = {x}.ToString({Invariant})", $"{name}.Parse(packed.Text ?? \"\", {AnyNumber}, {Invariant})",
                    IsExact: false, LimitsOf(type)),
            _ when type is INamedTypeSymbol { EnumUnderlyingType: { } held } choice => OfEnum(choice, held),
            _ when Code.IsNumerics(type) => OfNumerics(type.Name),
            _ when Code.IsEngine(type, "Entity") => new("Entity", x => $"Entity = {x}", "packed.Entity"),
            _ when Code.IsEngine(type, "Color") => new("Color", x => $"Vector = {x}", "packed.Vector"),
            _ when Code.IsEngine(type, "Prefab") => new("String", x => $"Text = {x}?.Name",
                $"string.IsNullOrEmpty(packed.Text) ? null : {Code.Engine}.Prefab.Load(packed.Text)", IsExact: false),
            _ => null,
        };
    }

    public string Packed(string expression) => $"new {Code.Generated}.FieldValue {{ {Pack(expression)} }}";

    /// <summary>What a file may give a number whose native type would take more.</summary>
    static string LimitsOf(ITypeSymbol type) => type.SpecialType switch
    {
        SpecialType.System_Byte => "range,0,255",
        SpecialType.System_SByte => "range,-128,127",
        SpecialType.System_Int16 => "range,-32768,32767",
        SpecialType.System_UInt16 => "range,0,65535",
        SpecialType.System_UInt32 => "range,0,4294967295",
        SpecialType.System_Int64 => "range,-9223372036854775808,9223372036854775807",
        SpecialType.System_UInt64 => "range,0,18446744073709551615",
        SpecialType.System_Double or SpecialType.System_Decimal => "real",
        _ => "",
    };

    static ValueForm? OfEnum(INamedTypeSymbol type, INamedTypeSymbol held)
    {
        if (held.SpecialType is SpecialType.System_Int64 or SpecialType.System_UInt64)
        {
            return null;
        }
        IEnumerable<string> choices = type.GetMembers().OfType<IFieldSymbol>().Where(member => member.HasConstantValue)
            .Select(member => FormattableString.Invariant($"{member.Name}={(int)Convert.ToInt64(member.ConstantValue, CultureInfo.InvariantCulture)}"));
        bool combines = type.GetAttributes().Any(each => each.AttributeClass?.Name == "FlagsAttribute");
        return new("Int", x => $"Integer = unchecked((int){x})", $"unchecked(({Code.Name(type)})packed.Integer)",
            Choices: string.Join(",", combines ? choices.Prepend("flags") : choices));
    }

    static ValueForm? OfNumerics(string name) => name switch
    {
        "Vector2" => new(name, x => $"Vector = new({x}, 0, 0)", $"new {Numerics}.Vector2(packed.Vector.X, packed.Vector.Y)"),
        "Vector3" => new(name, x => $"Vector = new({x}, 0)", $"{Numerics}.Vector.AsVector3(packed.Vector)"),
        "Vector4" => new(name, x => $"Vector = {x}", "packed.Vector"),
        "Quaternion" => new(name, x => $"Vector = {Numerics}.Vector.AsVector4({x})", $"{Numerics}.Vector.AsQuaternion(packed.Vector)"),
        _ => null,
    };
}
