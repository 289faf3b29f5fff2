using System.Diagnostics;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using CreatorEngine.Generated;
using CreatorEngine.Hosting;

namespace CreatorEngine.Reload;

/// <summary>An assembly to load, as src/scripting/compile/script_code.cpp sends it.</summary>
/// <param name="IsCollectible">Whether it can be unloaded, which makes it a little slower.</param>
/// <param name="File">Where it is from, if it is prebuilt.</param>
/// <param name="Code">Its bytes.</param>
/// <param name="Symbols">Those of its portable PDB, or none.</param>
/// <param name="LibrariesStamp">Changes whenever one of the libraries does.</param>
/// <param name="Libraries">The files of the assemblies that it may reference.</param>
internal sealed record AssemblyImage(bool IsCollectible, string File, byte[] Code, byte[] Symbols, string LibrariesStamp, string[] Libraries)
{
    /// <summary>Null unless it is an <see cref="Overlay"/>.</summary>
    public string[]? Replaced { get; private init; }

    public static AssemblyImage Read(WireReader reader)
    {
        var image = new AssemblyImage(reader.Flag(), reader.Text(), reader.Bytes(), reader.Bytes(), reader.Text(), reader.List(reader.Text));
        return reader.Flag() && Overlay.Read(new(image.Code)) is var overlay ? image with { Code = overlay.Code, Replaced = overlay.Replaced } : image;
    }

    /// <summary>The runtime reads some parts only when they are used, which would be too late to refuse them.</summary>
    public void CheckWhole()
    {
        using var image = new PEReader(new MemoryStream(Code));
        if (!image.HasMetadata || image.PEHeaders.SectionHeaders.Any(section => section.PointerToRawData + section.SizeOfRawData > Code.Length))
        {
            throw new BadImageFormatException();
        }
    }
}

/// <summary>One loaded assembly of scripts, with the patches that it has had.</summary>
internal sealed class ScriptAssembly
{
    readonly PatchedLines lines;
    bool isPatched;

    /// <exception cref="BadImageFormatException">It is no assembly, or only part of one.</exception>
    public ScriptAssembly(AssemblyImage image, LibraryContext libraries, Assembly? whole)
    {
        Context = new ScriptContext(libraries, whole, image.IsCollectible);
        Outline = Outline.Of(image.Code);
        Unlocked = Outline is not null && !image.IsCollectible ? ReadOnlyFlags.Remove(image.Code, DependsOnTheGame) : [];
        Assembly = Context.LoadScripts(image.Code, image.Symbols);
        lines = new PatchedLines(image);
    }

    public ScriptContext Context { get; }

    public Assembly Assembly { get; }

    /// <summary>Null if it is prebuilt.</summary>
    public Outline? Outline { get; }

    /// <summary>The tokens of the static fields that are readonly only in the source.</summary>
    public HashSet<int> Unlocked { get; }

    /// <summary>Set once it has been found sound.</summary>
    public ScriptTable? Table { get; set; }

    /// <summary>Those of its image. A patch adds only closures.</summary>
    public Type[] Types => field ??= Assembly.GetTypes();

    public void Apply(Patch patch)
    {
        MetadataUpdater.ApplyUpdate(Assembly, patch.Metadata, patch.Code, patch.Symbols);
        lines.Add(patch);
        isPatched = true;
    }

    /// <summary>Null where the runtime's own answer is right. It has none after a patch, or for code that the compiler added.</summary>
    public SourcePlace? Locate(StackFrame frame) =>
        (isPatched || frame.GetFileName() is null) && frame.GetMethod() is { } method ? Locate(method, frame.GetILOffset()) : null;

    public SourcePlace? Locate(MethodBase method, int offset) =>
        method.DeclaringType?.Assembly == Assembly ? lines.Find(method.MetadataToken, offset) : null;

    /// <summary>Tells of a class's static fields whether their initializers may give other values in another session.</summary>
    Func<string, bool> DependsOnTheGame(string owner)
    {
        StaticPart[] parts = Outline!.Read(owner).Statics;
        return name => Array.Exists(parts, part => (part.HasEffects || part.Reads.Length > 0) && part.Writes.Contains(Objects.Reflect.Bracketed(name) ?? name));
    }
}
