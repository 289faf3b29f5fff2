using System.Globalization;
using System.Text;
using Microsoft.CodeAnalysis;

namespace CreatorEngine.Generator;

/// <summary>Writes the expressions that make the <c>DataType</c>s of one class's fields, and what they need.</summary>
internal sealed class TypeDescriber(Compilation compilation, Findings findings)
{
    /// <summary>A generic class can hold a larger instance of itself, without end.</summary>
    const int DeepestTypeArgument = 6;

    readonly Dictionary<ISymbol, string> structs = new(SymbolEqualityComparer.Default);
    readonly StringBuilder declarations = new();
    readonly StringBuilder assignments = new();
    int accessorCount;

    /// <summary>Statements that must run before the expressions.</summary>
    public string Statements => $"{declarations}{assignments}";

    /// <summary>Members for the class that holds the expressions.</summary>
    public StringBuilder Accessors { get; } = new();

    /// <summary>The member of <c>FieldType</c> for a type, with Int for every integer and enum. Null if it has none.</summary>
    public static string? KindOf(ITypeSymbol type, int depth = 0) => type switch
    {
        _ when depth > DeepestTypeArgument => null,
        ITypeParameterSymbol => "Any",
        { SpecialType: SpecialType.System_Boolean } => "Bool",
        { SpecialType: SpecialType.System_Single } => "Float",
        { SpecialType: SpecialType.System_Double or SpecialType.System_Decimal or SpecialType.System_String } => type.Name,
        { SpecialType: >= SpecialType.System_SByte and <= SpecialType.System_UInt64 } or { TypeKind: TypeKind.Enum } => "Int",
        { Name: "Vector2" or "Vector3" or "Vector4" or "Quaternion" } when Code.IsNumerics(type) => type.Name,
        { Name: "Entity" or "Color" } when Code.IsEngine(type) => type.Name,
        { Name: "Prefab" } when Code.IsEngine(type) => "Asset",
        INamedTypeSymbol named when Code.Derives(named, "DataAsset") => "Asset",
        _ when PartsOf(type) is [var item] => KindOf(item, depth + 1) is null ? null : "List",
        _ when PartsOf(type) is [var key, var item] => KindOf(key) is "Int" or "String" or "Any" && KindOf(item, depth + 1) is not null ? "Map" : null,
        INamedTypeSymbol named when Code.Derives(named, "Behaviour") || Code.Derives(named, "NativeComponent") => "Component",
        INamedTypeSymbol { TypeKind: TypeKind.Interface } named when IsGames(named) => "Component",
        INamedTypeSymbol { TypeKind: TypeKind.Class or TypeKind.Struct, IsAbstract: false, IsRefLikeType: false } named
            when !Code.Derives(named, "Script") && MembersOf(named).Any() && depth + Nesting(named) <= DeepestTypeArgument => "Struct",
        _ => null,
    };

    public static bool CanDescribe(ITypeSymbol type, Compilation compilation) => KindOf(type) is not null && Code.IsReachable(type, compilation);

    /// <summary>Whether it is a number, or a list or a dictionary of them.</summary>
    public static bool HoldsNumbers(ITypeSymbol type) =>
        PartsOf(type) is [.., var item] ? HoldsNumbers(item) : type.TypeKind != TypeKind.Enum && KindOf(type) is "Int" or "Float" or "Double";

    /// <summary>For a type that has a kind.</summary>
    public string Describe(ITypeSymbol type)
    {
        string name = Code.Name(type);
        string kind = KindOf(type)!;
        ITypeSymbol[] parts = PartsOf(type);
        string Nested(string family) =>
            $"new {Code.Generated}.{family}<{string.Join(", ", parts.Select(Code.Name))}>({string.Join(", ", parts.Select(Describe))})";
        return kind switch
        {
            "Int" => DescribeWhole((INamedTypeSymbol)type),
            "String" => $"new {Code.Generated}.TextType()",
            "Decimal" => $"new {Code.Generated}.DecimalType()",
            "Asset" when Code.IsEngine(type, "Prefab") => $"new {Code.Generated}.PrefabType()",
            "Asset" => $"new {Code.Generated}.DataAssetType<{name}>()",
            "Component" => $"new {Code.Generated}.ComponentType<{name}>() {{ Name = {Code.Literal(type.Name)} }}",
            "List" => Nested(type is IArrayTypeSymbol ? "ArrayType" : "ListType"),
            "Map" => Nested("DictionaryType"),
            "Struct" => DescribeStruct((INamedTypeSymbol)type),
            _ => $"new {Code.Generated}.PlainType<{name}>({Code.Generated}.FieldType.{kind})",
        };
    }

    /// <summary>The expression for the field on <c>owner</c>.</summary>
    public string Reach(BoundField field)
    {
        (string declaration, string access) = field.Access(accessorCount++, compilation);
        Accessors.Append(declaration);
        return access;
    }

    /// <summary>Gives a <c>Field</c>, and adds to <paramref name="setUp"/> what a new <c>owner</c> needs.</summary>
    public string DescribeField(BoundField field, string owner, StringBuilder setUp, bool fillsText = false)
    {
        string access = Reach(field);
        string? empty = PartsOf(field.Type).Length > 0 ? "[]" : fillsText && KindOf(field.Type) == "String" ? "\"\"" : null;
        if (empty is not null && field.Type.NullableAnnotation != NullableAnnotation.Annotated)
        {
            setUp.Append($"{access} ??= {empty}; ");
        }
        string formerNames = string.Join(", ", field.FormerKeys.Split(',', StringSplitOptions.RemoveEmptyEntries).Select(Code.Literal));
        return $"new {Code.Generated}.Field<{owner}, {Code.Name(field.Type)}>({Code.Literal(field.Key)}, {Describe(field.Type)}, [{formerNames}], "
            + $"static (ref {owner} owner) => ref {access}){(field.Hints.Length > 0 ? $" {{ {field.Hints} }}" : "")}";
    }

    /// <summary>Gives a line with a <c>Field</c> for each member of a struct, a class or a data asset.</summary>
    public string DescribeMembers(INamedTypeSymbol type, string owner, StringBuilder setUp)
    {
        var fields = new StringBuilder();
        HashSet<string> keys = [];
        foreach (IFieldSymbol member in MembersOf(type))
        {
            var field = BoundField.Of(member.ContainingType, member);
            // As in Unity, a public field that cannot be saved is just a field.
            if (BoundField.IsBound(member) ? !ScriptChecks.CheckField(field, "Behaviour", compilation, findings) : !CanDescribe(field.Type, compilation))
            {
                continue;
            }
            ScriptChecks.CheckRange(field, findings);
            if (keys.Add(field.Key))
            {
                fields.Append($"    {DescribeField(field, owner, setUp, fillsText: true)},\n");
            }
            else
            {
                findings.Add(Rules.SharedKey, member, type.Name, field.Key);
            }
        }
        return fields.ToString();
    }

    /// <summary>The expression for a new object, whatever the visibility of its constructor.</summary>
    public string Construct(INamedTypeSymbol type)
    {
        string name = Code.Name(type);
        IMethodSymbol? plain = type.InstanceConstructors.FirstOrDefault(each => each.Parameters.IsEmpty);
        bool hasRequired = Code.Lineage(type).SelectMany(each => each.GetMembers()).Any(each => each is IFieldSymbol { IsRequired: true } or IPropertySymbol { IsRequired: true });
        if (type.IsValueType && (plain is null || plain.IsImplicitlyDeclared))
        {
            return $"default({name})";
        }
        if (!hasRequired && type.InstanceConstructors.Any(each => each.Parameters.All(parameter => parameter.IsOptional) && Code.IsReachable(each, compilation)))
        {
            return $"new {name}()";
        }
        if (plain is null)
        {
            return $"({name})global::System.Runtime.CompilerServices.RuntimeHelpers.GetUninitializedObject(typeof({name}))";
        }
        if (type.IsGenericType)
        {
            return $"({name})global::System.Activator.CreateInstance(typeof({name}), nonPublic: true)";
        }
        Accessors.Append("[global::System.Runtime.CompilerServices.UnsafeAccessor(global::System.Runtime.CompilerServices.UnsafeAccessorKind.Constructor)]\n");
        Accessors.Append($"static extern {name} Construct{accessorCount}();\n");
        return $"Construct{accessorCount++}()";
    }

    /// <summary>The item of an array or a list, or the key and item of a dictionary.</summary>
    static ITypeSymbol[] PartsOf(ITypeSymbol type) => type switch
    {
        IArrayTypeSymbol { IsSZArray: true } array => [array.ElementType],
        INamedTypeSymbol { MetadataName: "List`1" or "Dictionary`2" } named when named.ContainingNamespace.ToDisplayString() == "System.Collections.Generic" =>
            [.. named.TypeArguments],
        _ => [],
    };

    static int Nesting(ITypeSymbol type) => type is IArrayTypeSymbol array ? 1 + Nesting(array.ElementType)
        : Code.Nesting(type as INamedTypeSymbol).SelectMany(each => each.TypeArguments).Select(each => 1 + Nesting(each)).DefaultIfEmpty().Max();

    static bool IsGames(INamedTypeSymbol type) => !Code.IsEngine(type) && type.ContainingNamespace.ToDisplayString().Split('.')[0] != "System";

    /// <summary>Public and [SerializeField] fields and a record's properties, those of base classes first.</summary>
    static IEnumerable<IFieldSymbol> MembersOf(INamedTypeSymbol type) =>
        from field in Code.Lineage(type).TakeWhile(IsGames).Reverse().SelectMany(each => each.GetMembers()).OfType<IFieldSymbol>()
        where !field.IsStatic && !field.GetAttributes().Any(each => each.AttributeClass?.Name == "NonSerializedAttribute")
        let shown = field.ContainingType.IsRecord ? field.AssociatedSymbol ?? field : field
        where shown.DeclaredAccessibility == Accessibility.Public || BoundField.IsBound(field)
        select field;

    static string DescribeWhole(INamedTypeSymbol type)
    {
        bool signed = (type.EnumUnderlyingType ?? type).SpecialType
            is SpecialType.System_SByte or SpecialType.System_Int16 or SpecialType.System_Int32 or SpecialType.System_Int64;
        string made = $"new {Code.Generated}.WholeType<{Code.Name(type)}>(signed: {(signed ? "true" : "false")})";
        if (type.TypeKind != TypeKind.Enum)
        {
            return made;
        }
        IEnumerable<string> choices =
            from member in type.GetMembers().OfType<IFieldSymbol>()
            where member.HasConstantValue
            let bits = member.ConstantValue is ulong large ? (long)large : Convert.ToInt64(member.ConstantValue, CultureInfo.InvariantCulture)
            select FormattableString.Invariant($"new({Code.Literal(member.Name)}, {bits}L)");
        bool combines = type.GetAttributes().Any(each => each.AttributeClass?.Name == "FlagsAttribute");
        return $"{made} {{ Choices = [{string.Join(", ", choices)}], IsFlags = {(combines ? "true" : "false")} }}";
    }

    string DescribeStruct(INamedTypeSymbol type)
    {
        if (structs.TryGetValue(type, out string? known))
        {
            return known;
        }
        string name = Code.Name(type);
        string variable = structs[type] = $"struct{structs.Count}";
        var setUp = new StringBuilder();
        string fields = DescribeMembers(type, name, setUp);
        declarations.Append($"var {variable} = new {Code.Generated}.StructType<{name}>(static () => {{ var owner = {Construct(type)}; {setUp}return owner; }}) "
            + $"{{ Name = {Code.Literal(name)} }};\n");
        assignments.Append($"{variable}.Fields =\n[\n{fields}];\n");
        return variable;
    }
}
