using System.Runtime.InteropServices;
using System.Runtime.Loader;
using CreatorEngine.Reload;

namespace CreatorEngine.Compiler;

/// <summary>The parts of the .NET SDK that this process runs on: Roslyn, and the framework's reference pack.</summary>
internal sealed record Sdk(string RoslynFolder, string PackFolder)
{
    const int Major = 10;

    static readonly string Roslyn = Path.Combine("Roslyn", "bincore"), References = Path.Combine("ref", $"net{Major}.0");

    public static Report NotFound => new(
        ReportLevel.Error,
        $"compiling C# scripts needs the .NET {Major} SDK, which is not in {Root}",
        "install it from https://dotnet.microsoft.com/download, and put `dotnet` on PATH or set DOTNET_ROOT to its folder");

    public string ReferenceFolder => Path.Combine(PackFolder, References);

    public string GeneratorFolder => Path.Combine(PackFolder, "analyzers", "dotnet", "cs");

    static string Root => Path.GetFullPath(Path.Combine(RuntimeEnvironment.GetRuntimeDirectory(), "..", "..", ".."));

    public static Sdk? Find()
    {
        string? sdk = Newest(Path.Combine(Root, "sdk"), Path.Combine(Roslyn, "Microsoft.CodeAnalysis.CSharp.dll"));
        string? pack = Newest(Path.Combine(Root, "packs", "Microsoft.NETCore.App.Ref"), Path.Combine(References, "System.Runtime.dll"));
        return sdk is null || pack is null ? null : new(Path.Combine(sdk, Roslyn), pack);
    }

    public void ProvideRoslyn() => AssemblyLoadContext.Default.Resolving += (context, name) =>
    {
        string file = Path.Combine(RoslynFolder, name.Name + ".dll");
        return File.Exists(file) ? context.LoadFromAssemblyPath(file) : null;
    };

    /// <summary>Updates leave the folders of other versions behind, so one counts only if it holds the file.</summary>
    static string? Newest(string folder, string file) => Directory.Exists(folder)
        ? Directory.GetDirectories(folder).Where(path => VersionOf(path)?.Major == Major && File.Exists(Path.Combine(path, file))).MaxBy(VersionOf)
        : null;

    static Version? VersionOf(string folder) =>
        Version.TryParse(Path.GetFileName(folder).Split('-')[0], out Version? version) ? version : null;
}
