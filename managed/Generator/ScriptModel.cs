using System.Text;
using Microsoft.CodeAnalysis;

namespace CreatorEngine.Generator;

/// <summary>What the table needs of one script class, as text, so that it can be cached.</summary>
/// <param name="Body">The members of the class that describes it. Null if it cannot be instantiated.</param>
/// <param name="Records">Assembly attributes for classes that other assemblies derive from it.</param>
internal sealed record ScriptModel(string Name, string FullName, string Kind, Place Where, string? Body, string Records, Findings Findings)
{
    public const string DataKind = "DataAsset";

    /// <summary>Null if it is no script and no data asset.</summary>
    public static ScriptModel? Of(INamedTypeSymbol type, Compilation compilation)
    {
        if (Code.Derives(type, DataKind))
        {
            return OfData(type, compilation);
        }
        // A kind of script is a class of the engine's that derives directly from Script.
        if (Code.Lineage(type).FirstOrDefault(each => Code.IsEngine(each) && Code.IsEngine(each.BaseType, "Script"))?.Name is not { } kind)
        {
            return null;
        }
        Findings findings = [];
        if (Code.IsEngine(type))
        {
            if (!type.IsAbstract && !type.AllInterfaces.Any(each => Code.IsEngine(each, "IPlaceholder")))
            {
                findings.Add(Rules.ModuleScript, type, type.Name);
            }
            return new ScriptModel(type.Name, type.ToDisplayString(), kind, Place.Of(type), null, "", findings);
        }
        ScriptChecks.CheckHooks(type, findings);
        List<BoundField> own = [.. BoundField.DeclaredBy(type).Where(field => ScriptChecks.CheckField(field, kind, compilation, findings))];
        bool isInheritable = !type.IsSealed && Code.Nesting(type).All(each => each.DeclaredAccessibility == Accessibility.Public);
        string records = isInheritable ? string.Concat(own.Where(field => IsClosed(field.Type)).Select(field => field.Record())) : "";
        string? body = ScriptChecks.CheckConstructible(type, compilation, findings) ? new Writer(type, kind, compilation, findings).Write() : null;
        return new ScriptModel(type.Name, type.ToDisplayString(), kind, Place.Of(type), body, records, findings);
    }

    static ScriptModel OfData(INamedTypeSymbol type, Compilation compilation)
    {
        Findings findings = [];
        ScriptChecks.CheckHooks(type, findings);
        string? body = null;
        if (ScriptChecks.CheckConstructible(type, compilation, findings))
        {
            var types = new TypeDescriber(compilation, findings);
            var setUp = new StringBuilder();
            string fields = types.DescribeMembers(type, $"{Code.Engine}.DataAsset", setUp);
            string construct = types.Construct(type);
            IEnumerable<string> hidden = Code.Lineage(type).TakeWhile(each => !Code.IsEngine(each)).SelectMany(each => each.GetMembers()).OfType<IFieldSymbol>()
                .Where(field => !field.IsStatic && field.DeclaredAccessibility != Accessibility.Public).Select(field => Code.Literal((field.AssociatedSymbol ?? field).Name));
            string describe = $"{types.Statements}return new(name, typeof({Code.Name(type)}), Create,\n[\n{fields}], [{string.Join(", ", hidden)}]);\n";
            body = $"public static {Code.Generated}.DataClass Describe(string name)\n{{\n{Code.Indent(describe)}}}\n"
                + $"static {Code.Engine}.DataAsset Create()\n{{\n    var owner = {construct};\n    {setUp}return owner;\n}}\n{types.Accessors}";
        }
        return new ScriptModel(type.Name, type.ToDisplayString(), DataKind, Place.Of(type), body, "", findings);
    }

    static bool IsClosed(ITypeSymbol type) =>
        type is IArrayTypeSymbol array ? IsClosed(array.ElementType) : type is INamedTypeSymbol named && named.TypeArguments.All(IsClosed);

    sealed class Writer(INamedTypeSymbol type, string kind, Compilation compilation, Findings findings)
    {
        readonly string name = Code.Name(type);
        /// <summary>The classes of users, most derived first.</summary>
        readonly List<INamedTypeSymbol> lineage = [.. Code.Lineage(type).TakeWhile(each => !Code.IsEngine(each))];
        readonly TypeDescriber types = new(compilation, findings);
        /// <summary>Statements that prepare a new <c>owner</c>.</summary>
        readonly StringBuilder setUp = new();
        readonly List<string> fields = [];
        readonly List<string> ports = [];

        public string Write()
        {
            AddFields();
            string construct = types.Construct(type);
            var text = new StringBuilder();
            text.Append($"{types.Statements}return new(name, typeof({name}), Create)\n{{\n");
            if (ExecutionOrder() is { } order)
            {
                text.Append(FormattableString.Invariant($"    ExecutionOrder = {order},\n"));
            }
            if (kind == "BTNode" && NodeSharing.Of(lineage, compilation) is not NodeSharing.Needs.Object and var needs)
            {
                text.Append($"    Needs = {Code.Generated}.NodeNeeds.{needs},\n");
            }
            AppendList(text, "Overridden", Overridden().Select(Code.Literal));
            AppendList(text, "Fields", fields);
            AppendList(text, "Unserialized", kind == "Behaviour" ? Unserialized().Select(Code.Literal) : []);
            AppendList(text, "Ports", ports);
            AppendList(text, "Methods", kind == "Behaviour" ? Methods() : []);
            AppendList(text, "Events", kind == "Behaviour" ? Events() : []);
            AppendList(text, "Tests", Tests());
            AppendList(text, "Required", Required());
            text.Append("};\n");
            return $"public static {Code.Generated}.ScriptClass Describe(string name)\n{{\n{Code.Indent(text.ToString())}}}\n"
                + $"static {Code.Engine}.Script Create()\n{{\n    var owner = {construct};\n    {setUp}return owner;\n}}\n{types.Accessors}";
        }

        static void AppendList(StringBuilder text, string property, IEnumerable<string> items)
        {
            string lines = string.Concat(items.Select(item => $"        {item},\n"));
            text.Append(lines.Length == 0 ? "" : $"    {property} =\n    [\n{lines}    ],\n");
        }

        static IMethodSymbol Origin(IMethodSymbol method) => method.OverriddenMethod is { } overridden ? Origin(overridden) : method;

        void AddFields()
        {
            HashSet<string> keys = [];
            foreach (BoundField field in Enumerable.Reverse(lineage).SelectMany(BoundField.DeclaredBy))
            {
                // Its own class reports a bad field, unless only this class's type arguments make it so.
                bool isOpen = field.Symbol is { } declared && !IsClosed(declared.OriginalDefinition.Type);
                if (!ScriptChecks.CheckField(field, kind, compilation, isOpen || field.Symbol is null ? findings : []))
                {
                    continue;
                }
                if (!keys.Add(field.Key))
                {
                    findings.Add(Rules.SharedKey, field.Symbol ?? (ISymbol)type, type.Name, field.Key);
                    continue;
                }
                if (field.Flow is null)
                {
                    fields.Add(types.DescribeField(field, $"{Code.Engine}.Script", setUp));
                }
                else
                {
                    AddPort(field);
                }
            }
        }

        void AddPort(BoundField field)
        {
            setUp.Append($"{types.Reach(field)} = new {Code.Name(field.Type)}(owner, {ports.Count}); ");
            string held = types.Describe(((INamedTypeSymbol)field.Type).TypeArguments[0]);
            ports.Add($"new({Code.Literal(field.Key)}, {Code.Generated}.PortFlow.{field.Flow}, {held}, "
                + $"{Code.Literal(field.Default)}, {Code.Literal(field.Description)})");
        }

        IEnumerable<string> Unserialized() => lineage.SelectMany(each => each.GetMembers()).OfType<IFieldSymbol>()
            .Where(field => !field.IsStatic && !BoundField.IsBound(field)).Select(field => (field.AssociatedSymbol ?? field).Name);

        int? ExecutionOrder() => lineage.Select(each => Code.Attribute(each, "ExecutionOrderAttribute"))
            .FirstOrDefault(each => each is not null)?.ConstructorArguments.FirstOrDefault().Value as int?;

        IEnumerable<IMethodSymbol> DeclaredMethods() =>
            lineage.SelectMany(each => each.GetMembers()).OfType<IMethodSymbol>().Where(each => each.MethodKind == MethodKind.Ordinary);

        IEnumerable<string> Overridden() => DeclaredMethods().Where(each => Code.IsEngine(Origin(each))).Select(each => each.Name).Distinct();

        static bool TakesVector(IMethodSymbol method) =>
            method.Parameters is [{ RefKind: RefKind.None or RefKind.In } only] && only.Type.ToDisplayString() == "System.Numerics.Vector2";

        IEnumerable<string> Methods() => DeclaredMethods()
            .Where(each => each is { DeclaredAccessibility: Accessibility.Public, IsStatic: false, Arity: 0 } && (each.Parameters.IsEmpty || TakesVector(each)))
            .Where(each => (each.ReturnsVoid || each.ReturnType.ToDisplayString() == "System.Threading.Tasks.Task") && !Code.IsEngine(Origin(each)))
            .Where(each => Code.Attribute(each, "GameTestAttribute") is null)
            .DistinctBy(each => (each.Name, each.Parameters.Length))
            .Select(each =>
            {
                (string name, string argument) = each.Parameters.IsEmpty ? (each.Name, "") : ($"{each.Name}(Vector2)", "vector");
                string call = $"(({Code.Name(each.ContainingType)})script).{Code.Identifier(each.Name)}({argument})";
                return $"new({Code.Literal(name)}, static (script, vector) => {(each.ReturnsVoid ? call : $"{Code.Generated}.ScriptMethod.Observe({call})")})";
            });

        /// <summary>A test is called through a delegate of its own, which keeps it from being inlined and losing its lines.</summary>
        IEnumerable<string> Tests() =>
            from method in DeclaredMethods().Where(each => Code.Attribute(each, "GameTestAttribute") is not null).DistinctBy(each => each.Name)
            where ScriptChecks.ProblemWithTest(method) is null
            let attribute = Code.Attribute(method, "GameTestAttribute")
            let seconds = Code.Option(attribute, "Seconds") is double given ? $", Seconds = {Code.Literal(given)}" : ""
            let call = method.ReturnsVoid ? "global::System.Action" : "global::System.Func<global::System.Threading.Tasks.Task>"
            select $"new({Code.Literal(method.Name)}, new() {{ Scene = {Code.Literal(Code.Option(attribute, "Scene") as string)}{seconds} }}, "
                + $"static script => new {call}((({Code.Name(method.ContainingType)})script).{Code.Identifier(method.Name)}), {Place.Of(method).Arguments})";

        IEnumerable<string> Required()
        {
            var named = Enumerable.Reverse(lineage).SelectMany(each => each.GetAttributes()).Where(each => Code.IsEngine(each.AttributeClass, "RequireComponentAttribute"))
                .SelectMany(each => each.ConstructorArguments is [{ Kind: TypedConstantKind.Array, IsNull: false } list] ? list.Values : []);
            foreach (ITypeSymbol required in named.Select(each => each.Value).OfType<ITypeSymbol>().Where(each => each.TypeKind != TypeKind.Error))
            {
                if (kind == "Behaviour" && TypeDescriber.KindOf(required) == "Component" && Code.IsReachable(required, compilation))
                {
                    yield return $"typeof({Code.Name(required)})";
                }
                else if (!Code.IsEngine(required, "Transform"))
                {
                    findings.Add(Rules.Requirement, type, type.Name, required.Name);
                }
            }
        }

        IEnumerable<string> Events()
        {
            foreach (ITypeSymbol sent in type.AllInterfaces.Where(each => Code.IsEngine(each, "IReceiver")).Select(each => each.TypeArguments[0]))
            {
                if (Code.IsReachable(sent, compilation))
                {
                    yield return $"{Code.Generated}.ScriptEvent.Of<{Code.Name(sent)}>()";
                }
                else
                {
                    findings.Add(Rules.HiddenClass, type, sent.Name);
                }
            }
        }
    }
}
