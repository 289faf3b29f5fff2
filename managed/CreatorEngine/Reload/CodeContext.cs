using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

namespace CreatorEngine.Reload;

/// <summary>Holds code of one world. Everything is loaded from bytes, so that no file is locked.</summary>
internal abstract class CodeContext(string name, bool isCollectible) : AssemblyLoadContext(name, isCollectible)
{
    /// <summary>Whether an assembly is a game's, and so may be replaced.</summary>
    public static bool Holds(Assembly assembly) => GetLoadContext(assembly) is CodeContext;

    protected Assembly LoadBytes(byte[] assembly, byte[] symbols) =>
        LoadFromStream(new MemoryStream(assembly), symbols.Length == 0 ? null : new MemoryStream(symbols));
}

/// <summary>One generation of the scripts.</summary>
internal sealed class ScriptContext(LibraryContext libraries, bool isCollectible) : CodeContext("Game scripts", isCollectible)
{
    public Assembly LoadScripts(byte[] assembly, byte[] symbols) => LoadBytes(assembly, symbols);

    protected override Assembly? Load(AssemblyName assemblyName) => libraries.Find(assemblyName);
}

/// <summary>The assemblies that the scripts reference. They outlive swaps until one of their files changes.</summary>
internal sealed class LibraryContext(string stamp, string[] files, bool isCollectible) : CodeContext("Game libraries", isCollectible)
{
    public string Stamp => stamp;

    public Assembly? Find(AssemblyName name) => FileOf(name) is null ? null : LoadFromAssemblyName(name);

    protected override Assembly? Load(AssemblyName assemblyName)
    {
        if (FileOf(assemblyName) is not { } file)
        {
            return null;
        }
        string symbols = Path.ChangeExtension(file, ".pdb");
        return LoadBytes(File.ReadAllBytes(file), File.Exists(symbols) ? File.ReadAllBytes(symbols) : []);
    }

    /// <summary>One of the files or, as MSBuild finds what those need, one beside them that the host lacks.</summary>
    string? FileOf(AssemblyName name)
    {
        string fileName = name.Name + ".dll";
        return Array.Find(files, file => Path.GetFileName(file).Equals(fileName, StringComparison.OrdinalIgnoreCase))
            ?? files.Select(file => Path.Join(Path.GetDirectoryName(file), fileName)).FirstOrDefault(file => File.Exists(file) && !HostHas(name));
    }

    static bool HostHas(AssemblyName name) =>
        Default.Assemblies.Any(loaded => loaded.GetName().Name == name.Name)
        || File.Exists(Path.Join(RuntimeEnvironment.GetRuntimeDirectory(), name.Name + ".dll"));
}
