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

/// <summary>One assembly of the scripts. That of an overlay is given the whole one.</summary>
internal sealed class ScriptContext(LibraryContext libraries, Assembly? whole, bool isCollectible) : CodeContext("Game scripts", isCollectible)
{
    /// <summary>Weak, since the runtime holds a context until its code is gone, and the whole assembly's fields hold the overlay's objects.</summary>
    readonly WeakReference weakWhole = new(whole);

    public Assembly LoadScripts(byte[] assembly, byte[] symbols) => LoadBytes(assembly, symbols);

    protected override Assembly? Load(AssemblyName assemblyName) =>
        assemblyName.Name == Overlay.WholeAssemblyName && weakWhole.Target is Assembly found ? found : libraries.Find(assemblyName);

    protected override nint LoadUnmanagedDll(string unmanagedDllName) => libraries.FindNative(unmanagedDllName);
}

/// <summary>The assemblies and native libraries that the scripts need. They outlive swaps until one of their files changes.</summary>
internal sealed class LibraryContext(string stamp, string[] files, bool isCollectible) : CodeContext("Game libraries", isCollectible)
{
    public string Stamp => stamp;

    public Assembly? Find(AssemblyName name) => FileOf(name) is null ? null : LoadFromAssemblyName(name);

    /// <summary>Those that some assemblies use, directly or not.</summary>
    public List<Assembly> Referenced(Assembly[] users)
    {
        List<Assembly> found = [.. users];
        for (int next = 0; next < found.Count; next++)
        {
            found.AddRange([.. found[next].GetReferencedAssemblies().Select(Find).OfType<Assembly>().Except(found)]);
        }
        return found[users.Length..];
    }

    /// <summary>0 leaves the search to the system.</summary>
    public nint FindNative(string name)
    {
        string[] spellings = [$"{name}.so", $"lib{name}.so", name, $"lib{name}"];
        return spellings.SelectMany(spelling => files.Where(file => Path.GetFileName(file) == spelling)).Select(NativeLibrary.Load).FirstOrDefault();
    }

    protected override Assembly? Load(AssemblyName assemblyName)
    {
        if (FileOf(assemblyName) is not { } file)
        {
            return null;
        }
        string symbols = Path.ChangeExtension(file, ".pdb");
        return LoadBytes(File.ReadAllBytes(file), File.Exists(symbols) ? File.ReadAllBytes(symbols) : []);
    }

    protected override nint LoadUnmanagedDll(string unmanagedDllName) => FindNative(unmanagedDllName);

    string? FileOf(AssemblyName name) =>
        Array.Find(files, file => Path.GetFileName(file).Equals(name.Name + ".dll", StringComparison.OrdinalIgnoreCase));
}
