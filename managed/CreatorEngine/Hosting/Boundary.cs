using System.Runtime.InteropServices;

namespace CreatorEngine.Hosting;

/// <summary>Finds native functions by name, and checks that both sides lay out their shared records alike.</summary>
internal static unsafe class Boundary
{
    static delegate* unmanaged<NativeText, void*> findFunction;
    static delegate* unmanaged<NativeText, nuint**, nuint> findRecord;

    public static void Connect(Handshake* handshake)
    {
        findFunction = handshake->Function;
        findRecord = handshake->Record;
    }

    public static void* Function(string name)
    {
        using var text = new Utf8(name, stackalloc byte[Utf8.StackSize]);
        void* address = findFunction(text.Text);
        return address != null ? address : throw new EntryPointNotFoundException($"the program has no function '{name}'");
    }

    /// <summary>Throws unless the native record has the size of <paramref name="record"/>, and its fields there.</summary>
    public static void CheckRecord<T>(string name, T* record, params void*[] fields) where T : unmanaged
    {
        using var text = new Utf8(name, stackalloc byte[Utf8.StackSize]);
        nuint* layout;
        bool same = findRecord(text.Text, &layout) == (nuint)fields.Length + 1 && layout[0] == (nuint)sizeof(T);
        for (int i = 0; same && i < fields.Length; i++)
        {
            same = layout[i + 1] == (nuint)((byte*)fields[i] - (byte*)record);
        }
        if (!same)
        {
            throw new TypeLoadException($"the record '{name}' is laid out differently in native and managed code");
        }
    }
}

/// <summary>What the native host passes when it starts managed code.</summary>
[StructLayout(LayoutKind.Sequential)]
internal unsafe struct Handshake
{
    public const uint CurrentVersion = 1;

    public uint Version;
    public uint Size;
    public delegate* unmanaged<nint, NativeText, void> Fail;
    public nint Problem;
    public delegate* unmanaged<NativeText, void*> Function;
    public delegate* unmanaged<NativeText, nuint**, nuint> Record;
    public delegate* unmanaged<nint, nint> Open;
    public delegate* unmanaged<nint, nint, ScriptCall*, void> Run;
    public delegate* unmanaged<nint, void> Close;
}
