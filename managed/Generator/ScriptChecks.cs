using Microsoft.CodeAnalysis;

namespace CreatorEngine.Generator;

/// <summary>Finds the mistakes in one script class's own declaration.</summary>
internal static class ScriptChecks
{
    static readonly SymbolDisplayFormat Signature = new(
        memberOptions: SymbolDisplayMemberOptions.IncludeType | SymbolDisplayMemberOptions.IncludeParameters,
        parameterOptions: SymbolDisplayParameterOptions.IncludeType | SymbolDisplayParameterOptions.IncludeName | SymbolDisplayParameterOptions.IncludeModifiers,
        miscellaneousOptions: SymbolDisplayMiscellaneousOptions.UseSpecialTypes);

    /// <summary>Whether the engine can make objects of it. If not, and it is not abstract, a finding says why.</summary>
    public static bool CheckConstructible(INamedTypeSymbol type, Compilation compilation, Findings findings)
    {
        if (type.IsAbstract)
        {
            return false;
        }
        DiagnosticDescriptor? broken =
            Code.Nesting(type).Any(each => each.Arity > 0) ? Rules.GenericClass
            : !Code.IsReachable(type, compilation) ? Rules.HiddenClass
            : !type.InstanceConstructors.Any(each => each.Parameters.All(parameter => parameter.IsOptional)) ? Rules.NoConstructor
            : null;
        if (broken is not null)
        {
            findings.Add(broken, type, type.Name);
        }
        return broken is null;
    }

    /// <summary>A method that has a hook's name but is no override would silently never run.</summary>
    public static void CheckHooks(INamedTypeSymbol type, Findings findings)
    {
        var suspects = type.GetMembers().OfType<IMethodSymbol>().Where(method => method is { MethodKind: MethodKind.Ordinary, IsOverride: false });
        foreach (IMethodSymbol method in suspects)
        {
            List<INamedTypeSymbol> lineage = [.. Code.Lineage(type)];
            IMethodSymbol? hook = lineage.Where(Code.IsEngine).SelectMany(each => each.GetMembers(method.Name)).OfType<IMethodSymbol>()
                .FirstOrDefault(each => each.IsVirtual && each.DeclaredAccessibility == Accessibility.Public);
            bool isOverload = type.GetMembers(method.Name).Any(each => each.IsOverride) || method.Parameters.Length > hook?.Parameters.Length;
            if (hook is not null && !isOverload)
            {
                findings.Add(Rules.UncalledHook, method, $"{type.Name}.{method.Name}", hook.ToDisplayString(Signature));
            }
        }
    }

    /// <summary>Whether the field can be bound. If not, a finding says why, or the compiler's own error does.</summary>
    public static bool CheckField(BoundField field, string kind, Compilation compilation, Findings findings)
    {
        ISymbol at = field.Symbol ?? (ISymbol)field.Owner;
        if (field.Flow is not null)
        {
            string? problem = ProblemWithPort(field, kind, compilation);
            if (problem is not null)
            {
                findings.Add(Rules.Port, at, field.Key, problem);
            }
            return problem is null;
        }
        if (kind != "Behaviour" || field.Symbol is { IsStatic: true } || field.Type.TypeKind == TypeKind.Error)
        {
            return false;
        }
        CheckRange(field, findings);
        bool supported = field.Type is ITypeParameterSymbol || TypeDescriber.CanDescribe(field.Type, compilation);
        if (!supported)
        {
            findings.Add(Rules.FieldType, at, field.Key, field.Type.ToDisplayString(SymbolDisplayFormat.MinimallyQualifiedFormat));
        }
        return supported;
    }

    public static void CheckRange(BoundField field, Findings findings)
    {
        if (field.Symbol is { Type: not ITypeParameterSymbol } symbol && BoundField.AttributesOf(symbol, "RangeAttribute").Any() && BoundField.SliderOf(symbol) is null)
        {
            findings.Add(Rules.Range, symbol, field.Key);
        }
    }

    /// <summary>Null if a [GameTest] method can run.</summary>
    public static string? ProblemWithTest(IMethodSymbol method) => method switch
    {
        _ when !Code.Derives(method.ContainingType, "Behaviour") => "put it in a class that derives from Behaviour",
        not { MethodKind: MethodKind.Ordinary, DeclaredAccessibility: Accessibility.Public, IsStatic: false, Arity: 0, Parameters.IsEmpty: true } =>
            "make it a public instance method without parameters",
        { ReturnsVoid: true, IsAsync: true } => "return a Task, so that its end can be awaited",
        { ReturnsVoid: false } when method.ReturnType.ToDisplayString() != "System.Threading.Tasks.Task" => "return void or a Task",
        _ when Code.Option(Code.Attribute(method, "GameTestAttribute"), "Seconds") is double and not (> 0 and <= double.MaxValue) => "give it a number of Seconds above 0",
        _ => null,
    };

    static string? ProblemWithPort(BoundField field, string kind, Compilation compilation)
    {
        // A port's constructor takes the kind of script that may have it.
        if (!((INamedTypeSymbol)field.Type).InstanceConstructors.Any(each => each.Parameters.FirstOrDefault()?.Type.Name == kind) || field.Symbol is { IsStatic: true })
        {
            return "must be an instance field of a tree node";
        }
        ITypeSymbol held = ((INamedTypeSymbol)field.Type).TypeArguments[0];
        bool supported = held is ITypeParameterSymbol || (Code.IsReachable(held, compilation) && TypeDescriber.KindOf(held) switch
        {
            "Int" => held.SpecialType == SpecialType.System_Int32
                || held is INamedTypeSymbol { EnumUnderlyingType.SpecialType: not (SpecialType.System_Int64 or SpecialType.System_UInt64) },
            var other => other is "Bool" or "Float" or "String" or "Vector2" or "Vector3" or "Vector4" or "Entity",
        });
        return supported ? null : $"cannot hold {held.Name}; use bool, int, float, string, Vector2, Vector3, Vector4, Entity or an enum";
    }
}
