using Microsoft.CodeAnalysis;

namespace CreatorEngine.Generator;

/// <summary>A field that the engine sets: a serialized field, or a port.</summary>
/// <param name="Member">The field's name in metadata.</param>
/// <param name="Key">Its name in files.</param>
/// <param name="Hints">What its attributes tell editors, as the members of an object initializer.</param>
/// <param name="Symbol">Null for a private field of another assembly.</param>
internal sealed record BoundField(
    INamedTypeSymbol Owner, string Member, ITypeSymbol Type, string Key, string FormerKeys, string? Default, string? Description,
    string Hints, IFieldSymbol? Symbol)
{
    static readonly SymbolDisplayFormat WithConstraints =
        SymbolDisplayFormat.FullyQualifiedFormat.AddGenericsOptions(SymbolDisplayGenericsOptions.IncludeTypeConstraints);

    /// <summary>A member of <c>PortFlow</c>, or null if it is no port.</summary>
    public string? Flow => FlowOf(Type);

    public static string? FlowOf(ITypeSymbol type) =>
        Code.IsEngine(type) && type.Name is "InPort" or "OutPort" or "InOutPort" ? type.Name[..^"Port".Length] : null;

    public static bool IsBound(IFieldSymbol field) => FlowOf(field.Type) is not null || Code.Attribute(field, "SerializeFieldAttribute") is not null;

    /// <summary>The bound fields that one class declares, in order.</summary>
    public static IEnumerable<BoundField> DeclaredBy(INamedTypeSymbol owner)
    {
        if (owner.DeclaringSyntaxReferences.IsEmpty)
        {
            return Recorded(owner);
        }
        return owner.GetMembers().OfType<IFieldSymbol>()
            .Where(IsBound)
            .Select(field => Of(owner, field));
    }

    /// <summary>The attribute from which the generator of another assembly learns of it, since metadata hides private fields.</summary>
    public string Record()
    {
        string owner = Code.Name(Owner.IsGenericType ? Owner.ConstructUnboundGenericType() : Owner);
        return $"[assembly: {Code.Generated}.InheritedField(typeof({owner}), {Code.Literal(Member)}, typeof({Code.Name(Type)}), "
            + $"{Code.Literal(Key)}, {Code.Literal(FormerKeys)}, {Code.Literal(Default)}, {Code.Literal(Description)}, {Code.Literal(Hints)})]\n";
    }

    /// <summary>Declares what reaches the field whatever its visibility, and gives the expression for it on <c>owner</c>.</summary>
    public (string Declaration, string Expression) Access(int number, Compilation compilation)
    {
        string target = Owner.IsValueType ? "owner" : $"({Code.Name(Owner)})owner";
        string passing = Owner.IsValueType ? "ref " : "";
        if (Symbol is { IsReadOnly: false, IsImplicitlyDeclared: false } && Code.IsReachable(Symbol, compilation))
        {
            return ("", $"{(Owner.IsValueType ? target : $"({target})")}.{Code.Identifier(Member)}");
        }
        // An accessor into a generic class must be generic in the same way.
        List<INamedTypeSymbol> nesting = [.. Code.Nesting(Owner).Reverse()];
        string parameters = Bracketed(nesting.SelectMany(each => each.TypeParameters));
        string constraints = string.Concat(nesting.Select(each => ConstraintsOf(each.OriginalDefinition)));
        string declaration = $$"""
            static class Field{{number}}{{parameters}}{{constraints}}
            {
                [global::System.Runtime.CompilerServices.UnsafeAccessor(global::System.Runtime.CompilerServices.UnsafeAccessorKind.Field, Name = {{Code.Literal(Member)}})]
                public static extern ref {{Code.Name(Symbol?.OriginalDefinition.Type ?? Type)}} Of({{passing}}{{Code.Name(Owner.OriginalDefinition)}} owner);
            }

            """;
        return (declaration, $"Field{number}{Bracketed(nesting.SelectMany(each => each.TypeArguments))}.Of({passing}{target})");
    }

    public static BoundField Of(INamedTypeSymbol owner, IFieldSymbol field)
    {
        AttributeData? port = Code.Attribute(field, "PortAttribute");
        string? Option(string name) => Code.Option(port, name) as string;
        string key = Option("Name") ?? Code.FirstText(port) ?? (field.AssociatedSymbol ?? field).Name;
        IEnumerable<string?> formerKeys = AttributesOf(field, "FormerlySerializedAsAttribute").Select(Code.FirstText);
        string Label(string name) => Code.FirstText(AttributesOf(field, name + "Attribute").FirstOrDefault()) is { } text ? $"{name} = {Code.Literal(text)}, " : "";
        string hints = Label("Tooltip") + Label("Header") + (SliderOf(field) is var (least, greatest) ? $"Slider = [{Code.Literal(least)}, {Code.Literal(greatest)}]" : "");
        return new BoundField(owner, field.Name, field.Type, key, string.Join(",", formerKeys), Option("Default"), Option("Description"), hints, field);
    }

    /// <summary>Those of the field, and of the property that it stands behind.</summary>
    public static IEnumerable<AttributeData> AttributesOf(IFieldSymbol field, string name) =>
        field.GetAttributes().Concat(field.AssociatedSymbol?.GetAttributes() ?? []).Where(each => Code.IsEngine(each.AttributeClass, name));

    /// <summary>Null unless it has a [Range] that applies.</summary>
    public static (double Least, double Greatest)? SliderOf(IFieldSymbol field) =>
        AttributesOf(field, "RangeAttribute").FirstOrDefault()?.ConstructorArguments is [{ Value: double least }, { Value: double greatest }]
        && least <= greatest && double.IsFinite(greatest - least) && TypeDescriber.HoldsNumbers(field.Type) ? (least, greatest) : null;

    static IEnumerable<BoundField> Recorded(INamedTypeSymbol owner) =>
        from attribute in owner.ContainingAssembly.GetAttributes()
        where Code.IsEngine(attribute.AttributeClass, "InheritedFieldAttribute")
        let values = attribute.ConstructorArguments.Select(each => each.Value).ToArray()
        where SymbolEqualityComparer.Default.Equals((values[0] as ISymbol)?.OriginalDefinition, owner.OriginalDefinition)
        select new BoundField(
            owner, (string)values[1], (ITypeSymbol)values[2], (string)values[3], (string)values[4], (string?)values[5], (string?)values[6],
            (string?)values.ElementAtOrDefault(7) ?? "", null);

    static string Bracketed(IEnumerable<ITypeSymbol> types) => types.Any() ? $"<{string.Join(", ", types.Select(Code.Name))}>" : "";

    static string ConstraintsOf(INamedTypeSymbol type)
    {
        string text = type.ToDisplayString(WithConstraints);
        int start = text.IndexOf(" where ", StringComparison.Ordinal);
        return start < 0 ? "" : text[start..];
    }
}
