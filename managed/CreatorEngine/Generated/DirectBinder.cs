using System.ComponentModel;
using CreatorEngine.Hosting;

namespace CreatorEngine.Generated;

/// <summary>Compares an assembly's direct functions and shared records with those of the native side.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed unsafe class DirectBinder
{
    readonly nint context;
    readonly Action<SourcePlace, string?> check;

    /// <param name="context">A world's, or 0 for the core's own bindings.</param>
    /// <param name="check">Receives the problem of each declaration that has one.</param>
    internal DirectBinder(nint context, Action<SourcePlace, string?> check) => (this.context, this.check) = (context, check);

    /// <summary>The new value of a function's field, which all worlds share.</summary>
    public void* Function(void* current, string name, string signature, string file, int line)
    {
        string? problem = Bindings.Find(context, "function", name, signature, out _, out void* address);
        if (problem is null && (current == null || current == address))
        {
            return address;
        }
        check(new SourcePlace(file, line, 1), problem ?? $"another world of this process has bound '{name}' to another direct function");
        return current;
    }

    public void Record(string name, string signature, string file, int line) =>
        check(new SourcePlace(file, line, 1), Bindings.Find(context, "record", name, signature, out _, out _));
}
