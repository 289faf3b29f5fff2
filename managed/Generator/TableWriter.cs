using System.Text;
using Microsoft.CodeAnalysis;

namespace CreatorEngine.Generator;

/// <summary>Joins the models of one assembly into its generated file.</summary>
internal static class TableWriter
{
    public static void Write(SourceProductionContext output, AssemblyModel assembly, List<ScriptModel> scripts, List<HostModel> hosts)
    {
        foreach (Finding finding in scripts.SelectMany(each => each.Findings).Concat(hosts.SelectMany(each => each.Findings)).Distinct())
        {
            output.ReportDiagnostic(finding.ToDiagnostic());
        }
        scripts.Sort((a, b) => string.CompareOrdinal(a.FullName, b.FullName));
        List<ScriptModel> runnable = scripts.FindAll(each => each.Body is not null);
        string table = $"{Code.Generated}.{assembly.TableName}";

        var text = new StringBuilder(Code.Header);
        text.Append($"[assembly: {Code.Generated}.ScriptTable(typeof({table}))]\n");
        scripts.ForEach(each => text.Append(each.Records));
        text.Append("\nnamespace CreatorEngine.Generated\n{\n");
        text.Append("    [global::System.ComponentModel.EditorBrowsable(global::System.ComponentModel.EditorBrowsableState.Never)]\n");
        text.Append($"    public sealed class {assembly.TableName} : {Code.Generated}.ScriptTable\n    {{\n");
        text.Append(Code.Indent(Constructor(output, assembly, runnable, hosts), 2));
        if (string.Concat(hosts.Select(each => each.Binding)) is { Length: > 0 } bindings)
        {
            string modifier = hosts.Exists(each => each.Type == DirectModel.Function) ? "unsafe " : "";
            text.Append(Code.Indent($"public override {modifier}void Bind({Code.Generated}.DirectBinder binder)\n{{\n{Code.Indent(bindings)}}}\n", 2));
        }
        for (int i = 0; i < hosts.Count; i++)
        {
            text.Append(hosts[i].Construction is { } made ? $"        internal static readonly {Code.Generated}.{hosts[i].Type} Host{i} = {made};\n" : "");
        }
        for (int i = 0; i < runnable.Count; i++)
        {
            text.Append($"\n        static class Script{i}\n        {{\n{Code.Indent(runnable[i].Body!, 3)}        }}\n");
        }
        text.Append("    }\n}\n");
        for (int i = 0; i < hosts.Count; i++)
        {
            text.Append(hosts[i].Implementation.Replace(HostModel.Slot, $"{table}.Host{i}", StringComparison.Ordinal));
        }
        output.AddSource("Scripts.g.cs", text.Append(assembly.IsEngine ? "" : AsyncBuilders.Source).ToString());
    }

    static string Constructor(SourceProductionContext output, AssemblyModel assembly, List<ScriptModel> scripts, List<HostModel> hosts)
    {
        ILookup<(string, string), ScriptModel> namesakes = scripts.ToLookup(each => (each.Kind, each.Name));
        StringBuilder classes = new(), data = new();
        for (int i = 0; i < scripts.Count; i++)
        {
            ScriptModel script = scripts[i];
            bool isShared = namesakes[(script.Kind, script.Name)].Count() > 1 && script.FullName != script.Name;
            if (isShared)
            {
                output.ReportDiagnostic(new Finding(Rules.SharedName, script.Where, script.Name, script.FullName).ToDiagnostic());
            }
            (script.Kind == ScriptModel.DataKind ? data : classes).Append($"        Script{i}.Describe({Code.Literal(isShared ? script.FullName : script.Name)}),\n");
        }
        string Hosts(params string[] types) => string.Join(", ", hosts.Index()
            .Where(each => each.Item.Construction is not null && types.Contains(each.Item.Type.Split('<')[0]))
            .Select(each => $"Host{each.Index}"));
        return $$"""
            public {{assembly.TableName}}()
            {
                Classes =
                [
            {{classes}}    ];
                DataClasses =
                [
            {{data}}    ];
                HostMembers = [{{Hosts("HostMethod", "HostProperty")}}];
                HostComponents = [{{Hosts("HostComponentClass")}}];
                Modules = [{{Hosts("HostModuleClass")}}];
                References = [{{assembly.References}}];
            }

            """;
    }
}
