using CreatorEngine.Reload;

namespace CreatorEngine.Compiler;

internal sealed record SourceFile(string Path, byte[] Bytes);

/// <summary>What src/scripting/compile/compiler.cpp asks for.</summary>
/// <param name="IsOptimised">Optimised code cannot be patched.</param>
/// <param name="IsWatched">More requests will follow.</param>
/// <param name="MayPatch">The game runs the last successful build.</param>
/// <param name="Defines">The project's own preprocessor symbols.</param>
/// <param name="ReferencesStamp">Changes whenever one of the project's references does.</param>
/// <param name="References">Every assembly but the framework's.</param>
/// <param name="Files">The scripts, in order.</param>
internal sealed record Request(
    bool IsOptimised, bool IsWatched, bool MayPatch, string[] Defines, string ReferencesStamp, string[] References, SourceFile[] Files)
{
    public static Request Read(WireReader reader) => new(
        reader.Flag(),
        reader.Flag(),
        reader.Flag(),
        reader.List(reader.Text),
        reader.Text(),
        reader.List(reader.Text),
        reader.List(() => new SourceFile(reader.Text(), reader.Bytes())));

    public bool HasSettingsOf(Request other) =>
        IsOptimised == other.IsOptimised && ReferencesStamp == other.ReferencesStamp && Defines.SequenceEqual(other.Defines);
}

internal enum BuildKind
{
    Failed,
    Assembly,
    Patch,
    Overlay,
}

/// <summary>The Build of src/scripting/compile/build.hpp.</summary>
internal sealed record Reply(BuildKind Kind, string Reason, byte[] Code, byte[] Symbols, IReadOnlyCollection<Report> Reports)
{
    public static Reply Failed(params IReadOnlyCollection<Report> reports) => new(BuildKind.Failed, "", [], [], reports);

    public byte[] ToFrame() => new WireWriter().Number((int)Kind).Text(Reason).Bytes(Code).Bytes(Symbols).Reports(Reports).ToFrame();
}
