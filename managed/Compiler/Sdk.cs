using System.Runtime.InteropServices;
using System.Runtime.Loader;
using CreatorEngine.Reload;

namespace CreatorEngine.Compiler;

/// <summary>The parts of the .NET SDK that this process runs on: Roslyn, and the framework's reference pack.</summary>
internal sealed record Sdk(string RoslynFolder, string PackFolder)
{
    const int Major = 10;

    public static Report NotFound => new(
        ReportLevel.Error,
        $"compiling C# scripts needs the .NET {Major} SDK, which is not in {Root}",
        "install it from https://dotnet.microsoft.com/download, and put `dotnet` on PATH or set DOTNET_ROOT to its folder");

    public string ReferenceFolder => Path.Combine(PackFolder, "ref", $"net{Major}.0");

    public string GeneratorFolder => Path.Combine(PackFolder, "analyzers", "dotnet", "cs");

    static string Root => Path.GetFullPath(Path.Combine(RuntimeEnvironment.GetRuntimeDirectory(), "..", "..", ".."));

    public static Sdk? Find()
    {
        string? sdk = Newest(Path.Combine(Root, "sdk"));
        string? pack = Newest(Path.Combine(Root, "packs", "Microsoft.NETCore.App.Ref"));
        return sdk is null || pack is null ? null : new(Path.Combine(sdk, "Roslyn", "bincore"), pack);
    }

    public void ProvideRoslyn() => AssemblyLoadContext.Default.Resolving += (context, name) =>
    {
        string file = Path.Combine(RoslynFolder, name.Name + ".dll");
        return File.Exists(file) ? context.LoadFromAssemblyPath(file) : null;
    };

    static string? Newest(string folder) => Directory.Exists(folder)
        ? Directory.GetDirectories(folder).Where(path => VersionOf(path)?.Major == Major).MaxBy(VersionOf)
        : null;

    static Version? VersionOf(string folder) =>
        Version.TryParse(Path.GetFileName(folder).Split('-')[0], out Version? version) ? version : null;
}
