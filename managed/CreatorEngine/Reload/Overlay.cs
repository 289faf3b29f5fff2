// The compiler is built with this file too.
namespace CreatorEngine.Reload;

/// <summary>An assembly of some of the scripts, which runs beside the last assembly of them all.</summary>
/// <param name="Replaced">The full names of the whole assembly's top-level types that no longer run.</param>
/// <param name="Code">Its bytes.</param>
internal sealed record Overlay(string[] Replaced, byte[] Code)
{
    public const string WholeAssemblyName = "GameScripts";
    public const string AssemblyName = WholeAssemblyName + ".Edited";

    /// <summary>How the name of every anonymous type starts. In <see cref="Replaced"/>, it stands for them all.</summary>
    public const string AnonymousTypes = "<>f__AnonymousType";

    public static Overlay Read(WireReader reader) => new(reader.List(reader.Text), reader.Bytes());

    public byte[] ToArray() => new WireWriter().Texts(Replaced).Bytes(Code).ToArray();
}
